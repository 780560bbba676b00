"""The edge of the reference: users' arguments as lists of Fractions. No mathematics."""

from fractions import Fraction

from fuzzyexact.arrays import matched
from fuzzyexact.io import array, as_matrix, vector_for

Row = list[Fraction]
Rows = list[Row]


def matrix_and_vectors(A: object, axis: int = 0, **vectors: object) -> tuple[Rows, Rows]:
    """A, and the list of the vectors. Each has an entry per row (axis 0) or column (axis 1) of A."""
    matrix = as_matrix(A, "A")
    return matrix.tolist(), [vector_for(v, name, matrix, "A", axis).tolist() for name, v in vectors.items()]


def matrix_and_columns(A: object, B: object, names: str, axis: int) -> tuple[Rows, Rows, bool]:
    """A, the columns of B, and whether B was a vector. B has a row per index on that axis of A."""
    left = as_matrix(A, names[0])
    right = matched(array(B, name=names[1]), names[1], left, names[0], axis)
    is_vector = right.ndim == 1
    return left.tolist(), [right.tolist()] if is_vector else right.T.tolist(), is_vector


def transposed(rows: Rows) -> Rows:
    """The columns of a matrix."""
    return [list(column) for column in zip(*rows, strict=True)]
