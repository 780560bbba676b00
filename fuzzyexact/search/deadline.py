"""Time limits for the searches that can take exponential time.

A `Deadline` is in force while it runs a job. Any code below it, however deep, calls `check_time` between
steps of a few milliseconds, which raises once the time is up. So set-up counts towards the limit just as
the search does, and no function needs a parameter for it. Work that cannot be cut into such steps, such as
compiling or one huge sort, goes to `off_thread`, which can stop waiting for it.
"""

from collections.abc import Callable, Iterator
from contextvars import copy_context
from numbers import Real
from time import monotonic
from typing import TypeVar

from fuzzyexact.arrays.pacing import check_time, time_checks
from fuzzyexact.errors import InputError, TimeLimitError

__all__ = ["DEFAULT_TIMEOUT", "Deadline", "check_time", "next_result", "off_thread"]

Item = TypeVar("Item")

DEFAULT_TIMEOUT = 60.0

_WAIT = 0.02  # Seconds between two looks at the clock while another thread works.


class Deadline:
    """A time limit that starts now.

    Args:
        seconds: The time allowed, or None for no limit.
        job: What is being done, as the subject of the error's message.

    Raises:
        InputError: If `seconds` is neither None nor a number from 0 up.

    >>> Deadline(60, "adding").run(lambda: 1 + 1)
    2
    """

    def __init__(self, seconds: float | None, job: str) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise InputError(f"timeout must be a number of seconds or None, not {seconds!r}")
        self._seconds, self._job = seconds, job
        self.restart()

    def restart(self) -> None:
        """Allow the whole time again, from now."""
        self._end = float("inf") if self._seconds is None else monotonic() + self._seconds

    def expire(self) -> None:
        """Stop a search on another thread at its next check."""
        self._end = float("-inf")

    def check(self) -> None:
        """Raise `TimeLimitError` if the time is up."""
        if monotonic() > self._end:
            raise TimeLimitError(
                f"{self._job} took more than {self._seconds} s; allow more with a longer timeout"
            )

    def run(self, job: Callable[[], Item]) -> Item:
        """The result of `job`, during which `check_time` checks this deadline besides any others."""
        token = time_checks.set((*time_checks.get(), self.check))
        try:
            return job()
        finally:
            time_checks.reset(token)

    def paced(self, steps: Iterator[Item | None]) -> Iterator[Item]:
        """The results of a search that yields None while it works. The limit is on each wait."""
        while True:
            self.restart()
            result = self.run(lambda: next_result(steps))
            if result is None:
                return
            yield result


def next_result(steps: Iterator[Item | None]) -> Item | None:
    """The next result of a search that yields None while it works, or None if it has no more."""
    for step in steps:
        if step is not None:
            return step
        check_time()
    return None


def off_thread(job: Callable[[], Item]) -> Item:
    """The result of `job`, which runs on another thread so that a deadline or Ctrl-C can end the wait.

    A job that nobody waits for any more stops at its next `check_time`.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    wanted, pool = Deadline(None, "a job that was given up"), ThreadPoolExecutor(1)
    try:
        future = pool.submit(copy_context().run, lambda: wanted.run(job))
        # The waits are short because Windows handles Ctrl-C only between them.
        while not wait([future], _WAIT).done:
            check_time()
        return future.result()
    finally:
        wanted.expire()
        pool.shutdown(wait=False)
