"""What a derivation is made of, before it takes one of its three forms.

Mathematics is written as it reads in a terminal, as in `(b_i − a_ij)⁺`. Within our own text it stands between
dollar signs. A user's words are never joined to that text: they travel as a `Label`, which each form escapes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias


@dataclass(frozen=True)
class Label:
    """A name that the user gave to an equation or an unknown."""

    name: str


Text: TypeAlias = tuple[str | Label, ...]


@dataclass(frozen=True)
class Heading:
    """The title of a section."""

    title: str


@dataclass(frozen=True)
class Paragraph:
    """Some sentences."""

    text: Text


@dataclass(frozen=True)
class Formula:
    """Mathematics on a line of its own."""

    math: str


@dataclass(frozen=True)
class Tabulation:
    """A table. Its first row and first column name the others.

    The first `height` rows and `width` columns after those are its body. The rest are margins for totals.
    """

    cells: list[list[Text]]
    height: int
    width: int

    def transposed(self) -> "Tabulation":
        """The table with its rows as columns."""
        return Tabulation([list(column) for column in zip(*self.cells, strict=True)], self.width, self.height)

    def strips(self, measure: Callable[[Text], int], room: int) -> Iterator["Tabulation"]:
        """The table cut into strips that are at most `room` wide, each with the first column."""
        widths = [max(map(measure, column)) for column in zip(*self.cells, strict=True)]
        start = 1
        for end in range(2, len(widths) + 1):
            if end == len(widths) or widths[0] + sum(widths[start : end + 1]) > room:
                cells = [[row[0], *row[start:end]] for row in self.cells]
                yield replace(self, cells=cells, width=max(0, min(end - 1, self.width) - start + 1))
                start = end


Block: TypeAlias = Heading | Paragraph | Formula | Tabulation


def rendered(
    text: Text, words: Callable[[str], str], math: Callable[[str], str], label: Callable[[str], str]
) -> str:
    """A text in one form, given how that form sets our words, mathematics and labels."""
    pieces = []
    for part in text:
        if isinstance(part, Label):
            pieces.append(label(part.name))
        else:
            pieces += [(math if k % 2 else words)(piece) for k, piece in enumerate(part.split("$")) if piece]
    return "".join(pieces)
