"""Best approximate inverses: the matrix equations whose right-hand side is the identity."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays import FuzzyMatrix
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.equations.arguments import Side, composition_for, equation_axis
from fuzzyexact.equations.complements import user_vectors
from fuzzyexact.equations.matrix_systems import MatrixSystem
from fuzzyexact.io import array, as_matrix


class Inverse(NamedTuple):
    """A best approximate inverse."""

    matrix: FuzzyMatrix
    error: Fraction
    """The greatest difference between the product and the identity. No matrix has a smaller one."""


def _inverse(A: Any, composition: str, unknown: Side) -> Inverse:
    chosen = composition_for(composition, unknown)
    matrix, axis = as_matrix(A, "A"), equation_axis(unknown, chosen)
    size, labels = matrix.shape[axis], matrix.axis_labels[axis]
    check_size(size, size, "the identity")
    identity = user_vectors(chosen, array(np.eye(size, dtype=bool)).coded, labels, labels)
    equation = MatrixSystem(matrix, identity, composition, unknown=unknown)
    return Inverse(equation.best_solution(), equation.distance())


def post_inverse(A: Any, composition: str = "max-min") -> Inverse:
    """An X that brings A∘X as near to the identity as any can. Takes n distances, so O(n²m) time.

    Args:
        A: An n×m matrix.
        composition: The name of a composition. Under min-…, the identity is 0 on the diagonal, else 1.

    Returns:
        The m×n matrix X, and its error.

    Raises:
        InputError: A is not a matrix of degrees.
        EmptySetError: The least error is not attained.

    >>> post_inverse([[0.9, 0.2], [0.1, 1]]).error
    Fraction(1, 5)
    """
    return _inverse(A, composition, "right")


def pre_inverse(A: Any, composition: str = "max-min") -> Inverse:
    """An X that brings X∘A as near to the identity as any can. Takes m distances, so O(nm²) time.

    Args:
        A: An n×m matrix.
        composition: The name of a composition, with the identity as in `post_inverse`.

    Returns:
        The m×n matrix X, and its error.

    Raises:
        InputError: A is not a matrix of degrees.

    >>> pre_inverse([[0, 1], [1, 0], [0.5, 0.5]])
    Inverse(matrix=FuzzyArray([[0  1  0]
                [1  0  0]]), error=Fraction(0, 1))
    """
    return _inverse(A, composition, "left")
