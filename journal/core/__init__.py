"""What every game shares: entries, the roster, replay and the Game description."""
