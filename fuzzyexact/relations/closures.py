"""A relation chained with itself: powers, the transitive closure and the greatest eigen set.

Under min-max and the other duals of t-norms, all this is done on the complements.
"""

from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector
from fuzzyexact.arrays.coded import Coded, constant, unify
from fuzzyexact.arrays.limits import check_limit, check_size
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations.arguments import Side, equation_axis
from fuzzyexact.equations.complements import engine_matrix, user_vectors
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import as_matrix, as_relation, chaining_composition
from fuzzyexact.relations.best_paths import closure_of, is_one, power_of

_LONGEST_EXPONENT = 512  # In bits. Each costs up to two compositions.


def on_one_set(R: Any) -> FuzzyMatrix:
    """A relation on all the elements that label its rows or its columns. The pairs that it lacks are 0.

    A list of edges needs this if some element starts no edge, or ends none.

    Args:
        R: A matrix with labels on both axes.

    Returns:
        A square matrix. The elements of the rows come first, and then those that only the columns have.

    Raises:
        InputError: An axis has no labels, or repeats one.

    >>> from fuzzyexact import from_triples
    >>> R = on_one_set(from_triples([("a", "b", 0.8), ("b", "c", 0.5)]))
    >>> R.labels[0], R["b", "c"], R["c", "b"]
    (('a', 'b', 'c'), Fraction(1, 2), Fraction(0, 1))
    """
    matrix = as_matrix(R, "R")
    rows, columns = matrix.labels
    if not rows or not columns or len(set(rows)) + len(set(columns)) < len(rows) + len(columns):
        raise InputError("R needs a label of its own for each row, and for each column")
    elements = tuple(dict.fromkeys(rows + columns))
    check_size(len(elements), len(elements), "the relation")
    position = {element: i for i, element in enumerate(elements)}
    given, zero = unify([matrix.coded, constant(0, 1)])
    codes = np.full((len(elements), len(elements)), zero.codes[0], given.codes.dtype)
    codes[: len(rows), [position[element] for element in columns]] = given.codes
    return FuzzyArray(Coded(codes, given.scale), (elements, elements))


def power(R: Any, k: int, composition: str = "max-min") -> FuzzyMatrix:
    """Rᵏ = R∘R∘…∘R: for each pair, the best path of exactly k steps. Takes O(n³ log k) time at worst.

    Args:
        R: A relation on one set.
        k: The number of factors, below 2⁵¹². R⁰ is the identity of the composition.
        composition: One built on a t-norm or a t-conorm.

    Returns:
        A relation with the labels of R's rows on both axes.

    Raises:
        InputError: An argument is not as described, or an exact entry would have over 20,000 digits, as can
            happen under the product.

    >>> power([[0, 0.8], [0.5, 0]], 10**18 + 1)
    FuzzyArray([[0    0.5]
                [0.5  0  ]])
    """
    chosen, relation, exponent = chaining_composition(composition), as_relation(R), whole_number(k, "k", 0)
    check_limit(exponent.bit_length(), _LONGEST_EXPONENT, "bits", "k")
    if exponent:
        result = power_of(chosen.operator, engine_matrix(chosen, relation), exponent)
    else:
        result = Coded(np.eye(len(relation), dtype=np.int8), Grid(1))
    return user_vectors(chosen, result, *relation.axis_labels)


def transitive_closure(R: Any, composition: str = "max-min") -> FuzzyMatrix:
    """R ∪ R² ∪ R³ ∪ …, the least transitive relation that contains R.

    The diagonal is treated like any other entry: a cycle raises it, and nothing else does. Under a min-…
    composition this is R ∩ R² ∩ …, the greatest S ≤ R with S ≤ S∘S. Takes O(n³) time, and O(n²) for a
    symmetric relation under max-min or min-max.

    Args:
        R: A relation on one set.
        composition: One built on a t-norm or a t-conorm.

    Returns:
        A relation with the labels of R's rows on both axes.

    Raises:
        InputError: R is no relation on one set, or transitivity has no meaning under the composition.

    >>> transitive_closure([[0, 0.8], [0.5, 0]], "max-product")
    FuzzyArray([[0.4  0.8]
                [0.5  0.4]])
    """
    chosen, relation = chaining_composition(composition), as_relation(R)
    closure = closure_of(chosen.operator, engine_matrix(chosen, relation))
    return user_vectors(chosen, closure, *relation.axis_labels)


def greatest_eigen_set(R: Any, composition: str = "max-min", *, unknown: Side = "left") -> FuzzyVector:
    """The greatest x with x∘R = x, which is Sanchez's greatest eigen fuzzy set. Costs one closure.

    Args:
        R: A relation on one set.
        composition: "max-min", "max-product" or "max-lukasiewicz".
        unknown: "left" for x∘R = x, or "right" for R∘x = x.

    Returns:
        A vector with the labels of R's rows.

    Raises:
        InputError: R is no relation on one set, or the composition or the side is another.

    >>> greatest_eigen_set([[0.6, 0.9], [0.2, 0.3]])
    FuzzyArray([0.6  0.6])
    """
    chosen, relation = chaining_composition(composition), as_relation(R)
    if chosen.complements_vectors:
        raise InputError(
            f"under {chosen.name} the greatest eigen set of every relation is 1 throughout. The lowest is "
            "the complement of the greatest eigen set of R.complement() under the dual max-… composition"
        )
    steps = relation.coded.T if equation_axis(unknown, chosen) else relation.coded
    # x_i is the value of the best endless path from i, which ends by going round one cycle for ever.
    closure, formulas = closure_of(chosen.operator, steps), FORMULAS[chosen.operator]
    cycles = Coded(closure.codes.diagonal(), closure.scale)
    if not formulas.selects:
        cycles = Coded(is_one(cycles).astype(np.int8), Grid(1))  # Any weaker cycle wears the value down to 0.
    return FuzzyArray(products.image(formulas, closure, cycles), relation.axis_labels[:1])
