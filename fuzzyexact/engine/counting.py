"""Counting minimal covers without listing them.

The count below a node of the search depends only on what is still open there, and is a product over
independent parts. Remembering it counts 10⁸⁰ covers in a moment, but gains little on one dense level,
where the compiled search is quicker. Nothing cheap tells the two cases apart, so both take turns.
"""

from collections.abc import Generator, Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.covers import distinct_needs, open_rows, search_steps
from fuzzyexact.engine.deadline import Deadline

HEAD_START = 0.5  # Seconds before the compiled search joins in; loading it takes about as long.

_TURN = 0.02
_MAX_BITS = 2**28
_MAX_REMEMBERED = 20_000_000


class _Part(NamedTuple):
    """What is open at a node. Sets of rows are bit masks."""

    uncovered: int
    choices: tuple[int, ...]
    critical: frozenset[int]
    """For each earlier choice that could still become needless, the rows that only it covers."""


def _mask(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _Counter:
    def __init__(self, needs: Array, columns: Array, values: Array) -> None:
        by_column = np.ascontiguousarray(needs.T)
        pairs = list(zip(columns.tolist(), values.tolist(), strict=True))
        self.covers = [_mask((by_column[j] > 0) & (by_column[j] <= value)) for j, value in pairs]
        self.tight = [_mask(by_column[j] == value) for j, value in pairs]
        self.whole = _Part((1 << len(needs)) - 1, tuple(range(len(pairs))), frozenset())

    def _independent(self, uncovered: int, choices: list[int], critical: list[int]) -> list[_Part] | None:
        """Split what is open into independent parts. None if some row can no longer be covered."""
        covers, tight = self.covers, self.tight
        choices = [c for c in choices if tight[c] & uncovered]
        for rows in critical:
            choices = [c for c in choices if rows & ~covers[c]]
        reachable = 0
        for c in choices:
            reachable |= covers[c]
        if uncovered & ~reachable:
            return None
        critical = [rows for rows in critical if not rows & ~reachable]
        relevant = uncovered
        for rows in critical:
            relevant |= rows
        groups: list[int] = []
        for rows in {covers[c] & relevant for c in choices}.union(critical):
            apart = []
            for group in groups:
                if group & rows:
                    rows |= group
                else:
                    apart.append(group)
            groups = [*apart, rows]
        return [
            _Part(
                uncovered & group,
                tuple(c for c in choices if tight[c] & uncovered & group),
                frozenset(rows for rows in critical if rows & group),
            )
            for group in groups
        ]

    def _count(self, part: _Part) -> Generator[_Part | None, int, int]:
        """Yields each smaller part whose count it needs, and is sent that count."""
        row = part.uncovered & -part.uncovered
        allowed = [c for c in part.choices if not self.covers[c] & row]
        total = 0
        for choice in [c for c in part.choices if self.covers[c] & row]:
            spared = ~self.covers[choice]
            critical = [rows & spared for rows in part.critical] + [self.tight[choice] & part.uncovered]
            parts = self._independent(part.uncovered & spared, allowed, critical)
            yield None
            if parts is not None:
                product = 1
                for smaller in parts:
                    product *= yield smaller
                total += product
            allowed.append(choice)
            allowed.sort()
        return total

    def steps(self) -> Iterator[int | None]:
        """None while working, then the count. The stack is explicit, as searches run thousands deep."""
        known: dict[_Part, int] = {}
        stack = [(self.whole, self._count(self.whole))]
        answer, remembered = None, 0
        while stack:
            part, counting = stack[-1]
            try:
                wanted = next(counting) if answer is None else counting.send(answer)
            except StopIteration as done:
                remembered += len(part.choices) + 60
                if remembered > _MAX_REMEMBERED:
                    known, remembered = {}, 0
                answer = known[part] = done.value
                stack.pop()
                continue
            answer = None if wanted is None else known.get(wanted)
            if wanted is None:
                yield None
            elif answer is None:
                stack.append((wanted, self._count(wanted)))
        yield answer


def _searching(needs: Array) -> Iterator[int | None]:
    total = 0
    for batch in search_steps(needs, np.zeros(needs.shape[1], needs.dtype), count_only=True):
        total += len(batch)
        yield None
    yield total


def _blocks(needs: Array) -> Iterator[Array]:
    """The tables of the groups of rows that share no column with one another."""
    labels = np.arange(needs.shape[1])
    for row in needs:
        joined = labels[np.flatnonzero(row)]
        if joined.min() != joined.max():
            labels[np.isin(labels, joined)] = joined.min()
    row_labels = labels[needs.argmax(axis=1)]
    for label in np.unique(row_labels):
        yield needs[np.ix_(row_labels == label, labels == label)]


def _race(needs: Array, deadline: Deadline) -> int:
    columns, values = distinct_needs(needs)
    racers = [_searching(needs)]
    if len(needs) * len(columns) <= _MAX_BITS:
        remembering = _Counter(needs, columns, values).steps()
        racers.append(remembering)
        if HEAD_START and (count := _run(remembering, HEAD_START, deadline)) is not None:
            return count
    while True:
        for steps in racers:
            if (count := _run(steps, _TURN, deadline)) is not None:
                return count


def _run(steps: Iterator[int | None], seconds: float, deadline: Deadline) -> int | None:
    end = monotonic() + seconds
    for count in steps:
        if count is not None:
            return count
        deadline.check()
        if monotonic() > end:
            break
    return None


def count_minimal_covers(needs: Array, deadline: Deadline) -> int:
    total = 1
    for block in _blocks(needs[open_rows(needs)]):
        total *= _race(block, deadline)
    return total
