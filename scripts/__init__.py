"""Programs for people who work on Shadow Journal. They are not part of the package."""
