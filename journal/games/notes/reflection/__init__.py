"""What the reflection asks after any story game, and what a player takes home."""
