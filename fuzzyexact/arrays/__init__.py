"""Exact numbers, `FuzzyArray`, and reading and writing. The lowest layer with any mathematics."""

from fuzzyexact.arrays.arguments import array, as_matrix, as_vector, matched, vector_for
from fuzzyexact.arrays.exports import export
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import as_degree, format_number
from fuzzyexact.arrays.readers.files import read
from fuzzyexact.arrays.writing import write, write_atomically

__all__ = [
    "FuzzyArray",
    "array",
    "as_degree",
    "as_matrix",
    "as_vector",
    "export",
    "format_number",
    "matched",
    "read",
    "vector_for",
    "write",
    "write_atomically",
]
