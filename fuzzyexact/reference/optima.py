"""The best value of an objective over a solution set, by trying each of its boxes. Exponential time.

Both objectives are monotone in each unknown, so over one box the best is at a corner. If that corner has open
ends, its value is a limit. It is attained just if a small enough step into the box leaves it unchanged.
"""

from fractions import Fraction
from itertools import pairwise

from fuzzyexact.reference.inequalities import boxes
from fuzzyexact.reference.inputs import Row, limits_and_costs

Best = tuple[Fraction, Row | None]


def _value(objective: str, costs: Row, x: Row) -> Fraction:
    if objective == "linear":
        return sum(map(Fraction.__mul__, costs, x), Fraction(0))
    return max(map(min, costs, x))


def _optimum(given: tuple[object, ...], composition: str, objective: str, sign: int) -> Best | None:
    """The least of sign · objective."""
    rows, lower, upper, costs = limits_and_costs(*given, objective=objective)
    goes_down = [sign * (cost if objective == "linear" else 1) > 0 for cost in costs]
    limits, members = [], []
    for low, high, low_open, high_open in boxes(rows, lower, upper, composition):
        marks = sorted({Fraction(0), Fraction(1), *low, *high, *costs})
        step = min(right - left for left, right in pairwise(marks)) / 2
        ends = [
            (low[j], step * low_open[j]) if down else (high[j], -step * high_open[j])
            for j, down in enumerate(goes_down)
        ]
        limits.append([end for end, _ in ends])
        members.append([end + inward for end, inward in ends])
    if not limits:
        return None
    best = sign * min(sign * _value(objective, costs, limit) for limit in limits)
    return best, min((x for x in members if _value(objective, costs, x) == best), default=None)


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
    """The supremum of an objective.

    Args:
        A, lower, upper, costs, composition, objective: As for `minimize`.

    Returns:
        The value and an x that has it, or None for x if none has. None alone if the set is empty.

    Raises:
        InputError: If an entry is bad, the shapes do not fit, or a name is unknown.

    >>> maximize([[0.75]], None, [0.8], [2], "min-godel")
    (Fraction(3, 2), None)
    """
    return _optimum((A, lower, upper, costs), composition, objective, -1)
