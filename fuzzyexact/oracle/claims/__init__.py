"""Claim files: what a paper prints, and the findings on it."""
