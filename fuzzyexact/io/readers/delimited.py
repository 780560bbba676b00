"""CSV and its kin: fields between commas, semicolons, tabs or blanks."""

import re

import numpy as np

from fuzzyexact.arrays.limits import MAX_ENTRIES, check_limit
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.spans import Spans
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import number_text
from fuzzyexact.io.readers.cells import Cells
from fuzzyexact.io.readers.layout import table_cells
from fuzzyexact.io.readers.rows import Rows

_BLANKS = " \t"
_SAMPLE = 2**13  # Bytes from each end of the text that decide the separator.
_SAMPLE_LINES = _SAMPLE_FIELDS = 12
_BLOCK = 2**18

_QUOTED = re.compile(r'"(?<![^\s,;|]")(?:[^"]++|"")*+"')
_DEGREE = re.compile(r"(?i)[+-]?(?:0*+\.\d++|0++\.?|1\.?0*+|\d++/\d++|[\d.]++e[+-]?\d++)")


def delimited_cells(data: bytes) -> Cells:
    """The table in UTF-8 text. Takes time linear in its length, with no Python object per cell."""
    newline = b"\n" if b"\n" in data else b"\r"
    head, tail = (part.decode(errors="ignore") for part in (data[:_SAMPLE], data[-_SAMPLE:]))
    if declared := re.match(r"sep=([,;|\t])(?=\s)", head):  # Excel's way to name the separator.
        separators, data = declared[1], data[declared.end() :]
    else:
        separators = _separators(head, tail, data)
    if separators == _BLANKS:
        _check_printed_frame(head.lstrip("\n"))
    if not data.endswith(newline):
        data += newline
    fields, offsets, beginnings = _split(data, separators.encode(), newline)

    def place(row: int, column: int) -> str:
        return f"line {data.count(newline, 0, beginnings[row]) + 1}, column {column + 1}"

    return table_cells(Rows(fields, offsets, place))


def _separators(head: str, tail: str, data: bytes) -> str:
    """The separator under which the most lines are rows of degrees, and then the most fields."""
    lines = set(_sample_lines(head)[:_SAMPLE_LINES] + _sample_lines(tail)[-_SAMPLE_LINES:])
    present = set("".join(lines))
    candidates = [marks for marks in ("\t", ";", ",", "|", _BLANKS) if present & set(marks)]
    # One column needs no separator, so there a comma is a decimal mark, unless one parts two names.
    if not any("," in line and not _DEGREE.fullmatch(number_text(line)) for line in lines):
        candidates.insert(0, ";")
    best = max(candidates, key=lambda marks: _score(lines, marks))
    if best == ";" and ";" not in present and (unclear := lines & {"0,0", "1,0"}):
        number = re.split(rf"(?m)^{min(unclear)}\r*$".encode(), data, maxsplit=1)[0].count(b"\n") + 1
        raise InputError(
            f"line {number}, column 1: {min(unclear)} may be one number or two; write decimals with points, "
            "or, if there are two columns, mend the values outside [0, 1]"
        )
    return best


def _sample_lines(text: str) -> list[str]:
    """Lines in which each quoted field is replaced by a plain one of its kind."""
    plain = _QUOTED.sub(lambda field: "0.5" if _DEGREE.fullmatch(number_text(field[0])) else "name", text)
    return [line for line in re.split("[\r\n]", plain) if line.strip(" \t,;") and not line.startswith("# ")]


def _score(lines: set[str], separators: str) -> tuple[int, int]:
    rows = degrees = 0
    for line in lines:
        fields = line.split() if separators == _BLANKS else line.split(separators)
        found = [
            bool(_DEGREE.fullmatch(number_text(field))) for field in fields[:_SAMPLE_FIELDS] if field.strip()
        ]
        rows += any(found) and all(found[1:])
        if separators != _BLANKS or all(found[:1]):  # Blanks must not win by cutting up a label, as "run 1".
            degrees += sum(found)
    return rows, degrees


def _check_printed_frame(text: str) -> None:
    """pandas and R print a name with blanks unquoted, so its words would pass for columns."""
    header, row, *_ = *text.split("\n", 2), ""
    label = re.match(r"\S+", row)
    is_printed = label and len(header) == len(row) and header[: label.end()].isspace() and '"' not in row
    if is_printed and len(row.split()) != len(header.split()) + 1:
        raise InputError(
            "a printed data frame is read only in one block, with an unnamed index and no blank in any name: "
            "save it as CSV instead"
        )


def _quoted_spans(characters: Array, edges: bytes) -> Array:
    """Where quoted fields start and end, in turn. A quote elsewhere, as in 5" pipe, is plain text."""
    quotes = np.flatnonzero(characters == ord('"')).astype(np.int32)
    is_apart = np.diff(quotes) > 1
    starts, ends = quotes[np.r_[True, is_apart]], quotes[np.r_[is_apart, True]] + 1
    is_odd = (ends - starts) & 1 == 1  # A doubled quote neither opens nor closes.
    starts, ends = starts[is_odd], ends[is_odd]
    is_edge = np.isin(np.arange(256), list(edges + b"\r"))

    def is_at_edge(at: Array, step: int) -> Array:
        beside = characters[at]  # Index -1 is the line break that ends the text.
        found, padded = is_edge[beside], beside == ord(" ")
        found[padded] |= is_edge[characters[at[padded] + step]]
        return found

    opens = is_at_edge(starts - 1, -1)[:-1] & is_at_edge(ends, 1)[1:]
    # Of quotes in a row that could each open a field, every second closes one instead.
    count = np.arange(len(opens), dtype=np.int32)
    opens &= (count - np.maximum.accumulate(np.where(opens, -1, count))) & 1 == 1
    return np.column_stack([starts[:-1][opens], ends[1:][opens]]).ravel()


def _without_quoted(data: bytes, edges: bytes) -> Array:
    """The bytes, with no separator or line break left inside a quoted field."""
    characters = np.frombuffer(data, np.uint8)
    if b'"' not in data:
        return characters
    lengths = np.diff(_quoted_spans(characters, edges), prepend=0, append=len(data))
    is_outside = np.arange(len(lengths)) % 2 == 0
    kept = np.repeat(is_outside, lengths).view(np.uint8)
    return np.multiply(kept, characters, out=kept)


def _split(data: bytes, separators: bytes, newline: bytes) -> tuple[Spans, Array, Array]:
    """The fields, the number of the first in each row, and where in the data each row begins."""
    characters = _without_quoted(data, separators + newline)
    runs_count_once = separators == _BLANKS.encode()
    marks = separators + (b"\r" if runs_count_once else b"")
    # Room for the most there can be. What is not written to takes no memory.
    bounds = np.empty(min(len(data), MAX_ENTRIES) + 1, np.int32)
    bounds[0], breaks, count = -1, [np.array([-1])], 0
    for start in range(0, len(characters), _BLOCK):
        block = characters[start : start + _BLOCK]
        is_end = block == ord(newline)
        breaks.append(np.flatnonzero(is_end) + start)
        for mark in marks:
            is_end |= block == mark
        ends = np.flatnonzero(is_end)
        check_limit(count + len(ends), MAX_ENTRIES, "cells")
        bounds[count + 1 : count + 1 + len(ends)] = ends + start
        count += len(ends)
    beginnings = (np.concatenate(breaks) + 1).astype(np.int32)
    fields = Spans(data, bounds[:count] + 1, bounds[1 : count + 1])
    if runs_count_once:
        fields = fields[fields.ends > fields.starts]
    return fields, np.searchsorted(fields.starts, beginnings), beginnings
