"""The oracle: judge a paper's claims, or another implementation's answers, against exact results."""

from fuzzyexact.oracle.check_reports import CheckReport, Failure
from fuzzyexact.oracle.checking import check
from fuzzyexact.oracle.claim_files import read_claims, verify
from fuzzyexact.oracle.claims import Claim, Finding, Verification
from fuzzyexact.oracle.judging import judge
from fuzzyexact.oracle.operations import OPERATIONS, SOLVER_OPERATIONS, Operation
from fuzzyexact.oracle.problems import Problem
from fuzzyexact.oracle.published import paper_claims, verify_papers
from fuzzyexact.oracle.suites import vectors, vectors_schema
from fuzzyexact.oracle.verdicts import Verdict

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
