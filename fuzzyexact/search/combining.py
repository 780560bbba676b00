"""Every way to pick one answer from each of some independent parts, in bulk and in constant memory.

Parts share no columns, so an answer to the whole is one answer to each part, side by side. A part can have
too many answers to keep, so its list is cut into chunks, and only one chunk of each part is held. The
chunks turn like the wheels of an odometer: when a part runs out, its search starts again and the next part
moves on. For each setting of the wheels, array operations write out all combinations of the chunks held.
That costs little more than filling the memory, while the searches run once for a whole chunk of partners.

The lengths of the chunks are fixed in advance, so the order does not depend on how fast a search runs.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array

_BATCH_ENTRIES = 2**19
_FIRST_CHUNK = 16  # Short, since the first answer waits for a chunk of every part.


class IndependentPart(NamedTuple):
    """Some columns, and a function that starts the search for their values."""

    columns: Array
    search: Callable[[], Iterator[Array | None]]


class _Wheel:
    """A part's answers, a chunk at a time. A list no longer than the longest chunk is searched for once."""

    def __init__(self, part: IndependentPart, longest: int) -> None:
        self.columns, self._search, self._longest = part.columns, part.search, longest
        self._kept: list[Array] | None = None
        self._chunks = self._searched()

    def _cut(self) -> Iterator[Array | None]:
        pieces, held, length = [], 0, min(_FIRST_CHUNK, self._longest)
        for batch in self._search():
            yield None
            if batch is not None:
                pieces.append(batch)
                held += len(batch)
            while held >= length:
                joined = np.concatenate(pieces) if len(pieces) > 1 else pieces[0]
                yield joined[:length]
                pieces, held, length = [joined[length:]], held - length, min(4 * length, self._longest)
        if held:
            yield np.concatenate(pieces)

    def _searched(self) -> Iterator[Array | None]:
        kept, total = [], 0
        for chunk in self._cut():
            if chunk is not None:
                total += len(chunk)
                if total <= self._longest:
                    kept.append(chunk)
            yield chunk
        if total <= self._longest:
            self._kept = kept

    def turn(self) -> Generator[None, None, bool]:
        """Move `chunk` on. Returns False at the end of the list, and starts it again at the next turn."""
        for chunk in self._chunks:
            if chunk is not None:
                self.chunk = chunk
                return True
            yield None
        self._chunks = self._searched() if self._kept is None else iter(self._kept)
        return False


def combinations(base: Array, parts: Sequence[IndependentPart], longest_chunk: int) -> Iterator[Array | None]:
    """Every combination once, in batches with one in each row, and None in between while working.

    Args:
        base: The values of the columns that are in no part.
        parts: Their searches yield batches of values from 0 up, or None while working. The last part's
            search runs only once, so it should be the dearest.
        longest_chunk: The most answers of one part to wait for before any is passed on.

    >>> part = IndependentPart(np.array([0]), lambda: iter([np.array([[1], [2]])]))
    >>> parts = [part, part._replace(columns=np.array([2]))]
    >>> [batch.tolist() for batch in combinations(np.array([0, 9, 0]), parts, 64) if batch is not None]
    [[[1, 9, 1], [2, 9, 1], [1, 9, 2], [2, 9, 2]]]
    """
    # No chunk is longer than a batch, so all chunks together take no more memory than one.
    batch_rows = max(1, _BATCH_ENTRIES // len(base))
    wheels = [_Wheel(part, min(longest_chunk, batch_rows)) for part in parts]
    base = base.copy()
    for wheel in wheels:
        base[wheel.columns] = 0
        if not (yield from wheel.turn()):
            return
    while True:
        yield from _written_out(base, wheels, batch_rows)
        for wheel in wheels:
            if (yield from wheel.turn()):
                break
            if wheel is not wheels[-1]:
                yield from wheel.turn()
        else:
            return


def _written_out(base: Array, wheels: Sequence[_Wheel], batch_rows: int) -> Iterator[Array]:
    """All combinations of the chunks now held. The first part's answer changes fastest."""
    inner, used = base[None], 0
    while used < len(wheels) and len(inner) * len(wheels[used].chunk) <= batch_rows:
        inner = _crossed(_widened(wheels[used], len(base)), inner)
        used += 1
    if used == len(wheels):
        yield inner
        return
    # The next part fills a batch with a slice of its chunk, and the others give one answer each.
    middle, step, outer = _widened(wheels[used], len(base)), batch_rows // len(inner), wheels[used + 1 :]
    columns = np.concatenate([np.empty(0, np.intp), *(wheel.columns for wheel in outer)])
    fixed = np.zeros_like(base)
    for answers in product(*(wheel.chunk for wheel in outer)):
        fixed[columns] = np.concatenate([base[:0], *answers])
        for start in range(0, len(middle), step):
            yield _crossed(middle[start : start + step] | fixed, inner)


def _widened(wheel: _Wheel, width: int) -> Array:
    """A chunk with zeros in the columns of the other parts."""
    rows = np.zeros((len(wheel.chunk), width), wheel.chunk.dtype)
    rows[:, wheel.columns] = wheel.chunk
    return rows


def _crossed(outer: Array, inner: Array) -> Array:
    """Each row of `outer` merged with each row of `inner`. In every column one of the two is 0."""
    count, width = inner.shape
    # NumPy is slow on short rows, so several are laid end to end and handled as one.
    joined = count // next(k for k in range(isqrt(count), 0, -1) if count % k == 0)
    merged = np.tile(outer, joined)[:, None] | inner.reshape(-1, joined * width)
    return np.reshape(merged, (-1, width))
