"""What is asked and taken home after a game aboard the ship."""
