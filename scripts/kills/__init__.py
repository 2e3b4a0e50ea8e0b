"""Kill a writing journal at random moments, and check what is left: `python -m scripts.kills`."""
