"""A table as it lies in a file, with titles, margins and gaps, and the cells that a layout cuts from it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import VECTOR_HEADING, FieldKind, has_degree, kind_of
from fuzzyexact.io.readers.cells import Cells, Place, axis_labels, ragged
from fuzzyexact.io.readers.options import Origin, option

Row = list[str]

_DECIMAL_DEGREE = re.compile(r"0?[.,]\d++")


class Table(NamedTuple):
    """Rows of any length, whose fields have no quotes or padding."""

    rows: Sequence[Row]
    place: Place
    origin: Origin


class Layout(NamedTuple):
    """The body is the rows from `start` on, between the columns `left` and `right`.

    The headings, the column of labels and the columns of data count from `left`.
    """

    start: int
    left: int
    right: int
    headings: Row | None
    label_column: int | None
    columns: list[int]


def is_used(row: Row) -> bool:
    """Whether a row is neither empty nor a comment. In `# of cases,0.5` the sign starts a label."""
    if row and row[0].startswith("# "):
        return has_degree(row)
    return any(row)


def extent(row: Row) -> tuple[int, int]:
    """The first column of a used row that holds something, and the one after the last."""
    left = next(j for j, field in enumerate(row) if field)
    return left, next(j for j in range(len(row), left, -1) if row[j - 1])


def body_rows(table: Table, layout: Layout) -> tuple[list[Row], list[int]]:
    """The rows of the body without the margins, and their numbers in the table.

    Raises:
        InputError: The rows differ in length, or one among them has only empty cells.
    """
    start, left, right = layout[:3]
    rows: list[Row] = []
    numbers, gap = [], None
    is_sheet = table.origin is Origin.SHEET
    for i in range(start, len(table.rows)):
        row = table.rows[i]
        if not is_used(row):
            # A blank line is no row, unless it is all that an empty cell leaves of one.
            is_within = bool(rows or layout.headings)
            has_cells = len(row) >= right and not is_sheet
            if (
                not any(row)
                and gap is None
                and (has_cells or (is_within and (is_sheet or right - left == 1)))
            ):
                gap = i
            if row == [""] and right == 1 and not is_sheet:  # Only pandas writes "", for a missing value.
                raise _empty_row(table.place(i, left))
            continue
        if gap is not None:
            raise _empty_row(table.place(gap, left))
        if left or len(row) != right:
            first, end = extent(row)
            if first < left or end > right or (len(row) < right and not is_sheet):
                column = first if first < left else end - 1 if end > right else end
                raise ragged(table.place(i, column), end - min(first, left), right - left)
            row = (row + [""] * (right - len(row)))[left:right]
        rows.append(row)
        numbers.append(i)
    return rows, numbers


def _empty_row(place: str) -> InputError:
    # Leaving it out would pair the rows below with the wrong rows of another file.
    return InputError(f"{place}: the cell is empty, as is its whole row; fill it in or delete the row")


def body_cells(layout: Layout, fields: Array, labels: Sequence[str] | None, place: Place) -> Cells:
    """The cells of a body, from its columns of data and its labels. `place` counts rows within the body.

    Raises:
        InputError: A label is missing, or is a degree where the others are words.
    """
    left, headings, columns = layout.left, layout.headings, layout.columns
    if labels is not None:
        _check_labels(labels, lambda i, _: place(i, left + (layout.label_column or 0)))

    def advice(i: int, j: int) -> str:
        if len(fields) == 1 or kind_of(str(fields[i, j])) not in (FieldKind.WORD, FieldKind.WHOLE):
            return ""
        index = option("index column" if columns[j] else "index")
        guesses = [f"; if this row is a header, pass {option('header')}"] * (i == 0 and not headings)
        is_candidate = labels is None and len(columns) > 1 and (i == 0 or j == 0)
        return "".join(guesses + [f"; if this column holds labels, pass {index}"] * is_candidate)

    names = [headings[j] for j in columns] if headings else None
    cells = Cells(
        fields,
        2 if labels is not None else None,
        (axis_labels(labels) if labels is not None else None, axis_labels(names) if names else None),
        lambda i, j: place(i, left + columns[j]),
        advice,
    )
    if names == [VECTOR_HEADING]:
        return Cells(fields.T, 1, (None, cells.labels[0]), cells.T.place, is_exact=True)
    return cells


def _check_labels(labels: Sequence[str], place: Place) -> None:
    if "" in labels:
        raise InputError(f"{place(labels.index(''), 0)}: the cell is empty, but the other rows have labels")
    # The layout was found from the top alone, and a column may turn out to hold data further down.
    stray = next(filter(_DECIMAL_DEGREE.fullmatch, labels), None)
    if stray and not has_degree(labels[:1]) and labels.index(stray) > 100:
        raise InputError(f"{place(labels.index(stray), 0)}: {quoted(stray)} is a degree among labels")


def cut_cells(table: Table, layout: Layout) -> Cells:
    """The body of a table with its labels. Takes time linear in the number of fields."""
    rows, numbers = body_rows(table, layout)
    labels = None if layout.label_column is None else [row[layout.label_column] for row in rows]
    fields = np.array(rows, object)[:, layout.columns]
    return body_cells(layout, fields, labels, lambda i, j: table.place(numbers[i], j))
