"""Exact numbers, `FuzzyArray`, and reading and writing. The lowest layer with any mathematics."""

from fuzzyexact.arrays.arguments import (
    array,
    as_matrix,
    as_vector,
    matched,
    right_factor,
    targets_for,
    vector_for,
)
from fuzzyexact.arrays.documents import from_document, to_document
from fuzzyexact.arrays.exports import export
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import as_degree, format_number
from fuzzyexact.arrays.readers.files import read, read_json
from fuzzyexact.arrays.readers.texts import cell_texts
from fuzzyexact.arrays.writing import write, write_atomically

__all__ = [
    "FuzzyArray",
    "array",
    "as_degree",
    "as_matrix",
    "as_vector",
    "cell_texts",
    "export",
    "format_number",
    "from_document",
    "matched",
    "read",
    "read_json",
    "right_factor",
    "targets_for",
    "to_document",
    "vector_for",
    "write",
    "write_atomically",
]
