"""`solve_inequalities`: the x with lower ≤ A∘x ≤ upper."""

from fractions import Fraction
from typing import Any, Literal, overload

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import constant
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.products import greatest_below
from fuzzyexact.equations.arguments import (
    ImplicationName,
    MaxName,
    MinName,
    Side,
    composition_for,
    equation_axis,
    matrix_and_sides,
)
from fuzzyexact.equations.complements import engine_matrix, engine_vectors
from fuzzyexact.equations.solution_sets import MinMaxSolutionSet, Solutions, SolutionSet, solution_set


@overload
def solve_inequalities(
    A: Any, lower: Any = ..., upper: Any = ..., *, composition: ImplicationName, unknown: Literal["left"]
) -> SolutionSet: ...
@overload
def solve_inequalities(
    A: Any,
    lower: Any = ...,
    upper: Any = ...,
    *,
    composition: Literal["max-epsilon"],
    unknown: Literal["left"],
) -> MinMaxSolutionSet: ...
@overload
def solve_inequalities(
    A: Any, lower: Any = ..., upper: Any = ..., composition: MaxName = ..., *, unknown: Side = ...
) -> SolutionSet: ...
@overload
def solve_inequalities(
    A: Any, lower: Any = ..., upper: Any = ..., *, composition: MinName, unknown: Side = ...
) -> MinMaxSolutionSet: ...
@overload
def solve_inequalities(
    A: Any, lower: Any = ..., upper: Any = ..., composition: str = ..., *, unknown: Side = ...
) -> Solutions: ...
def solve_inequalities(
    A: Any, lower: Any = None, upper: Any = None, composition: str = "max-min", *, unknown: Side = "right"
) -> Solutions:
    """The set {x : lower ≤ A∘x ≤ upper}, or the same with x∘A. Takes O(nm) time.

    Args:
        A: An n×m matrix.
        lower: A vector with an entry for each row of A (each column, for x∘A), or None for no limit.
        upper: The same for the upper limit.
        composition: The name of a composition.
        unknown: "right" for A∘x, or "left" for x∘A.

    Returns:
        A `SolutionSet` or, under a min-… composition, a `MinMaxSolutionSet`. It may be empty. Under an
        implication or max-epsilon, x∘A falls as x rises, so its set is of the other class.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.

    >>> solve_inequalities([[0.7, 0.4]], lower=[0.8]).is_empty()
    True
    """
    chosen = composition_for(composition, unknown)
    given = {name: limit for name, limit in (("lower", lower), ("upper", upper)) if limit is not None}
    matrix, limits = matrix_and_sides(A, equation_axis(unknown, chosen), **given)
    floor, ceiling = (
        engine_vectors(chosen, limits[name] if name in limits else FuzzyArray(constant(absent, len(matrix))))
        for name, absent in (("lower", 0), ("upper", 1))
    )
    if chosen.complements_vectors:
        floor, ceiling = ceiling, floor
    formulas, entries = FORMULAS[chosen.operator], engine_matrix(chosen, matrix)
    band = Band(formulas, entries, floor, Fraction(0), greatest_below(formulas, entries, ceiling))
    return solution_set(chosen, matrix, band)
