"""Which rows of a table are its title and header, and whether its first column holds labels.

Nothing that could be data is set aside. What is not plainly a title, a header or a label stays among the
cells, where it is either a degree or an error that names its place.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.limits import MAX_TITLE_ROWS
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.spans import Spans
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import (
    VECTOR_HEADING,
    Kind,
    are_words,
    counts_from,
    heads_an_index,
    kind_of,
    unquoted,
)
from fuzzyexact.io.readers.cells import NO_NUMBERS, Cells, axis_labels, ragged
from fuzzyexact.io.readers.rows import Rows

# Not to be taken for the name of a lone column: "about 0.5", or the 2-Jan that a spreadsheet makes of 1/2.
_MANGLED_VALUE = re.compile(r"\d|[^']*\d[.,]\d")


class _Header(NamedTuple):
    row: int
    fields: list[str]
    is_short: bool  # As R and pandas print it: with no field above the labels.


def table_cells(rows: Rows, ndim: int | None = None) -> Cells:
    """The body of a table with its labels. Takes time linear in the number of rows."""
    used = _used_rows(rows)
    top, has_header = _top(rows, used)
    body = used[top + has_header :]
    if not len(body):
        raise InputError(NO_NUMBERS)
    left, right = int(rows.lefts[used[top:]].min()), int(rows.rights[body[0]])
    header = None
    if has_header:
        fields = list(rows.row(used[top], left))
        header = _Header(used[top], fields, is_short=len(fields) == right - left - 1)
        right = right if header.is_short else left + len(fields)
    _check_rectangle(rows, body, left, right)
    if right - left == 1:
        _check_no_gap(rows, used[top:], left)
    block = rows.block(body, left, right)
    has_labels = right - left > 1 and _holds_labels(block[:, 0], header, rows)
    if header is None:
        _check_first_row(rows, body[0], left, block)
    names = _column_names(rows, header, left, has_labels) if header else None
    first = left + has_labels

    def advice(i: int, j: int) -> str:
        kind = kind_of(next(iter(block[i, j + has_labels :])))
        if kind not in (Kind.WORD, Kind.WHOLE) or len(body) == 1:
            return ""
        guesses = ["this row is a header"] * (i == 0 and not has_header)
        guesses += ["this column holds labels"] * (j == 0 and not has_labels and right - left > 1)
        if guesses:
            return f"; if {' or '.join(guesses)}, start every name in it with a letter or an apostrophe"
        return "; only the first column may hold labels" if i == 0 and j and kind is Kind.WORD else ""

    cells = Cells(
        block[:, 1:] if has_labels else block,
        ndim or (2 if has_labels else None),
        (
            _row_labels(rows, body, left, block[:, 0]) if has_labels else None,
            axis_labels(names) if names else None,
        ),
        lambda i, j: rows.place(body[i], first + j),
        advice,
    )
    if names and [name.strip() for name in names] == [VECTOR_HEADING]:
        return Cells(cells.fields.T, 1, (None, cells.labels[0]), cells.T.place)
    return cells


def _used_rows(rows: Rows) -> Array:
    """The rows that are neither empty nor comments."""
    is_used = rows.counts > 0
    data = rows.fields.data
    for i in rows.starting_with("#"):
        row = rows.row(i)
        if data[row.starts[0] + 1 : row.starts[0] + 2].isspace() and data[row.starts[0] + 1] != ord("\t"):
            is_used[i] = next(iter(row)).strip() != "#" and _has_degree(row)
    return np.flatnonzero(is_used)


def _has_degree(fields: Iterable[str]) -> bool:
    return any(kind_of(field) is Kind.DEGREE for field in fields)


def _is_data(fields: list[str]) -> bool:
    """Whether a row is no title or header of names: it has a degree, or else no word to name anything."""
    if _has_degree(fields):
        return True
    return not heads_an_index(fields[0]) and Kind.WORD not in map(kind_of, fields)


def _are_names(fields: Iterable[str]) -> bool:
    """Whether none is a degree and most are words."""
    kinds = Counter(map(kind_of, fields))
    return not kinds[Kind.DEGREE] and kinds[Kind.WORD] > kinds[Kind.WHOLE] + kinds[Kind.LOOKALIKE]


def _top(rows: Rows, used: Array) -> tuple[int, bool]:
    """How many of the rows are titles, and whether a header follows them."""
    if not len(used):
        raise InputError(NO_NUMBERS)
    if len(used) == 1 and rows.counts[used[0]] > 1 and are_words(rows.row(used[0])):
        raise InputError(f"{rows.place(used[0], 0)}: there are names, but no numbers below them")
    last = min(len(used) - 1, MAX_TITLE_ROWS + 1)
    first = next((k for k in range(last) if _is_data(list(rows.row(used[k])))), last)
    sample = used[first]
    width = rows.rights[sample] - rows.lefts[sample]
    candidates = [k for k in range(first) if rows.counts[used[k]] >= width - 1]
    if first + 1 < len(used) and _numbers_the_columns(rows, sample, used[first + 1]):
        candidates = [first]
    else:
        full = [k for k in candidates if rows.rights[used[k]] == rows.rights[sample] and width > 1]
        candidates = [k for k in full + candidates[-1:] if _is_header(rows, used[k], sample)]
    if width == 1 and first > 1 and _is_one_word_above(rows, used[first - 2], used[first - 1]):
        candidates = [first - 2]
    if candidates and all(_starts_with_word(rows, i) for i in used[: candidates[0]]):
        return candidates[0], True
    return next((k for k in range(first) if not _is_title(rows, used[k], width)), first), False


def _starts_with_word(rows: Rows, i: int) -> bool:
    return kind_of(next(iter(rows.row(i, rows.lefts[i])))) is Kind.WORD


def _is_one_word_above(rows: Rows, i: int, below: int) -> bool:
    """Of two words above one column, the first is more likely its name, and the second a bad value."""
    fields = list(rows.row(i, rows.lefts[i]))
    return below == i + 1 and len(fields) == 1 and fields[0].strip().isalnum() and _are_names(fields)


def _is_title(rows: Rows, i: int, width: int) -> bool:
    is_narrow = width > 1 and rows.counts[i] < max(2, width - 1)
    return is_narrow and are_words(rows.row(i))


def _is_header(rows: Rows, i: int, sample: int) -> bool:
    """Whether a row without degrees names the columns of a row with some."""
    left = min(rows.lefts[i], rows.lefts[sample])
    fields = list(rows.row(i, left))
    if rows.counts[i] == 1 and rows.rights[i] != rows.rights[sample]:  # A title, unless R wrote it.
        if len(fields) != 1 or rows.counts[sample] != 2 or not _are_names(fields):
            return False
        label, value = rows.row(sample, rows.lefts[sample])[[0, -1]]
        return (
            kind_of(label) is not Kind.DEGREE or (label == '"1"' and value[0] != '"') or rows.is_indented(i)
        )
    if len(fields) == 1 and _MANGLED_VALUE.match(unquoted(fields[0])):
        return False
    if len(fields) > 1 and heads_an_index(fields[0]) and _are_serial_numbers(fields[1:]):
        return True
    return _are_names(fields)


def _are_serial_numbers(fields: Sequence[str]) -> bool:
    texts = set(map(unquoted, fields))
    return len(texts) == len(fields) and all(map(str.isdecimal, texts))


def _numbers_the_columns(rows: Rows, i: int, below: int) -> bool:
    """Whether a row with a 0 or a 1 is a header, such as pandas writes, that cannot be a row of data."""
    left = min(rows.lefts[i], rows.lefts[below])
    row = rows.row(i, left)
    corner = next(iter(row))
    if heads_an_index(corner) and rows.rights[i] - left > 1:
        names = list(row[1:])
        if not unquoted(corner) and counts_from(0, names):
            return True
        return _are_serial_numbers(names) and Kind.WHOLE in map(kind_of, names)
    if rows.rights[i] == rows.rights[below] - 1:
        return rows.is_indented(i) and counts_from(0, row)
    return rows.counts[i] > 2 and (counts_from(0, row) or counts_from(1, row))


def _check_rectangle(rows: Rows, body: Array, left: int, right: int) -> None:
    if len(uneven := body[rows.rights[body] != right]):
        i = uneven[0]
        end = rows.rights[i]
        raise ragged(rows.place(i, end if end < right else end - 1), end - left, right - left)


def _check_no_gap(rows: Rows, used: Array, left: int) -> None:
    """In a table of one column, an empty row is an empty cell. pandas writes one as two quotes."""
    empty = np.flatnonzero(rows.counts == 0)
    quoted = rows.starting_with('"')
    gaps = [*empty[(empty > used[0]) & (empty < used[-1])][:1], *quoted[rows.counts[quoted] == 0][:1]]
    if gaps:
        raise InputError(f"{rows.place(min(gaps), left)}: the cell is empty; fill it in or delete its row")


def _check_first_row(rows: Rows, i: int, left: int, block: Spans) -> None:
    """pandas heads one or two unnamed columns with 0 and 1, but writes those values as 0.0 and 1.0."""
    if block.shape[1] <= 2 and counts_from(0, block[0]):
        rest = block[1:]
        ends = {text.strip() for text in rest[rest.ends - rest.starts <= 4]} & {"0", "1", "0.0", "1.0"}
        if ends and ends <= {"0.0", "1.0"}:
            raise InputError(
                f"{rows.place(i, left)}: this row may be data, or column numbers from pandas: "
                "write its 0 as 0.0 if it is data, and delete it if not"
            )


def _holds_labels(column: Spans, header: _Header | None, rows: Rows) -> bool:
    if header is None or not (header.is_short or heads_an_index(header.fields[0])):
        return not _has_degree(column[:1]) and _are_names(column)
    fields = list(column)
    degrees = [unquoted(field) for field in fields if kind_of(field) is Kind.DEGREE]
    if not all(map(str.isdecimal, degrees)):
        return False
    if len(degrees) < len(fields):
        return len(degrees) <= max(2, len(fields) // 2)
    # Only 0 and 1, which may well be data.
    if header.is_short and not (rows.is_indented(header.row) or fields == ['"1"']):
        return False
    is_surely_header = any(kind_of(field) in (Kind.WORD, Kind.WHOLE) for field in header.fields)
    return counts_from(0, fields) or (is_surely_header and _are_serial_numbers(fields))


def _column_names(rows: Rows, header: _Header, left: int, has_labels: bool) -> list[str]:
    if header.is_short and not has_labels:
        raise InputError(
            f"{rows.place(header.row, left + len(header.fields))}: the header lacks a name for this column; "
            "add one, or delete the row if it is a title"
        )
    skipped = int(has_labels and not header.is_short)
    for j, field in enumerate(header.fields[skipped:], left + skipped):
        if not unquoted(field):
            raise InputError(f"{rows.place(header.row, j)}: the cell is empty; fill in its value or name")
    return header.fields[skipped:]


def _row_labels(rows: Rows, body: Array, left: int, column: Spans) -> tuple[str, ...]:
    if len(empty := body[rows.lefts[body] > left]):
        raise InputError(f"{rows.place(empty[0], left)}: the cell is empty, but the other rows have labels")
    return axis_labels(column)
