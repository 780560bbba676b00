"""The best value of an objective over a solution set, by trying every member on the grid.

Each objective is monotone in each unknown, so its best is at a corner of one of the set's boxes, and the grid
holds all of those.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.brute_force.grid import ONE, ZERO, GridMap, GridSet
from fuzzyexact.reference.inputs import Row, limits_and_costs


def _best_on_grid(
    better: Callable[..., Fraction], given: tuple[object, ...], composition: str, objective: str
) -> tuple[Fraction, Row | None] | None:
    rows, lower, upper, costs = limits_and_costs(*given, objective=objective)
    found = GridSet(GridMap(rows, composition_named(composition)), lower, upper)
    # A point that stands for an open stretch moves so near to its jump that no cost lies between them.
    share = min(high - low for low, high in pairwise(sorted({ZERO, ONE, *costs, *found.beside.values()})))
    nearer = {x: jump + (x - jump) * share for x, jump in found.beside.items()}

    def value(x: Row) -> Fraction:
        pairs = list(zip(costs, x, strict=True))
        return sum((c * v for c, v in pairs), ZERO) if objective == "linear" else max(map(min, pairs))

    members = list(found.members())
    if not members:
        return None
    best = better(value(found.limit(x)) for x in members)
    points = ([nearer.get(entry, entry) for entry in x] for x in members)
    return best, next((x for x in points if value(x) == best), None)


def minimize(
    A: object,
    lower: object,
    upper: object,
    costs: object,
    composition: str = "max-min",
    *,
    objective: str = "linear",
) -> tuple[Fraction, Row | None] | None:
    """The infimum of an objective.

    Args:
        A, lower, upper, costs, composition, objective: As for `reference.minimize`.

    Returns:
        The value and an x that has it, or None for x if none has. None alone if the set is empty.

    Raises:
        InputError: If an entry is bad, the shapes do not fit, or a name is unknown.

    >>> minimize([[0.7, 0.4]], [0.4], [0.4], [3, -2])
    (Fraction(-2, 1), [Fraction(0, 1), Fraction(1, 1)])
    """
    return _best_on_grid(min, (A, lower, upper, costs), composition, objective)


def maximize(
    A: object,
    lower: object,
    upper: object,
    costs: object,
    composition: str = "max-min",
    *,
    objective: str = "linear",
) -> tuple[Fraction, Row | None] | None:
    """The supremum of an objective.

    Args:
        A, lower, upper, costs, composition, objective: As for `reference.minimize`.

    Returns:
        The value and an x that has it, or None for x if none has. None alone if the set is empty.

    Raises:
        InputError: If an entry is bad, the shapes do not fit, or a name is unknown.

    >>> maximize([[0.75]], None, [0.8], [0.5], "min-godel", objective="max-min")[0]
    Fraction(1, 2)
    """
    return _best_on_grid(max, (A, lower, upper, costs), composition, objective)
