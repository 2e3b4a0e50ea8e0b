"""Lines, files and form fields to entries, and entries back to lines."""
