"""Bandler and Kohout's three products, each a composition under an implication."""

from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import MIN_GODEL, MIN_GOGUEN, MIN_LUKASIEWICZ
from fuzzyexact.equations import compose
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import factors

IMPLICATIONS = {"godel": MIN_GODEL, "goguen": MIN_GOGUEN, "lukasiewicz": MIN_LUKASIEWICZ}


def subproduct(A: Any, B: Any, implication: str) -> FuzzyArray:
    """A ◁ B, with entries min_j (a_ij → b_jk): how far row i of A is contained in column k of B.

    Args:
        A: An n×m matrix, or a vector of m.
        B: An m×p matrix, or a vector of m if A is a matrix.
        implication: "godel", "goguen" or "lukasiewicz".

    Returns:
        An n×p matrix, or a vector if a factor is one.

    Raises:
        InputError: The implication is unknown, an entry is not a degree, or the factors do not match.

    >>> subproduct([[0.8, 0.2]], [[0.4], [0.9]], "goguen")
    FuzzyArray([[0.5]])
    """
    if not isinstance(implication, str) or implication not in IMPLICATIONS:
        names = ", ".join(map(repr, IMPLICATIONS))
        raise InputError(f"implication must be one of {names}, not {implication!r}")
    return compose(A, B, IMPLICATIONS[implication].name)


def superproduct(A: Any, B: Any, implication: str) -> FuzzyArray:
    """A ▷ B, with entries min_j (b_jk → a_ij): how far row i of A contains column k of B.

    Args:
        A, B, implication: As for `subproduct`.

    Returns:
        An array of the shape of A∘B.

    Raises:
        InputError: As for `subproduct`.

    >>> superproduct([[0.8, 0.2]], [[0.4], [0.9]], "goguen")
    FuzzyArray([[2/9]])
    """
    left, right = factors(A, B)
    # The factors are in order now. Matching their labels again, turned, could only mislead.
    product = subproduct(FuzzyArray(right.coded.T), FuzzyArray(left.coded.T), implication)
    return FuzzyArray(product.coded.T, left.axis_labels[:-1] + right.axis_labels[1:])


def square_product(A: Any, B: Any, implication: str) -> FuzzyArray:
    """A □ B, the lesser of A ◁ B and A ▷ B: how far row i of A equals column k of B.

    Args:
        A, B, implication: As for `subproduct`.

    Returns:
        An array of the shape of A∘B.

    Raises:
        InputError: As for `subproduct`.

    >>> square_product([[0.8, 0.2]], [[0.4], [0.9]], "lukasiewicz")
    FuzzyArray([[0.3]])
    """
    left, right = factors(A, B)
    return subproduct(left, right, implication) & superproduct(left, right, implication)
