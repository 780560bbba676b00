"""`array` and `from_triples`: a FuzzyArray from whatever holds the values in memory."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

import numpy as np

from fuzzyexact.arrays import FuzzyMatrix
from fuzzyexact.arrays.axes import AxisLabels, Labels, pandas_labels
from fuzzyexact.arrays.coded import stack
from fuzzyexact.arrays.conversion import CellError, to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.labelled_floats import LabelledFloats
from fuzzyexact.arrays.labels import matched
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.rounding import check_decimals, rounded
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import heads_an_index, names_its_rows, unless_numbered
from fuzzyexact.io.readers.texts import about, parse
from fuzzyexact.io.readers.triples import triple_grid


def array(
    data: Any,
    decimals: int | None = None,
    *,
    floats: Literal["decimal", "binary"] = "decimal",
    name: str = "array",
) -> FuzzyArray:
    """A vector or matrix of exact degrees, from lists, an ndarray, a data frame or pasted text.

    Takes time linear in the number of entries, but for one sort of fractions that share no small denominator.

    Args:
        data: Entries in [0, 1], each an int, bool, float, str, Decimal, Fraction or SymPy rational. Text is
            a matrix as MATLAB, LaTeX, R, NumPy or a spreadsheet writes it; it is never evaluated.
        decimals: Round every entry to this many decimal places, halves to even.
        floats: A float means the shortest decimal that prints it at its own precision, or its binary value.
        name: What error messages call the data.

    Returns:
        The array, with any labels that the data has.

    Raises:
        InputError: An entry is no degree, the data is empty or ragged, or a text has two readings.

    >>> array([0.1, "2/3", 1])
    FuzzyArray([0.1  2/3  1])
    >>> array([0.1 + 0.2, "2/3"], decimals=2)
    FuzzyArray([0.3  0.67])
    >>> array("A = [.1 .2; .3 2/3]")
    FuzzyArray([[0.1  0.2]
                [0.3  2/3]])
    >>> array([[0.5, 1.5]], name="A")
    Traceback (most recent call last):
    fuzzyexact.arrays.conversion.CellError: A[0, 1] = 1.5 is outside [0, 1]
    """
    if floats not in ("decimal", "binary"):
        raise InputError(f'floats must be "decimal" or "binary", not {floats!r}')
    check_decimals(decimals)
    binary = floats == "binary"
    if isinstance(data, FuzzyArray):
        if decimals is None:
            return data
        return FuzzyArray(rounded(data.coded, decimals), data.axis_labels)
    if isinstance(data, LabelledFloats):
        return FuzzyArray(to_coded(np.asarray(data), name, binary, decimals), data.axis_labels)
    if isinstance(data, str):
        return parse(data, name, decimals=decimals)
    if isinstance(data, list | tuple):
        if data and all(isinstance(row, FuzzyArray | LabelledFloats) or hasattr(row, "iloc") for row in data):
            rows = [array(row, decimals, floats=floats, name=f"{name}[{i}]") for i, row in enumerate(data)]
            return _from_labelled_rows(rows, name)
    elif hasattr(data, "iloc") and (data.ndim == 1 or _is_one_block(data)):
        return FuzzyArray(to_coded(_pandas_values(data), name, binary, decimals), pandas_labels(data))
    elif frame := frame_columns(data):
        return _from_columns(*with_label_column(*frame), name, binary, decimals)
    elif hasattr(data, "is_Matrix") and hasattr(data, "tolist"):
        data = data.tolist()
    elif hasattr(data, "__array__") and not isinstance(data, np.ndarray | np.generic):
        data = np.asarray(data)
    if isinstance(data, np.ndarray) and data.dtype == object and data.ndim == 1:
        data = list(data)  # A series of lists holds a row in each entry.
    return FuzzyArray(to_coded(data, name, binary, decimals))


def from_triples(triples: Iterable[Any], decimals: int | None = None) -> FuzzyMatrix:
    """A labelled matrix from (row, column, degree) triples. Pairs that are not given are 0.

    Args:
        triples: The triples, or a data frame with one in each row. Labels are taken as text.
        decimals: Round every degree to this many decimal places, halves to even.

    Returns:
        The matrix. Its labels keep the order in which they first appear, but whole numbers are sorted.
        If the rows and the columns have the same labels, they have one order.

    Raises:
        InputError: An item is no triple, a degree is not in [0, 1], or a pair is given twice.

    >>> print(from_triples([("oak", "sun", 0.8), ("fern", "shade", 0.95)]))
          sun  shade
    oak   0.8  0
    fern  0    0.95
    """
    check_decimals(decimals)
    if frame := frame_columns(triples):
        triples = zip(*frame[0], strict=True)
    items = list(triples) if isinstance(triples, Iterable) else [triples]
    for k, item in enumerate(items):
        if not isinstance(item, list | tuple | np.ndarray) or len(item) != 3:
            raise InputError(f"triples[{k}] = {quoted(item)} is not a row, a column and a degree")
        if any(str(label) in ("None", "nan", "<NA>") and not isinstance(label, str) for label in item[:2]):
            raise InputError(f"triples[{k}] lacks a label")
    if not items:
        raise InputError("triples is empty")
    rows, columns, degrees = zip(*items, strict=True)
    with about("triples"):
        grid, labels = triple_grid(list(map(str, rows)), list(map(str, columns)))
    try:
        return FuzzyArray(to_coded([*degrees, 0], "triples", decimals=decimals)[grid], labels)
    except CellError as error:
        raise CellError("triples", (*error.index, 2), error.value, error.problem) from None


def _is_one_block(frame: Any) -> bool:
    """Whether a pandas frame has one type of number, and no column that may number its rows."""
    kind, *others = set(frame.dtypes) or [None]
    if others or not isinstance(kind, np.dtype):
        return False
    return kind.kind in "fb" or (kind.kind in "iu" and not any(heads_an_index(str(name)) for name in frame))


def _pandas_values(data: Any) -> Array:
    is_sparse_single = data.ndim == 1 and getattr(data.dtype, "subtype", None) == np.float32
    return data.to_numpy(np.float32 if is_sparse_single else None)  # A fill value of 0 would widen it.


def frame_columns(data: Any) -> tuple[list[Array], Labels] | None:
    """The columns and labels of a pandas, Polars or Arrow table, or None for anything else.

    One array for all the columns would widen float32.
    """
    labels: Labels
    if hasattr(data, "iloc") and data.ndim == 2:
        columns, labels = [_pandas_values(column) for _, column in data.items()], pandas_labels(data)
    elif hasattr(data, "get_columns"):
        columns, labels = list(map(np.asarray, data.get_columns())), (None, tuple(data.columns))
    elif hasattr(data, "column_names") and hasattr(data, "columns"):
        columns, labels = list(map(np.asarray, data.columns)), (None, tuple(data.column_names))
    else:
        return None
    return columns, labels


def with_label_column(columns: list[Array], labels: Labels) -> tuple[list[Array], Labels]:
    """A frame whose rows have no labels, with its one column of names, dates or row numbers as those."""
    rows, names = labels
    if rows or len(columns) == 1:
        return columns, labels
    headings = names or map(str, range(len(columns)))
    found = list(map(_labels_in, columns, headings))
    if len(found) - found.count(None) != 1:
        return columns, labels
    j = next(j for j, texts in enumerate(found) if texts is not None)
    return columns[:j] + columns[j + 1 :], (found[j], names and names[:j] + names[j + 1 :])


def _labels_in(column: Array, heading: str) -> AxisLabels:
    kind = column.dtype.kind
    is_text = kind == "M" or (kind in "OU" and all(isinstance(entry, str | date) for entry in column))
    if not (is_text or (kind in "iu" and heads_an_index(heading))):
        return None
    texts = list(map(str, column))
    return unless_numbered(texts) if names_its_rows(heading, texts) else None


def _from_columns(
    columns: list[Array], labels: Labels, name: str, binary: bool, decimals: int | None
) -> FuzzyArray:
    if not columns:
        raise InputError(f"{name} is empty")
    coded = []
    for j, column in enumerate(columns):
        try:
            coded.append(to_coded(column, name, binary, decimals))
        except CellError as error:
            raise CellError(name, (*error.index, j), error.value, error.problem) from None
    return FuzzyArray(stack(coded).T, labels)


def _from_labelled_rows(rows: list[FuzzyArray], name: str) -> FuzzyArray:
    """Vectors as the rows of a matrix, each in the order of the first that has labels."""
    if any(row.ndim != 1 for row in rows):
        raise InputError(f"{name} must be a vector or a matrix, but is a list of matrices")
    k = max(range(len(rows)), key=lambda i: (bool(rows[i].labels[0]), rows[i].axis_labels[0] is not None))
    rows = [matched(row, f"{name}[{i}]", rows[k], f"{name}[{k}]", 0) for i, row in enumerate(rows)]
    return FuzzyArray(stack([row.coded for row in rows]), (None, rows[k].axis_labels[0]))
