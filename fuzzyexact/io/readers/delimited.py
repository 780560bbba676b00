"""CSV and its kin: fields between commas, semicolons, tabs or blanks.

`csv` reads the top of a table, which decides its layout. The body of a long table then goes to
`numpy.loadtxt`, which is several times faster. If that body is at all irregular, `csv` reads it too, and
finds the place of what is wrong.
"""

import csv
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from fuzzyexact.arrays.decimal_texts import nearest_doubles, printf_format, prints
from fuzzyexact.arrays.limits import MAX_ENTRIES, check_limit
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.cells import Cells
from fuzzyexact.io.readers.layout import TOP_ROWS, find_layout, table_cells
from fuzzyexact.io.readers.options import DEFAULTS, Origin, ReadOptions, UnclearLayout
from fuzzyexact.io.readers.separators import BLANKS, separator_of
from fuzzyexact.io.readers.tables import Layout, Row, Table, body_cells

_BLANK_FIELD = re.compile(r'(?:"[^"]*+")++|\S++')
_FIELDS_AT_ONCE = 2**12
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789.E", b"0000000000e")


def delimited_cells(text: str, options: ReadOptions = DEFAULTS, origin: Origin = Origin.FILE) -> Cells:
    """The table in a text. Takes time linear in its length.

    Raises:
        InputError: The text is no table, or has two readings.
    """
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if declared := re.match(r"sep=([,;|\t])(?=\s)", text):  # Excel's way to name the separator.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = separator_of(text)
    if origin is Origin.PASTED and (separator == BLANKS or separator not in text):
        origin = Origin.TYPED
    lines = _unpadded(text, separator).split("\n")
    rows: list[Row] = []
    starts: list[int] = []
    table = Table(rows, lambda row, column: f"line {starts[row] + 1}, column {column + 1}", origin)
    records = _records(lines, separator)

    def take(count: int) -> bool:
        """Add rows to the table until `count` hold something, and say whether there were so many."""
        for start, row in records:
            starts.append(start)
            rows.append(row)
            count -= any(row) and not row[0].startswith("#")
            if not count:
                return True
        return False

    if take(TOP_ROWS) and not options.triples:
        layout = find_layout(table, options)
        check_limit(len(lines) * (layout.right - layout.left), MAX_ENTRIES, "cells")
        first = next(i for i in range(layout.start, len(rows)) if rows[i] or layout.right == 1)
        if cells := _regular_body(lines, starts[first], len(rows[first]), separator, layout, origin):
            return cells
    take(len(lines))
    return table_cells(table, options)


def unmistakable(lines: list[str], separator: str, has_header: bool) -> list[str]:
    """The lines of a table that `export` wrote, changed if need be so that they have only one reading."""
    try:
        delimited_cells("\n".join(lines[:TOP_ROWS]))
    except UnclearLayout:
        header, (line, *rest) = lines[:has_header], lines[has_header:]
        first = next(csv.reader([line], delimiter=separator))
        if first[0] in ("0", "1"):
            return [*header, f"{first[0]}.0{line[1:]}", *rest]
        return [*(header or [separator.join(["", *map(str, range(len(first) - 1))])]), line, *rest]
    return lines


def _unpadded(text: str, separator: str) -> str:
    """The text without blanks at the ends of its fields. `csv` drops those at their starts."""
    if separator == BLANKS:
        text = _with_corner(text.replace("\t", " "))
        text = re.sub(r"(?m)^ *+# .*", "", text) if "#" in text else text
    ends = "\r\n" + separator.strip(BLANKS)
    if " " in text and (text.endswith(" ") or any(f" {end}" in text for end in ends)):
        padding = rf'("(?<![^\s{re.escape(separator)}]")(?:[^"]|"")*+")| (?<!  ) *+(?![^{re.escape(ends)}])'
        return re.sub(padding, r"\1", text)
    return text


