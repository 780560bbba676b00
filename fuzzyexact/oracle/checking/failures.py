"""One failure of a solver, as text and as JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.solvers import Symptom
from fuzzyexact.oracle.judging.verdicts import Answer, Verdict, listed, shown, to_json

_ITEMS = 12


def _as_given(answer: Any, depth: int = 3) -> str:
    """A solver's answer, which may be anything, on one short line."""
    if isinstance(answer, np.ndarray | FuzzyArray):
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        items = [_as_given(item, depth - 1) for item in answer[: _ITEMS + 1]] if depth else ["…"]
        return f"[{listed(items, _ITEMS)}]"
    if isinstance(answer, dict):
        items = [f"{key}: {_as_given(item, depth - 1)}" for key, item in answer.items()] if depth else ["…"]
        return f"{{{printable(listed(items)[:300])}}}"
    if answer is None or isinstance(answer, bool | Fraction):
        return shown(answer)
    return quoted(answer) if isinstance(answer, int) else printable(str(answer)[:80])


@dataclass(frozen=True, repr=False)
class Failure:
    """Something that a solver did wrong. `str` gives it in full.

    >>> from fuzzyexact.oracle import check
    >>> failure = check({"is_consistent": lambda A, b: True}, cases=0).failures[0]
    >>> failure.operation, failure.symptom, failure.message, failure.expected
    ('is_consistent', 'wrong answer', 'there is no solution', False)
    """

    case: Case | None
    """None if no case is to blame, as when a program crashes at exit."""
    symptom: Symptom
    message: str
    answer: object = None
    verdict: Verdict | None = None
    cause: str = ""
    """Empty unless a test confirmed it."""
    cause_name: str = ""
    earlier: tuple[Case, ...] = ()
    """The cases that a fresh process must be asked first, for this one to fail."""
    retry: str = ""
    """What happened in a fresh process, unless the case simply failed again."""
    replay: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        """The operation and the composition. Both are empty if no case is to blame."""
        return self.case.pair if self.case else ("", "")

    @property
    def operation(self) -> str:
        """The name of the operation that was asked."""
        return self.pair[0]

    @property
    def composition(self) -> str:
        """The name of the composition that was asked."""
        return self.pair[1]

    @property
    def inputs(self) -> dict[str, FuzzyArray]:
        """The arrays that the solver was given, by name."""
        return {name: self.case.problem[name] for name in self.case.operation.inputs} if self.case else {}

    @property
    def expected(self) -> Answer:
        """The right answer in Fractions, or one of them."""
        return self.case.operation.expected(self.case.problem) if self.case else None

    @property
    def fault(self) -> str:
        """A short name that failures with the same fault share, whatever their input."""
        if self.verdict is not None:
            return f"{self.symptom}: {self.cause_name or self.verdict.flaw}"
        # The last line of a crash is the exception's. Its numbers vary with the input.
        line = self.message.splitlines()[-1 if self.symptom == "crash" else 0]
        return f"{self.symptom}: {' '.join(re.findall('[A-Za-z_]{2,}', line)[:12])}"

    @property
    def fails_alone(self) -> bool:
        """Whether the case gets a bad reply whatever was asked before it."""
        return self.symptom != "declined" and self.cause_name not in ("state", "chance")

    def _lines(self) -> Iterator[str]:
        given = self.case.arguments(fractions=True) if self.case else {}
        yield from (f"{name} = {shown(values)}" for name, values in given.items())
        if self.verdict is not None:
            yield f"its answer: {_as_given(self.answer)}"
        yield from (printable(line[:400]) for line in self.message.splitlines()[:8])
        if self.verdict is not None:
            yield from self.verdict.details()
        elif self.case and self.symptom != "changed input":
            yield f"right answer: {shown(self.expected)}"
        notes = {"cause": self.cause, "retried": self.retry, "found by": self.case and self.case.origin}
        yield from (f"{label}: {text}" for label, text in notes.items() if text)
        yield "replay: " + "\n".join(map(printable, self.replay.split("\n")))  # A script may have lines.

    def headline(self) -> str:
        """What failed and how, on one line."""
        subject = f"{self.operation} ({self.composition})" if self.case else "at exit"
        return f"{subject}: {self.symptom}"

    def __str__(self) -> str:
        return "\n  ".join([f"FAILED {self.headline()}", *self._lines()])

    def __repr__(self) -> str:
        return f"<FAILED {self.headline()}>"

    def to_json(self) -> dict[str, Any]:
        """The failure as `check --json` prints it."""
        return {
            "operation": self.operation,
            "composition": self.composition,
            "symptom": self.symptom,
            "fault": self.fault,
            "message": self.message,
            "request": self.case and self.case.request(),
            "earlier_requests": [case.request() for case in self.earlier],
            "entries": self.case.entries if self.case else 0,
            "answer": None if self.verdict is None else _as_given(self.answer),
            "expected": to_json(self.expected),
            "witness": "" if self.verdict is None else self.verdict.witness,
            "likely_cause": self.cause,
            "retried": self.retry,
            "found_by": self.case and self.case.origin,
            "replay": self.replay,
        }
