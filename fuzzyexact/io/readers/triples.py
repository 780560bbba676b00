"""Relations given as triples: a row's label, a column's label and a degree."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

import numpy as np

from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import are_names, label_of
from fuzzyexact.io.readers.cells import NO_NUMBERS, Cells
from fuzzyexact.io.readers.options import ReadOptions, UnclearLayout, column_position, option
from fuzzyexact.io.readers.tables import Table, is_used


def triple_grid(rows: Sequence[str], columns: Sequence[str]) -> tuple[Array, tuple[tuple[str, ...], ...]]:
    """For each pair of labels the number of its triple, or the count of triples if it has none; the labels.

    Labels keep the order in which they first appear, but whole numbers are sorted. A relation on one set
    has one order for its rows and columns, since a result without labels could not show two.

    Raises:
        InputError: A pair is given twice.
    """
    rows, columns = _spelled_alike(rows), _spelled_alike(columns)
    row_labels = _in_order(rows)
    column_labels = row_labels if set(columns) == set(rows) else _in_order(columns)
    i, j = _positions(rows, row_labels), _positions(columns, column_labels)
    check_size(len(row_labels), len(column_labels), "the relation")
    grid, numbers = np.full((len(row_labels), len(column_labels)), len(rows)), np.arange(len(rows))
    grid[i, j] = numbers
    if len(repeated := np.flatnonzero(grid[i, j] != numbers)):
        pair = quoted(rows[repeated[0]]), quoted(columns[repeated[0]])
        raise InputError(f"the pair ({', '.join(pair)}) is given more than once")
    return grid, (row_labels, column_labels)


def _spelled_alike(labels: Sequence[str]) -> list[str]:
    """An accent has two encodings, and an array of floats holds the number 7 as 7.0."""
    spellings = {label: re.sub(r"\A(\d+)\.0+\Z", r"\1", normalize("NFC", label)) for label in set(labels)}
    return [spellings[label] for label in labels]


def _in_order(labels: Sequence[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(labels))
    if all(map(str.isdecimal, distinct)):
        distinct.sort(key=lambda digits: (len(digits.lstrip("0")), digits.lstrip("0")))
    return tuple(distinct)


def _positions(labels: Sequence[str], order: Sequence[str]) -> list[int]:
    position = {label: k for k, label in enumerate(order)}
    return [position[label] for label in labels]


def triple_cells(table: Table, options: ReadOptions) -> Cells:
    """The matrix in a table with a triple in each row. Its first row is a header if it ends in a name.

    Raises:
        InputError: A row is no triple, or a pair is given twice.
    """
    used = [i for i, row in enumerate(table.rows) if is_used(row)]
    first = table.rows[used[0]] if used else []
    has_header = are_names(first[-1:]) if options.header is None else options.header
    body = used[has_header:]
    if not body:
        raise InputError(NO_NUMBERS)
    wanted: Any = options.columns or range(len(first))
    columns = [column_position(column, first if has_header else None, len(first)) for column in wanted]
    for i in used:
        row = table.rows[i]
        if len(columns) != 3 or len(row) != len(first) or not all(row[j] for j in columns):
            raise InputError(
                f"{table.place(i, 0)}: a triple is a row's label, a column's label and a degree; "
                f"in a wider table, choose these three with {option('columns')}"
            )
    rows, names, degrees = ([table.rows[i][j] for i in body] for j in columns)
    is_lone = len(body) > 1 and rows.count(rows[0]) == names.count(names[0]) == 1
    if options.header is None and not has_header and degrees[0] == "0" and is_lone:
        raise UnclearLayout(table.place(body[0], 0), "a triple, or the header of a stacked pandas frame")
    grid, labels = triple_grid(list(map(label_of, rows)), list(map(label_of, names)))
    fields = np.array([*degrees, "0"], object)[grid]
    return Cells(fields, 2, labels, lambda i, j: table.place(body[grid[i, j]], columns[2]))
