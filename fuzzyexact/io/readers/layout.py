"""Which row of a table is its header, and which column holds its labels.

There is one rule: a row or a column is set aside only if it cannot be data. So it is
- data, if it holds degrees and nothing speaks against that;
- a title, a header or labels, if it holds names, or numbers that count past 1;
- unclear, if it reads both ways. `ambiguities.py` lists those cases, and they are refused.
Whatever is not set aside stays among the cells, where it is a degree or an error that names its place.

Only the top of a table is looked at, so the time does not depend on its length.
"""

from itertools import islice

from fuzzyexact.arrays.limits import MAX_TITLE_ROWS
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import (
    FieldKind,
    are_labels,
    are_names,
    are_serial_numbers,
    are_words,
    counts_from,
    has_degree,
    heads_an_index,
    kind_of,
    label_of,
    may_be_mangled,
    may_head_an_index,
)
from fuzzyexact.io.readers.ambiguities import check_one_reading
from fuzzyexact.io.readers.cells import NO_NUMBERS, Cells
from fuzzyexact.io.readers.options import Origin, ReadOptions, column_position, option
from fuzzyexact.io.readers.tables import Layout, Row, Table, cut_cells, extent, is_used
from fuzzyexact.io.readers.triples import triple_cells

TOP_ROWS = MAX_TITLE_ROWS + 28  # The rows that decide a layout, not counting empty ones.


def table_cells(table: Table, options: ReadOptions) -> Cells:
    """The body of a table with its labels."""
    return triple_cells(table, options) if options.triples else cut_cells(table, find_layout(table, options))


def find_layout(table: Table, options: ReadOptions) -> Layout:
    """Where the header, the labels and the data of a table are.

    Raises:
        UnclearLayout: The table has two readings, and the options do not choose.
        InputError: It has none.
    """
    used = list(islice((i for i, row in enumerate(table.rows) if is_used(row)), TOP_ROWS))
    rows = [table.rows[i] for i in used]
    if not rows:
        raise InputError(NO_NUMBERS)
    if len(rows) == 1 and _filled(rows[0]) > 1 and are_words(rows[0]):
        raise InputError(f"{table.place(used[0], 0)}: there are names, but no numbers below them")
    titles, has_header = _top(rows, options.header, table.origin)
    used, rows = used[titles:], rows[titles:]
    body = rows[has_header:]
    if not body:
        raise InputError(NO_NUMBERS)
    left, right = min(extent(row)[0] for row in rows), extent(body[0])[1]
    if not has_header:  # The first row may end in empty cells.
        right = max(end for _, end in map(extent, body) if end <= len(body[0]))
    headings = None
    if has_header:
        headings = rows[0][left : extent(rows[0])[1]]
        if len(headings) == right - left - 1 and (options.index or _has_row_names(body, left)):
            headings = ["", *headings]  # R writes no field above the labels.
        if len(headings) < right - left:
            raise InputError(
                f"{table.place(used[0], left + len(headings))}: the header lacks a name for this column; "
                "add one, or delete the row if it is a title"
            )
        right = left + len(headings)
    top = [(row + [""] * (right - len(row)))[left:right] for row in body]
    label_column, columns = _roles(top, headings, options)
    for j in columns:
        if headings and not headings[j] and not options.header and options.index is None:
            raise InputError(
                f"{table.place(used[0], left + j)}: the cell is empty; fill in its value or name"
            )
    start = used[0] + has_header if titles or has_header or left else 0
    layout = Layout(start, left, right, headings, label_column, columns)
    check_one_reading(table, layout, top, used[has_header], options)
    return layout


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _top(rows: list[Row], header: bool | None, origin: Origin) -> tuple[int, bool]:
    """How many of the rows are titles, and whether a header follows them."""
    last = min(len(rows) - 1, MAX_TITLE_ROWS + 1)
    first = next((k for k in range(last) if _could_be_data(rows[k])), last)
    found = None if header is False else _header_row(rows, first)
    if found is not None:
        return found, True
    titles = next((k for k in range(first) if not _is_title(rows[k], rows[first], origin)), first)
    return titles, bool(header)


def _could_be_data(row: Row) -> bool:
    """Whether a row has a degree, or else no word to name anything."""
    return has_degree(row) or FieldKind.WORD not in map(kind_of, row)


