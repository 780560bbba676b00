"""`solve_intervals`: systems whose A and b are known only to lie in intervals.

A∘x rises with each of the engine's entries, so over all the matrices it is least at one end of the intervals
and greatest at the other. Both sets are therefore bands, with their top from one end and their floor on the
other.
"""

from fractions import Fraction
from typing import Any, Literal

import numpy as np

from fuzzyexact.arrays import FuzzyArray, format_number, matched
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.arrays.coded import Coded, at_least, constant
from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.products import greatest_below
from fuzzyexact.equations.arguments import Side, equation_axis, matrix_and_sides
from fuzzyexact.equations.complements import engine_matrix, engine_vectors
from fuzzyexact.equations.solution_sets import Solutions, solution_set
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix


def solve_intervals(
    A_low: Any,
    A_high: Any,
    b_low: Any,
    b_high: Any,
    composition: str = "max-min",
    kind: Literal["united", "tolerable"] = "united",
    *,
    unknown: Side = "right",
) -> Solutions:
    """The solutions of A∘x = b, where A and b are each between two ends. Takes O(nm) time.

    Args:
        A_low: The lower ends of an n×m matrix.
        A_high: Its upper ends.
        b_low: The lower ends of the right-hand side.
        b_high: Its upper ends.
        composition: The name of a composition.
        kind: "united" for the x that solve some such system, or "tolerable" for the x at which every such A
            gives an image within the ends of b.
        unknown: "right" for A∘x = b, or "left" for x∘A = b.

    Returns:
        An ordinary solution set, which may be empty. Its `A` is that one of `A_low` and `A_high` for which
        A∘x ≥ `b_low` must hold.

    Raises:
        InputError: An entry is not a degree, shapes or labels do not match, or a lower end is above its upper
            end. Also for a united set in which a term jumps within an entry's interval.

    >>> solve_intervals([[0.4]], [[0.8]], [0.5], [0.6]).bounds()
    (FuzzyArray([0.5]), FuzzyArray([1]))
    >>> solve_intervals([[0.4]], [[0.8]], [0.3], [0.6], kind="tolerable").bounds()
    (FuzzyArray([0.3]), FuzzyArray([0.6]))
    """
    if kind not in ("united", "tolerable"):
        raise InputError(f'kind must be "united" or "tolerable", not {kind!r}')
    chosen = composition_named(composition)
    axis, (low, high) = equation_axis(unknown, chosen), _matching_ends(A_low, A_high)
    _require_ordered(low, high, "A")
    low, sides = matrix_and_sides(low, axis, b_low=b_low, b_high=b_high)
    _require_ordered(sides["b_low"], sides["b_high"], "b")

    matrices = [low, high.T if axis else high][:: -1 if chosen.complements_matrix else 1]
    limits = [engine_vectors(chosen, side) for side in sides.values()]
    floor, ceiling = limits[::-1] if chosen.complements_vectors else limits
    weak, strong = (engine_matrix(chosen, matrix) for matrix in matrices)
    if kind == "united":
        _require_no_jump(chosen, weak, strong, floor, ceiling)
    capped, lifted = (weak, strong) if kind == "united" else (strong, weak)
    formulas = FORMULAS[chosen.operator]
    band = Band(formulas, lifted, floor, Fraction(0), greatest_below(formulas, capped, ceiling))
    return solution_set(chosen, matrices[(kind == "united") != chosen.complements_vectors], band)


def _matching_ends(A_low: Any, A_high: Any) -> tuple[FuzzyArray, FuzzyArray]:
    """The two matrices in one order, with the labels that either has."""
    low, high = as_matrix(A_low, "A_low"), as_matrix(A_high, "A_high")
    for axis in (0, 1):
        high = matched(high, "A_high", low, "A_low", axis, own_axis=axis)
    labels = tuple(map(stronger, low.axis_labels, high.axis_labels))
    return FuzzyArray(low.coded, labels), FuzzyArray(high.coded, labels)


def _require_ordered(low: FuzzyArray, high: FuzzyArray, name: str) -> None:
    if len(crossed := np.argwhere(~at_least(high.coded, low.coded))):
        index = tuple(crossed[0].tolist())
        place = f"[{', '.join(map(str, index))}]"
        first, second = format_number(low[index]), format_number(high[index])
        raise InputError(f"{name}_low{place} = {first} is above {name}_high{place} = {second}")


def _require_no_jump(
    composition: Composition, weak: Coded, strong: Coded, floor: Coded, ceiling: Coded
) -> None:
    """The united set is a band only if a row takes every value between its least and its greatest."""
    if composition.operator.is_lipschitz:
        return
    zero, one = constant(0, 1), constant(1, 1)
    may_jump = ~at_least(weak, strong) & (~at_least(zero, floor) & ~at_least(ceiling, one))[:, None]
    if composition.operator.is_continuous:  # Then a term jumps only where its entry leaves 0.
        may_jump &= at_least(zero, weak)
    if may_jump.any():
        row, column = np.argwhere(may_jump)[0]
        raise InputError(
            f"under {composition.name}, row {row} can jump over its interval as A[{row}, {column}] moves, so "
            'the united set need not be a union of boxes with a common corner. kind="tolerable" always is'
        )
