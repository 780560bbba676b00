"""`check`: ask a solver the fixed cases and then generated ones, and explain each failure."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from time import monotonic
from typing import Any

from fuzzyexact.arrays import as_degree, format_number
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case, case_from, chosen_pairs, fixed_cases
from fuzzyexact.oracle.cases.generation import generated_cases
from fuzzyexact.oracle.checking.causes import likely_cause
from fuzzyexact.oracle.checking.programs import Program
from fuzzyexact.oracle.checking.reports import CheckReport, Failure, Pair
from fuzzyexact.oracle.checking.shrinking import shrink
from fuzzyexact.oracle.checking.solvers import Breakdown, Functions, Solver, Unsupported
from fuzzyexact.oracle.judging.answers import UnreadableAnswer
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import as_whole

DEFAULT_TOLERANCE = "1e-9"
DEFAULT_TIMEOUT = 10.0

_CASES_IN_ALL, _MOST_CASES_EACH = 4000, 1000
_SEARCHES_IN_ALL = 2000
_SHRINKING_SECONDS, _PROBING_SECONDS = 10.0, 2.0
_MOST_CRASHES = 3  # Each costs restarts.
_LONGEST_TIMEOUT = 10**6


class _Run:
    def __init__(self, solver: Solver, report: CheckReport, on_case: Callable[[Case], None]) -> None:
        self._solver, self._report, self._on_case = solver, report, on_case
        self._failures: dict[Pair, Failure] = {}
        self._last: Case | None = None

    def _failure(self, case: Case) -> Failure | None:
        """Raises `Unsupported`."""
        self._on_case(case)
        self._last = case
        try:
            answer = self._solver.ask(case)
            verdict = verdict_on(case.operation, case.problem, answer, self._report.precision)
        except Breakdown as breakdown:
            return Failure(case, breakdown.symptom, str(breakdown))
        except UnreadableAnswer as error:
            return Failure(case, "error", str(error))
        return None if verdict else Failure(case, "wrong answer", verdict.reason, answer, verdict)

    def ask(self, cases: Iterable[Case]) -> None:
        report = self._report
        for case in cases:
            if report.stopped_early:
                return
            if case.pair in self._failures:
                continue
            try:
                failure = self._failure(case)
            except Unsupported:
                report.declined[case.pair] += 1
                continue
            if failure is None:
                report.held[case.pair] += 1
                continue
            self._failures[case.pair] = failure
            crashes = sum(each.symptom == "crash" for each in self._failures.values())
            report.stopped_early = not self._can_go_on(failure) or crashes == _MOST_CRASHES

    def _can_go_on(self, failure: Failure) -> bool:
        """Whether other input may fare better. Not if the program cannot start, or breaks the protocol."""
        if failure.symptom == "crash":
            return bool(self._report.held or self._report.declined)
        return failure.symptom in ("wrong answer", "error")

    def open_pairs(self) -> list[Pair]:
        closed = {*self._report.unsupported, *self._failures}
        return [pair for pair in self._report.pairs if pair not in closed]

    def _explained(self, failure: Failure, shrinks: bool) -> Failure:
        end = monotonic() + _SHRINKING_SECONDS / min(len(self._failures), _MOST_CRASHES)
        latest = failure

        def fails(case: Case) -> bool:
            nonlocal latest
            with suppress(Unsupported):
                if (found := self._failure(case)) and found.symptom == failure.symptom:
                    latest = found
                    return True
            return False

        def probe(case: Case) -> Any:
            if monotonic() > end + _PROBING_SECONDS:
                raise Unsupported
            return self._solver.ask(case)

        if shrinks:
            shrink(failure.case, fails, _SEARCHES_IN_ALL // len(self._failures), lambda: monotonic() > end)
        return replace(latest, cause=likely_cause(latest, failure.case, probe))

    def conclude(self, shrinks: bool) -> None:
        failures = [
            self._explained(each, shrinks) if self._can_go_on(each) else each
            for each in self._failures.values()
        ]
        try:
            self._solver.finish()
        except Breakdown as breakdown:
            assert self._last
            failures.append(Failure(self._last, breakdown.symptom, str(breakdown)))
        tolerance = self._report.precision.tolerance
        given = None if tolerance == as_degree(DEFAULT_TOLERANCE, "tolerance") else format_number(tolerance)
        for failure in sorted(failures, key=lambda each: (self._can_go_on(each), each.case.entries)):
            self._report.failures.append(
                replace(failure, replay=self._solver.replay_text(failure.case, given))
            )


def _solver(solver: Any, timeout: Any, fractions: bool, pairs: list[Pair]) -> Solver:
    if not isinstance(timeout, Real) or not 0 < float(timeout) <= _LONGEST_TIMEOUT:
        raise InputError(
            f"timeout must be above 0 and at most {_LONGEST_TIMEOUT:,} seconds, not {quoted(timeout)}"
        )
    if not isinstance(solver, str | os.PathLike | list | tuple):
        compositions = {composition for _, composition in pairs}
        return Functions(
            solver, float(timeout), fractions, compositions.pop() if len(compositions) == 1 else None
        )
    if (
        not isinstance(solver, list | tuple)
        or not solver
        or not all(isinstance(word, str | os.PathLike) for word in solver)
    ):
        raise InputError('give a command as a list of its words, such as ["python", "adapter.py"]')
    return Program([os.fspath(word) for word in solver], float(timeout))


def check(
    solver: Any,
    *,
    tolerance: Any = DEFAULT_TOLERANCE,
    operations: str | Iterable[str] | None = None,
    compositions: str | Iterable[str] | None = None,
    cases: int | None = None,
    seed: int = 0,
    max_size: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    fractions: bool = False,
    replay: Mapping[str, Any] | None = None,
    on_case: Callable[[Case], None] = lambda case: None,
) -> CheckReport:
    """Test a solver on the fixed vectors and on seeded cases, and shrink each failure. Takes seconds.

    `solver` is a command as a list of words, or Python functions named after operations: a module, an
    object, a dictionary or a single function. They get float64 arrays, or with `fractions` lists of
    Fractions, and may raise `NotImplementedError`. One with no `composition` parameter is taken to be for
    max-min, or for the one composition that is chosen.

    `tolerance=0` demands exact answers. `cases` is the number generated for each operation and
    composition; by default about 4,000 are shared out. No axis is longer than `max_size`. `timeout` is
    the seconds allowed for each answer. `replay` asks one request of the protocol and nothing else.

    >>> def closure(A, b):
    ...     return np.minimum(A, np.where(A <= b[:, None], 1, b[:, None]).min(axis=0)).max(axis=1)
    >>> import numpy as np
    >>> check(closure, cases=20).passed
    True
    >>> failure = check({"is_consistent": lambda A, b: True}).failures[0]
    >>> failure.inputs, failure.message
    ({'A': FuzzyArray([[0.25]]), 'b': FuzzyArray([0.75])}, 'there is no solution')
    """
    replayed = None if replay is None else case_from(replay)
    pairs = [replayed.pair] if replayed else chosen_pairs(operations, compositions)
    for name, value, least in (("cases", cases, 0), ("max_size", max_size, 1), ("seed", seed, 0)):
        as_whole(least if value is None else value, name, least, 2**64)
    report = CheckReport(pairs, Precision(as_degree(tolerance, "tolerance")), seed)
    under_test = _solver(solver, timeout, fractions, pairs)
    run = _Run(under_test, report, on_case)
    try:
        if replayed:
            run.ask([replayed])
        else:
            fitting = (case for case in fixed_cases(pairs) if case.size <= (max_size or case.size))
            run.ask(sorted(fitting, key=lambda case: case.entries))
            supported = run.open_pairs()
            share = min(_CASES_IN_ALL // max(len(supported), 1), _MOST_CASES_EACH)
            run.ask(generated_cases(supported, share if cases is None else cases, seed, max_size))
        run.conclude(shrinks=not replayed)
    finally:
        under_test.stop()
    return report
