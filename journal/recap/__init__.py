"""A session as a story. `book.write_story` runs the stages: redact, narrate and polish."""
