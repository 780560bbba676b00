"""Telling a Python function that does not know a composition from one that gets it wrong.

A program must decline any name that it does not know. A function was promised only the first four names, so
it may look the name up in a table, or end in an `else`. Unless the user names a further composition, such a
function is taken to decline it.
"""

from contextlib import suppress
from itertools import islice

from fuzzyexact.compositions import MAX_LUKASIEWICZ, MAX_MIN, MAX_PRODUCT, MIN_MAX
from fuzzyexact.oracle.cases.case import Case, fixed_cases
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported
from fuzzyexact.oracle.judging.answers import UnreadableAnswer
from fuzzyexact.oracle.judging.inputs import SYSTEM
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS
from fuzzyexact.oracle.judging.problems import Problem

_PROMISED = {each.name for each in (MAX_MIN, MIN_MAX, MAX_PRODUCT, MAX_LUKASIEWICZ)}
_TRIED_FIRST = 8  # These few show quickly that most functions do know the composition.


def _all_hold(examiner: Examiner, answers: list[tuple[Case, object]], composition: str) -> bool:
    with suppress(UnreadableAnswer):
        return all(
            verdict_on(case.operation, Problem(case.problem.inputs, composition), answer, examiner.precision)
            for case, answer in answers
        )
    return False


def _looks_unknown(examiner: Examiner, pair: tuple[str, str], most: int | None) -> bool:
    cases, answers = [], []
    for case in islice(fixed_cases([pair], examiner.max_size, examiner.decimals), most):
        cases.append(case)
        try:
            answers.append((case, examiner.probe(case)))
        except Unsupported:
            return False
        except Breakdown as breakdown:
            if breakdown.symptom != "error":
                return False
    if not answers or len(answers) < len(cases):
        return bool(cases) and not answers
    if _all_hold(examiner, answers, pair[1]):
        return False
    return any(_all_hold(examiner, answers, other) for other in cases[0].operation.compositions)


def is_unknown(examiner: Examiner, pair: tuple[str, str]) -> bool:
    """Whether a function raises on all the fixed cases, or answers them all as for another composition."""
    name, composition = pair
    # An operation that came with the further compositions was never promised only four.
    is_later = name == "distance_is_attained" or SOLVER_OPERATIONS[name].form.catalogue != SYSTEM.catalogue
    if composition in _PROMISED or is_later:
        return False
    return _looks_unknown(examiner, pair, _TRIED_FIRST) and _looks_unknown(examiner, pair, None)
