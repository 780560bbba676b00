"""Users' arguments, in which some entries are SymPy expressions or solver terms. No mathematics.

The numbers among them, and the shapes, go through the same checks as any array.
"""

from typing import Any

import numpy as np
import sympy

from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.symbolic.expressions import exact
from fuzzyexact.symbolic.terms import Term, is_degree

Place = tuple[int, ...]


def cell_name(name: str, place: Place) -> str:
    return f"{name}{list(place)}" if place else name


def _numbers_only(data: Any, name: str, found: dict[Place, Any], place: Place = ()) -> Any:
    """`data` with 0 for each symbolic entry, which goes into `found`."""
    if isinstance(data, sympy.MatrixBase) or (isinstance(data, np.ndarray) and data.dtype == object):
        data = data.tolist()
    if isinstance(data, list | tuple) and len(place) < 2:
        return [_numbers_only(part, name, found, (*place, k)) for k, part in enumerate(data)]
    if isinstance(data, sympy.Expr) and not data.is_Matrix:
        data = exact(data)
        if not data.free_symbols:
            return data
        if data.has(sympy.nan, sympy.zoo) or data.is_extended_real is False:
            raise InputError(f"{cell_name(name, place)} = {quoted(data)} is not a real number")
    elif not isinstance(data, Term):
        return data
    elif not is_degree(data):
        raise InputError(
            f"{cell_name(name, place)} may lie outside [0, 1]; clip it with minimum(maximum(…, 0), 1)"
        )
    found[place] = data
    return 0


def scalar(data: Any, name: str) -> Any:
    found: dict[Place, Any] = {}
    number = as_degree(_numbers_only(data, name, found), name)
    return found.get((), number)


def matrix_and_vectors(A: Any, **vectors: tuple[Any, int]) -> list[Any]:
    """Object arrays: A, then each vector, given with the axis of A that it must match."""
    found: dict[Place, Any] = {}
    matrix = as_matrix(_numbers_only(A, "A", found), "A")
    arrays = [np.array(matrix, object)]
    for place, entry in found.items():
        arrays[0][place] = entry
    for name, (data, axis) in vectors.items():
        found = {}
        arrays.append(np.array(vector_for(_numbers_only(data, name, found), name, matrix, "A", axis), object))
        for place, entry in found.items():
            arrays[-1][sum(place)] = entry  # In a row or a column, the other index is 0.
    return arrays
