"""Speed as ratios against baselines measured in the same run. Run `python -m benchmarks`."""
