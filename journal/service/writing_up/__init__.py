"""Writing a session up: its words, the order of its lines, and retellings."""
