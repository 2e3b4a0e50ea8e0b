"""Notes that other programs saved, as sessions.

Two rules hold. What the author saw is told, word for word and line for line. What the author's
program hid is private or gone.

Markdown, Word files and web pages become HTML, and `markup` makes blocks of that. `partylog` reads
the notation among them, and `sessions` turns the blocks into entries. `logs` reads line by line.
"""
