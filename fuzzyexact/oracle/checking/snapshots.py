"""A fresh process for Python functions, which cannot be started again as a program can.

Before the functions are first called, this process is forked. The copy only waits. For each job it forks
a worker, which so finds the functions with none of the state that the check has left in them since.
"""

import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Generic, NoReturn, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def _serve(connection: Connection, work: Callable[[Job], Result]) -> NoReturn:
    try:
        os.setsid()
        while True:
            job = connection.recv()
            if not (worker := os.fork()):
                connection.send(work(job))
                os._exit(0)
            if os.waitpid(worker, 0)[1]:
                break
    finally:
        os._exit(1)  # A copy must never return into the caller's program, or run its exit handlers.


class Snapshot(Generic[Job, Result]):
    """This process as it is now. Only on Linux, since forking is unsafe or missing elsewhere."""

    def __init__(self, work: Callable[[Job], Result]) -> None:
        self._keeper = 0
        if sys.platform != "linux":
            return
        self._connection, other_end = Pipe()
        # Python warns that a fork beside threads can deadlock. `run` waits only so long for that reason.
        with other_end, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._keeper = os.fork()
            if not self._keeper:
                self._connection.close()
                _serve(other_end, work)

    def run(self, job: Job, seconds: float) -> Result | None:
        """The result of the work in a new copy, or None if no copy gives one in time."""
        if self._keeper:
            with suppress(EOFError, OSError):
                self._connection.send(job)
                if self._connection.poll(seconds):
                    result: Result = self._connection.recv()
                    return result
        self.close()
        return None

    def close(self) -> None:
        """End the copies."""
        if self._keeper:
            os.kill(self._keeper, signal.SIGKILL)
            with suppress(ProcessLookupError):  # It may not have made its own group yet.
                os.killpg(self._keeper, signal.SIGKILL)
            os.waitpid(self._keeper, 0)
            self._connection.close()
        self._keeper = 0
