"""Exact numbers, `FuzzyArray`, and reading and writing. The lowest layer with any mathematics."""

from fuzzyexact.arrays.arguments import array, as_matrix, as_vector, matched, vector_for
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import as_degree, format_number

__all__ = [
    "FuzzyArray",
    "array",
    "as_degree",
    "as_matrix",
    "as_vector",
    "format_number",
    "matched",
    "vector_for",
]
