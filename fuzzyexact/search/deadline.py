"""Time limits for the searches that can take exponential time."""

from collections.abc import Iterator
from numbers import Real
from time import monotonic
from typing import TypeVar

from fuzzyexact.errors import InputError, TimeLimitError

Item = TypeVar("Item")

DEFAULT_TIMEOUT = 60.0


class Deadline:
    def __init__(self, seconds: float | None, job: str) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise InputError(f"timeout must be a number of seconds or None, not {seconds!r}")
        self._seconds, self._job = seconds, job
        self.restart()

    def restart(self) -> None:
        self._end = float("inf") if self._seconds is None else monotonic() + self._seconds

    def expire(self) -> None:
        """Stop a search on another thread at its next check."""
        self._end = float("-inf")

    def check(self) -> None:
        if monotonic() > self._end:
            raise TimeLimitError(
                f"{self._job} took more than {self._seconds} s; allow more with a longer timeout"
            )

    def paced(self, steps: Iterator[Item | None]) -> Iterator[Item]:
        """The results of a search that yields None while it works. The limit is on each wait."""
        self.restart()
        for step in steps:
            if step is None:
                self.check()
            else:
                yield step
                self.restart()
