"""The oracle: judge a paper's claims, or another implementation's answers, against exact results."""

from fuzzyexact.oracle.judging import judge
from fuzzyexact.oracle.operations import OPERATIONS, SOLVER_OPERATIONS, Operation
from fuzzyexact.oracle.problems import Problem
from fuzzyexact.oracle.verdicts import Verdict

__all__ = ["OPERATIONS", "SOLVER_OPERATIONS", "Operation", "Problem", "Verdict", "judge"]
