"""Composition, consistency and distances, for every composition."""

from typing import Any

import numpy as np

from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.forms import form_named
from fuzzyexact.floating.inputs import checked, checked_matrix, vector_along
from fuzzyexact.floating.products import multiply
from fuzzyexact.floating.system import FloatSystem, reported
from fuzzyexact.io import right_factor
from fuzzyexact.io.arguments import factor_after


def system_of(A: Any, b: Any, composition: str) -> FloatSystem:
    """A user's arguments, checked and turned into working values."""
    form, matrix = form_named(composition), checked_matrix(A, "A")
    target = vector_along(b, "b", matrix, "A", axis=0)
    return FloatSystem(form, form.matrix(matrix.to_numpy()), form.vectors(target), matrix.axis_labels)


def compose(A: Any, B: Any, composition: str = "max-min") -> Array:
    """A∘B, with (A∘B)_ik = max_j min(a_ij, b_jk), or the like for another composition.

    Takes O(nmp) time at worst.

    Args:
        A: An n×m matrix, or a vector of m.
        B: An m×p matrix, or a vector of m if A is a matrix.
        composition: The name of a composition.

    Returns:
        An n×p matrix, or a vector if a factor is one.

    Raises:
        InputError: An entry is not a degree, or the shapes or labels do not match.

    >>> compose([0.8, 0.5], [[0.7, 0.4], [0.5, 0.6]])
    array([0.7, 0.5])
    """
    form, left = form_named(composition), checked(A, "A")
    right = factor_after(left, B) if isinstance(B, str) else checked(B, "B")
    right = right_factor(right, left, "A∘B")
    a, b = form.matrix(left.to_numpy()), form.vectors(right.to_numpy())
    product = multiply(form, np.atleast_2d(a), b.reshape(len(b), -1)).reshape(a.shape[:-1] + b.shape[1:])
    return labelled(form.vectors(form.tidy(product, 0.0)), (*left.axis_labels[:-1], *right.axis_labels[1:]))


def closure(A: Any, b: Any, composition: str = "max-min") -> Array:
    """F(b), the greatest attainable vector below b (Baaj's eq. 9). Takes O(nm) time.

    Under a min-… composition it is U(b), the lowest attainable vector above b.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        A vector of n.

    Raises:
        InputError: A and b are not a system.

    >>> closure([[0.5], [0.5]], [1, 0.25])
    array([0.25, 0.25])
    """
    return system_of(A, b, composition).extreme_image(0.0)


def is_consistent(A: Any, b: Any, composition: str = "max-min") -> bool:
    """Whether some x has A∘x = b. Takes O(nm) time.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        Whether F(b) = b, up to rounding.

    Raises:
        InputError: A and b are not a system.

    >>> is_consistent([[1], [0.8]], [0.7, 0.56], "max-product"), 0.8 * 0.7 == 0.56
    (True, False)
    """
    return not len(system_of(A, b, composition).failing(0.0))


def distance(A: Any, b: Any, composition: str = "max-min") -> float:
    """Δ, the infimum of max_i |(A∘x)_i − b_i| over all x.

    Takes a few passes over A, and O(nm log n) expected time on any input.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        Δ. Where it is attained, it is 0 just when `is_consistent` holds.

    Raises:
        InputError: A and b are not a system.

    >>> distance([[0.5], [0.21]], [0.58, 0.05])
    0.16
    """
    return float(reported(system_of(A, b, composition).distance))


def distance_is_attained(A: Any, b: Any, composition: str = "max-min") -> bool:
    """Whether some x has an error of exactly Δ. Costs at most one `distance`.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        True, except for some systems under min-godel and max-epsilon.

    Raises:
        InputError: A and b are not a system.

    >>> distance([[0.75]], [0.75], "min-godel"), distance_is_attained([[0.75]], [0.75], "min-godel")
    (0.0, False)
    """
    return system_of(A, b, composition).distance_is_attained


def row_distances(A: Any, b: Any, composition: str = "max-min") -> Array:
    """Each δ_i (Baaj's eq. 23); Δ is the greatest. Takes O(nm log n) expected time.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        A vector of n.

    Raises:
        InputError: A and b are not a system.

    >>> row_distances([[0.5], [0.21]], [0.58, 0.05])
    array([0.16, 0.  ])
    """
    system = system_of(A, b, composition)
    return labelled(reported(system.row_distances()), (system.row_labels,))
