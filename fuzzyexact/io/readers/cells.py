"""`Cells`: what every reader of text finds, before any of it is taken as a number."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from fuzzyexact.arrays.conversion import from_texts
from fuzzyexact.arrays.display import Labels
from fuzzyexact.arrays.fuzzy_array import NUMBERED, FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.spans import Spans
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import counts_from, label_of, number_text

Place = Callable[[int, int], str]

NO_NUMBERS = "it is empty: it holds no numbers"


def row_and_column(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def on_lines(lines: Sequence[int]) -> Place:
    return lambda row, column: f"line {lines[row]}, column {column + 1}"


def _no_advice(row: int, column: int) -> str:
    return ""


@dataclass(frozen=True)
class Cells:
    """A rectangle of fields. `ndim` is None where the text does not say if one row is a vector."""

    fields: Spans
    ndim: int | None = None
    labels: Labels = (None, None)
    place: Place = row_and_column
    advice: Callable[[int, int], str] = _no_advice

    @staticmethod
    def of(rows: Sequence[Sequence[str]], ndim: int | None = None, place: Place = row_and_column) -> Cells:
        if not any(rows):
            raise InputError(NO_NUMBERS)
        for i, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ragged(place(i, min(len(row), len(rows[0]))), len(row), len(rows[0]))
        return Cells(Spans.of(list(chain.from_iterable(rows))).reshape(len(rows), -1), ndim, place=place)

    @property
    def T(self) -> Cells:
        return Cells(self.fields.T, 2, self.labels[::-1], lambda row, column: self.place(column, row))

    def settled(self, one_row: int) -> Cells:
        """With `ndim` decided: `one_row` is that of a single row which may be either."""
        return replace(self, ndim=self.ndim or (one_row if self.fields.shape[0] == 1 else 2))

    @property
    def shaped(self) -> Spans:
        return self.fields.reshape(-1) if self.ndim == 1 else self.fields

    def array(self, name: str) -> FuzzyArray:
        labels = self.labels[1:] if self.ndim == 1 else self.labels
        return FuzzyArray(from_texts(self.shaped, name, number_text), labels)


def axis_labels(fields: Iterable[str]) -> tuple[str, ...]:
    texts = list(fields)
    return NUMBERED if counts_from(0, texts) else tuple(map(label_of, texts))


def ragged(place: str, length: int, expected: int) -> InputError:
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
