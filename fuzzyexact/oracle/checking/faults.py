"""From the many cases that one operation fails to its distinct faults, each small and reproducible.

The smallest failure is shrunk, and its cause is sought. A later failure that the same cause explains is
dropped. Any other is shrunk too, while keeping clear of the causes already found, so that it does not
slide into one of them. Each result is then retried in a fresh process.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.cases.generation import DECIMALS
from fuzzyexact.oracle.checking.causes import confirmed_cause, errs_alike, shares_a_cause
from fuzzyexact.oracle.checking.examiner import Examiner, OutOfTime
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.shrinking import axis_lengths, parts, shorten, shrink
from fuzzyexact.oracle.checking.snapshots import NoFreshProcess
from fuzzyexact.oracle.checking.solvers import Unsupported

SHRINKABLE = ("wrong answer", "error", "changed input", "crash")
"""After any other symptom, the solver cannot be relied on to answer more questions."""

_KEPT_PER_GROUP = 6
_SEARCHES = 500


def _group(failure: Failure) -> tuple[object, ...]:
    """Failures that differ in one of these respects may well have different faults."""
    assert failure.case
    lengths = axis_lengths(failure.case).values()
    scales = tuple((length > 4) + (length > 32) for length in lengths)
    is_fine = (failure.case.decimals or 0) > 2
    return failure.fault, scales, is_fine


def _is_same_symptom(first: Failure, second: Failure) -> bool:
    """Two exceptions count as the same only if their words agree."""
    return first.symptom == second.symptom and (first.verdict is not None or first.fault == second.fault)


class Suspects:
    """The failures of one operation under one composition, as they were first seen."""

    def __init__(self) -> None:
        self.failures: list[Failure] = []
        self._counts: Counter[tuple[object, ...]] = Counter()

    def add(self, failure: Failure, earlier: Callable[[], tuple[Case, ...]]) -> None:
        """Keep a failure with the cases before it, unless there are enough like it."""
        group = _group(failure)
        self._counts[group] += 1
        if self._counts[group] <= _KEPT_PER_GROUP:
            self.failures.append(replace(failure, earlier=earlier()))


class Investigation:
    """The search for the faults behind some suspects. It shrinks for about `seconds` in all."""

    def __init__(self, examiner: Examiner, seconds: float) -> None:
        self._examiner, self._end = examiner, monotonic() + seconds
        self._decimals = examiner.decimals or DECIMALS
        self._found: dict[str, Failure] = {}
        self.is_complete = True
        """Whether every suspect was looked into."""

    def faults(self, suspects: Suspects) -> list[Failure]:
        """One failure for each fault that can be told from the others."""
        studied, waiting = set(), deque(suspects.failures)
        while waiting:
            suspect = waiting.popleft()
            is_new = not any(_is_same_symptom(each, suspect) for each in self._found.values())
            if _group(suspect) in studied:
                continue
            if not is_new and monotonic() > self._end:
                self.is_complete = False
                continue
            try:
                if self._is_explained(suspect):
                    continue
                studied.add(_group(suspect))
                failure = self._isolated(suspect)
            except OutOfTime:
                self.is_complete, failure = False, suspect if is_new else None
            if failure and not self._repeats(failure):
                failure = self._retried(failure, suspect)
                is_first_of_its_cause = failure.cause_name and failure.fault not in self._found
                self._found.setdefault(failure.fault, failure)
                if is_first_of_its_cause:
                    # While it shrank, the suspect may have slid from its own fault into this one.
                    studied.discard(_group(suspect))
                    waiting.appendleft(suspect)
        return list(self._found.values())

    def _repeats(self, failure: Failure) -> bool:
        """Whether nothing tells a shrunk failure from one that was found before."""
        unexplained = [
            each for each in self._found.values() if not each.cause_name and not failure.cause_name
        ]
        return failure.fault in self._found or any(
            errs_alike(each, failure, self._examiner) for each in unexplained
        )

    def _is_explained(self, failure: Failure) -> bool:
        """Whether a fault that was found before accounts for this failure."""
        # A solver that depends on its past or on chance cannot be experimented on.
        if any(each.symptom == failure.symptom and not each.fails_alone for each in self._found.values()):
            return True
        if failure.verdict is None:
            return failure.fault in self._found
        return shares_a_cause(failure, self._examiner, self._caused)

    @property
    def _caused(self) -> list[Failure]:
        """The wrong answers found so far that have a confirmed cause in their input."""
        found = self._found.values()
        return [each for each in found if each.verdict is not None and each.cause_name and each.fails_alone]

    def _shrunk(
        self, failure: Failure, ask: Callable[[Case], Failure | None], avoids_known: bool = False
    ) -> Failure:
        latest = failure

        def fails(case: Case) -> bool:
            nonlocal latest
            if monotonic() > self._end:
                raise OutOfTime
            with suppress(Unsupported):
                found = ask(case) if self._examiner.allows(case) else None
                if (
                    found
                    and _is_same_symptom(found, failure)
                    and not (avoids_known and self._is_explained(found))
                ):
                    latest = found
                    return True
            return False

        assert failure.case
        with suppress(OutOfTime):
            searches = 0 if self._found else _SEARCHES
            shrink(failure.case, fails, searches, self._decimals)
        return latest

    def _fails_as_known(self, case: Case) -> bool:
        with suppress(Unsupported):
            found = self._examiner.failure(case) if self._examiner.allows(case) else None
            return found is not None and found.verdict is not None and self._is_explained(found)
        return False

    def _diagnosed(self, failure: Failure) -> Failure:
        if failure.symptom == "changed input":
            return failure
        name, words = confirmed_cause(failure, self._examiner, self._caused)
        return replace(failure, cause=words, cause_name=name)

    def _isolated(self, suspect: Failure) -> Failure | None:
        """The suspect, shrunk and with its cause, or None if it turns out to be nothing new."""
        if suspect.symptom not in SHRINKABLE:
            return suspect
        failure = self._shrunk(suspect, self._examiner.failure, avoids_known=True)
        if failure.verdict is None or not any(each.verdict is not None for each in self._found.values()):
            return self._diagnosed(failure)
        if monotonic() > self._end:
            raise OutOfTime  # Half shrunk, an old fault can pass for a new one.
        if (diagnosed := self._diagnosed(failure)).cause_name:
            return diagnosed
        # Nothing marks it out, so it counts only if no part of it fails for a known cause. Its values stay as
        # they are, since new ones could spring any other fault.
        assert failure.case
        return None if any(map(self._fails_as_known, parts(failure.case, self._decimals))) else diagnosed

    def _retried(self, failure: Failure, suspect: Failure) -> Failure:
        """A failure as a fresh process shows it. `suspect` is how it was first seen."""
        try:
            return next(self._reproductions(failure, suspect))
        except (NoFreshProcess, OutOfTime) as reason:
            why = "the time budget was spent" if isinstance(reason, OutOfTime) else reason
            return replace(failure, earlier=(), retry=f"not in a fresh process, since {why}")

    def _recurs(self, failure: Failure, earlier: tuple[Case, ...] = ()) -> Failure | None:
        assert failure.case
        with suppress(Unsupported):
            found = self._examiner.fresh_failure(failure.case, earlier)
            return replace(found, earlier=earlier) if found and found.symptom == failure.symptom else None
        return None

    def _reproductions(self, failure: Failure, suspect: Failure) -> Iterator[Failure]:
        """Ways to show the failure, the best first."""
        was_fresh = failure.case is suspect.case and not suspect.earlier
        if was_fresh or self._recurs(failure):
            yield replace(failure, earlier=())
        if failure.case is not suspect.case and (alone := self._recurs(suspect)):
            yield self._shrunk(alone, self._examiner.fresh_failure)
        if replayed := self._recurs(suspect, suspect.earlier):
            replayed = self._with_fewer_earlier(replayed)
            count = len(replayed.earlier)
            yield replace(
                replayed,
                cause="state kept from earlier requests",
                cause_name="state",
                retry=f"in a fresh process it passes alone, and fails after {count:,} earlier "
                f"request{'s' * (count > 1)}, which the replay asks first",
            )
        retry = "in a fresh process it passes, even after the same requests, so the replay may pass too"
        yield replace(suspect, cause_name="chance", retry=retry)

    def _with_fewer_earlier(self, failure: Failure) -> Failure:
        latest = failure

        def fails(earlier: tuple[Case, ...]) -> bool:
            nonlocal latest
            if monotonic() > self._end:
                raise OutOfTime
            found = self._recurs(failure, earlier)
            latest = found or latest
            return found is not None

        with suppress(OutOfTime, NoFreshProcess):
            shorten(failure.earlier, fails)
        return latest
