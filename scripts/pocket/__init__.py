"""Building the phone edition, and opening it as a phone would."""
