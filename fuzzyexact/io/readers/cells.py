"""`Cells`: what every reader of text finds, before any of it is taken as a number."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

import numpy as np

from fuzzyexact.arrays.axes import NUMBERED, Labels
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.conversion import from_texts, to_coded
from fuzzyexact.arrays.decimal_texts import are_printed_doubles, has_decimal_characters, nearest_doubles
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import BadNumber, degree_pair, quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import counts_from, label_of, number_text

Place = Callable[[int, int], str]

NO_NUMBERS = "it is empty: it holds no numbers"

_SET_TERM = re.compile(r"([01]?\.\d++|[01]) *+/ *+(\d++)")


def row_and_column(row: int, column: int) -> str:
    """A place for a message, counted from 1."""
    return f"row {row + 1}, column {column + 1}"


def on_lines(lines: Sequence[int]) -> Place:
    """The places of rows that stand on these lines."""
    return lambda row, column: f"line {lines[row]}, column {column + 1}"


def _no_advice(row: int, column: int) -> str:
    return ""


@dataclass(frozen=True)
class Cells:
    """A rectangle of fields: texts, or doubles where those hold the texts exactly.

    `ndim` is None where the text does not say if one row is a vector. `is_exact` marks texts that no
    printf wrote, such as our own exports.
    """

    fields: Array
    ndim: int | None = None
    labels: Labels = (None, None)
    place: Place = row_and_column
    advice: Callable[[int, int], str] = _no_advice
    is_exact: bool = False

    @staticmethod
    def of(rows: Sequence[Sequence[str]], ndim: int | None = None, place: Place = row_and_column) -> Cells:
        """The cells of some rows, which must have one length."""
        if not any(rows):
            raise InputError(NO_NUMBERS)
        for i, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ragged(place(i, min(len(row), len(rows[0]))), len(row), len(rows[0]))
        return Cells(np.array(rows, object), ndim, place=place)

    @property
    def T(self) -> Cells:
        """The transposed matrix."""
        return Cells(self.fields.T, 2, self.labels[::-1], lambda row, column: self.place(column, row))

    def settled(self, one_row: int) -> Cells:
        """With `ndim` decided: `one_row` is that of a single row which may be either."""
        return replace(self, ndim=self.ndim or (one_row if len(self.fields) == 1 else 2))

    @property
    def shaped(self) -> Array:
        """The fields as a vector or a matrix."""
        return self.fields.reshape(-1) if self.ndim == 1 else self.fields

    def array(self, name: str, decimals: int | None = None) -> FuzzyArray:
        """The degrees with their labels. A field that is no degree raises a `CellError`."""
        labels = self.labels[1:] if self.ndim == 1 else self.labels
        if self.fields.dtype != object:
            return FuzzyArray(to_coded(self.shaped, name, decimals=decimals), labels)
        texts = self.fields.ravel().tolist()
        if not has_decimal_characters("".join(texts)):
            _check_no_set(self.fields)
            texts = list(map({text: number_text(text) for text in set(texts)}.__getitem__, texts))
        return FuzzyArray(written_degrees(texts, self.shaped.shape, name, decimals, self.is_exact), labels)


def written_degrees(
    texts: list[str], shape: tuple[int, ...], name: str, decimals: int | None, is_exact: bool = False
) -> Coded:
    """All the numbers of one file: doubles if one printf format gives them all, and else exact."""
    doubles = nearest_doubles(texts)
    if not is_exact and are_printed_doubles(texts, doubles):
        return to_coded(doubles.reshape(shape), name, decimals=decimals)
    for k in np.flatnonzero((doubles < 0) | (doubles > 1)).tolist():
        # The shortest text of a double is that double, which may miss a bound by rounding.
        double = float(doubles[k])
        try:
            bound, _ = degree_pair(double)
        except BadNumber:
            continue
        if Decimal(texts[k]) == Decimal(repr(double)):
            texts[k], doubles[k] = str(bound), bound
    return from_texts(texts, doubles, shape, name, decimals)


def _check_no_set(fields: Array) -> None:
    """Nobody writes a quotient as 0.9/1, but a row of such terms is how Zadeh writes a set."""
    for line in (fields[0], fields[:, 0]):
        terms = [term for field in line[:100] if (term := _SET_TERM.fullmatch(field.strip()))]
        is_all_terms = len({term[2] for term in terms}) == len(line[:100]) > 1
        if is_all_terms and any("." in term[1] for term in terms):
            raise InputError(
                f"{quoted(line[0])} may be a quotient, or a degree and its element: put a fuzzy set in "
                "braces, or write quotients with whole numbers"
            )


def axis_labels(fields: Iterable[str]) -> tuple[str, ...]:
    """The labels in some fields. An axis that counts from 0 has none."""
    texts = list(fields)
    return NUMBERED if counts_from(0, texts) else tuple(map(label_of, texts))


def ragged(place: str, length: int, expected: int) -> InputError:
    """The error for a row whose length is not that of the first."""
    problem = "a cell is empty or missing" if length < expected else "there is a cell too many"
    return InputError(
        f"{place}: {problem}, so the rows are ragged: this has {length} and the first {expected}"
    )


def chosen(names: Collection[str], wanted: str | None, noun: str) -> str:
    """The part of a file to read: the one named after a colon in the path, or the only one."""
    if wanted is None and len(names) == 1:
        return next(iter(names))
    if wanted is not None and wanted in names:
        return wanted
    listed = ", ".join(map(quoted, islice(names, 12))) + (", …" if len(names) > 12 else "")
    if wanted is not None:
        raise InputError(f"it has no {noun} named {quoted(wanted)}" + (f", only {listed}" if names else ""))
    if not names:
        raise InputError(NO_NUMBERS)
    raise InputError(
        f"it has more than one {noun} ({listed}): keep one, "
        f"or end the file's path with a colon and the name, as in {quoted(':' + next(iter(names)))}"
    )
