"""The arguments that all equations share: the side of the unknown, and a matrix with its right-hand sides."""

from typing import Any, Literal

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.compositions import Composition
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, vector_for

Side = Literal["right", "left"]

# These only let a type checker tell which end of a set is single. A name missing here still works.
MaxName = Literal["max-min", "max-product", "max-lukasiewicz", "max-epsilon"]
MinName = Literal[
    "min-max", "min-probabilistic-sum", "min-bounded-sum", "min-godel", "min-goguen", "min-lukasiewicz"
]

IF_CROSSED = (
    'If the unknown is on the left, as in x∘A = b, pass unknown="left" (--unknown left)',
    'If the unknown is on the right, as in A∘x = b, pass unknown="right" (--unknown right)',
)
"""By `equation_axis`: the advice for a right-hand side that is labelled like the unknowns."""


def equation_axis(unknown: Side, composition: Composition) -> int:
    """The axis of A that has an index for each equation: 0 in A∘x = b, and 1 in x∘A = b.

    Raises:
        InputError: `unknown` is not a side, or is "left" under a composition that does not commute.
    """
    if unknown not in ("right", "left"):
        raise InputError(f'unknown must be "right" (A∘x = b) or "left" (x∘A = b), not {unknown!r}')
    if unknown == "left" and not composition.is_commutative:
        raise InputError(
            f"{composition.name} does not commute, so with the unknown on the left, x∘A = b is another kind "
            "of equation, which is not solved here. Passing the transpose of A would solve Aᵗ∘x = b, whose "
            f"equation i is {composition.formula.replace('a_ij', 'a_ji')} = b_i"
        )
    return int(unknown == "left")


def matrix_and_sides(A: Any, axis: int, **sides: Any) -> tuple[FuzzyArray, dict[str, FuzzyArray]]:
    """A with an equation in each row, and each named vector in the order of those equations.

    If A does not label its equations, the first vector that does sets the labels for the others.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.
    """
    matrix, vectors = as_matrix(A, "A"), {}
    labels, source = list(matrix.axis_labels), "A"
    for name, side in sides.items():
        known = FuzzyArray(matrix.coded, tuple(labels))
        vectors[name] = vector = vector_for(side, name, known, source, axis, if_crossed=IF_CROSSED[axis])
        if (shared := stronger(labels[axis], vector.axis_labels[0])) is not labels[axis]:
            labels[axis], source = shared, f"A with {name}"
    return matrix.T if axis else matrix, vectors
