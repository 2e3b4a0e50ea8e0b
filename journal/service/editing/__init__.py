"""Adding, changing and taking back a session's entries."""
