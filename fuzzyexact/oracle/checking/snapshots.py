"""A fresh process for Python functions, which cannot be started again as a program can.

On Linux this process is forked before the functions are first called. The copy only waits. For each job it
forks a worker, which so finds the functions with none of the state that the check has left in them since.
Elsewhere forking is unsafe or missing, so the functions are pickled, and a new Python imports them.
"""

import os
import pickle
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NoReturn, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_CAN_FORK = sys.platform == "linux"
_SECONDS_TO_START = 10
# Not multiprocessing's spawn, which would run the caller's script again unless it has a guard.
_WORKER = """
import pathlib, pickle, sys
sys.path[:], work, job = pickle.load(sys.stdin.buffer)
pathlib.Path(sys.argv[1]).write_bytes(pickle.dumps(pickle.loads(work)(pickle.loads(job))))
"""


class NoFreshProcess(Exception):
    """The solver cannot be had in the state in which it started. The message says why."""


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


class Forked(Generic[Job, Result]):
    """This process as it is now."""

    def __init__(self, work: Callable[[Job], Result]) -> None:
        self._connection, other_end = Pipe()
        # Python warns that a fork beside threads can deadlock. `run` waits only so long for that reason.
        with other_end, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._keeper = os.fork()
            if not self._keeper:
                self._connection.close()
                _serve(other_end, work)

    def run(self, job: Job, seconds: float) -> Result:
        """The result of the work in a new copy. Raises `NoFreshProcess` if none gives one in time."""
        if self._keeper:
            with suppress(EOFError, OSError):
                self._connection.send(job)
                if self._connection.poll(seconds):
                    result: Result = self._connection.recv()
                    return result
        self.close()
        raise NoFreshProcess("the copy of this process gave no answer")

    def close(self) -> None:
        """End the copies."""
        if self._keeper:
            os.kill(self._keeper, signal.SIGKILL)
            with suppress(ProcessLookupError):  # It may not have made its own group yet.
                os.killpg(self._keeper, signal.SIGKILL)
            os.waitpid(self._keeper, 0)
            self._connection.close()
        self._keeper = 0


class Pickled(Generic[Job, Result]):
    """The work as it is now, for as far as a pickle holds it. Its modules are imported anew."""

    def __init__(self, work: Callable[[Job], Result]) -> None:
        self._work = b""
        with suppress(Exception):  # Pickling runs the solver's own code, which may raise anything.
            self._work = pickle.dumps(work)

    def run(self, job: Job, seconds: float) -> Result:
        """The result of the work in a new Python. Raises `NoFreshProcess` if it gives none in time."""
        if not self._work:
            raise NoFreshProcess("the solver cannot be pickled; define it at the top level of a module")
        message, wait = pickle.dumps((sys.path, self._work, pickle.dumps(job))), seconds + _SECONDS_TO_START
        with TemporaryDirectory() as folder, suppress(OSError, subprocess.SubprocessError):
            file = Path(folder, "result")  # The solver may print, so its output cannot carry the result.
            command = [sys.executable, "-P", "-c", _WORKER, str(file)]
            subprocess.run(command, input=message, capture_output=True, timeout=wait, check=True)
            result: Result = pickle.loads(file.read_bytes())
            return result
        raise NoFreshProcess("a new Python could not import the solver, or got no answer from it")

    def close(self) -> None:
        """Nothing runs between jobs."""


Snapshot = Forked[Job, Result] | Pickled[Job, Result]


def snapshot(work: Callable[[Job], Result]) -> Snapshot[Job, Result]:
    """The work in its present state, to be done later in fresh processes."""
    return Forked(work) if _CAN_FORK else Pickled(work)
