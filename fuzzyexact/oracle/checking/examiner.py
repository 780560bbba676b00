"""Putting one case to a solver, within the limits of a run, and judging what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import NamedTuple

from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.solvers import Breakdown, Solver, Unsupported
from fuzzyexact.oracle.judging.answers import UnreadableAnswer
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import Precision


class OutOfTime(Exception):
    """The time for this part of the run is spent. The solver is not to blame."""


class Reply(NamedTuple):
    """A solver's answer to a case, or its breakdown."""

    case: Case
    answer: object
    breakdown: Breakdown | None
    earlier: Callable[[], tuple[Case, ...]]
    """Gives the cases that the same process got before this one."""


@dataclass
class Examiner:
    """Every question of a run goes through here. Each method may raise `OutOfTime` or `Unsupported`."""

    solver: Solver
    precision: Precision
    timeout: float
    max_size: int | None = None
    decimals: int | None = None
    end: float = inf
    """The `monotonic` time after which no answer is waited for."""
    _asked: list[Case] = field(default_factory=list)

    def allows(self, case: Case) -> bool:
        """Whether a case is within the size and the decimals that the user set."""
        if self.max_size and case.size > self.max_size:
            return False
        return self.decimals is None or (case.decimals is not None and case.decimals <= self.decimals)

    def _in_time(self, question: Callable[[float], object]) -> object:
        seconds = min(self.timeout, self.end - monotonic())
        if seconds <= 0:
            raise OutOfTime
        try:
            return question(seconds)
        except Breakdown as breakdown:
            if breakdown.symptom == "hang" and seconds < self.timeout:
                raise OutOfTime from None
            raise

    def _outcome(self, question: Callable[[float], object]) -> tuple[object, Breakdown | None]:
        try:
            return self._in_time(question), None
        except Breakdown as breakdown:
            return breakdown.answer, breakdown

    def reply(self, case: Case) -> Reply:
        """What the solver says to a case, not yet judged."""
        self._asked.append(case)
        outcome, last = self._outcome(lambda seconds: self.solver.ask(case, seconds)), len(self._asked) - 1
        first = max(last + 1 - self.solver.requests_given, 0)
        return Reply(case, *outcome, lambda: tuple(self._asked[first:last]))

    def judged(self, reply: Reply) -> Failure | None:
        """What is wrong with a reply, if anything."""
        case, answer, breakdown, _ = reply
        misconduct = Failure(case, breakdown.symptom, str(breakdown)) if breakdown else None
        if breakdown and breakdown.symptom != "changed input":
            return misconduct
        try:
            verdict = verdict_on(case.operation, case.problem, answer, self.precision)
        except UnreadableAnswer as error:
            return Failure(case, "error", str(error))
        return misconduct if verdict else Failure(case, "wrong answer", verdict.reason, answer, verdict)

    def failure(self, case: Case) -> Failure | None:
        """What is wrong with the solver's answer to a case, if anything."""
        return self.judged(self.reply(case))

    def fresh_failure(self, case: Case, earlier: Sequence[Case] = ()) -> Failure | None:
        """Like `failure`, in a new process that gets the earlier cases first. May raise `NoFreshProcess`."""
        outcome = self._outcome(lambda seconds: self.solver.ask_afresh(earlier, case, seconds))
        return self.judged(Reply(case, *outcome, lambda: tuple(earlier)))

    def probe(self, case: Case) -> object:
        """The answer to a case that was made up to study a failure. Raises `Breakdown` if there is none."""
        if not self.allows(case):
            raise Unsupported
        try:
            return self._in_time(lambda seconds: self.solver.ask(case, seconds))
        except Breakdown as breakdown:
            if breakdown.symptom == "changed input":
                return breakdown.answer
            raise
