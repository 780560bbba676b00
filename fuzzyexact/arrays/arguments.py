"""Users' arguments as FuzzyArrays of the right shape, with labelled axes in matching order."""

from collections import Counter
from typing import Any, Literal
from unicodedata import normalize

import numpy as np

from fuzzyexact.arrays.coded import Coded, stack
from fuzzyexact.arrays.conversion import CellError, to_coded
from fuzzyexact.arrays.fuzzy_array import NUMBERED, FuzzyArray
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.readers.texts import parse
from fuzzyexact.errors import InputError


def array(data: Any, *, floats: Literal["decimal", "binary"] = "decimal", name: str = "array") -> FuzzyArray:
    """A vector or matrix of exact degrees, from lists, an ndarray, a data frame or pasted text.

    An entry is an int, bool, float, str, Decimal, Fraction or SymPy rational in [0, 1]. A float means
    the shortest decimal that prints it at its own precision or, with `floats="binary"`, its binary
    value. Text is a matrix as MATLAB, LaTeX, R, NumPy or a spreadsheet writes it; it is never evaluated.
    `name` is what error messages call the data. Takes time linear in the number of entries, but for one
    sort of fractions that share no small denominator.

    >>> array([0.1, "2/3", 1])
    FuzzyArray([0.1  2/3  1])
    >>> array("A = [.1 .2; .3 2/3]")
    FuzzyArray([[0.1  0.2]
                [0.3  2/3]])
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
    if isinstance(data, list | tuple):
        if data and all(isinstance(row, FuzzyArray) or hasattr(row, "iloc") for row in data):
            return _from_labelled_rows(data, name, binary)
    elif hasattr(data, "iloc"):
        return _from_pandas(data, name, binary)
    elif hasattr(data, "get_columns"):  # Polars, whose frames iterate by column.
        columns = [column.to_numpy() for column in data.get_columns()]
        return FuzzyArray(_from_columns(columns, name, binary), (None, tuple(data.columns)))
    elif hasattr(data, "is_Matrix") and hasattr(data, "tolist"):
        data = data.tolist()
    elif hasattr(data, "__array__") and not isinstance(data, np.ndarray | np.generic):
        data = np.asarray(data)
    return FuzzyArray(to_coded(data, name, binary))


def _from_pandas(data: Any, name: str, binary: bool) -> FuzzyArray:
    labels = tuple(
        NUMBERED
        if axis.dtype.kind in "iu" and np.array_equal(axis, np.arange(len(axis)))
        else tuple(map(str, axis))
        for axis in data.axes
    )
    if data.ndim == 1 or all(
        isinstance(kind, np.dtype) and kind == data.dtypes.iloc[0] for kind in set(data.dtypes)
    ):
        return FuzzyArray(to_coded(data.to_numpy(), name, binary), labels)
    # One array for all would widen float32 columns.
    return FuzzyArray(_from_columns([column.to_numpy() for _, column in data.items()], name, binary), labels)


def _from_columns(columns: list[Any], name: str, binary: bool) -> Coded:
    if not columns:
        raise InputError(f"{name} is empty")
    coded = []
    for j, column in enumerate(columns):
        try:
            coded.append(to_coded(column, name, binary))
        except CellError as error:
            raise CellError(name, (*error.index, j), error.value, error.problem) from None
    return stack(coded).T


def _from_labelled_rows(data: Any, name: str, binary: bool) -> FuzzyArray:
    """Vectors as the rows of a matrix, each in the order of the first that has labels."""
    rows = [
        array(row, floats="binary" if binary else "decimal", name=f"{name}[{i}]")
        for i, row in enumerate(data)
    ]
    if any(row.ndim != 1 for row in rows):
        raise InputError(f"{name} must be a vector or a matrix, but is a list of matrices")
    k = next((i for i, row in enumerate(rows) if row.labels[0]), 0)
    rows = [matched(row, f"{name}[{i}]", rows[k], f"{name}[{k}]", 0) for i, row in enumerate(rows)]
    return FuzzyArray(stack([row.coded for row in rows]), (None, rows[k].labels[0]))


def as_matrix(data: Any, name: str) -> FuzzyArray:
    matrix = parse(data, name, one_row=2) if isinstance(data, str) else array(data, name=name)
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


def _counted(count: int, plural: str) -> str:
    return f"{count} {plural.replace('ies', 'y').removesuffix('s') if count == 1 else plural}"


def matched(data: FuzzyArray, name: str, other: FuzzyArray, other_name: str, axis: int) -> FuzzyArray:
    """`data`, checked to have an entry or row for each index on an axis of `other`, in the same order."""
    along = "entries" if other.ndim == 1 else ("rows", "columns")[axis]
    if len(data) != other.shape[axis]:
        own = _counted(len(data), "entries" if data.ndim == 1 else "rows")
        raise InputError(f"{name} has {own} but {other_name} has {_counted(other.shape[axis], along)}")
    mine, theirs = data.labels[0], other.labels[axis]
    if mine and other.is_numbered(axis):
        theirs = _numbers_among(mine)
    elif theirs and data.is_numbered(0):
        mine = _numbers_among(theirs)
    if not mine or not theirs or mine == theirs:
        return data
    for key in (str, _loosely):
        position, wanted = {key(label): i for i, label in enumerate(mine)}, list(map(key, theirs))
        if len(position) == len(mine) and position.keys() == set(wanted):
            return data[[position[label] for label in wanted]]
    strange_keys = position.keys() - wanted
    strangers = [label for label in mine if _loosely(label) in strange_keys]
    if len(strangers) == len(mine):
        return data
    repeated = Counter(map(_loosely, mine)).most_common(1)[0][0]
    raise InputError(
        f"the labels of {name} do not match the {along} of {other_name} one to one: "
        + (f"only {name} has {quoted(strangers[0])}" if strangers else f"{name} repeats {quoted(repeated)}")
    )


def _loosely(label: str) -> str:
    """A label without what differs between two typings of it: case, outer blanks, encoding of accents."""
    return normalize("NFC", label).strip().casefold()


def _numbers_among(labels: tuple[str, ...]) -> tuple[str, ...] | None:
    """A data frame's default index as labels, if these are that index in some order."""
    numbers = tuple(map(str, range(len(labels))))
    return numbers if set(numbers) == set(labels) else None


def vector_for(data: Any, name: str, matrix: FuzzyArray, matrix_name: str, axis: int) -> FuzzyArray:
    """A vector with an entry for each row (axis 0) or column (axis 1) of a matrix."""
    return matched(as_vector(data, name), name, matrix, matrix_name, axis)


def right_factor(B: FuzzyArray, A: FuzzyArray, product_name: str) -> FuzzyArray:
    """B, checked and ordered to follow A in a product. One of the two may be a vector."""
    if B.ndim == 1:
        as_matrix(A, "A")
    B = matched(B, "B", A, "A", axis=A.ndim - 1)
    check_size(A.size // len(B), B.size // len(B), product_name)
    return B


def targets_for(Y: FuzzyArray, X: FuzzyArray) -> FuzzyArray:
    """Y in the order of the samples of X. One row with an entry for each sample becomes a vector."""
    if Y.shape == (1, len(X)) and len(X) > 1:
        Y = Y[0]
    return matched(Y, "Y", X, "X", axis=0)
