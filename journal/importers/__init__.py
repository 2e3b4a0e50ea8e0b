"""Notes that other programs saved, as sessions of any story game.

Markdown and Word both become HTML, and `markup` makes blocks of that. `partylog` reads the
notation among them, and `sessions` turns the blocks into entries.
"""
