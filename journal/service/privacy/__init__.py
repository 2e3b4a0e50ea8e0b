"""Taking words back: the pause, erasure, and making them private."""
