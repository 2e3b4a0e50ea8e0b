"""A story as Markdown, HTML or PDF; a session as JSON."""
