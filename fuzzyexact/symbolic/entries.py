"""Users' arguments, in which some entries are SymPy expressions or solver terms. No mathematics.

The numbers among them, and the shapes, go through the same checks as any array.
"""

from numbers import Number
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from fuzzyexact.arrays import FuzzyArray, as_degree
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, right_factor, vector_for
from fuzzyexact.io.arguments import factor_after
from fuzzyexact.reference.algebra import Value
from fuzzyexact.symbolic.expressions import exact
from fuzzyexact.symbolic.terms import Term, is_degree

Place = tuple[int, ...]
Entries = NDArray[np.object_]


def cell_name(name: str, place: Place) -> str:
    """An entry as messages name it, such as A[0, 1]."""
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


def _restored(numbers: FuzzyArray, found: dict[Place, Any]) -> Entries:
    """The checked array, with its symbolic entries back in their places."""
    entries = np.array(numbers, object)
    for place, entry in found.items():
        entries[place if entries.ndim == 2 else sum(place)] = entry  # In a row or column, one index is 0.
    return entries


def degrees(data: object, name: str) -> Entries:
    """A number, a vector or a matrix, as an array with that many axes."""
    found: dict[Place, Any] = {}
    numbers = _numbers_only(data, name, found)
    is_one_text = isinstance(numbers, str) and len(numbers.split()) == 1
    if isinstance(numbers, Number) or is_one_text:
        return np.array(found.get((), as_degree(numbers, name)), object)
    return _restored(array(numbers, name=name), found)


def scalar(data: object, name: str) -> Value:
    """One entry."""
    found: dict[Place, Any] = {}
    number = as_degree(_numbers_only(data, name, found), name)
    return found.get((), number)


def matrix_and_vectors(A: object, **vectors: tuple[object, int]) -> list[Entries]:
    """A, then each vector, given with the axis of A that it must match."""
    found: dict[Place, Any] = {}
    matrix = as_matrix(_numbers_only(A, "A", found), "A")
    arrays = [_restored(matrix, found)]
    for name, (data, axis) in vectors.items():
        found = {}
        arrays.append(_restored(vector_for(_numbers_only(data, name, found), name, matrix, "A", axis), found))
    return arrays


def factors(A: object, x: object) -> tuple[Entries, Entries]:
    """The two sides of a composition, of which one may be a vector."""
    in_left: dict[Place, Any] = {}
    in_right: dict[Place, Any] = {}
    left = array(_numbers_only(A, "A", in_left), name="A")
    right = factor_after(left, _numbers_only(x, "x", in_right), "x")
    if left.ndim == 2 and (right.ndim == 1 or (min(right.shape) == 1 and len(right) != left.shape[1])):
        right = vector_for(right, "x", left, "A", axis=1)
    else:
        right = right_factor(right, left, "A∘B")
    return _restored(left, in_left), _restored(right, in_right)
