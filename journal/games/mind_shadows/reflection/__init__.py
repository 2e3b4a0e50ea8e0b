"""What is asked and taken home after Mind Shadows."""
