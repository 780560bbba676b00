"""The tables that read two ways. Each is refused with both readings, and the option that chooses."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from fuzzyexact.arrays.decimal_texts import nearest_doubles
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.io.fields import counts_from, heads_dates, is_date, may_head_an_index, number_text
from fuzzyexact.io.readers.options import Origin, ReadOptions, UnclearLayout
from fuzzyexact.io.readers.tables import Layout, Row, Table

_BARE, _POINTED = {"0", "1"}, {"0.0", "1.0"}
_PRINTED_NUMBER = re.compile(r"-?\d[\d.]*(?:[eE][+-]?\d+)?")  # pandas writes neither .5 nor 1/2.
_DATES = "dates, or fractions that a spreadsheet turned into dates"
_AXIS_HEADING = re.compile(r"[tux]|alpha|[αλ]|\\(?:alpha|lambda)|\w++ ?[\\/] ?\w++", re.IGNORECASE)
_NAME_AND_VALUE = re.compile(
    r"[^'].*(?:[=:≈≡→←>] *(?:[01]|0?[.,]\d+|\d+/\d+)|[\s(\[{]0?[.,]\d+|\s\d+/\d+)(?:\.0+)?"
)


def check_one_reading(table: Table, layout: Layout, top: list[Row], first: int, options: ReadOptions) -> None:
    """Check that the layout found is the only plausible one.

    Args:
        table: The table.
        layout: What the rule makes of it.
        top: The first rows of its body, without the margins.
        first: The number of the first of these among the table's rows.
        options: What the user has settled.

    Raises:
        UnclearLayout: There is another reading.
    """
    if options.header is None and (doubt := _doubt_about_header(layout, top, table.origin)):
        raise UnclearLayout(table.place(first - bool(layout.headings), layout.left), doubt)
    if options.index is not None:
        return
    for column in {layout.label_column or 0, 0}:
        if doubt := _doubt_about_column(layout, top, column, table.origin):
            raise UnclearLayout(table.place(first, layout.left + column), doubt, "index", column == 0)


def _doubt_about_header(layout: Layout, top: list[Row], origin: Origin) -> str | None:
    if layout.headings:
        are_dates = all(map(is_date, layout.headings))
        return _DATES if are_dates and _may_be_fractions(layout.headings, None, origin) else None
    if len(top) == 1:
        return None
    first = [top[0][j] for j in layout.columns]
    rest = ([number_text(row[j]) for j in layout.columns] for row in top[1:])
    if layout.label_column is not None:
        corner, *labels = (row[layout.label_column] for row in top)
        if _is_like(corner, labels):
            return None
        if _heads_a_grid(corner, labels, first):
            return "data, or headings that are numbers"
    if origin is not Origin.TYPED and _may_be_numbering(first, rest, origin):
        return "data, or column numbers from pandas (as data, 0.0 and 1.0 are clear)"
    return None


def _doubt_about_column(layout: Layout, top: list[Row], column: int, origin: Origin) -> str | None:
    fields = [row[column] for row in top]
    heading = layout.headings[column] if layout.headings else None
    if column == layout.label_column:
        if all(map(is_date, fields)) and _may_be_fractions(fields, heading, origin):
            return _DATES
        if heading is None and all(_NAME_AND_VALUE.fullmatch(field[:100]) for field in fields):
            return f"labels, or data with a name before it, as in {quoted(fields[0])} (then delete the name)"
    elif column in layout.columns and len(top[0]) > 1 and _are_distinct_bits(fields):
        if heading is not None and may_head_an_index(heading):
            return "data, or the numbers of the rows"
        others = {number_text(row[j]) for row in top for j in layout.columns if j != column}
        if layout.headings:  # Under a name, a lone 0 is far more often data, as are 0 and 1 among their like.
            is_placed = len(top) == 2 and not (
                others <= _BARE or _is_like(heading or "", layout.headings[1:])
            )
        else:  # pandas writes no title, but may start anywhere on a sheet.
            is_placed = layout.start == 0 or origin is Origin.SHEET
        is_numbering = counts_from(0, fields) or bool(others & _POINTED and not layout.headings)
        is_frame = origin in (Origin.FILE, Origin.SHEET) and is_placed and is_numbering
        if is_frame and all(map(_PRINTED_NUMBER.fullmatch, others)):
            return "data, or row numbers from pandas (as data, 0.0 and 1.0 are clear)"
    return None


def _may_be_numbering(first: Row, rest: Iterable[Row], origin: Origin) -> bool:
    """Whether pandas could have written a first row of 0 and 1 to head the rest.

    It spells a column either as integers or as floats, so a column that mixes 1 with 0.5 is not its work.
    """
    if not _are_distinct_bits(first):
        return False
    if origin is Origin.SHEET:
        return counts_from(0, first)
    columns = list(zip(*rest, strict=True))
    if any(map(_is_mixed, columns)):
        return False
    return counts_from(0, first) or bool(_POINTED.intersection(chain(*columns)))


def _are_distinct_bits(fields: Row) -> bool:
    """Whether the fields are 0, 1 or both: the only numbering that is also a row of degrees."""
    return set(fields) <= _BARE and len(set(fields)) == len(fields)


def _is_mixed(column: Iterable[str]) -> bool:
    texts = set(column)
    return any(text.startswith(".") for text in texts) or bool(texts & _BARE and texts - _BARE)


def _stem(label: str) -> str:
    return re.sub(r"\d+", "#", label)


def _is_like(corner: str, labels: Sequence[str]) -> bool:
    """Whether the first label is one of a series with the others, as in r1, r2 or in x, y, z."""
    follows = len(corner) == 1 and labels[0] == chr(min(ord(corner) + 1, 0x10FFFF))
    return follows or _stem(corner) == _stem(labels[0])


def _heads_a_grid(corner: str, labels: Sequence[str], numbers: Row) -> bool:
    """Whether a labelled row may list the points, as in `x, 0.1, 0.5`, at which the rows below are given."""
    if may_head_an_index(corner):
        return True
    is_odd_one_out = len(labels) > 1 and len(set(map(_stem, labels))) == 1
    points = nearest_doubles(list(map(number_text, numbers)))
    rises = len(points) > 1 and all(low < high for low, high in pairwise(points))
    return rises and (is_odd_one_out or bool(_AXIS_HEADING.fullmatch(corner)))


def _may_be_fractions(dates: Sequence[str], heading: str | None, origin: Origin) -> bool:
    """A spreadsheet makes 1/2 a day of the current year, and shows it without the year."""
    if heading is not None and heads_dates(heading):
        return False
    years = {year[0] if (year := re.search(r"\d{4}", date)) else None for date in dates}
    if len(years - {None}) > 1 or any(":" in date for date in dates):
        return False
    # Programs write dates as 2024-01-02, which is not how a spreadsheet shows what it made of a fraction.
    return heading is not None or origin is Origin.SHEET or not any(date[:4].isdecimal() for date in dates)
