"""The set of x with lower ≤ A∘x ≤ upper, by brute force."""

from typing import NamedTuple

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.brute_force.grid import GridMap, GridSet
from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    matrix_and_limits,
    transposed,
)
from fuzzyexact.sides import under_both_names


class GridBox(NamedTuple):
    """The x between `lower` and `upper`. Each flag says whether that end of that unknown is left out."""

    lower: Row
    upper: Row
    lower_open: list[bool]
    upper_open: list[bool]


def _between(A: object, lower: object, upper: object, composition: str) -> GridSet:
    rows, *limits = matrix_and_limits(A, lower, upper)
    return GridSet(GridMap(rows, composition_named(composition)), *limits)


def bounds_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> tuple[Row, Row] | None:
    """The range of each unknown among the x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The infima and the suprema, or None if there is no such x.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> bounds_between([[0.5]], [0.25], None, "max-epsilon")
    ([Fraction(1, 2)], [Fraction(1, 1)])
    """
    found = _between(A, lower, upper, composition)
    values = transposed(list(found.members()))
    return (found.limit(map(min, values)), found.limit(map(max, values))) if values else None


def boxes_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> list[GridBox]:
    """The x with lower ≤ A∘x ≤ upper, as a union of boxes.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        One box for each corner, open ones too, reaching from it to the extreme element. None holds another.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> boxes_between([[0.5]], [0.25], None, "max-epsilon")
    [GridBox(lower=[Fraction(1, 2)], upper=[Fraction(1, 1)], lower_open=[True], upper_open=[False])]
    """
    found = _between(A, lower, upper, composition)
    members = list(found.members())
    extreme = found.extreme(members)
    if extreme is None:
        return []
    boxes = []
    for corner in found.corners(members):
        low, high = sorted([corner, extreme])
        low_open, high_open = ([value in found.beside for value in end] for end in (low, high))
        boxes.append(GridBox(found.limit(low), found.limit(high), low_open, high_open))
    return sorted(boxes)


def _extreme_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> Row | None:
    """The greatest (or lowest) x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The vector, or None if there is no such x.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> greatest_between([[0.8]], None, [0.5]), lowest_between([[0.2]], [0.5], None)
    ([Fraction(1, 2)], [Fraction(1, 2)])
    """
    found = _between(A, lower, upper, composition)
    return found.extreme(found.members())


def _corner_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> Rows:
    """The minimal (or maximal) x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The vectors. A set with open ends can have none and yet not be empty.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> minimal_between([[0.8]], [0.5]), maximal_between([[0.5]], None, [0.75], "min-godel")
    ([[Fraction(1, 2)]], [])
    """
    found = _between(A, lower, upper, composition)
    return found.closed_corners(found.members())


greatest_between, lowest_between = under_both_names(_extreme_between, "greatest_between")
minimal_between, maximal_between = under_both_names(_corner_between, "minimal_between")
