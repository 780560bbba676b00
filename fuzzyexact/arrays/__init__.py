"""Exact numbers and `FuzzyArray`. The lowest layer with any mathematics."""

from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.labels import matched
from fuzzyexact.arrays.numbers import as_degree, format_number

__all__ = ["FuzzyArray", "as_degree", "format_number", "matched"]
