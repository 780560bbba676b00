"""`Rows`: the fields of a table as they lie in a file, with titles, gaps and rows of any length."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.spans import Spans
from fuzzyexact.io.readers.cells import Place

_IS_BLANK = np.isin(np.arange(256), list(b" \t\r"))


class Rows:
    """Row i is `fields[offsets[i]:offsets[i + 1]]`.

    `counts[i]` of its fields hold something, from column `lefts[i]` to just before column `rights[i]`.
    """

    def __init__(self, fields: Spans, offsets: Array, place: Place) -> None:
        self.fields, self.offsets, self.place = fields, offsets, place
        filled = _filled(fields)
        if filled.all():
            self.rights = self.counts = np.diff(offsets)
            self.lefts = np.zeros_like(self.counts)
        else:
            at = np.append(np.flatnonzero(filled), len(filled))
            bounds = np.searchsorted(at, offsets)
            self.counts = np.diff(bounds)
            self.lefts, self.rights = at[bounds[:-1]] - offsets[:-1], at[bounds[1:] - 1] + 1 - offsets[:-1]

    @staticmethod
    def of(rows: Sequence[Sequence[str]], place: Place) -> Rows:
        return Rows(Spans.of(list(chain.from_iterable(rows))), np.cumsum([0, *map(len, rows)]), place)

    def row(self, i: int, left: int = 0) -> Spans:
        """The fields of a row that is not empty, from a column to the last one that holds something."""
        return self.fields[self.offsets[i] + left : self.offsets[i] + self.rights[i]]

    def block(self, rows: Array, left: int, right: int) -> Spans:
        """A rectangle of fields. Each of the rows must reach its right edge."""
        firsts = self.offsets[rows]
        length = self.offsets[rows[0] + 1] - firsts[0]
        end = firsts[0] + length * len(rows)
        if end <= self.offsets[-1] and (np.diff(firsts) == length).all():
            return self.fields[firsts[0] : end].reshape(len(rows), -1)[:, left:right]
        return self.fields[firsts[:, None] + np.arange(left, right)]

    def starting_with(self, character: str) -> Array:
        """The rows whose first field starts with an ASCII character."""
        rows = np.flatnonzero(np.diff(self.offsets))
        first = np.frombuffer(self.fields.data, np.uint8)[self.fields.starts[self.offsets[rows]]]
        return rows[first == ord(character)]

    def is_indented(self, i: int) -> bool:
        start = self.fields.starts[self.offsets[i]]
        return self.fields.data.endswith(b"  ", 0, start)


def _filled(fields: Spans) -> Array:
    data, starts, ends = fields.data, fields.starts, fields.ends
    filled = ends > starts
    characters = np.frombuffer(data, np.uint8)
    if b'"' in data:
        short = np.flatnonzero(ends - starts <= 3)
        short = short[filled[short] & (characters[starts[short]] == ord('"'))]
        short = short[characters[starts[short] + 1] == ord('"')]
        filled[short] = [text.strip() != '""' for text in fields[short]]
    if b" " in data or b"\r" in data:
        padded = np.flatnonzero(characters.take(starts) <= ord(" "))
        padded = padded[filled[padded] & _IS_BLANK[characters[ends[padded] - 1]]]
        filled[padded] = [bool(text.strip()) for text in fields[padded]]
    return filled
