"""Speed and memory: `python -m benchmarks`. See docs/benchmarks.md."""
