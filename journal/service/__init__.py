"""What a user can do. Every call takes an actor, and this is the only code that writes."""
