"""The edge of the reference: users' arguments as lists of Fractions. No mathematics."""

import inspect
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import TypeVar

from fuzzyexact.arrays import matched
from fuzzyexact.compositions import MAX_MIN, MIN_MAX, Composition, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, vector_for

Row = list[Fraction]
Rows = list[Row]
Answer = TypeVar("Answer")


def both_sides(function: Callable[..., Answer]) -> tuple[Callable[..., Answer], Callable[..., Answer]]:
    """One operation under its two public names.

    Args:
        function: The operation, for any composition. Its last parameter is `composition`, and its name holds
            the word "extreme" or "corner".

    Returns:
        The function for max-… compositions, in whose name those words become "greatest" and "minimal", and
        the one for min-… compositions, with "lowest" and "maximal". Each refuses the other's compositions.
    """
    return _one_side(function, MAX_MIN), _one_side(function, MIN_MAX)


def _one_side(function: Callable[..., Answer], default: Composition) -> Callable[..., Answer]:
    def name_for(composition: Composition) -> str:
        name = function.__name__.removeprefix("_")
        return name.replace("extreme", composition.extreme_name).replace("corner", composition.corner_name)

    general = inspect.signature(function)
    *others, last = general.parameters.values()
    signature = general.replace(parameters=[*others, last.replace(default=default.name)])

    @wraps(function)
    def sided(*arguments: object, **keywords: object) -> Answer:
        call = signature.bind(*arguments, **keywords)
        call.apply_defaults()
        composition = composition_named(call.arguments["composition"])
        if composition.complements_vectors != default.complements_vectors:
            raise InputError(
                f"with composition {composition.name!r}, use the functions named "
                f"{composition.extreme_name}_… and {composition.corner_name}_…: here, {name_for(composition)}"
            )
        return function(*call.args)

    sided.__name__ = sided.__qualname__ = name_for(default)
    sided.__signature__ = signature  # type: ignore[attr-defined]
    return sided


def matrix_and_vectors(A: object, axis: int = 0, **vectors: object) -> tuple[Rows, Rows]:
    """A, and the list of the vectors. Each has an entry per row (axis 0) or column (axis 1) of A."""
    matrix = as_matrix(A, "A")
    return matrix.tolist(), [vector_for(v, name, matrix, "A", axis).tolist() for name, v in vectors.items()]


def matrix_and_columns(A: object, B: object, names: str, axis: int) -> tuple[Rows, Rows, bool]:
    """A, the columns of B, and whether B was a vector. B has a row per index on that axis of A."""
    left = as_matrix(A, names[0])
    right = matched(array(B, name=names[1]), names[1], left, names[0], axis)
    is_vector = right.ndim == 1
    return left.tolist(), [right.tolist()] if is_vector else right.T.tolist(), is_vector


def transposed(rows: Rows) -> Rows:
    """The columns of a matrix."""
    return [list(column) for column in zip(*rows, strict=True)]
