"""The theorems, in the order in which they rest on one another."""

# isort: off
from proofs.theorems import laws, sanchez, distance, approximations, structure, minimal, learning, duality
from proofs.theorems import fast_paths

__all__ = [
    "approximations",
    "distance",
    "duality",
    "fast_paths",
    "laws",
    "learning",
    "minimal",
    "sanchez",
    "structure",
]
