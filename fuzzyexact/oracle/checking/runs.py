"""One run of `check`: asking the cases, and then turning what was seen into the report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf

from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.examiner import Examiner, OutOfTime, Reply
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.faults import SHRINKABLE, Investigation, Suspects
from fuzzyexact.oracle.checking.reports import CheckReport, Pair
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported
from fuzzyexact.oracle.checking.unknown_inputs import cannot_read_inputs
from fuzzyexact.oracle.checking.unknown_names import is_unknown
from fuzzyexact.oracle.judging.problems import Problem

_SHRINKING_SECONDS, _LEAST_SECONDS_EACH = 10.0, 0.3
_MOST_CRASHES = 30  # Each costs a restart.


class Run:
    """Fills in a report. `on_progress` is told what is being done."""

    def __init__(self, examiner: Examiner, report: CheckReport, on_progress: Callable[[str], None]) -> None:
        self._examiner, self._report, self._on_progress = examiner, report, on_progress
        self._suspects: defaultdict[Pair, Suspects] = defaultdict(Suspects)
        self._first_declined: dict[Pair, Case] = {}
        self._symptoms: Counter[str] = Counter()
        self._unreadable: set[tuple[str, ...]] = set()
        self._latest: Problem | None = None

    def ask(self, cases: Iterable[Case], stage: str) -> None:
        """Put cases to the solver, until it breaks down for good or the time is spent."""
        report, numbered = self._report, enumerate(cases, 1)
        while batch := list(islice(numbered, self._examiner.solver.batch_size)):
            replies: list[Reply] = []
            for number, case in batch:
                if report.stopped_early or report.out_of_time:
                    break
                self._on_progress(f"{stage}: {number:,} asked, {len(self._suspects)} operations failing")
                with self._noting_silence(case):
                    replies.append(self._reply(case))
                if replies and replies[-1].breakdown:  # What is asked next depends on that.
                    self._judge(replies)
            self._judge(replies)
            if report.stopped_early or report.out_of_time:
                return

    @contextmanager
    def _noting_silence(self, case: Case) -> Iterator[None]:
        try:
            yield
        except Unsupported:
            self._report.declined[case.pair] += 1
            self._first_declined.setdefault(case.pair, case)
        except OutOfTime:
            self._report.out_of_time = True

    def _judge(self, replies: list[Reply]) -> None:
        """Enter the replies in the report, and empty their list."""
        for reply in replies:
            with self._noting_silence(reply.case):
                self._note(reply, self._failure(reply))
            # Every case is kept for a replay, but its solutions would only slow the garbage collector.
            if self._latest is not None and self._latest is not reply.case.problem:
                self._latest.forget()
            self._latest = reply.case.problem
        replies.clear()

    def set_aside_unknown(self, pairs: Iterable[Pair]) -> None:
        """Count as declined each pair whose composition the solver's function does not know."""
        with suppress(OutOfTime):
            self._report.declined.update(pair for pair in pairs if is_unknown(self._examiner, pair))

    def _reply(self, case: Case) -> Reply:
        if case.operation.inputs in self._unreadable:
            raise Unsupported
        return self._examiner.reply(case)

    def _failure(self, reply: Reply) -> Failure | None:
        """A program that cannot read a case's inputs is taken to decline all cases with those inputs."""
        case, failure = reply.case, self._examiner.judged(reply)
        is_first = not self._report.held[case.pair] and case.pair not in self._suspects
        is_suspect = is_first and failure is not None and failure.symptom in ("error", "crash")
        if is_suspect and cannot_read_inputs(self._examiner, case):
            self._unreadable.add(case.operation.inputs)
            raise Unsupported
        return failure

    def _note(self, reply: Reply, failure: Failure | None) -> None:
        report, case = self._report, reply.case
        if failure is None:
            report.held[case.pair] += 1
            report.coverage[case.operation.name].add(case)
            return
        self._suspects[case.pair].add(failure, reply.earlier)
        self._symptoms[failure.symptom] += 1
        crashes = self._symptoms["crash"]
        has_replied = report.held or report.declined or self._symptoms.total() > crashes
        report.stopped_early = (
            failure.symptom not in SHRINKABLE or crashes == _MOST_CRASHES or not has_replied
        )

    def has_failed(self, case: Case) -> bool:
        """Whether the solver failed this very case, which must be among the first of its pair."""
        return any(failure.case is case for failure in self.first_seen())

    def answered_pairs(self) -> list[Pair]:
        """The pairs that the solver has not declined throughout."""
        report = self._report
        return [
            pair
            for pair in report.pairs
            if report.held[pair] or pair in self._suspects or not report.declined[pair]
        ]

    def refusals(self, operations: Collection[str], compositions: Collection[str]) -> Iterator[Failure]:
        """A failure for each of the named operations and compositions that was declined."""
        answered = {*self._report.held, *self._suspects}
        supported = {name for pair in answered for name in pair}
        reported: set[str] = set()
        for pair, case in self._first_declined.items():
            if pair[0] in operations and pair in answered:
                message = "it declined some cases of an operation that was asked for by name"
                yield Failure(case, "declined", f"{message}. To ask less, limit the size or the decimals")
                continue
            names = [name for name in pair if name in (*operations, *compositions)]
            is_missing = len(names) == 2 or (names and names[0] not in supported | reported)
            if is_missing and pair not in answered:
                reported.update(names)
                yield Failure(
                    case, "declined", f"it declined {' under '.join(names)}, which was asked for by name"
                )

    def unasked(self, names: Iterable[str]) -> list[str]:
        """Those of the operations and compositions of which no case was asked."""
        asked = {
            name for pair in (*self._report.held, *self._suspects, *self._first_declined) for name in pair
        }
        return [name for name in names if name not in asked]

    def failure_at_exit(self) -> list[Failure]:
        """End the solver's input, and see how it takes that."""
        try:
            self._examiner.solver.finish()
        except Breakdown as breakdown:
            return [Failure(None, breakdown.symptom, str(breakdown))]
        return []

    def first_seen(self) -> list[Failure]:
        """The failures as they came, neither shrunk nor retried."""
        return [failure for suspects in self._suspects.values() for failure in suspects.failures]

    def faults(self) -> Iterator[Failure]:
        """The distinct faults, each shrunk and retried."""
        report = self._report
        share = max(_SHRINKING_SECONDS / max(len(self._suspects), 1), _LEAST_SECONDS_EACH)
        excused = {(entry.operation, entry.composition) for entry in report.known_entries}
        for number, (pair, suspects) in enumerate(self._suspects.items(), 1):
            self._on_progress(f"shrinking {pair[0]} ({pair[1]}), {number} of {len(self._suspects)}")
            if report.stopped_early and self._symptoms.total() == 1 and not (report.held or report.declined):
                yield from suspects.failures  # It never replied, so no smaller case would fare better.
                continue
            # Where failures are excused, a pass depends on telling each of them from a new fault.
            investigation = Investigation(self._examiner, inf if pair in excused else share)
            yield from investigation.faults(suspects)
            if pair in excused and not investigation.is_complete:
                report.gaps.append(f"no time was left to study the failures of {pair[0]} ({pair[1]})")
