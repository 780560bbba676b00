"""What `check` asks of anything under test, and Python callables as one such thing."""

import inspect
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import Any, Literal

from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS, operation_named

Symptom = Literal["wrong answer", "error", "crash", "hang", "flood", "noise"]

_MOST_ITEMS = 100_000


class Unsupported(Exception):
    """The solver declines a case."""


class Breakdown(Exception):
    """The solver gave no answer."""

    def __init__(self, symptom: Symptom, message: str) -> None:
        super().__init__(message)
        self.symptom = symptom


def too_slow(seconds: float, advice: str = "") -> Breakdown:
    return Breakdown("hang", f"no answer within {seconds:g} s{advice}")


class Solver(ABC):
    @abstractmethod
    def ask(self, case: Case) -> Any:
        """The answer. Raises `Unsupported` or `Breakdown`."""

    @abstractmethod
    def replay_text(self, case: Case, tolerance: str | None) -> str:
        """What to type to ask this case alone, at a tolerance if that is not the default."""

    def finish(self) -> None:  # noqa: B027
        """End a run in good order. Raises `Breakdown` if the solver misbehaves at the last."""

    def stop(self) -> None:  # noqa: B027
        """Leave nothing running."""


class _Overdue(BaseException):
    """Not an `Exception`, so that the code under test does not catch it by accident."""


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt Python code that overruns. Only the main thread of a POSIX system can."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: Any) -> None:
        raise _Overdue

    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def _functions(solver: Any) -> dict[str, Callable[..., Any]]:
    if isinstance(solver, Mapping):
        for name, function in solver.items():
            operation_named(name, SOLVER_OPERATIONS)  # Refuses a misspelt name.
            if not callable(function):
                raise InputError(f"the solver's {name} is not a function")
        return dict(solver)
    if callable(solver) and getattr(solver, "__name__", None) in SOLVER_OPERATIONS:
        return {solver.__name__: solver}
    if inspect.isroutine(solver):
        raise InputError('say which operation the function is for, as in check({"distance": function})')
    return {
        name: getattr(solver, name) for name in SOLVER_OPERATIONS if callable(getattr(solver, name, None))
    }


def _takes_composition(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Some compiled functions have no signature.
        return False
    return any(each.name == "composition" or each.kind is each.VAR_KEYWORD for each in parameters)


class Functions(Solver):
    """Functions named after operations. One with no `composition` parameter is asked about one only."""

    def __init__(self, solver: Any, timeout: float, fractions: bool, sole_composition: str | None) -> None:
        self._functions = {
            name: (each, _takes_composition(each)) for name, each in _functions(solver).items()
        }
        self._timeout, self._fractions, self._sole = timeout, fractions, sole_composition

    def ask(self, case: Case) -> Any:
        operation, problem = case.operation, case.problem
        function, is_general = self._functions.get(operation.name, (None, False))
        if function is None or not (
            is_general or problem.composition == (self._sole or operation.compositions[0])
        ):
            raise Unsupported
        inputs = [
            problem[name].tolist() if self._fractions else problem[name].to_numpy()
            for name in operation.inputs
        ]
        try:
            with _alarm(self._timeout):
                answer = function(*inputs, **({"composition": problem.composition} if is_general else {}))
                # A copy, since a solver may use its buffer again before the report is printed.
                return list(islice(answer, _MOST_ITEMS)) if isinstance(answer, Iterator) else copy(answer)
        except NotImplementedError:
            raise Unsupported from None
        except _Overdue:
            raise too_slow(self._timeout) from None
        except (Exception, SystemExit) as error:
            raise Breakdown("error", f"it raised {type(error).__name__}: {error}") from None

    def replay_text(self, case: Case, tolerance: str | None) -> str:
        options = f", tolerance={tolerance!r}" * bool(tolerance) + ", fractions=True" * self._fractions
        return f"check(solver, replay={case.request()}{options})"
