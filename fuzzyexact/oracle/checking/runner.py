"""`check`: ask a solver the fixed cases and then generated ones, and explain each failure."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

from fuzzyexact.arrays import as_degree, format_number
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import case_from, chosen_pairs, fixed_cases
from fuzzyexact.oracle.cases.generation import DECIMALS, generated_cases
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.known import read_known_failures
from fuzzyexact.oracle.checking.programs import Program
from fuzzyexact.oracle.checking.reports import CheckReport, Pair
from fuzzyexact.oracle.checking.runs import Run
from fuzzyexact.oracle.checking.solvers import Functions, Solver
from fuzzyexact.oracle.claims.findings import log_if_failed
from fuzzyexact.oracle.judging.precision import Precision

DEFAULT_TOLERANCE = "1e-9"
DEFAULT_TIMEOUT = 10.0

# The first 60 generated cases of a pair hold every family and every large size.
_CASES_IN_ALL, _LEAST_CASES_EACH, _MOST_CASES_EACH = 3000, 60, 1000
_SHARE_FOR_ASKING = 0.8  # The rest of a time budget is kept for shrinking.
_MOST_SECONDS = 10**6
_LONGEST_REPLAY = 30_000  # Characters. A shell takes only so long a command.


def _seconds(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 < float(value) <= _MOST_SECONDS:
        raise InputError(f"{name} must be above 0 and at most {_MOST_SECONDS:,} seconds, not {quoted(value)}")
    return float(value)


def _names(given: str | Iterable[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _solver(solver: Any, fractions: bool, pairs: list[Pair]) -> Solver:
    if not isinstance(solver, str | os.PathLike | list | tuple):
        compositions = {composition for _, composition in pairs}
        return Functions(solver, fractions, compositions.pop() if len(compositions) == 1 else None)
    if (
        not isinstance(solver, list | tuple)
        or not solver
        or not all(isinstance(word, str | os.PathLike) for word in solver)
    ):
        raise InputError('give a command as a list of its words, such as ["python", "adapter.py"]')
    return Program([os.fspath(word) for word in solver])


def _ask_all(run: Run, examiner: Examiner, report: CheckReport, cases: int | None, named: list[str]) -> None:
    if isinstance(examiner.solver, Functions):
        run.set_aside_unknown(pair for pair in report.pairs if pair[1] not in named)
    pairs = run.answered_pairs()
    stored = (entry.case for entry in report.known_entries if entry.case and entry.case.pair in pairs)
    run.ask(filter(examiner.allows, stored), "known failures")
    fixed = fixed_cases(pairs, examiner.max_size, examiner.decimals)
    # Small cases come first, and those that share a problem stay together.
    run.ask(sorted(fixed, key=lambda case: (case.entries, case.pair[1])), "fixed cases")
    if report.out_of_time:
        report.gaps.append("not even the fixed cases fit in the time budget")
    pairs = run.answered_pairs()
    if cases is None:
        cases = min(max(_CASES_IN_ALL // max(len(pairs), 1), _LEAST_CASES_EACH), _MOST_CASES_EACH)
    limits = examiner.max_size, examiner.decimals or DECIMALS, examiner.precision.tolerance
    generated = generated_cases(pairs, cases, report.seed, *limits)
    run.ask(generated, f"up to {cases * len(pairs):,} generated cases")


def _replay_text(failure: Failure, examiner: Examiner, selection: Mapping[str, Any]) -> str:
    """What to type to see a failure again: its requests or, if that cannot be, the whole run."""
    options: dict[str, Any] = {}
    if examiner.precision.tolerance != as_degree(DEFAULT_TOLERANCE, "tolerance"):
        options["tolerance"] = format_number(examiner.precision.tolerance)
    if examiner.timeout != DEFAULT_TIMEOUT:
        options["timeout"] = examiner.timeout
    if failure.case:
        requests = [case.request() for case in (*failure.earlier, failure.case)]
        text = examiner.solver.invocation(options | {"replay": requests if failure.earlier else requests[0]})
        if len(text) <= _LONGEST_REPLAY:
            return text
    return examiner.solver.invocation(options | dict(selection))


def _enter(failures: list[Failure], run: Run, report: CheckReport, examiner: Examiner) -> None:
    """Sort the failures into new and known ones, and note the entries whose fault is gone."""
    if report.stopped_early:
        report.gaps.append("the solver broke down before all cases were asked")
    for entry in report.known_entries if not report.gaps else ():
        if entry.operation and not report.held[entry.operation, entry.composition]:
            continue
        # Once its own case passes, an entry must not excuse another fault that happens to look the same.
        if entry.case:
            is_gone = examiner.allows(entry.case) and not run.has_failed(entry.case)
        else:
            is_gone = not report.out_of_time and not any(map(entry.matches, failures))
        report.mended += [entry] * is_gone
    excuses = [entry for entry in report.known_entries if entry not in report.mended]
    for failure in sorted(failures, key=lambda each: each.case.entries if each.case else 0):
        (report.known if any(entry.matches(failure) for entry in excuses) else report.failures).append(
            failure
        )


def check(
    solver: Any,
    *,
    tolerance: Any = DEFAULT_TOLERANCE,
    operations: str | Iterable[str] | None = None,
    compositions: str | Iterable[str] | None = None,
    cases: int | None = None,
    seed: int = 0,
    max_size: int | None = None,
    decimals: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    time_budget: float | None = None,
    known_failures: str | os.PathLike[str] | None = None,
    fractions: bool = False,
    replay: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
    on_progress: Callable[[str], None] = lambda text: None,
) -> CheckReport:
    """Test a solver on fixed and on seeded cases, and shrink each of its faults. Takes seconds.

    Args:
        solver: A command as a list of words, or Python functions named after operations: a module, an
            object, a dictionary or a single function. A function with no `composition` parameter is taken
            to be for max-min, or for the one composition that is chosen. It declines a case by raising
            `NotImplementedError`. Beyond the first four compositions, and unless they are named, it may also
            raise anything else throughout, or answer as for another composition.
        tolerance: How far a number may be off. 0 demands exact answers.
        operations: Ask only these. To decline one of them is a failure.
        compositions: Ask only these. To decline one of them is a failure.
        cases: How many cases to generate for each operation and composition. By default about 3,000 are
            shared out, with 60 to 1,000 for each.
        seed: Another seed gives other generated cases.
        max_size: Ask nothing with more rows or columns.
        decimals: Ask nothing with more decimals, from 1 to 7.
        timeout: The seconds allowed for each answer.
        time_budget: The seconds allowed for the whole run, which then reports how far it got.
        known_failures: A file from `CheckReport.write_known_failures`. Its faults do not fail the run.
        fractions: Give functions lists of Fractions in place of float64 arrays.
        replay: A request of the protocol, or a list of them, to ask in place of all other cases.
        on_progress: Called with a line of text for each step of the run.

    Returns:
        The report. If it is not a pass it is also logged, so that pytest shows it with a failed test.

    Raises:
        InputError: If an option or the file of known failures is bad, or the command cannot start.

    >>> import numpy as np
    >>> def closure(A, b):
    ...     return np.minimum(A, np.where(A <= b[:, None], 1, b[:, None]).min(axis=0)).max(axis=1)
    >>> check(closure, cases=20).passed
    True
    >>> failure = check({"is_consistent": lambda A, b: True}, cases=0).failures[0]
    >>> failure.inputs, failure.message
    ({'A': FuzzyArray([[0.25]]), 'b': FuzzyArray([0.75])}, 'there is no solution')
    """
    start, budget = monotonic(), inf if time_budget is None else _seconds(time_budget, "time_budget")
    operations, compositions = _names(operations), _names(compositions)
    cases = None if cases is None else whole_number(cases, "cases", 0)
    max_size = None if max_size is None else whole_number(max_size, "max_size", 1)
    decimals = None if decimals is None else whole_number(decimals, "decimals", 1, DECIMALS)
    seed = whole_number(seed, "seed", 0)
    selection = {"operations": operations, "compositions": compositions, "seed": seed}
    selection = {name: value for name, value in selection.items() if value}
    limits = {"cases": cases, "max_size": max_size, "decimals": decimals}
    selection |= {name: value for name, value in limits.items() if value is not None}
    if replay is None:
        replayed, pairs = [], chosen_pairs(operations, compositions)
    else:
        replayed = list(map(case_from, replay if isinstance(replay, list | tuple) and replay else [replay]))
        pairs, selection = list(dict.fromkeys(case.pair for case in replayed)), {"replay": replay}
        operations, compositions = [replayed[-1].pair[0]], [replayed[-1].pair[1]]
    report = CheckReport(pairs, Precision(as_degree(tolerance, "tolerance")), seed)
    if known_failures is not None and not replayed:
        report.known_entries = read_known_failures(known_failures)
    under_test = _solver(solver, fractions, pairs)
    examiner = Examiner(under_test, report.precision, _seconds(timeout, "timeout"), max_size, decimals)
    run = Run(examiner, report, on_progress)
    try:
        under_test.start()
        examiner.end = start + _SHARE_FOR_ASKING * budget
        if replayed:
            run.ask(replayed, "replay")
            report.gaps += ["the replay did not fit in the time budget"] * report.out_of_time
        else:
            _ask_all(run, examiner, report, cases, compositions)
        examiner.end = start + budget
        failures = [*run.failure_at_exit(), *(run.first_seen() if replayed else run.faults())]
    finally:
        under_test.stop()
    if not report.stopped_early and not report.gaps:
        failures += run.refusals(operations, compositions)
        report.gaps += [
            f"these options leave no case to ask of {name}" for name in run.unasked(operations + compositions)
        ]
    failures = [replace(each, replay=_replay_text(each, examiner, selection)) for each in failures]
    _enter(failures, run, report, examiner)
    return log_if_failed(report)
