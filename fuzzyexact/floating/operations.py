"""Composition, consistency and distances, for every composition. A is n×m and b has n entries."""

from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.inputs import checked, checked_matrix, vector_along
from fuzzyexact.floating.products import multiply
from fuzzyexact.floating.rounding import SLACK, tidy
from fuzzyexact.floating.system import System, reported
from fuzzyexact.floating.tnorms import composition_named
from fuzzyexact.io import right_factor


def system_of(A: Any, b: Any, composition: str, mirrored: bool | None = None) -> System:
    kind, matrix = composition_named(composition, mirrored), checked_matrix(A, "A")
    target = vector_along(b, "b", matrix, "A", axis=0)
    return System(kind, kind.reflect(matrix.to_numpy()), kind.reflect(target))


def compose(A: Any, B: Any, composition: str = "max-min") -> Array:
    """A∘B, with (A∘B)_ik = max_j min(a_ij, b_jk), or the like for another composition.

    A is n×m and B is m×p; either may be a vector of m. Takes O(nmp) time at worst.

    >>> compose([0.8, 0.5], [[0.7, 0.4], [0.5, 0.6]])
    array([0.7, 0.5])
    """
    kind, left, right = composition_named(composition), checked(A, "A"), checked(B, "B")
    right = right_factor(right, left, "A∘B")
    a, b = kind.reflect(left.to_numpy()), kind.reflect(right.to_numpy())
    product = multiply(kind, np.atleast_2d(a), b.reshape(len(b), -1)).reshape(a.shape[:-1] + b.shape[1:])
    return kind.reflect(product if kind.selects else tidy(product, SLACK))


def closure(A: Any, b: Any, composition: str = "max-min") -> Array:
    """F(b) = A∘(Aᵗ→b) (Baaj's eq. 9), or U(b) for min-max. Takes O(nm) time.

    >>> closure([[0.5], [0.5]], [1, 0.25])
    array([0.25, 0.25])
    """
    system = system_of(A, b, composition)
    return system.outward(system.image(0.0), 0.0)


def is_consistent(A: Any, b: Any, composition: str = "max-min") -> bool:
    """Whether some x has A∘x = b, that is, F(b) = b. Takes O(nm) time.

    >>> is_consistent([[1], [0.8]], [0.7, 0.56], "max-product"), 0.8 * 0.7 == 0.56
    (True, False)
    """
    return system_of(A, b, composition).is_consistent()


def distance(A: Any, b: Any, composition: str = "max-min") -> float:
    """Δ, the least of max_i |(A∘x)_i − b_i| over all x. It is 0 just when `is_consistent` holds.

    Takes a few passes over A, and O(nm log n) expected time on any input.

    >>> distance([[0.5], [0.21]], [0.58, 0.05])
    0.16
    """
    return float(reported(system_of(A, b, composition).distance))


def row_distances(A: Any, b: Any, composition: str = "max-min") -> Array:
    """Each δ_i (eq. 23); Δ is the greatest. Takes O(nm log n) expected time.

    >>> row_distances([[0.5], [0.21]], [0.58, 0.05])
    array([0.16, 0.  ])
    """
    return reported(system_of(A, b, composition).row_distances())
