"""The journal beside its baselines, in one run. See benchmarks/README.md."""
