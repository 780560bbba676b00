"""What `check` asks of anything under test, and Python callables as one such thing."""

import inspect
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.snapshots import Snapshot, snapshot
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS, operation_named

Symptom = Literal["wrong answer", "error", "changed input", "declined", "crash", "hang", "flood", "noise"]

_MOST_ITEMS = 100_000


class Unsupported(Exception):
    """The solver declines a case."""


class Breakdown(Exception):
    """The solver gave no answer or, if it changed its input, gave `answer` in a way that is not allowed."""

    def __init__(self, symptom: Symptom, message: str, answer: object = None) -> None:
        super().__init__(symptom, message, answer)
        self.symptom, self.message, self.answer = symptom, message, answer

    def __str__(self) -> str:
        return self.message


def too_slow(seconds: float, advice: str = "") -> Breakdown:
    """The breakdown of a solver that is still silent after so many seconds."""
    return Breakdown("hang", f"no answer within {seconds:g} s{advice}")


class Solver(ABC):
    """Something under test."""

    requests_given = 0
    """How many requests it has been given since it last started."""
    batch_size = 1
    """How many answers may wait to be judged. A function could change its answer in a later call."""

    @abstractmethod
    def ask(self, case: Case, seconds: float) -> object:
        """The answer, within a time limit. Raises `Unsupported` or `Breakdown`."""

    @abstractmethod
    def ask_afresh(self, earlier: Sequence[Case], case: Case, seconds: float) -> object:
        """Like `ask`, in a new process that gets only the earlier cases first. May raise `NoFreshProcess`."""

    @abstractmethod
    def invocation(self, options: Mapping[str, Any]) -> str:
        """What to type to check this solver with these keywords of `check`."""

    @abstractmethod
    def start(self) -> None:
        """Get ready for a run."""

    def finish(self) -> None:  # noqa: B027
        """End a run in good order. Raises `Breakdown` if the solver misbehaves at the last."""

    @abstractmethod
    def stop(self) -> None:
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
    found = {name: getattr(solver, name, None) for name in SOLVER_OPERATIONS}
    return {name: each for name, each in found.items() if callable(each) and not _is_namesake(name, each)}


def _is_namesake(name: str, function: Callable[..., Any]) -> bool:
    """Whether this is an everyday helper, such as NumPy's `minimum`, that only shares an operation's name."""
    if not hasattr(np, name) and "R" not in SOLVER_OPERATIONS[name].inputs:
        return False
    try:
        inspect.signature(function).bind_partial(*SOLVER_OPERATIONS[name].inputs)
    except (TypeError, ValueError):
        return True
    return isinstance(function, np.ufunc)


def _takes_composition(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Some compiled functions have no signature.
        return False
    return any(each.name == "composition" or each.kind is each.VAR_KEYWORD for each in parameters)


class _Call(NamedTuple):
    """A case as plain data, which can be sent to another process."""

    operation: str
    composition: str
    inputs: dict[str, Any]


def _is_unchanged(given: Any, original: Any) -> bool:
    return np.array_equal(given, original) if isinstance(original, np.ndarray) else bool(given == original)


class Functions(Solver):
    """Functions named after operations. One with no `composition` parameter is asked about one only."""

    def __init__(self, solver: Any, fractions: bool, sole_composition: str | None) -> None:
        self._functions = {
            name: (each, _takes_composition(each)) for name, each in _functions(solver).items()
        }
        self._fractions, self._sole = fractions, sole_composition
        self._snapshot: Snapshot[tuple[list[_Call], float], list[object] | Exception] | None = None

    def _is_for(self, case: Case) -> bool:
        name, composition = case.pair
        if name not in self._functions:
            return False
        return self._functions[name][1] or composition == (self._sole or case.operation.compositions[0])

    def _call_for(self, case: Case) -> _Call:
        return _Call(*case.pair, case.arguments(self._fractions))

    def _make(self, call: _Call, seconds: float) -> object:
        function, is_general = self._functions[call.operation]
        inputs = deepcopy(call.inputs)
        try:
            with _alarm(seconds):
                answer = function(
                    *inputs.values(), **({"composition": call.composition} if is_general else {})
                )
                # A copy, since a solver may use its buffer again before the report is printed.
                answer = list(islice(answer, _MOST_ITEMS)) if isinstance(answer, Iterator) else copy(answer)
        except NotImplementedError:
            raise Unsupported from None
        except _Overdue:
            raise too_slow(seconds) from None
        except (Exception, SystemExit) as error:
            raise Breakdown("error", f"it raised {type(error).__name__}: {error}") from None
        if changed := [name for name in inputs if not _is_unchanged(inputs[name], call.inputs[name])]:
            raise Breakdown("changed input", f"it changed the caller's {' and '.join(changed)}", answer)
        return answer

    def _make_all(self, job: tuple[list[_Call], float]) -> list[object] | Exception:
        """The last answer in a list of its own, since it may be None, or the reason why there is none."""
        (*earlier, last), seconds = job
        for call in earlier:
            with suppress(Breakdown, Unsupported):
                self._make(call, seconds)
        try:
            return [self._make(last, seconds)]
        except (Breakdown, Unsupported) as reason:
            return reason

    def ask(self, case: Case, seconds: float) -> object:
        self.requests_given += 1
        if not self._is_for(case):
            raise Unsupported
        return self._make(self._call_for(case), seconds)

    def ask_afresh(self, earlier: Sequence[Case], case: Case, seconds: float) -> object:
        calls = [self._call_for(each) for each in (*earlier, case) if self._is_for(each)]
        assert self._snapshot
        # The extra second lets the copy report a hang itself.
        outcome = self._snapshot.run((calls, seconds), seconds + 1)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome[0]

    def start(self) -> None:
        self._snapshot = snapshot(self._make_all)

    def stop(self) -> None:
        if self._snapshot:
            self._snapshot.close()

    def invocation(self, options: Mapping[str, Any]) -> str:
        keywords = {**options, **({"fractions": True} if self._fractions else {})}
        return f"check({', '.join(['solver', *(f'{name}={value!r}' for name, value in keywords.items())])})"
