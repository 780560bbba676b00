"""What `check` finds, as text, as JSON and as JUnit XML."""

import os
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.io import write_atomically
from fuzzyexact.oracle.cases.coverage import Coverage
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.known import KnownFailure, known_failures_text
from fuzzyexact.oracle.judging.precision import Precision

Pair = tuple[str, str]

_IN_FULL = 10
_COLUMNS = 4  # More compositions side by side would not fit a terminal.


@dataclass(repr=False)
class CheckReport:
    """The outcome of `check`. It is true if the solver passed, and `str` gives it in full.

    >>> from fuzzyexact import floating, oracle
    >>> report = oracle.check(floating, operations="distance", cases=5, max_size=3)
    >>> report.passed, report.failures
    (True, [])
    """

    pairs: list[Pair]
    """Each operation and composition that was to be asked."""
    precision: Precision
    seed: int
    held: Counter[Pair] = field(default_factory=Counter)
    """How many answers were right, for each pair."""
    declined: Counter[Pair] = field(default_factory=Counter)
    coverage: defaultdict[str, Coverage] = field(default_factory=lambda: defaultdict(Coverage))
    """How far the cases that were answered rightly reach, for each operation."""
    failures: list[Failure] = field(default_factory=list)
    """One for each distinct fault that is not a known one, smallest first."""
    known: list[Failure] = field(default_factory=list)
    """The faults that the file of known failures lists."""
    known_entries: list[KnownFailure] = field(default_factory=list)
    mended: list[KnownFailure] = field(default_factory=list)
    """The entries of that file whose fault no longer shows."""
    stopped_early: bool = False
    """Whether the solver broke down so that cases were left unasked."""
    out_of_time: bool = False
    """Whether the time budget left cases unasked."""
    gaps: list[str] = field(default_factory=list)
    """Why the run shows too little for a pass, whatever the answers were."""

    @property
    def passed(self) -> bool:
        """Whether the solver answered something and all that was named, with no fault but known ones."""
        return bool(self.held) and not (self.failures or self.gaps)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def unsupported(self) -> list[Pair]:
        """The pairs of which every case was declined."""
        failed = {each.pair for each in (*self.failures, *self.known) if each.symptom != "declined"}
        return [
            pair for pair in self.pairs if self.declined[pair] and not (self.held[pair] or pair in failed)
        ]

    def _table(self) -> Iterator[str]:
        cells = {
            pair: f"{count:,} of {count + self.declined[pair]:,}" if self.declined[pair] else f"{count:,}"
            for pair, count in self.held.items()
        }
        cells |= {failure.pair: "known" for failure in self.known}
        cells |= {failure.pair: "FAILED" for failure in self.failures}
        answered = {name for pair in cells for name in pair}
        rows = list(dict.fromkeys(name for name, _ in self.pairs if name in answered))
        columns = [name for name in COMPOSITIONS if name in answered]
        cells = dict.fromkeys(self.unsupported, "unsupported") | cells
        for start in range(0, len(columns), _COLUMNS):
            block = columns[start : start + _COLUMNS]
            lines = [[row, *(cells.get((row, column), "") for column in block)] for row in rows]
            table = [["Cases passed", *block], *(line for line in lines if any(line[1:]))]
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            yield from [""] * bool(start)
            for first, *rest in table:
                yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for side, word in enumerate(("operations", "compositions")):
            if absent := dict.fromkeys(pair[side] for pair in self.unsupported if pair[side] not in answered):
                line = f"Unsupported {word} ({len(absent)}): {', '.join(absent)}"
                yield from textwrap.wrap(line, 100, subsequent_indent="  ", break_on_hyphens=False)

    def _covered(self) -> Iterator[str]:
        """Operations that reach equally far share a line, so that none borrows another's reach."""
        reaches = defaultdict(list)
        for name in dict.fromkeys(name for name, _ in self.pairs if name in self.coverage):
            each = self.coverage[name]
            reaches[f"{each.rows} rows, {each.columns} columns and {each.decimals} decimals"].append(name)
        for reach, names in reaches.items():
            line = f"Covered up to {reach}" + f": {', '.join(names)}" * (len(reaches) > 1)
            yield from textwrap.wrap(f"{line}.", 100, subsequent_indent="  ")

    def summary(self) -> str:
        """The last line of the report."""
        right, declined = f"{self.held.total():,} right {self.precision}", self.declined.total()
        known = f"{len(self.known)} known, " * bool(self.known)
        counts = f"{known}{right}, {declined:,} unsupported, seed {self.seed}."
        counts += " The run stopped early." * self.stopped_early
        counts += " The time budget left cases unasked." * self.out_of_time
        if self.passed:
            return f"PASSED{' IN PART' * self.out_of_time}: {counts}"
        if self.failures:
            return f"FAILED: {len(self.failures)} failing, {counts}"
        if self.gaps:
            return f"INCOMPLETE: {'; '.join(self.gaps)}. {counts}"
        if self.known:
            return f"FAILED: no answer was right. {counts}"
        if declined:
            return f"FAILED: the solver supports none of the {declined:,} cases that it was asked."
        return "FAILED: these options leave no case to ask."

    def __str__(self) -> str:
        rest = [
            f"FAILED {each.headline()}{f'; cause: {each.cause}' * bool(each.cause)}"
            for each in self.failures[_IN_FULL:]
        ]
        more = ["To see one of these in full, check its operation alone, or ask for JSON."] * bool(rest)
        known = [f"Known: {entry}" for entry in self.known_entries if any(map(entry.matches, self.known))]
        mended = [f"No longer fails, so remove it from the known failures: {entry}" for entry in self.mended]
        parts = [
            "\n".join(self._table()),
            *map(str, self.failures[:_IN_FULL]),
            "\n".join(rest + more),
            "\n".join(known + mended),
            "\n".join([*(() if self.failures else self._covered()), self.summary()]),
        ]
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return f"<{self.summary()}>"

    def to_json(self) -> dict[str, Any]:
        """The report as `check --json` prints it."""
        failed = {failure.pair for failure in self.failures}
        return {
            "passed": self.passed,
            "summary": self.summary(),
            "tolerance": float(self.precision.tolerance),
            "seed": self.seed,
            "stopped_early": self.stopped_early,
            "out_of_time": self.out_of_time,
            "coverage": {name: coverage.as_json() for name, coverage in self.coverage.items()},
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
            "known_failures": [failure.to_json() for failure in self.known],
            "mended": [entry.to_json() for entry in self.mended],
        }

    def _test_cases(self) -> Iterator[tuple[Pair, str, str, str]]:
        """For each JUnit test: its composition and name, its outcome, and a message and a text."""
        for outcome, failures in (("failure", self.failures), ("skipped", self.known)):
            for each in failures:
                name = f"{each.operation or 'at exit'}: {each.fault}"
                message = "known failure: " * (outcome == "skipped") + each.message.partition("\n")[0][:400]
                yield (name, each.composition), outcome, message, str(each)
        failed = {each.pair for each in (*self.failures, *self.known)}
        for pair in (each for each in self.pairs if each not in failed):
            reason = "unsupported" if self.declined[pair] else "not asked"
            yield pair, "" if self.held[pair] else "skipped", reason, ""
        # Without this, a run that fails for want of answers would show as green.
        if not self.passed and not self.failures:
            yield ("the run as a whole", ""), "failure", self.summary(), str(self)

    def write_junit(self, path: str | os.PathLike[str]) -> None:
        """Save the report as JUnit XML, with a test for each fault and each pair that has none.

        Args:
            path: The file to write.

        Raises:
            InputError: If it cannot be written.
        """
        tests = list(self._test_cases())
        outcomes = Counter(outcome for _, outcome, _, _ in tests)
        counts = {"tests": len(tests), "failures": outcomes["failure"], "skipped": outcomes["skipped"]}
        root = Element("testsuites")
        attributes = {key: str(count) for key, count in counts.items()}
        suite = SubElement(root, "testsuite", attributes, name="fuzzyexact check", errors="0")
        for (name, composition), outcome, message, text in tests:
            test = SubElement(suite, "testcase", classname=composition or "check", name=name)
            if outcome:
                SubElement(test, outcome, message=printable(message)).text = text
        SubElement(suite, "system-out").text = "\n".join([*self._covered(), self.summary()])
        indent(root)
        write_atomically(path, f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n')

    def write_known_failures(self, path: str | os.PathLike[str]) -> None:
        """Save this run's faults as known ones. Entries that the run was given stay, unless they are mended.

        Args:
            path: The file to write.

        Raises:
            InputError: If it cannot be written.
        """
        kept = [entry for entry in self.known_entries if entry not in self.mended]
        new = [
            KnownFailure(*each.pair, each.fault, case=each.case if each.fails_alone else None)
            for each in self.failures
        ]
        write_atomically(path, known_failures_text(kept + new))
