"""Piecewise-linear functions of one parameter, in exact arithmetic, as an `Algebra`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from fuzzyexact.reference.algebra import Algebra


class Piece(NamedTuple):
    """slope·t + offset, from where the piece before it ends up to `end`."""

    end: Fraction
    slope: Fraction
    offset: Fraction

    def at(self, t: Fraction) -> Fraction:
        return self.slope * t + self.offset


class Polyline:
    """A function from `start` to the end of its last piece. Neighbouring pieces are never on one line."""

    def __init__(self, start: Fraction, pieces: Iterable[Piece]) -> None:
        self.start = start
        self.pieces: list[Piece] = []
        for piece in pieces:
            if self.pieces and self.pieces[-1][1:] == piece[1:]:
                self.pieces.pop()
            self.pieces.append(piece)

    def constant(self) -> Fraction | None:
        first, *others = self.pieces
        return None if others or first.slope else first.offset

    def scaled(self, factor: Fraction) -> Polyline:
        return Polyline(self.start, (Piece(p.end, p.slope * factor, p.offset * factor) for p in self.pieces))

    def __add__(self, other: Polyline) -> Polyline:
        sums = (Piece(end, p.slope + q.slope, p.offset + q.offset) for _, end, (p, q) in aligned(self, other))
        return Polyline(self.start, sums)

    def __sub__(self, other: Polyline) -> Polyline:
        gaps = (Piece(end, p.slope - q.slope, p.offset - q.offset) for _, end, (p, q) in aligned(self, other))
        return Polyline(self.start, gaps)

    def __mul__(self, other: Polyline) -> Polyline:
        for line, factor in ((self, other.constant()), (other, self.constant())):
            if factor is not None:
                return line.scaled(factor)
        raise NotLinear

    def __truediv__(self, other: Polyline | int) -> Polyline:
        divisor = other.constant() if isinstance(other, Polyline) else Fraction(other)
        if divisor is None:
            raise NotLinear
        return self.scaled(1 / divisor)


class NotLinear(ArithmeticError):
    """Both factors, or a divisor, depend on the parameter."""


def aligned(*lines: Polyline) -> Iterator[tuple[Fraction, Fraction, list[Piece]]]:
    """Each interval on which all the lines are straight, with their pieces there."""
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
    """Functions on one interval. A piece keeps no value of its own at its ends, so results must not jump.

    Δ's formula is continuous in every part. F's is not.
    """

    def __init__(self, start: Fraction, end: Fraction) -> None:
        self.start, self.end = start, end
        self.zero, self.one = self.line(Fraction(0), Fraction(0)), self.line(Fraction(0), Fraction(1))

    def line(self, slope: Fraction, offset: Fraction) -> Polyline:
        return Polyline(self.start, [Piece(self.end, slope, offset)])

    def if_le(self, x: Polyline, y: Polyline, then: Polyline, otherwise: Polyline) -> Polyline:
        pieces = []
        for start, end, (p, q, yes, no) in aligned(x, y, then, otherwise):
            if p.slope == q.slope:
                chosen = yes if p.offset <= q.offset else no
            else:
                crossing = (q.offset - p.offset) / (p.slope - q.slope)
                before, after = (yes, no) if p.slope > q.slope else (no, yes)
                if start < crossing < end:
                    pieces.append(Piece(crossing, before.slope, before.offset))
                chosen = after if crossing < end else before
            pieces.append(Piece(end, chosen.slope, chosen.offset))
        return Polyline(self.start, pieces)
