"""Shadow Journal. docs/architecture.md says how it is built, and what of it is public."""
