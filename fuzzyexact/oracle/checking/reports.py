"""What `check` finds, as text and as JSON."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.solvers import Symptom
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.verdicts import Verdict, listed, shown, to_json

Pair = tuple[str, str]

_IN_FULL, _ITEMS = 3, 12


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


@dataclass(frozen=True)
class Failure:
    case: Case
    symptom: Symptom
    message: str
    answer: Any = None
    verdict: Verdict | None = None
    cause: str = ""
    replay: str = ""

    @property
    def operation(self) -> str:
        return self.case.operation.name

    @property
    def composition(self) -> str:
        return self.case.problem.composition

    @property
    def inputs(self) -> dict[str, FuzzyArray]:
        return {name: self.case.problem[name] for name in self.case.operation.inputs}

    @property
    def expected(self) -> Any:
        return self.case.operation.expected(self.case.problem)

    def _lines(self) -> Iterator[str]:
        yield from (f"{name} = {shown(values.tolist())}" for name, values in self.inputs.items())
        if self.verdict is not None:
            yield f"its answer: {_as_given(self.answer)}"
        yield from (printable(line[:400]) for line in self.message.splitlines()[:8])
        yield from (
            [f"right answer: {shown(self.expected)}"] if self.verdict is None else self.verdict.details()
        )
        if self.cause:
            yield f"likely cause: {self.cause}"
        yield f"found by: {self.case.origin}"
        yield "replay: " + "\n".join(map(printable, self.replay.split("\n")))  # A script may have lines.

    def headline(self) -> str:
        return f"FAILED {self.operation} ({self.composition}): {self.symptom}"

    def __str__(self) -> str:
        return "\n  ".join([self.headline(), *self._lines()])

    def __repr__(self) -> str:
        return f"<{self.headline()}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "operation": self.operation,
            "composition": self.composition,
            "symptom": self.symptom,
            "message": self.message,
            "request": self.case.request(),
            "entries": self.case.entries,
            "answer": None if self.verdict is None else _as_given(self.answer),
            "expected": to_json(self.expected),
            "witness": "" if self.verdict is None else self.verdict.witness,
            "likely_cause": self.cause,
            "found_by": self.case.origin,
            "replay": self.replay,
        }


@dataclass
class CheckReport:
    """True if the solver answered something, and all that it answered is right."""

    pairs: list[Pair]
    precision: Precision
    seed: int
    held: Counter[Pair] = field(default_factory=Counter)
    """How many answers were right, for each pair of an operation and a composition."""
    declined: Counter[Pair] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    """At most one for each pair, smallest first."""
    stopped_early: bool = False

    @property
    def passed(self) -> bool:
        return bool(self.held) and not self.failures

    def __bool__(self) -> bool:
        return self.passed

    @property
    def unsupported(self) -> list[Pair]:
        """The pairs of which every case was declined."""
        answered = self.held.keys() | {failure.case.pair for failure in self.failures}
        return [pair for pair in self.pairs if self.declined[pair] and pair not in answered]

    def _table(self) -> Iterator[str]:
        cells = {
            pair: f"{count:,} of {count + self.declined[pair]:,}" if self.declined[pair] else f"{count:,}"
            for pair, count in self.held.items()
        }
        cells |= {failure.case.pair: "FAILED" for failure in self.failures}
        answered = {name for name, _ in cells}
        rows = list(dict.fromkeys(name for name, _ in self.pairs if name in answered))
        columns = [name for name in COMPOSITIONS if any(name == composition for _, composition in self.pairs)]
        cells |= dict.fromkeys(self.unsupported, "unsupported")
        table = [
            ["Cases passed", *columns],
            *([row, *(cells.get((row, c), "") for c in columns)] for row in rows),
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for first, *rest in table if rows else ():
            yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        if absent := dict.fromkeys(name for name, _ in self.unsupported if name not in answered):
            yield from textwrap.wrap(
                f"Unsupported operations ({len(absent)}): {', '.join(absent)}", 100, subsequent_indent="  "
            )

    def summary(self) -> str:
        right, declined = f"{self.held.total():,} right {self.precision}", self.declined.total()
        counts = f"{right}, {declined:,} unsupported, seed {self.seed}."
        if self.passed:
            return f"PASSED: {counts}"
        if not self.failures and not declined:
            return "FAILED: these options leave no case to ask."
        if not self.failures:
            return f"FAILED: the solver supports none of the {declined:,} cases that it was asked."
        early = " The run stopped early." * self.stopped_early
        return f"FAILED: {len(self.failures)} failing, {counts}{early}"

    def __str__(self) -> str:
        rest = [
            f"{each.headline()}{f'; likely cause: {each.cause}' * bool(each.cause)}"
            for each in self.failures[_IN_FULL:]
        ]
        more = ["To see one of these in full, check its operation alone, or ask for JSON."] * bool(rest)
        parts = [
            "\n".join(self._table()),
            *map(str, self.failures[:_IN_FULL]),
            "\n".join(rest + more),
            self.summary(),
        ]
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return str(self)  # So that a failing `assert check(…)` shows it.

    def to_json(self) -> dict[str, Any]:
        failed = {failure.case.pair for failure in self.failures}
        return {
            "passed": self.passed,
            "summary": self.summary(),
            "tolerance": float(self.precision.tolerance),
            "seed": self.seed,
            "stopped_early": self.stopped_early,
            "operations": [
                {
                    "operation": pair[0],
                    "composition": pair[1],
                    "passed": self.held[pair],
                    "unsupported": self.declined[pair],
                    "failed": pair in failed,
                }
                for pair in self.pairs
            ],
            "failures": [failure.to_json() for failure in self.failures],
        }
