from fractions import Fraction
from itertools import chain

import pytest

from fuzzyexact.oracle.cases.case import fixed_cases
from fuzzyexact.oracle.cases.generation import generated_cases
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.solvers import Functions
from fuzzyexact.oracle.judging.precision import Precision
from tests.oracle.unseen_faults import UNSEEN


@pytest.mark.parametrize(("operation", "composition", "function"), UNSEEN.values(), ids=UNSEEN)
def test_the_cases_of_a_default_check_catch_the_fault(operation, composition, function):
    """This stops at the first failure, where `check` would go on and shrink."""
    solver, pairs = Functions({operation: function}, False, composition), [(operation, composition)]
    examiner = Examiner(solver, Precision(Fraction("1e-9")), timeout=60)
    assert any(map(examiner.failure, chain(fixed_cases(pairs), generated_cases(pairs, 1000, 0))))
