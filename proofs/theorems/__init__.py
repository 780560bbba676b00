"""The theorems, in the order in which they rest on one another."""

# isort: off
from proofs.theorems import laws, sanchez, distance, approximations, structure, minimal, learning, duality
from proofs.theorems import maximal, fast_paths, implications, complements, certificates

__all__ = [
    "approximations",
    "certificates",
    "complements",
    "distance",
    "duality",
    "fast_paths",
    "implications",
    "laws",
    "learning",
    "maximal",
    "minimal",
    "sanchez",
    "structure",
]
