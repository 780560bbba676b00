"""Between users' data and `FuzzyArray`: arguments, files, pasted text and exports."""

from fuzzyexact.io.arguments import as_matrix, as_vector, right_factor, targets_for, vector_for
from fuzzyexact.io.containers import array, from_triples
from fuzzyexact.io.costs import Costs, as_costs, read_costs
from fuzzyexact.io.documents import from_document, to_document
from fuzzyexact.io.exports import export
from fuzzyexact.io.readers.files import read
from fuzzyexact.io.readers.texts import cell_texts
from fuzzyexact.io.writing import write, write_atomically

__all__ = [
    "Costs",
    "array",
    "as_costs",
    "as_matrix",
    "as_vector",
    "cell_texts",
    "export",
    "from_document",
    "from_triples",
    "read",
    "read_costs",
    "right_factor",
    "targets_for",
    "to_document",
    "vector_for",
    "write",
    "write_atomically",
]
