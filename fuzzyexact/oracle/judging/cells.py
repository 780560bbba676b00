"""Boxes with open or closed ends, and whether some of them cover another.

Each value has two cuts, one just before it and one just after. Every interval, open or closed, then runs from
one cut to another, and cutting it at a third leaves two intervals with no point lost or shared. A box is
covered if one other holds it, or else if both its halves are, once it is cut at a face of another.
"""

from fractions import Fraction
from operator import le
from typing import Any, NamedTuple

from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.search.deadline import Deadline

Cuts = list[tuple[Fraction, bool]]
"""For each unknown, a value and whether the cut lies after it."""
Span = tuple[Cuts, Cuts]


class Cell(NamedTuple):
    """The x between two vectors. Each flag says whether that end of that unknown is left out."""

    lower: Row
    upper: Row
    lower_open: list[bool]
    upper_open: list[bool]

    def is_closed(self) -> bool:
        """Whether no end is left out."""
        return not any(self.lower_open + self.upper_open)

    def table(self) -> dict[str, Any]:
        """The box as an answer gives it. A closed one needs no flags."""
        return {"lower": self.lower, "upper": self.upper} if self.is_closed() else self._asdict()

    def inner_corners(self, step: Fraction) -> tuple[Row, Row]:
        """The two corners, each moved inward by a step where it is open."""
        lower, upper = (
            zip(self.lower, self.lower_open, strict=True),
            zip(self.upper, self.upper_open, strict=True),
        )
        return (
            [value + step if is_open else value for value, is_open in lower],
            [value - step if is_open else value for value, is_open in upper],
        )

    def span(self) -> Span:
        """The cuts at which the box starts, and those at which it stops."""
        starts = list(zip(self.lower, self.lower_open, strict=True))
        return starts, [
            (value, not is_open) for value, is_open in zip(self.upper, self.upper_open, strict=True)
        ]


def _holder(spans: list[Span], inner: Span) -> Span | None:
    return next(
        (span for span in spans if all(map(le, span[0], inner[0])) and all(map(le, inner[1], span[1]))), None
    )


def _around(point: Row) -> Span:
    return [(value, False) for value in point], [(value, True) for value in point]


def uncovered(whole: Cell, boxes: list[Cell], deadline: Deadline) -> Row | None:
    """A point of `whole` that is in none of the boxes, or None. A corner is preferred, as easiest to read."""
    spans = [box.span() for box in boxes]
    for corner, flags in ((whole.lower, whole.lower_open), (whole.upper, whole.upper_open)):
        if not any(flags) and not _holder(spans, _around(corner)):
            return corner
    pieces = [whole.span()]
    while pieces:
        deadline.check()
        starts, stops = pieces.pop()
        if _holder(spans, (starts, stops)):
            continue
        centre = [(start[0] + stop[0]) / 2 for start, stop in zip(starts, stops, strict=True)]
        span = _holder(spans, _around(centre))
        if span is None:
            return centre
        j, cut = next((j, cut) for face in span for j, cut in enumerate(face) if starts[j] < cut < stops[j])
        pieces += [
            (starts, [*stops[:j], cut, *stops[j + 1 :]]),
            ([*starts[:j], cut, *starts[j + 1 :]], stops),
        ]
    return None
