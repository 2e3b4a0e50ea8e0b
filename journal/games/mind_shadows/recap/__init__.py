"""How an evening of Mind Shadows is told."""
