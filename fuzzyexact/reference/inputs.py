"""The edge of the reference: users' arguments as lists of Fractions. No mathematics."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

from fuzzyexact.arrays import matched
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, vector_for

Row = list[Fraction]
Rows = list[Row]
Entry = TypeVar("Entry")


def chosen(table: Mapping[str, Entry], composition: str) -> Entry:
    if not isinstance(composition, str) or composition not in table:
        raise InputError(f"composition must be one of {', '.join(table)}, not {composition!r}")
    return table[composition]


def require_side(composition: str, *, mirrored: bool) -> None:
    """Refuse greatest_… and minimal_… for min-max, and lowest_… and maximal_… for the others."""
    if (composition == "min-max") != mirrored:
        names = "greatest_… and minimal_…" if mirrored else "lowest_… and maximal_…"
        raise InputError(f"with composition {composition!r}, use the functions named {names}")


def matrix_and_vectors(A: Any, axis: int = 0, **vectors: Any) -> list[Any]:
    """A, then each vector, which has an entry per row (axis 0) or column (axis 1) of A."""
    matrix = as_matrix(A, "A")
    return [
        matrix.tolist(),
        *(vector_for(v, name, matrix, "A", axis).tolist() for name, v in vectors.items()),
    ]


def matrix_and_columns(A: Any, B: Any, names: str, axis: int) -> tuple[Rows, Rows, bool]:
    """A, the columns of B, and whether B was a vector. B has a row per index on that axis of A."""
    left = as_matrix(A, names[0])
    right = matched(array(B, name=names[1]), names[1], left, names[0], axis)
    is_vector = right.ndim == 1
    return left.tolist(), [right.tolist()] if is_vector else right.T.tolist(), is_vector


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]
