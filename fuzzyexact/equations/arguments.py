"""The arguments that all equations share: the side of the unknown, and a matrix with its right-hand sides."""

from typing import Any, Literal

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.compositions import TURNED, Composition, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, vector_for

Side = Literal["right", "left"]

# These only let a type checker tell which end of a set is single. A name missing here still works.
MaxName = Literal["max-min", "max-product", "max-lukasiewicz", "max-epsilon"]
MinName = Literal[
    "min-max", "min-probabilistic-sum", "min-bounded-sum", "min-godel", "min-goguen", "min-lukasiewicz"
]
ImplicationName = Literal["min-godel", "min-goguen", "min-lukasiewicz"]

IF_CROSSED = (
    'If the unknown is on the left, as in x∘A = b, pass unknown="left" (--unknown left)',
    'If the unknown is on the right, as in A∘x = b, pass unknown="right" (--unknown right)',
)
"""By `equation_axis`: the advice for a right-hand side that is labelled like the unknowns."""


def composition_for(name: str, unknown: Side) -> Composition:
    """The named composition, turned if the unknown is on the left and it does not commute."""
    composition = composition_named(name)
    return TURNED.get(composition, composition) if unknown == "left" else composition


def equation_axis(unknown: Side, composition: Composition) -> int:
    """The axis of A that has an index for each equation: 0 in A∘x = b, and 1 in x∘A = b.

    Raises:
        InputError: `unknown` is not a side, or is "left" under a composition that would have to be turned.
    """
    if unknown not in ("right", "left"):
        raise InputError(f'unknown must be "right" (A∘x = b) or "left" (x∘A = b), not {unknown!r}')
    if unknown == "left" and not (composition.is_commutative or composition.is_turned):
        raise InputError(
            f"{composition.name} does not commute, so x∘A is not Aᵗ∘x. Under it, the unknown can be on the "
            "left only in fx.system, solve_inequalities, MatrixSystem and the command solve"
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
