"""Telling a program that cannot read an input from one whose operation is broken.

A program must decline any operation that it does not know. But it was promised only a few inputs, so it may
read those before it looks at the operation. To find that out, it is sent an operation that does not exist.
"""

from dataclasses import replace

from fuzzyexact.oracle.cases.case import Case, case_from
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported

_PROMISED_INPUTS = {"A", "B", "b", "lower", "upper", "X", "Y"}


def _declines_when_renamed(examiner: Examiner, case: Case) -> bool:
    try:
        examiner.probe(case._replace(operation=replace(case.operation, name="no_such_operation")))
    except (Unsupported, Breakdown) as outcome:
        return isinstance(outcome, Unsupported)
    return False


def cannot_read_inputs(examiner: Examiner, case: Case) -> bool:
    """Whether a solver that declines an unknown operation on A and b fails to do so on this case's inputs."""
    if set(case.operation.inputs) <= _PROMISED_INPUTS or _declines_when_renamed(examiner, case):
        return False
    return _declines_when_renamed(examiner, case_from({"operation": "distance", "A": [[1]], "b": [1]}))
