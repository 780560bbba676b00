"""Work on Python's long integers in short steps, with a look at the clock between them.

NumPy holds the GIL for the whole of an operation on such integers, which can take many seconds. Until it ends
no other thread runs, not even one that only waits to report a timeout. `search.deadline` sets the limits.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import NDArray

time_checks: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("time_checks", default=())
"""One for each deadline in force."""

_SLICE = 2**12  # Even the greatest common divisors of so many long integers take a small part of a second.
_SORTED_AT_ONCE = 2**16


def check_time() -> None:
    """Raise `TimeLimitError` if a deadline is in force and its time is up."""
    for check in time_checks.get():
        check()


def in_slices(operation: Callable[[Any, Any], Any], left: NDArray[Any], right: Any) -> NDArray[Any]:
    """An operation on each pair of entries. `right` is a number, or an array of the type of `left`."""
    if left.dtype != object or (pairs := np.broadcast(left, right)).size <= _SLICE:
        return operation(left, right)
    sides = [np.broadcast_to(np.asarray(side, object), pairs.shape).reshape(-1) for side in (left, right)]
    results = []
    for start in range(0, pairs.size, _SLICE):
        check_time()
        results.append(operation(*(side[start : start + _SLICE] for side in sides)))
    return np.concatenate(results).reshape(pairs.shape)


def sorting_order(keys: NDArray[Any]) -> NDArray[Any]:
    """A stable `argsort`. Many long integers are first split around a median, as in quicksort."""
    if keys.dtype != object or len(keys) <= _SORTED_AT_ONCE:
        return np.argsort(keys, kind="stable")
    sample = sorted(np.random.default_rng(0).choice(keys, 31))
    is_below, is_above = (in_slices(compare, keys, sample[15]) for compare in (np.less, np.greater))
    below, equal, above = map(np.flatnonzero, (is_below, is_below == is_above, is_above))
    return np.concatenate([below[sorting_order(keys[below])], equal, above[sorting_order(keys[above])]])
