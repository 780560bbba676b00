"""Users' arguments as FuzzyArrays of the right shape, with labelled axes in matching order."""

from typing import Any

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.errors import InputError
from fuzzyexact.io.containers import array
from fuzzyexact.io.readers.texts import parse


def as_matrix(data: Any, name: str) -> FuzzyArray:
    matrix = parse(data, name, one_row=2) if isinstance(data, str) else array(data, name=name)
    if matrix.ndim != 2:
        raise InputError(
            f"{name} must be a matrix, but is a vector of {len(matrix)}: write one row as [[…]], "
            "or one column as [[…], […]]"
        )
    return matrix


def as_vector(data: Any, name: str) -> FuzzyArray:
    """A vector, a row or a column, as a vector."""
    vector = array(data, name=name)
    if vector.ndim == 1:
        return vector
    if 1 not in vector.shape:
        raise InputError(f"{name} must be a vector, a row or a column, but has shape {vector.shape}")
    return vector[:, 0] if vector.shape[1] == 1 else vector[0]


def vector_for(data: Any, name: str, matrix: FuzzyArray, matrix_name: str, axis: int) -> FuzzyArray:
    """A vector with an entry for each row (axis 0) or column (axis 1) of a matrix."""
    return matched(as_vector(data, name), name, matrix, matrix_name, axis)


def right_factor(B: FuzzyArray, A: FuzzyArray, product_name: str) -> FuzzyArray:
    """B, checked and ordered to follow A in a product. One of the two may be a vector."""
    if B.ndim == 1:
        as_matrix(A, "A")
    B = matched(B, "B", A, "A", axis=A.ndim - 1)
    check_size(A.size // len(B), B.size // len(B), product_name)
    return B


def targets_for(Y: FuzzyArray, X: FuzzyArray) -> FuzzyArray:
    """Y in the order of the samples of X. One row with an entry for each sample becomes a vector."""
    if Y.shape == (1, len(X)) and len(X) > 1:
        Y = Y[0]
    return matched(Y, "Y", X, "X", axis=0)
