"""`array`: a FuzzyArray from whatever holds the values in memory."""

from typing import Any, Literal

import numpy as np

from fuzzyexact.arrays.coded import Coded, stack
from fuzzyexact.arrays.conversion import CellError, to_coded
from fuzzyexact.arrays.fuzzy_array import NUMBERED, FuzzyArray
from fuzzyexact.arrays.labels import matched
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.texts import parse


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
