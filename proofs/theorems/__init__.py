"""The theorems, in the order in which they rest on one another."""

# isort: off
from proofs.theorems import laws, sanchez, distance, approximations, structure, learning, duality, fast_paths

__all__ = ["approximations", "distance", "duality", "fast_paths", "laws", "learning", "sanchez", "structure"]
