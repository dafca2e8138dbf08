"""Studies of accuracy. Each is a command of its own, and no part of `python -m benchmarks`."""
