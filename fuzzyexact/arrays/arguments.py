"""Users' arguments as FuzzyArrays of the right shape, with labelled axes in matching order."""

from typing import Any, Literal

from fuzzyexact.arrays.coded import stack
from fuzzyexact.arrays.conversion import CellError, to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.readers.files import parse
from fuzzyexact.errors import InputError


def array(data: Any, *, floats: Literal["decimal", "binary"] = "decimal", name: str = "array") -> FuzzyArray:
    """A vector or matrix of exact degrees, from lists, an ndarray, a data frame or a SymPy matrix.

    An entry is an int, bool, float, str, Decimal, Fraction or SymPy rational in [0, 1]. A float means
    the shortest decimal that prints it at its own precision or, with `floats="binary"`, its binary
    value. `name` is what error messages call the data. Takes time linear in the number of entries.

    >>> array([0.1, "2/3", 1])
    FuzzyArray([0.1  2/3  1])
    >>> array([[0.5, 1.5]], name="A")
    Traceback (most recent call last):
    fuzzyexact.arrays.conversion.CellError: A[0, 1] = 1.5 is outside [0, 1]
    """
    if floats not in ("decimal", "binary"):
        raise InputError(f'floats must be "decimal" or "binary", not {floats!r}')
    binary = floats == "binary"
    if isinstance(data, FuzzyArray):
        return data
    if isinstance(data, str):
        return parse(data, name)
    if hasattr(data, "iloc"):
        return _from_pandas(data, name, binary)
    if hasattr(data, "is_Matrix"):
        data = data.tolist()
    return FuzzyArray(to_coded(data, name, binary))


def _from_pandas(data: Any, name: str, binary: bool) -> FuzzyArray:
    labels = tuple(
        None if list(axis) == list(range(len(axis))) else tuple(map(str, axis)) for axis in data.axes
    )
    if data.ndim == 1 or len(set(data.dtypes)) < 2:
        return FuzzyArray(to_coded(data.to_numpy(), name, binary), labels)
    columns = []
    for j in range(data.shape[1]):  # One array for all would widen float32 columns.
        try:
            columns.append(to_coded(data.iloc[:, j].to_numpy(), name, binary))
        except CellError as error:
            raise CellError(name, (*error.index, j), error.value, error.problem) from None
    return FuzzyArray(stack(columns).T, labels)


def as_matrix(data: Any, name: str) -> FuzzyArray:
    matrix = array(data, name=name)
    if matrix.ndim != 2:
        raise InputError(
            f"{name} must be a matrix, but is a vector of {len(matrix)}: write one row as [[…]], "
            "or one column as [[…], […]]"
        )
    return matrix


def as_vector(data: Any, name: str) -> FuzzyArray:
    """A vector, a row or a column, as a vector."""
    vector = array(data, name=name)
    if vector.ndim == 1:
        return vector
    if 1 not in vector.shape:
        raise InputError(f"{name} must be a vector, a row or a column, but has shape {vector.shape}")
    return vector[:, 0] if vector.shape[1] == 1 else vector[0]


def matched(data: FuzzyArray, name: str, other: FuzzyArray, other_name: str, axis: int) -> FuzzyArray:
    """`data`, checked to have an entry or row for each index on an axis of `other`, in the same order."""
    along = "entries" if other.ndim == 1 else ("rows", "columns")[axis]
    if len(data) != other.shape[axis]:
        raise InputError(
            f"{name} has {len(data)} {'entries' if data.ndim == 1 else 'rows'} "
            f"but {other_name} has {other.shape[axis]} {along}"
        )
    mine, theirs = data.labels[0], other.labels[axis]
    if not mine or not theirs or mine == theirs or set(mine).isdisjoint(theirs):
        return data
    position = {label: i for i, label in enumerate(mine)}
    if len(position) == len(mine) and position.keys() == set(theirs):
        return data[[position[label] for label in theirs]]
    ours, others = next(pair for pair in zip(mine, theirs, strict=True) if pair[0] != pair[1])
    raise InputError(
        f"the labels of {name} do not match the {along} of {other_name} one to one: "
        f"{ours!r} stands where {others!r} does"
    )


def vector_for(data: Any, name: str, matrix: FuzzyArray, matrix_name: str, axis: int) -> FuzzyArray:
    """A vector with an entry for each row (axis 0) or column (axis 1) of a matrix."""
    return matched(as_vector(data, name), name, matrix, matrix_name, axis)
