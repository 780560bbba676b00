"""What is left of one output's training data once everything that cannot matter is dropped.

Four facts hold for any loss that grows with each sample's distance from its target.

1. A weight may as well rise until it would push some output past its target. These *safe* weights give each
   sample a *floor*, and entries below it play no part. An input that cannot bring any sample from its floor
   nearer to its target keeps its safe weight. On data without noise, that is every input.
2. No weight needs to exceed the greatest target, so greater entries are cut down to it.
3. If one input lies between another and the target in every sample, it can take over the other's weight at no
   loss. So the other keeps its safe weight too.
4. Groups of inputs that are never above the floor in the same sample can be learned apart.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import lcm

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.errors import InputError
from fuzzyexact.search.covers import blocks
from fuzzyexact.search.deadline import check_time

MEMORY_LIMIT = 2**30
"""The bytes that the tables of one output may take."""

_MOST_INPUTS = 26  # With more, even a table of two levels would pass the limit.
_FIRST_SAMPLES = 32  # So many samples tell most pairs of inputs apart.


class SizeLimitError(InputError):
    """The tables would pass `MEMORY_LIMIT`. The message says what is too large."""


def check_memory(size: int, cause: str) -> None:
    """Raise `SizeLimitError`, which names the cause, if `size` bytes are too many."""
    if size > MEMORY_LIMIT:
        raise SizeLimitError(f"{cause}, which needs more than the limit of {MEMORY_LIMIT / 2**30:g} GiB")


@dataclass(frozen=True)
class RankedSamples:
    """Samples as ranks among their rising `values`. No entry or target is below its sample's floor."""

    entries: Array
    targets: Array
    floors: Array
    values: Array
    """Python's integers, counted from `origin` in steps of 1 / `denominator`."""
    origin: Fraction
    denominator: int

    @property
    def span(self) -> int:
        """The greatest of the values. The least is 0."""
        return self.values[-1]

    def degree(self, value: Fraction | int) -> Fraction:
        """The degree that a value stands for."""
        return self.origin + Fraction(value, self.denominator)

    def refined(self, parts: int) -> RankedSamples:
        """The same samples, with values added until no gap is wider than the span over `parts`."""
        values, added = self.values * parts, []
        gaps = np.diff(values)
        for rank in np.flatnonzero(gaps > self.span):
            pieces = -(-gaps[rank] // self.span)
            added += [(rank + 1, values[rank] + gaps[rank] * k // pieces) for k in range(1, pieces)]
        places = np.array([place for place, _ in added], np.intp)
        ranks = np.arange(len(values))
        ranks += np.searchsorted(places, ranks, "right")
        values = np.insert(values, places, np.array([value for _, value in added], object))
        entries, targets, floors = (ranks[part] for part in (self.entries, self.targets, self.floors))
        return RankedSamples(entries, targets, floors, values, self.origin, self.denominator * parts)


def reduce(X: Coded, y: Coded) -> tuple[Coded, list[tuple[Array, RankedSamples]]]:
    """The safe weights, and each group of inputs that can matter with its samples. X and y share a scale.

    Raises:
        SizeLimitError: Too many inputs can matter together, or a common denominator is too long.
    """
    columns, targets = np.ascontiguousarray(X.codes.T), y.codes
    top = targets.max()
    safe = np.where(columns > targets, targets, top).min(axis=1)
    floors = np.minimum(columns, safe[:, None]).max(axis=0)
    useful = np.flatnonzero((np.minimum(columns, targets) > floors).any(axis=1))
    columns, groups = np.clip(columns[useful], floors, top), []
    for inputs, rows in blocks(columns > floors):
        entries = columns[inputs].take(rows, axis=1)
        kept = list(islice(_undominated(entries, targets[rows]), _MOST_INPUTS + 1))
        if len(kept) > _MOST_INPUTS:
            raise SizeLimitError(f"more than {_MOST_INPUTS} of its inputs can matter")
        table = Coded(np.vstack([entries[kept], targets[rows], floors[rows]]), y.scale)
        groups.append((useful[inputs[kept]], _ranked(table)))
    return Coded(safe, y.scale), groups


def _ranked(table: Coded) -> RankedSamples:
    """The samples in the columns of a table, whose rows are the inputs, the targets and the floors."""
    values, ranks = table.distinct()
    # Decoding is slow, so what cannot fit is refused first.
    check_table(len(ranks) - 2, len(values), cell_bytes=4)
    numerators, denominator = _over_common_denominator(values.exact())
    origin = Fraction(numerators[0], denominator)
    return RankedSamples(ranks[:-2].T, ranks[-2], ranks[-1], numerators - numerators[0], origin, denominator)


def check_table(inputs: int, levels: int, cell_bytes: int) -> None:
    """Raise `SizeLimitError` unless a table for every set of inputs and every level fits."""
    cause = f"{inputs} inputs and {levels:,} different values can matter"
    check_memory(2**inputs * levels * cell_bytes, cause)


def _undominated(columns: Array, targets: Array) -> Iterator[int]:
    """The columns for which no other lies between them and the targets. Of equal ones, the last stays."""
    remains = np.ones(len(columns), bool)
    for position, column in enumerate(columns):
        check_time()
        remains[position] = False
        rivals = np.flatnonzero(remains)
        start, end = 0, _FIRST_SAMPLES
        while len(rivals) and start < len(targets):
            own, wanted, theirs = column[start:end], targets[start:end], columns[rivals, start:end]
            is_between = (np.minimum(own, wanted) <= theirs) & (theirs <= np.maximum(own, wanted))
            rivals = rivals[is_between.all(axis=1)]
            start, end = end, 4 * end
        if not len(rivals):
            remains[position] = True
            yield position


def _over_common_denominator(values: Rationals) -> tuple[Array, int]:
    if isinstance(values.denominators, int):
        return values.numerators.astype(object), values.denominators
    numerators, denominators = values.split(object)
    common = 1
    for denominator in set(denominators.tolist()):
        check_time()
        common = lcm(common, denominator)
        size = len(values) * common.bit_length()  # The search holds about eight numbers for each value.
        check_memory(size, f"its {len(values):,} different values have a very long common denominator")
    return numerators * (common // denominators), common
