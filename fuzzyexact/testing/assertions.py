"""Assertions that put an answer before the oracle's judge, and say in full what is wrong with it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from fuzzyexact.errors import InputError
from fuzzyexact.oracle import SOLVER_OPERATIONS, Operation, Problem
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.solvers import Breakdown, Functions, Unsupported
from fuzzyexact.oracle.judging.answers import UnreadableAnswer
from fuzzyexact.oracle.judging.judge import precision_for, verdict_on
from fuzzyexact.oracle.judging.operations import name_for_inputs, operation_named
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.verdicts import shown
from fuzzyexact.testing.cases import OptimizationCase, SystemCase, TrainingCase

_TIMEOUT = 60.0

Inputs = OptimizationCase | SystemCase | TrainingCase | Mapping[str, Any]


def _problem(case: Inputs, default: str) -> Problem:
    if not isinstance(case, OptimizationCase | SystemCase | TrainingCase | Mapping):
        raise InputError('case must come from a strategy, or be a mapping such as {"A": …, "b": …}')
    inputs = dict(case if isinstance(case, Mapping) else case._asdict())
    composition = inputs.pop("composition", default)
    return Problem(inputs, composition)


def _admits(cell: Any, value: Any, precision: Precision) -> bool:
    with suppress(TypeError, ValueError):
        return precision.read(cell).admits(value)
    return False


def _first_difference(answer: Any, right: Any, precision: Precision) -> str | None:
    """Nothing unless both are arrays of one shape."""
    with suppress(TypeError, ValueError):
        given, wanted = np.array(answer, object), np.array(right, object)
        for index in np.ndindex(wanted.shape if given.shape == wanted.shape and wanted.ndim else (0,)):
            cell, value = given.item(index), wanted.item(index)
            if not _admits(cell, value, precision):
                return f"answer{list(index)} is {_text(cell)}, not {shown(value)}"
    return None


def _text(answer: Any) -> str:
    return shown(answer.tolist() if hasattr(answer, "tolist") else answer)


def _failure(operation: Operation, problem: Problem, summary: str, **facts: Any) -> AssertionError:
    inputs = {name: problem[name] for name in operation.inputs if name in problem.inputs}
    lines = [f"{operation.name} under {problem.composition}: {summary}"]
    for name, value in {**inputs, **facts}.items():
        if value is not None and (text := str(value)):
            lines.append(f"{name:>10}: " + text.replace("\n", "\n" + " " * 12))
    return AssertionError("\n".join(lines))


def _require(operation: Operation, problem: Problem, answer: Any, precision: Precision) -> None:
    __tracebackhide__ = True
    try:
        verdict = verdict_on(operation, problem, answer, precision)
        if verdict:
            return
        reason, witness = verdict.reason, verdict.witness
    except UnreadableAnswer as error:
        reason, witness = str(error), ""
    right = operation.expected(problem)
    cell = _first_difference(answer, right, precision) if operation.kind.comparison == "equal" else None
    raise _failure(
        operation, problem, reason, answer=_text(answer), exact=shown(right), differs=cell, witness=witness
    )


def assert_answer(operation: str, case: Inputs, answer: Any, *, tolerance: Any = 1e-9) -> None:
    """Fail unless `answer` is right for an operation, as `oracle.judge` decides it with that tolerance.

    Args:
        operation: A name in `oracle.OPERATIONS`.
        case: From a strategy, or a mapping from the operation's inputs and maybe "composition" to values.
        answer: A list may be in any order, and where many answers are valid any passes.
        tolerance: How far each number may be off.

    Raises:
        AssertionError: If the answer is wrong, with the right one and a witness.
        InputError: If the operation or the case is bad.

    >>> assert_answer("greatest_approximate_solution", {"A": [[0.5], [0.21]], "b": [0.58, 0.05]}, [0.21])
    Traceback (most recent call last):
    AssertionError: greatest_approximate_solution under max-min: [0.21] is not a best approximate solution
             A: [[0.5 ]
                 [0.21]]
             b: [0.58  0.05]
        answer: [0.21]
         exact: [1]
       differs: answer[0] is 0.21, not 1
       witness: row 1 of A∘x is 0.21, below 0.42, with an error of 0.16 allowed
    """
    __tracebackhide__ = True
    asked = operation_named(name_for_inputs(operation, case if isinstance(case, Mapping) else ()))
    problem = _problem(case, asked.compositions[0])
    answer = list(answer) if hasattr(answer, "__next__") else answer
    _require(asked, problem, answer, precision_for(problem, tolerance))


def assert_agrees(solver: Any, case: Inputs, *, tolerance: Any = 1e-9, fractions: bool = False) -> list[str]:
    """Fail unless a solver is right on a case, in every operation that it has and the case allows.

    Args:
        solver: As for `oracle.check`: a module, an object or a mapping with functions named after
            operations, or one such function. They get float64 arrays, and `composition=` if they take it.
        case: From a strategy, or a mapping from inputs and maybe "composition" to values.
        tolerance: How far each number may be off.
        fractions: Give the functions lists of Fractions instead.

    Returns:
        The names of the operations that were judged.

    Raises:
        AssertionError: If a function gives a wrong answer, raises, or changes its inputs.
        InputError: If the case is bad, or the solver has no operation for it.

    >>> from fuzzyexact import floating
    >>> assert_agrees(floating, {"X": [[0.7, 0.4], [1, 0.2]], "Y": [[0.1], [0.7]]})
    ['learning_error', 'weights']
    """
    __tracebackhide__ = True
    problem = _problem(case, "max-min")
    if problem.inputs.get("objective", "linear") != "linear":
        raise InputError("a solver is asked about the linear objective only; use assert_answer for another")
    functions = Functions(solver, fractions, problem.composition)
    precision, judged = precision_for(problem, tolerance), []
    for operation in SOLVER_OPERATIONS.values():
        if problem.composition in operation.compositions and problem.inputs.keys() >= set(operation.inputs):
            try:
                answer = functions.ask(Case(operation, problem, "a test"), _TIMEOUT)
            except Unsupported:
                continue
            except Breakdown as breakdown:
                raise _failure(operation, problem, str(breakdown)) from breakdown.__context__
            _require(operation, problem, answer, precision)
            judged.append(operation.name)
    if not judged:
        raise InputError(
            f"nothing was checked: the solver has no operation on {' and '.join(problem.inputs)} "
            f"for {problem.composition}"
        )
    return judged
