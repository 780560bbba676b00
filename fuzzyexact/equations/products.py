"""Products of two arrays: A∘B, and the two residual products of Baaj's paper."""

from collections.abc import Callable
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import Coded, stack
from fuzzyexact.compositions import MAX_MIN, MIN_MAX, Composition, composition_named
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS, OperatorFormulas
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.io.arguments import factors


def _product(composition: Composition, A: Any, B: Any, multiply: Callable[..., Coded]) -> FuzzyArray:
    """Shapes as in NumPy's `@`: a vector on the left is a row, on the right a column."""
    left, right = factors(A, B)
    a, b = engine_matrix(composition, left), engine_vectors(composition, right)
    result = multiply(
        FORMULAS[composition.operator], a if left.ndim == 2 else a[None], b if right.ndim == 2 else b[:, None]
    )
    result = result[0] if left.ndim == 1 else result[:, 0] if right.ndim == 1 else result
    return user_vectors(composition, result, *left.axis_labels[:-1], *right.axis_labels[1:])


def _residual(formulas: OperatorFormulas, left: Coded, right: Coded) -> Coded:
    return stack([products.greatest_below(formulas, left.T, right[:, k]) for k in range(right.shape[1])]).T


def compose(A: Any, B: Any, composition: str = "max-min") -> FuzzyArray:
    """A∘B, with (A∘B)_ik = max_j min(a_ij, b_jk), or the like for another composition.

    Takes O(nmp) time at worst.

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
    return _product(composition_named(composition), A, B, products.compose)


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
    return _product(MAX_MIN, A, B, _residual)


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
    return _product(MIN_MAX, A, B, _residual)
