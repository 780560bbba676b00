"""`Page`: where the sections write, in the user's values, labels and layout."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from fuzzyexact.arrays import format_number
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.equations.derivations.blocks import (
    Block,
    Formula,
    Heading,
    Label,
    Paragraph,
    Tabulation,
    Text,
)
from fuzzyexact.equations.derivations.notation import NOTATIONS, vocabulary
from fuzzyexact.equations.derivations.working import working_of
from fuzzyexact.equations.systems import System
from fuzzyexact.reference.algebra import Vector

Margins: TypeAlias = Mapping[str, Callable[[int], str]]
"""Rows or columns of a table: for each heading, the mathematics at an index."""

_LONGEST_NUMBER = 25  # Characters. Any but a tiny double fits.
_DIGITS_KEPT, _MOST_PLACES = 10, 40
_LONGEST_TABLE_LABEL = 24
_MOST_NAMED = 6


class Page:
    """The blocks of a derivation so far.

    Text is written as for A∘x = b under a max-… composition. A word in braces, such as {greatest}, is
    replaced by the one that suits the system, and so is a_ij by a_ji if the unknown is on the left.
    """

    def __init__(self, system: System[Any]) -> None:
        self.system, self.working = system, working_of(system)
        self.composition = system.meaning
        self.notation = NOTATIONS[self.composition]
        self.blocks: list[Block] = []
        self.has_cut_numbers = False
        self.is_left = system.unknown == "left"
        self._labels = system.row_labels, system.A.labels[1]
        self._words = vocabulary(self.composition)

    def _filled(self, template: str) -> str:
        text = re.sub(r"\{(.+?)\}", lambda found: self._words[found[1]], template)
        return re.sub(r"a_([ik])j", r"a_j\1", text) if self.is_left else text

    def heading(self, title: str) -> None:
        """Start the next section."""
        number = 1 + sum(isinstance(block, Heading) for block in self.blocks)
        self.blocks.append(Heading(f"{number}. {self._filled(title)}"))

    def say(self, *parts: str | Label) -> None:
        """Add a paragraph."""
        self.blocks.append(Paragraph(tuple(self._filled(p) if isinstance(p, str) else p for p in parts)))

    def show(self, math: str) -> None:
        """Add a formula on a line of its own."""
        self.blocks.append(Formula(self._filled(math)))

    def product(self, vector: str) -> str:
        """A∘x for the symbol of an x, or x∘A."""
        return f"{vector}∘A" if self.is_left else f"A∘{vector}"

    def number(self, value: Fraction) -> str:
        """A distance or an entry of A, exact unless it is too long for a page."""
        text = format_number(value)
        if len(text) <= _LONGEST_NUMBER:
            return text
        digits = f"{int(value * 10**_MOST_PLACES):0{_MOST_PLACES}}"
        kept = digits[: len(digits) - len(digits.lstrip("0")) + _DIGITS_KEPT]
        if Fraction(f"0.{kept}") == value:
            return text
        self.has_cut_numbers = True
        return f"0.{kept}…"

    def degree(self, value: Fraction, axis: int) -> str:
        """A value of the max form, as the user has it: of an equation (axis 0) or of an unknown."""
        flips = self.composition.complements_unknown if axis else self.composition.complements_vectors
        return self.number(1 - value if flips else value)

    def degrees(self, vector: Vector, axis: int) -> Callable[[int], str]:
        """`degree` for each index of a vector."""
        return lambda index: self.degree(vector(index), axis)

    def vector(self, entries: Vector, axis: int) -> str:
        """A vector over the equations (axis 0) or the unknowns, as far as those are shown without a gap."""
        shown = (self.working.rows, self.working.columns)[axis]
        first = [self.degree(entries(index), axis) for place, index in enumerate(shown) if place == index]
        return f"({', '.join(first)}{', …' * (len(first) < self.system.A.shape[axis])})"

    def name(self, index: int, axis: int, *, in_table: bool = False) -> Text:
        """The number of an equation (axis 0) or the symbol of an unknown, with its label."""
        symbol, labels = f"$x_{index + 1}$" if axis else str(index + 1), self._labels[axis]
        if not labels:
            return (symbol,)
        label = printable(labels[index])
        if in_table and len(label) > _LONGEST_TABLE_LABEL:
            label = label[: _LONGEST_TABLE_LABEL - 1] + "…"
        return f"{symbol} (", Label(label), ")"

    def equations(self, rows: Sequence[int]) -> Text:
        """Some equations in words, cut short if there are many."""
        names = [self.name(i, 0) for i in rows[:_MOST_NAMED]]
        rest = [(f"{len(rows) - len(names):,} more",)] * (len(rows) > len(names))
        return "equations " if len(rows) > 1 else "equation ", *listed(names + rest)

    def table(
        self,
        cell: Callable[[int, int], str],
        *,
        by_equation: Margins | None = None,
        by_unknown: Margins | None = None,
        rows: Sequence[int] | None = None,
        row_symbol: str = "i",
    ) -> None:
        """Add a table in the layout of A, with the mathematics of each cell (i, j) and of some margins."""
        rows, columns = rows or self.working.rows, self.working.columns
        beside, below = by_equation or {}, by_unknown or {}
        cells = [[self._cell(row_symbol), *self._names(columns, 1), *map(self._cell, beside)]]
        for i, name in zip(rows, self._names(rows, 0), strict=True):
            values = [cell(i, j) for j in columns] + [entry(i) for entry in beside.values()]
            cells.append([name, *map(self._cell, values)])
        for title, entry in below.items():
            cells.append(list(map(self._cell, [title, *map(entry, columns), *[""] * len(beside)])))
        table = Tabulation(cells, len(rows), len(columns))
        self.blocks.append(table.transposed() if self.is_left else table)

    def vectors(self, vectors: Margins, axis: int) -> None:
        """Add a table with a row for each of some vectors over the equations (axis 0) or the unknowns."""
        shown = (self.working.rows, self.working.columns)[axis]
        cells = [[self._cell("" if axis else "i"), *self._names(shown, axis)]]
        cells += [list(map(self._cell, [title, *map(entry, shown)])) for title, entry in vectors.items()]
        self.blocks.append(Tabulation(cells, len(vectors), len(shown)))

    def _names(self, indices: Iterable[int], axis: int) -> list[Text]:
        return [self.name(index, axis, in_table=True) for index in indices]

    def _cell(self, math: str) -> Text:
        return (f"${self._filled(math)}$",)


def listed(items: Sequence[Text]) -> Text:
    """Some items as "a, b and c"."""
    parts: list[str | Label] = []
    for place, item in enumerate(items):
        parts += ["" if place == 0 else " and " if place == len(items) - 1 else ", ", *item]
    return tuple(parts)
