"""Counting minimal covers by a search that remembers.

The search is that of `cover_kernel`: take an uncovered row, try each choice that serves it, and keep a
critical row for every choice made. But the count below a node depends only on what is still open there:
the uncovered rows, the choices still allowed, and the critical rows that those could yet take away. What is
open often falls into independent parts, whose counts multiply, and the same part turns up under many
nodes. Remembering each part's count gets through 10⁸⁰ covers in a moment, but gains little on one dense
level.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covers import distinct_needs
from fuzzyexact.search.deadline import check_time

_MAX_BITS = 2**28  # Rows times choices.
_MAX_REMEMBERED = 20_000_000  # In words of memory, roughly. Past it, everything is forgotten.
_WORDS_PER_PART = 60


class _Part(NamedTuple):
    """What is open at a node. Sets of rows are bit masks."""

    uncovered: int
    choices: tuple[int, ...]
    critical: frozenset[int]
    """For each earlier choice that could still become needless, the rows that only it covers."""


def _mask(flags: Array) -> int:
    check_time()
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _Counter:
    """`covers[c]` holds the rows that choice c serves, and `tight[c]` those that need its whole value."""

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
            check_time()
            # A choice that serves all the critical rows of an earlier one would make that one needless.
            choices = [c for c in choices if rows & ~covers[c]]
        reachable = 0
        for c in choices:
            reachable |= covers[c]
        if uncovered & ~reachable:
            return None
        # An earlier choice is safe for good once it has a critical row that nothing left can serve.
        critical = [rows for rows in critical if not rows & ~reachable]
        relevant = uncovered
        for rows in critical:
            relevant |= rows
        groups: list[int] = []
        for rows in {covers[c] & relevant for c in choices}.union(critical):
            check_time()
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
        row = part.uncovered & -part.uncovered  # The lowest bit.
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
                remembered += len(part.choices) + _WORDS_PER_PART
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


def remembering(needs: Array, *, even_only: bool = False) -> Iterator[int | None]:
    """None while working, then the count. Ends without one if the table is too large."""
    columns, values = distinct_needs(needs, even_only=even_only)
    if len(needs) * len(columns) <= _MAX_BITS:
        yield from _Counter(needs, columns, values).steps()
