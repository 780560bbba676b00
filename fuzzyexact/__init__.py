"""Fuzzy relational equations in exact rational arithmetic."""

from fuzzyexact.arrays import FuzzyArray, array, export, read, write
from fuzzyexact.errors import EmptySetError, FuzzyExactError, InputError, MissingExtraError, TimeLimitError

__all__ = [
    "EmptySetError",
    "FuzzyArray",
    "FuzzyExactError",
    "InputError",
    "MissingExtraError",
    "TimeLimitError",
    "array",
    "export",
    "read",
    "write",
]
