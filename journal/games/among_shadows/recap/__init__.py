"""How a game aboard the ship is told."""
