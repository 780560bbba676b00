"""Limits for the strategies, in tests that solve by brute force or need short decimals."""

SMALL_SYSTEM = {"decimals": 2, "max_rows": 5, "max_columns": 4}
SMALL_TRAINING_SET = {"decimals": 2, "max_samples": 6, "max_inputs": 3, "max_outputs": 3}
