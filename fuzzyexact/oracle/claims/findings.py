"""A claim, the finding on it, and the findings on many."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, get_args

from fuzzyexact.arrays.conversion import CellError
from fuzzyexact.arrays.numbers import counted, printable
from fuzzyexact.errors import InputError, TimeLimitError
from fuzzyexact.oracle.claims.fairness import ClaimVerdict, Hearing, Printing
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.verdicts import Status

Report = TypeVar("Report")

_LOG = logging.getLogger("fuzzyexact.oracle")
_LOG.addHandler(logging.NullHandler())


def log_if_failed(report: Report) -> Report:
    """Pass a report through. pytest cuts the subject of a failed `assert` short, but shows a log whole."""
    if not report:
        _LOG.warning("\n%s", report)
    return report


@contextmanager
def within(place: str) -> Iterator[None]:
    """Start the message of an error with the place in a claim file."""
    try:
        yield
    except CellError as error:
        axes = ("row", "column") if len(error.index) == 2 else ("entry",)
        cell = ", ".join(f"{axis} {i + 1}" for axis, i in zip(axes, error.index, strict=False))
        raise InputError(f"{place}: {error.name}, {cell}: {error.value} {error.problem}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except TimeLimitError:
        raise TimeLimitError(f"{place}: too large to judge within the time limit") from None


@dataclass(frozen=True)
class Claim:
    """One answer that a source gives for one example.

    >>> from fuzzyexact.oracle import paper_claims
    >>> paper_claims()[0].verify().passed
    True
    """

    file: str
    source: str
    example: str
    name: str
    """The operation, as the file spells it."""
    operation: Operation
    problem: Problem
    answer: Any
    precision: Precision
    printing: Printing
    expect: str | None
    """The recorded verdict: a status, then maybe a colon and the reason. None means that it holds."""
    note: str

    def __str__(self) -> str:
        return f"{self.example}: {self.name}"

    def __repr__(self) -> str:
        return f"<Claim {self}>"

    def verify(self) -> "Finding":
        """Judge the claim.

        Returns:
            The claim with its verdict.

        Raises:
            InputError: If the answer is not made of numbers or needs transposing, or the inputs do not fit.
            TimeLimitError: If it is too large to judge.
        """
        with within(f"{self.file}, {self}"):
            hearing = Hearing(self.operation, self.problem, self.answer, self.precision, self.printing)
            return Finding(self, hearing.verdict(is_known_error=str(self.expect).startswith("refuted")))


class Finding(NamedTuple):
    """A claim and the verdict on it. True if it passed.

    >>> from fuzzyexact.oracle import paper_claims
    >>> paper_claims()[0].verify().verdict.status
    'exact'
    """

    claim: Claim
    verdict: ClaimVerdict

    @property
    def passed(self) -> bool:
        """Whether the claim holds or, if the file records a verdict, has that one."""
        if self.claim.expect is None:
            return self.verdict.holds
        status, _, reason = self.claim.expect.partition(":")
        return self.verdict.status == status and reason.strip() in ("", self.verdict.reason)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        verdict = self.verdict
        opening = (
            [f"{self.claim} {verdict.reason}"] if verdict else [f"{self.claim} is refuted", verdict.reason]
        )
        lines = opening + verdict.details()
        if self.claim.expect and not self.passed:
            lines.append(f"but the file records: {printable(self.claim.expect)}")
        elif self.claim.expect and not self.verdict:
            lines.append(f"as recorded{': ' * bool(self.claim.note)}{self.claim.note}")
        return "\n  ".join(lines)

    def to_json(self) -> dict[str, Any]:
        """The finding as `verify --json` prints it."""
        claim = self.claim
        where = {"file": claim.file, "source": claim.source, "example": claim.example, "claim": claim.name}
        outcome = {"recorded": claim.expect, "passed": self.passed, "note": claim.note}
        return {**where, "composition": claim.problem.composition, **self.verdict.to_json(), **outcome}


@dataclass(frozen=True)
class Verification:
    """The findings on some claims. True if all passed.

    >>> from fuzzyexact.oracle import verify
    >>> verify({"example": [{"A": [[0.5]], "b": [0.75], "claims": {"distance": 0.25}}]}).summary()
    '1 claim: 1 exact'
    """

    findings: list[Finding]

    @property
    def passed(self) -> bool:
        """Whether there are findings, and all of them passed."""
        return bool(self.findings) and all(self.findings)

    def __bool__(self) -> bool:
        return self.passed

    def count(self, status: Status) -> int:
        """How many verdicts have a status.

        Args:
            status: "exact", "approximate" or "refuted".

        Returns:
            The number of those verdicts.
        """
        return sum(finding.verdict.status == status for finding in self.findings)

    def summary(self) -> str:
        """The counts on one line."""
        total = len(self.findings)
        counts = (f"{count:,} {status}" for status in get_args(Status) if (count := self.count(status)))
        return f"{counted(total, 'claim')}: {', '.join(counts)}"

    def __str__(self) -> str:
        files = [(file, list(group)) for file, group in groupby(self.findings, lambda each: each.claim.file)]
        lines = [
            line for file, group in files for line in [f"{file}:"] * (len(files) > 1) + list(map(str, group))
        ]
        return "\n".join([*lines, f"{self.summary()}."])

    def __repr__(self) -> str:
        return str(self)

    def to_json(self) -> dict[str, Any]:
        """The findings as `verify --json` prints them."""
        counts = {status: self.count(status) for status in get_args(Status)}
        return {"passed": self.passed, **counts, "claims": [finding.to_json() for finding in self.findings]}
