"""How a session of any other game is told."""