def _header_row(rows: list[Row], first: int) -> int | None:
    """The row that can only be a header, given the first that could be data."""
    left, right = extent(rows[first])
    if first + 1 < len(rows) and _numbers_the_columns(rows[first], min(left, extent(rows[first + 1])[0])):
        # Below a name for every column, `,0,1` is a sample that lacks its first value.
        return first - 1 if first and not rows[first][0] and _filled(rows[first - 1]) >= right else first
    wide = [k for k in range(first) if _filled(rows[k]) >= right - left - 1]
    # Of two rows of names, the first is the header, and the second is shown to be bad data.
    if right - left > 1:
        candidates = [k for k in wide if extent(rows[k])[1] == right] + wide[-1:]
    else:
        candidates = [k for k in wide[-2:-1] if "".join(rows[k]).isalnum()] + wide[-1:]
    for k in candidates:
        if _is_header(rows[k], rows[first:]):
            return k if all(kind_of(row[extent(row)[0]]) is FieldKind.WORD for row in rows[:k]) else None
    return None


def _is_header(row: Row, body: list[Row]) -> bool:
    """Whether a row without degrees names the columns of the body."""
    left, right = extent(body[0])
    if _filled(row) == 1 and extent(row)[1] != right:  # A title, unless R wrote it above its row names.
        return len(row) == 1 and right == 2 and are_names(row) and _has_row_names(body, left)
    if right - left == 1 and may_be_mangled(row[extent(row)[0]]):
        return False
    return are_names(row) or _numbers_the_columns(row, min(left, extent(row)[0]))


def _has_row_names(body: list[Row], left: int) -> bool:
    """Whether the rows are of one length, and some field of their first column is no degree."""
    is_even = len(body[0]) == len(body[-1])
    return is_even and any(kind_of(row[left]) in (FieldKind.WORD, FieldKind.WHOLE) for row in body)


def _numbers_the_columns(row: Row, left: int) -> bool:
    """Whether a row is column numbers that cannot be data: `,0,1`, `0,1,2`, `t,1,2` or `id,2020,2021`."""
    corner, *rest = fields = row[left : extent(row)[1]]
    if rest and may_head_an_index(corner) and are_serial_numbers(rest):
        return FieldKind.WHOLE in map(kind_of, rest) or (not corner and counts_from(0, rest))
    if "2" not in fields[:4] or len(fields) < 3:
        return False
    numbers = [field for field in fields if kind_of(field) is not FieldKind.WORD]
    return len(numbers) >= len(fields) - 1 and (counts_from(0, numbers) or counts_from(1, numbers))


def _is_title(row: Row, data: Row, origin: Origin) -> bool:
    """Whether a row is a few words. Above labelled rows, a word and empty cells may be a sample instead."""
    left, right = extent(data)
    has_empty_cells = len(row) >= right or origin is Origin.SHEET
    if has_empty_cells and _filled(row) == 1 and are_words([data[left]]):
        return False
    return right - left > 1 and _filled(row) < max(2, right - left - 1) and are_words(row)


def _roles(top: list[Row], headings: Row | None, options: ReadOptions) -> tuple[int | None, list[int]]:
    """The column of labels and the columns of data, counted from the table's left edge."""
    width = len(top[0])
    names = list(map(label_of, headings)) if headings else None
    chosen = [column_position(column, names, width) for column in options.columns or ()]
    if options.index is None:
        others = sorted(set(range(width)) - set(chosen)) if width > 1 else []
        aside = [j for j in others if _holds_labels(top, j, headings[j] if headings else None)]
    elif isinstance(options.index, bool):
        aside = [0] * options.index
    else:
        aside = [column_position(options.index, names, width)]
    labels = aside
    if len(aside) > 1 and headings and not headings[0] and counts_from(0, (row[0] for row in top)):
        labels = aside[1:]  # pandas' own numbering says nothing that another column of labels does not.
    if len(labels) > 1 and not chosen:
        raise InputError(
            f"columns {labels[0] + 1} and {labels[1] + 1} both hold labels, but only one may: "
            f"choose the data with {option('columns')} and the labels with {option('index column')}, "
            f"or, if each line is a row, a column and a degree, pass {option('triples')}"
        )
    columns = chosen or [j for j in range(width) if j not in aside]
    if not columns:
        raise InputError(NO_NUMBERS)
    return (labels[0] if labels else None), columns


def _holds_labels(top: list[Row], column: int, heading: str | None) -> bool:
    """Whether a column cannot be data: it holds names, or whole numbers that say which row is which."""
    fields = [row[column] for row in top]
    if heading is not None and may_head_an_index(heading):
        degrees = [field for field in fields if kind_of(field) is FieldKind.DEGREE]
        if not all(map(str.isdecimal, degrees)) or not any(fields):
            return False
        if not heading or len(degrees) < len(fields):
            return not heading or len(degrees) <= max(2, len(fields) // 2)
        return heads_an_index(heading) and are_serial_numbers(fields)
    if heading is None and column == 0 and len(top) > 2 and counts_from(0, fields):
        return True
    if not are_labels(fields):
        return False
    # Away from the left edge, words that repeat are categories, and one word in a lone row may be a slip.
    are_distinct = len(set(fields)) == len(top)
    return column == 0 or (are_distinct and (heading is not None or len(top) > 1))
