"""The best value of an objective over a solution set, by trying each of its boxes. Exponential time.

Both objectives are monotone in each unknown, so over one box the best is at a corner. If that corner has open
ends, its value is a limit. It is attained just if a small enough step into the box leaves it unchanged.
"""

from collections.abc import Iterator
from fractions import Fraction

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.inputs import Row, limits_and_costs
from fuzzyexact.reference.minimal import LowerEnd, corners
from fuzzyexact.reference.reduction import Reduction

Best = tuple[Fraction, Row | None]


def _value(objective: str, costs: Row, x: Row) -> Fraction:
    if objective == "linear":
        return sum(map(Fraction.__mul__, costs, x), Fraction(0))
    return max(map(min, costs, x))


def _best_corners(
    reduction: Reduction, lower: Row, costs: Row, objective: str, sign: int
) -> Iterator[tuple[Row, Row]]:
    """For each box, its corner with the least of sign · objective, and a member at or just beside it."""
    system = reduction.system
    top = list(map(system.potential_solution(system.b), system.columns))
    direction = -sign if reduction.composition.complements_vectors else sign
    goes_down = [direction * (cost if objective == "linear" else 1) > 0 for cost in costs]
    for corner in corners(system, lower.__getitem__, top.__getitem__):
        ends = [
            end if down else LowerEnd(high) for end, high, down in zip(corner, top, goes_down, strict=True)
        ]
        limit = [end.value for end in ends]
        marks = {*limit, *top, *reduction.translated(costs)}
        step = min((high - low for low in marks for high in marks if high > low), default=Fraction(0)) / 2
        member = [end.value + step * end.is_open for end in ends]
        yield reduction.translated(limit), reduction.translated(member)


def _optimum(given: tuple[object, ...], composition: str, objective: str, sign: int) -> Best | None:
    rows, lower, upper, costs = limits_and_costs(*given, objective=objective)
    chosen = composition_named(composition)
    near, far = (upper, lower) if chosen.complements_vectors else (lower, upper)
    reduction = Reduction(rows, far, chosen)
    found = list(_best_corners(reduction, reduction.translated(near), costs, objective, sign))
    if not found:
        return None
    best = sign * min(sign * _value(objective, costs, limit) for limit, _ in found)
    return best, min((x for _, x in found if _value(objective, costs, x) == best), default=None)


def minimize(
    A: object,
    lower: object,
    upper: object,
    costs: object,
    composition: str = "max-min",
    *,
    objective: str = "linear",
) -> Best | None:
    """The infimum of an objective over the x with lower ≤ A∘x ≤ upper. For A∘x = b, give b as both limits.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        costs: A rational number c_j for each unknown.
        composition: The name of the composition.
        objective: "linear" for Σ_j c_j·x_j, or "max-min" for max_j min(c_j, x_j).

    Returns:
        The value and an x that has it, or None for x if none has. None alone if the set is empty.

    Raises:
        InputError: If an entry is bad, the shapes do not fit, or a name is unknown.

    >>> minimize([[0.7, 0.4]], [0.4], [0.4], [3, 2])
    (Fraction(4, 5), [Fraction(0, 1), Fraction(2, 5)])
    """
    return _optimum((A, lower, upper, costs), composition, objective, 1)


def maximize(
    A: object,
    lower: object,
    upper: object,
    costs: object,
    composition: str = "max-min",
    *,
    objective: str = "linear",
) -> Best | None:
    """The supremum of an objective. Arguments, result and errors are those of `minimize`.

    >>> maximize([[0.75]], None, [0.8], [2], "min-godel")
    (Fraction(3, 2), None)
    """
    return _optimum((A, lower, upper, costs), composition, objective, -1)
