"""Products of two arrays: A∘B, and the two residual products of Baaj's paper."""

from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import MAX_EPSILON, MIN_GODEL, composition_named
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.io.arguments import factors


def compose(A: Any, B: Any, composition: str = "max-min") -> FuzzyArray:
    """A∘B, with (A∘B)_ik = max_j min(a_ij, b_jk), or the like for another composition.

    Takes O(nmp) time at worst. A vector is a row on the left and a column on the right. A column followed by
    a pasted row, as in `compose("0.2; 0.9", "0.5 0.7")`, gives their outer product.

    Args:
        A: An n×m matrix, or a vector of m.
        B: An m×p matrix, or a vector of m if A is a matrix.
        composition: The name of a composition.

    Returns:
        An n×p matrix, or a vector if a factor is one.

    Raises:
        InputError: An entry is not a degree, or the columns of A and the rows of B do not match.

    >>> compose([0.8, 0.5], [[0.7, 0.4], [0.5, 0.6]])
    FuzzyArray([0.7  0.5])
    >>> compose([[0.8, 0.5]], ["1/3", 0.5], "max-product")
    FuzzyArray([4/15])
    """
    chosen, (left, right) = composition_named(composition), factors(A, B)
    a, b = engine_matrix(chosen, left), engine_vectors(chosen, right)
    result = products.compose(
        FORMULAS[chosen.operator], a if left.ndim == 2 else a[None], b if right.ndim == 2 else b[:, None]
    )
    result = result[0] if left.ndim == 1 else result[:, 0] if right.ndim == 1 else result
    return user_vectors(chosen, result, *left.axis_labels[:-1], *right.axis_labels[1:])


def godel_product(A: Any, B: Any) -> FuzzyArray:
    """min_j (a_ij → b_jk), where a → b is 1 if a ≤ b and else b (Baaj's eq. 2 and 3).

    Costs as much as `compose`. `godel_product(A.T, b)` is the greatest x with A∘x ≤ b.

    Args:
        A: An n×m matrix, or a vector of m.
        B: An m×p matrix, or a vector of m if A is a matrix.

    Returns:
        An n×p matrix, or a vector if a factor is one.

    Raises:
        InputError: An entry is not a degree, or the columns of A and the rows of B do not match.

    >>> godel_product([[0.06, 0.75], [0.87, 0.13]], [0.4, 0.7])
    FuzzyArray([0.7  0.4])
    """
    return compose(A, B, MIN_GODEL.name)


def epsilon_product(A: Any, B: Any) -> FuzzyArray:
    """max_j (a_ij ε b_jk), where a ε b is b if a < b and else 0 (Baaj's section 7.1).

    Costs as much as `compose`. `epsilon_product(G.T, d)` is the lowest x whose min-max
    composition with G is at least d.

    Args:
        A: An n×m matrix, or a vector of m.
        B: An m×p matrix, or a vector of m if A is a matrix.

    Returns:
        An n×p matrix, or a vector if a factor is one.

    Raises:
        InputError: An entry is not a degree, or the columns of A and the rows of B do not match.

    >>> epsilon_product([[0.06, 0.75], [0.87, 0.83]], [0.4, 0.7])
    FuzzyArray([0.4  0])
    """
    return compose(A, B, MAX_EPSILON.name)
