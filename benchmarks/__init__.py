"""Measures the bot beside its baselines. Run `python -m benchmarks` on Linux."""
