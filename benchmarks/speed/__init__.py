"""The journal beside its baselines, in one run. See docs/speed.md."""
