"""The oracle: judge a paper's claims, or another implementation's answers, against exact results."""

from fuzzyexact.oracle.cases.suites import vectors, vectors_schema
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.reports import CheckReport
from fuzzyexact.oracle.checking.runner import check
from fuzzyexact.oracle.claims.files import read_claims, verify
from fuzzyexact.oracle.claims.findings import Claim, Finding, Verification
from fuzzyexact.oracle.claims.published import paper_claims, verify_papers
from fuzzyexact.oracle.judging.judge import judge
from fuzzyexact.oracle.judging.operations import OPERATIONS, SOLVER_OPERATIONS
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.verdicts import Verdict

__all__ = [
    "OPERATIONS",
    "SOLVER_OPERATIONS",
    "CheckReport",
    "Claim",
    "Failure",
    "Finding",
    "Operation",
    "Problem",
    "Verdict",
    "Verification",
    "check",
    "judge",
    "paper_claims",
    "read_claims",
    "vectors",
    "vectors_schema",
    "verify",
    "verify_papers",
]
