"""Exact numbers and `FuzzyArray`. The lowest layer with any mathematics."""

from fuzzyexact.arrays.fuzzy_array import FuzzyArray, FuzzyMatrix, FuzzyVector
from fuzzyexact.arrays.labels import matched
from fuzzyexact.arrays.numbers import as_degree, format_number

__all__ = ["FuzzyArray", "FuzzyMatrix", "FuzzyVector", "as_degree", "format_number", "matched"]
