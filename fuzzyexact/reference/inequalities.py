"""The set of x with lower ≤ A∘x ≤ upper, as boxes, by the formulas. Exponential time."""

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.inputs import Row, matrix_and_limits
from fuzzyexact.reference.minimal import corners
from fuzzyexact.reference.reduction import Reduction


def boxes(
    A: object, lower: object, upper: object, composition: str
) -> list[tuple[Row, Row, list[bool], list[bool]]]:
    """The x with lower ≤ A∘x ≤ upper, as a union of boxes.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        For each corner, sorted: the box's lower and upper ends, and for each of those which are left out.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> boxes([[0.5]], [0.25], None, "max-epsilon")
    [([Fraction(1, 2)], [Fraction(1, 1)], [True], [False])]
    """
    chosen, (rows, *limits) = composition_named(composition), matrix_and_limits(A, lower, upper)
    floor, ceiling = limits[::-1] if chosen.complements_vectors else limits
    reduction = Reduction(rows, ceiling, chosen)
    system = reduction.system
    top = system.potential_solution(system.b)
    near, closed = reduction.vector(top, system.columns), [False] * len(rows[0])
    found = []
    for corner in corners(system, reduction.translated(floor).__getitem__, top):
        far, is_open = reduction.translated([end.value for end in corner]), [end.is_open for end in corner]
        found.append(
            (near, far, closed, is_open) if chosen.complements_vectors else (far, near, is_open, closed)
        )
    return sorted(found)
