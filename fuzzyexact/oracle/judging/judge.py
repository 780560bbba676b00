"""The judge: one verdict on an asserted answer, whether a paper, a vector or a program gave it."""

from collections.abc import Mapping
from typing import Any

from fuzzyexact.arrays import as_degree
from fuzzyexact.oracle.judging.operations import name_for_inputs, operation_named
from fuzzyexact.oracle.judging.precision import Precision, places_of
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.verdicts import Answer, Refuted, Verdict, WrongSide


def verdict_on(operation: Operation, problem: Problem, answer: Any, precision: Precision) -> Verdict:
    """`judge`, for inputs that are already read."""

    def expected() -> Answer:
        return operation.expected(problem)

    operation.require(problem)
    try:
        exact = operation.kind.weigh(problem, answer, precision)
    except Refuted as no:
        # A reader knows that a printed number is rounded, but a program's answer is used as it stands.
        if isinstance(no, WrongSide) and not precision.tolerance:
            return Verdict("approximate", f"holds {precision}, but {no.reason}", expected, no.witness)
        return Verdict("refuted", no.reason, expected, no.witness, no.vector, no.flaw)
    remark = operation.kind.remark(problem)
    if exact:
        return Verdict("exact", f"holds exactly{remark}", expected)
    return Verdict("approximate", f"holds {precision}{remark}", expected)


def precision_for(problem: Problem, tolerance: Any = None, decimals: int | None = None) -> Precision:
    """The tolerance if there is one, and else the printed precision, to no fewer decimals than the data."""
    if tolerance is not None:
        return Precision(tolerance=as_degree(tolerance, "tolerance"))
    return Precision(places=decimals or places_of(problem.data()))


def judge(
    operation: str,
    inputs: Mapping[str, Any],
    answer: Any,
    composition: str | None = None,
    *,
    tolerance: Any = None,
) -> Verdict:
    """Whether an answer to an operation holds exactly, holds approximately, or is refuted, and why.

    It costs about as much as the operation.

    Args:
        operation: A name in `OPERATIONS`.
        inputs: Maps the names in `OPERATIONS[operation].inputs` to anything that `fx.array` takes.
        answer: The answer to judge. A wrong shape, NaN or a value outside [0, 1] is refuted.
        composition: By default max-min, or min-max if the operation's name says so.
        tolerance: How far each number may be off.

    Returns:
        The verdict, which is true unless the answer is refuted.

    Raises:
        InputError: If the inputs are bad, or the answer is not made of numbers.

    By default the answer is taken as printed: a decimal may be rounded, to no fewer places than the
    data have (counted as at least 2 and at most 4).

    >>> system = {"A": [[0.5], [0.21]], "b": [0.58, 0.05]}
    >>> judge("distance", system, 0.16).status, judge("distance", system, 0.2).status
    ('exact', 'refuted')
    >>> judge("greatest_solution", {"A": [[0.9]], "b": [0.3]}, [0.3333], "max-product").reason
    'holds to the printed precision'

    For a float answer give a `tolerance`, or 0 to demand exactness. Each number may then be that far
    from the right one. Where many answers are valid, it is A∘x that may miss its limits by that much.

    >>> judge("distance", system, 0.21 - 0.05 + 1e-12, tolerance=1e-9).reason
    'holds within 1e-09'
    >>> print(judge("greatest_approximate_solution", system, [0.21], tolerance=1e-9))
    refuted: [0.21] is not a best approximate solution
    witness: row 1 of A∘x is 0.21, below 0.42, with an error of 0.16 allowed
    right answer: [1]

    Under min-godel and max-epsilon, A∘x jumps, and no tolerance excuses a point on the wrong side of a jump.

    >>> tie = {"A": [[0.75]], "b": [0.75]}
    >>> print(judge("solution", tie, [0.749999999999], "min-godel", tolerance=1e-9).reason)
    [0.749999999999] is not a solution, and there is none: the error 0 is an infimum that no x attains
    """
    asked = operation_named(name_for_inputs(operation, inputs))
    problem = Problem(inputs, asked.compositions[0] if composition is None else composition)
    return verdict_on(asked, problem, answer, precision_for(problem, tolerance))
