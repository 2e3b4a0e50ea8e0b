"""The reflection after a game: its prompts, and each player's take-home page."""