def _with_corner(text: str) -> str:
    """A data frame as pandas and R print it, with an empty field above its labels."""
    frame = re.match(r"\n*+( ++\S.*)\n((\S++).*)", text)
    if not frame:
        return text
    header, row, label = frame.groups()
    if len(_BLANK_FIELD.findall(row)) == len(_BLANK_FIELD.findall(header)) + 1:
        return text[: frame.start(1)] + '""' + text[frame.start(1) :]
    # A name with blanks is printed without quotes, so its words would pass for columns.
    if len(header) == len(row) and header[: len(label) + 1].isspace() and '"' not in frame[0]:
        raise InputError(
            "a printed data frame is read only in one block, with an unnamed index and no blank in any name: "
            "save it as CSV instead"
        )
    return text


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, Row]]:
    """Each row with the index of the line on which it starts."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    start = 0
    try:
        for row in reader:
            yield start, row
            start = reader.line_num
    except csv.Error as error:
        raise InputError(f"line {start + 1}: a quote or a line end is out of place ({error})") from None


def _regular_body(
    lines: list[str], start: int, width: int, separator: str, layout: Layout, origin: Origin
) -> Cells | None:
    """The body from a line on, unless it has gaps, comments, uneven rows or anything in its margins."""
    end = len(lines)
    while not lines[end - 1].strip(separator + " \r"):
        end -= 1
    body = lines[start:end]
    text = "\n".join(body)
    has_padded_quote = ' "' in text and separator != BLANKS
    if width < layout.right or has_padded_quote or ("#" in text and re.search("(?m)^ *+# ", text)):
        return None
    columns = [layout.left + j for j in layout.columns]
    is_short = origin is not Origin.TYPED and all(map(_has_short_numbers, (body[0], text)))
    is_bare = origin is not Origin.TYPED and width > 1 and columns == list(range(width))
    delimiter = None if separator == BLANKS else separator
    form = _format_of(body[0].strip().split(delimiter)) if is_bare else None
    for dtype in (float, object) if is_short or form else (object,):
        aside: dict[int, list[str]] = {j: [] for j in set(range(width)).difference(columns)}
        converters: Any = {j: partial(_set_aside, fields) for j, fields in aside.items()}
        try:
            grid = np.loadtxt(body, dtype, None, delimiter, converters, quotechar='"', ndmin=2)
        except ValueError:
            continue
        margins = (fields for j, fields in aside.items() if not layout.left <= j < layout.right)
        if grid.shape != (len(body), width) or any(map(any, margins)):
            return None
        if dtype is float and not is_short and not (form and _are_printed(form, body, delimiter, grid)):
            continue
        labels = None if layout.label_column is None else aside.get(layout.left + layout.label_column)
        fields = grid if columns == list(range(width)) else grid.take(columns, axis=1)
        return body_cells(layout, fields, labels, lambda i, j: f"line {start + i + 1}, column {j + 1}")
    return None


def _format_of(fields: Row) -> str | None:
    return printf_format(fields, nearest_doubles(fields))


def _are_printed(form: str, lines: list[str], delimiter: str | None, grid: Array) -> bool:
    """Whether a format gives the lines from their doubles. Few fields are kept as text at any time."""
    step = 1 + _FIELDS_AT_ONCE // grid.shape[1]
    for start in range(0, len(lines), step):
        fields = (delimiter or BLANKS).join(lines[start : start + step]).replace("\r", "").split(delimiter)
        doubles = grid[start : start + step].ravel()
        if len(fields) != len(doubles) or not np.isfinite(doubles).all() or not prints(form, fields, doubles):
            return False
    return True


def _set_aside(fields: list[str], field: str) -> int:
    fields.append(field.lstrip(" "))
    return 0


def _has_short_numbers(text: str) -> bool:
    """Whether a double holds each number exactly: none has over 15 digits, or an exponent of three."""
    outline = text.encode(errors="replace").translate(_DIGITS_AS_ZEROS)
    return b"0" * 17 not in outline and not (b"e" in outline and re.search(rb"0e[+-]?000", outline))
