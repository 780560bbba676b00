"""Piecewise-linear functions of one parameter, in exact arithmetic, as an `Algebra`.

A function may jump, and its value at a jump may be that of either side or of neither. So pieces do not end at
numbers but at cuts, which lie just before or just after a number. Each t then belongs to exactly one piece,
and a piece may be a single point. To combine functions, walk along their cuts together: between two cuts all
of them are straight, and a comparison there adds at most one cut, at the crossing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from fuzzyexact.reference.algebra import Algebra


class Cut(NamedTuple):
    """The place just before t, or just after it. As tuples, cuts are ordered from left to right."""

    t: Fraction
    is_after: bool


def is_between(t: Fraction, start: Cut, end: Cut) -> bool:
    """Whether t lies between the two cuts."""
    return start <= Cut(t, False) < end


class Piece(NamedTuple):
    """slope·t + offset, from where the piece before it ends up to `end`."""

    end: Cut
    slope: Fraction
    offset: Fraction

    def at(self, t: Fraction) -> Fraction:
        """The value of the piece's line."""
        return self.slope * t + self.offset


class NotLinear(ArithmeticError):
    """Both factors, or a divisor, depend on the parameter."""


class Polyline:
    """A function from `start` to the end of its last piece. No piece lies on the line of a neighbour."""

    def __init__(self, start: Cut, pieces: Iterable[Piece]) -> None:
        self.start = start
        self.pieces: list[Piece] = []
        for piece in pieces:
            self._append(piece)

    def _append(self, piece: Piece) -> None:
        if self.pieces:
            last = self.pieces[-1]
            last_start, t = self.pieces[-2].end if len(self.pieces) > 1 else self.start, last.end.t
            if last[1:] == piece[1:] or (last_start.t == t and last.at(t) == piece.at(t)):
                self.pieces.pop()
            elif piece.end.t == t and last.at(t) == piece.at(t):
                piece = self.pieces.pop()._replace(end=piece.end)
        self.pieces.append(piece)

    def __add__(self, other: Polyline) -> Polyline:
        sums = (Piece(end, p.slope + q.slope, p.offset + q.offset) for _, end, (p, q) in aligned(self, other))
        return Polyline(self.start, sums)

    def __sub__(self, other: Polyline) -> Polyline:
        gaps = (Piece(end, p.slope - q.slope, p.offset - q.offset) for _, end, (p, q) in aligned(self, other))
        return Polyline(self.start, gaps)

    def __mul__(self, other: Polyline) -> Polyline:
        pieces = []
        for _, end, (p, q) in aligned(self, other):
            if p.slope and q.slope:
                raise NotLinear
            pieces.append(Piece(end, p.slope * q.offset + q.slope * p.offset, p.offset * q.offset))
        return Polyline(self.start, pieces)

    def __truediv__(self, other: Polyline) -> Polyline:
        if any(piece.slope for piece in other.pieces):
            raise NotLinear
        return self * Polyline(self.start, (p._replace(offset=1 / p.offset) for p in other.pieces))


def aligned(*lines: Polyline) -> Iterator[tuple[Cut, Cut, list[Piece]]]:
    """Each stretch on which all the lines are straight, with their pieces there."""
    start, last = lines[0].start, lines[0].pieces[-1].end
    waiting = [iter(line.pieces) for line in lines]
    current = [next(pieces) for pieces in waiting]
    while True:
        end = min(piece.end for piece in current)
        yield start, end, current
        if end == last:
            return
        start = end
        current = [next(rest) if p.end == end else p for p, rest in zip(current, waiting, strict=True)]


class Polylines(Algebra):
    """Functions on one closed interval."""

    def __init__(self, start: Fraction, end: Fraction) -> None:
        self.start, self.end = Cut(start, False), Cut(end, True)
        self.zero, self.one = self.line(Fraction(0), Fraction(0)), self.line(Fraction(0), Fraction(1))

    def line(self, slope: Fraction, offset: Fraction) -> Polyline:
        """slope·t + offset."""
        return Polyline(self.start, [Piece(self.end, slope, offset)])

    def half(self, x: Polyline) -> Polyline:
        return Polyline(self.start, (Piece(p.end, p.slope / 2, p.offset / 2) for p in x.pieces))

    def if_le(self, x: Polyline, y: Polyline, then: Polyline, otherwise: Polyline) -> Polyline:
        pieces = []
        for start, end, (p, q, yes, no) in aligned(x, y, then, otherwise):
            if p.slope == q.slope:
                chosen = yes if p.offset <= q.offset else no
            else:
                # At the crossing itself x ≤ y holds, so the cut leaves it on the side of `then`.
                overtakes = p.slope > q.slope
                crossing = Cut((q.offset - p.offset) / (p.slope - q.slope), is_after=overtakes)
                before, after = (yes, no) if overtakes else (no, yes)
                if start < crossing < end:
                    pieces.append(Piece(crossing, before.slope, before.offset))
                chosen = after if crossing < end else before
            pieces.append(Piece(end, chosen.slope, chosen.offset))
        return Polyline(self.start, pieces)
