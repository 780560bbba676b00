"""The edge of the reference: users' arguments as lists of Fractions. No mathematics."""

from fractions import Fraction
from typing import TypeVar

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, right_factor, targets_for, vector_for
from fuzzyexact.io.arguments import costs_for, factor_after

Row = list[Fraction]
Rows = list[Row]
Entry = TypeVar("Entry")


def matrix_and_vectors(A: object, axis: int = 0, **vectors: object) -> tuple[Rows, Rows]:
    """A, and the list of the vectors. Each has an entry per row (axis 0) or column (axis 1) of A."""
    matrix = as_matrix(A, "A")
    checked = {name: vector_for(vector, name, matrix, "A", axis) for name, vector in vectors.items()}
    # Where A has no labels to order them by, the first labelled vector orders the others.
    first = next((name for name, vector in checked.items() if vector.labels[0]), None)
    if first is not None:
        checked = {name: matched(vector, name, checked[first], first, 0) for name, vector in checked.items()}
    return matrix.tolist(), [vector.tolist() for vector in checked.values()]


def matrix_and_limits(A: object, lower: object, upper: object) -> tuple[Rows, Row, Row]:
    """A and the two limits on A∘x. A limit that is None allows anything."""
    given = {name: limit for name, limit in (("lower", lower), ("upper", upper)) if limit is not None}
    rows, vectors = matrix_and_vectors(A, 0, **given)
    limits = dict(zip(given, vectors, strict=True))
    return (
        rows,
        limits.get("lower", [Fraction(0)] * len(rows)),
        limits.get("upper", [Fraction(1)] * len(rows)),
    )


def limits_and_costs(
    A: object, lower: object, upper: object, costs: object, *, objective: str
) -> tuple[Rows, Row, Row, Row]:
    """As `matrix_and_limits`, with the costs in the order of A's columns. It checks the objective too."""
    if objective not in ("linear", "max-min"):
        raise InputError(f'objective must be "linear" or "max-min", not {objective!r}')
    return *matrix_and_limits(A, lower, upper), costs_for(costs, as_matrix(A, "A"))


def matrix_and_columns(A: object, B: object) -> tuple[Rows, Rows, bool]:
    """The rows of A and the columns of B in A∘B, and whether B was a vector."""
    left = as_matrix(A, "A")
    right = right_factor(factor_after(left, B), left, "A∘B")
    return left.tolist(), _columns(right), right.ndim == 1


def samples_and_outputs(X: object, Y: object) -> tuple[Rows, Rows]:
    """The rows of X and the columns of Y, with the samples in one order."""
    samples = as_matrix(X, "X")
    return samples.tolist(), _columns(targets_for(array(Y, name="Y"), samples))


def _columns(data: FuzzyArray) -> Rows:
    columns: Rows = [data.tolist()] if data.ndim == 1 else data.T.tolist()
    return columns


def transposed(rows: list[list[Entry]]) -> list[list[Entry]]:
    """The columns of a matrix."""
    return [list(column) for column in zip(*rows, strict=True)]
