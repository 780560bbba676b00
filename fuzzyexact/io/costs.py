"""Vectors of costs. They follow the number rules, but may be any rationals, so no range marks their labels.

A table of costs has the layout that it would have with degrees in the place of its numbers.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.axes import AxisLabels, Labels, pandas_labels
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.conversion import CellError, flattened
from fuzzyexact.arrays.decimal_texts import are_printed_doubles, nearest_doubles
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import BadNumber, is_number, number_pair, quoted
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.errors import InputError
from fuzzyexact.io.containers import frame_columns, with_label_column
from fuzzyexact.io.fields import heads_an_index, number_text
from fuzzyexact.io.readers.cells import Cells
from fuzzyexact.io.readers.files import FilePath, InputFile
from fuzzyexact.io.readers.json_arrays import json_part
from fuzzyexact.io.readers.layout import TOP_ROWS, find_layout
from fuzzyexact.io.readers.options import (
    DEFAULTS,
    Origin,
    ReadOptions,
    UnclearLayout,
    check_needs_no_table,
    option,
)
from fuzzyexact.io.readers.pasted import pasted_cells
from fuzzyexact.io.readers.tables import Row, Table, cut_cells
from fuzzyexact.io.readers.texts import about

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class Costs(NamedTuple):
    """Exact costs. `positions` has the codes 0, 1, 2, … and the labels, so aligning it gives their order."""

    values: list[Fraction]
    positions: FuzzyArray


def as_costs(data: Any, name: str = "costs") -> Costs:
    """A vector of any rationals, with its labels.

    Args:
        data: A sequence, an ndarray, a series, a frame or SymPy matrix of one row or column, a mapping from
            labels to numbers, or pasted text.
        name: What error messages call it.

    Returns:
        The costs.

    Raises:
        InputError: It is no vector of numbers, or is a text with two readings.

    >>> as_costs({"hot": -2.5, "wet": "1/3"}).values
    [Fraction(-5, 2), Fraction(1, 3)]
    """
    if isinstance(data, Costs):
        return data
    if isinstance(data, str):
        with about(name):
            return _from_cells(pasted_cells(data, None, _whole_table(DEFAULTS)), name, DEFAULTS, False)
    labels: Labels = getattr(data, "axis_labels", (None, None))
    if isinstance(data, Mapping):
        labels, data = (tuple(map(str, data)),), list(data.values())
    elif frame := frame_columns(data):
        columns, (rows, names) = with_label_column(*frame)
        labels, data = (names, rows), columns
    elif hasattr(data, "iloc"):
        labels = pandas_labels(data)
    elif hasattr(data, "is_Matrix"):
        data = data.tolist()
    elif type(data) is np.ndarray and (data.dtype.kind in "iu" or data.dtype == np.float64):
        data = data.tolist()  # Python's own numbers convert several times faster.
    cells, shape = flattened(data, name)
    return _costs(list(cells), _vector_labels(shape, labels, name), name)


def read_costs(path: FilePath, options: ReadOptions = DEFAULTS, count: int | None = None) -> Costs:
    """The costs in any file that `fuzzyexact.read` takes.

    Args:
        path: The file, or "-" for standard input.
        options: Those of `fuzzyexact.read`.
        count: How many costs there must be, which settles whether a first `0` is pandas' numbering.

    Returns:
        The costs.

    Raises:
        InputError: The file holds no vector of numbers, or has two readings.
    """
    file = InputFile(path)
    with about(file.name):
        found = file.contents(_whole_table(options))
        if isinstance(found, Cells):
            try:
                costs = _from_cells(found, file.name, options, True)
            except UnclearLayout as unclear:
                if count not in (found.fields.size, found.fields.size - 1):
                    raise
                answer: dict[str, Any] = {unclear.question: count != found.fields.size}
                costs = _from_cells(found, file.name, replace(options, **answer), True)
        else:
            costs = as_costs(
                found if isinstance(found, np.ndarray) else json_part(found, file.part), file.name
            )
    if options.decimals is None:
        return costs
    return costs._replace(values=[round(value, options.decimals) for value in costs.values])


def _whole_table(options: ReadOptions) -> ReadOptions:
    return replace(options, header=False, index=False, columns=None, triples=False)


def _from_cells(cells: Cells, name: str, options: ReadOptions, is_file: bool) -> Costs:
    rows = cells.fields.astype(str).tolist()
    if cells.labels == (None, None) and cells.ndim is None:
        table = Table(rows, cells.place, Origin.FILE if is_file else Origin.TYPED)
        layout = find_layout(table._replace(rows=_as_degrees(rows, options)), options)
        cells = replace(cut_cells(table, layout), is_exact=cells.is_exact)
    else:
        check_needs_no_table(options)
    fields = cells.fields.astype(str).ravel().tolist()
    with_commas = [field for field in fields if "," in field]
    if with_commas and all(map(_THOUSANDS.fullmatch, with_commas)):
        raise InputError(
            f"the comma in {quoted(with_commas[0])} may mark decimals or thousands: "
            "write a point for decimals, and nothing between thousands"
        )
    texts = list(map(number_text, fields))
    names, doubles = _vector_labels(cells.fields.shape, cells.labels, name), nearest_doubles(texts)
    if not cells.is_exact and are_printed_doubles(texts, doubles):
        return _costs(doubles.tolist(), names, name)
    return _costs(texts, names, name)


def _as_degrees(rows: list[Row], options: ReadOptions) -> list[Row]:
    """The top of a table with each cost as 0, 1 or 0.5. Numbers beside a corner such as `id` are no costs."""
    # A whole cost must not pass for pandas' numbering, which has 0 in the first row and 1 in the second.
    top = [[_as_degree(field, "0" if i else "1") for field in row] for i, row in enumerate(rows[:TOP_ROWS])]
    has_corner = len(rows) > 1 and len(rows[0]) > 1 and heads_an_index(rows[0][0])
    if has_corner:
        top = [[row[0], *degrees[1:]] for row, degrees in zip(rows, top, strict=False)]
    return [rows[0], *top[1:]] if has_corner or options.header else top


def _as_degree(field: str, whole: str) -> str:
    if field in ("0", "1") or not is_number(number_text(field)):
        return field
    return whole if field.lstrip("-").isdecimal() else "0.5"


def _vector_labels(shape: tuple[int, ...], labels: Labels, name: str) -> AxisLabels:
    """The labels of the one long axis."""
    if 0 in shape:
        raise InputError(f"{name} is empty")
    if len(shape) == 2 and 1 not in shape:
        raise InputError(
            f"{name} must be one row or one column, but has shape {shape}. In a file, numbers serve as a "
            f"header only with {option('header')}, and as labels only with {option('index')}"
        )
    return labels[1] if len(shape) == 2 and shape[1] > 1 else labels[0]


def _costs(cells: list[Any], labels: AxisLabels, name: str) -> Costs:
    values = []
    for k, cell in enumerate(cells):
        try:
            values.append(Fraction(cell) if type(cell) is int else Fraction(*number_pair(cell)))
        except BadNumber as problem:
            reason = (
                "is not finite" if isinstance(cell, float | np.floating) and np.isinf(cell) else str(problem)
            )
            raise CellError(name, (k,), quoted(cell), reason) from None
    return Costs(values, FuzzyArray(Coded(np.arange(len(values)), Grid(len(values))), (labels,)))
