"""A second look at a refuted claim, since its fault may be the printer's and not the author's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.errors import InputError, TimeLimitError
from fuzzyexact.io import cell_texts
from fuzzyexact.oracle.claims.rounding.questions import Outcome, RoundedClaim
from fuzzyexact.oracle.claims.rounding.ranges import PrintedInputs
from fuzzyexact.oracle.judging.answers import items_of
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.set_kinds import Corners
from fuzzyexact.oracle.judging.verdicts import Refuted, Verdict, shown, to_json
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

# A hint was not asked for, so it is sought on inputs of a paper's size only, and not for long.
_MOST_HINTED_ENTRIES, _SECONDS_FOR_HINT = 1000, 2
_FEWEST_PLACES = 2
_SETTING = 'inputs = "rounded"'


@dataclass(frozen=True)
class ClaimVerdict(Verdict):
    """A verdict on a claim of a file, which may allow for rounding.

    >>> from fuzzyexact.oracle import verify
    >>> example = {"A": "0.9", "x": "0.123", "composition": "max-product", "claims": {"image": 0.11}}
    >>> verify({"example": [example]}).findings[0].verdict.hint
    'it holds as rounded to 2 places, which is fewer than the inputs have. To allow that, set decimals = 2'
    """

    hint: str = ""
    """For a refutation, the setting under which the claim would hold, or what was not allowed for."""
    inputs: dict[str, Any] | None = field(default=None, compare=False)
    """If the claim holds for other inputs that round to the printed ones: those, in Fractions, by name."""

    def details(self) -> list[str]:
        """The lines that follow the reason in a report."""
        if self.inputs:
            return [f"witness: {self.witness}"]
        return super().details() + [f"hint: {self.hint}"] * bool(self.hint)

    def to_json(self) -> dict[str, Any]:
        """The verdict as `verify --json` prints it."""
        return super().to_json() | {"hint": self.hint, "inputs": to_json(self.inputs)}


@dataclass(frozen=True)
class Printing:
    """What an example says about how its inputs were printed."""

    written: Mapping[str, Any] | None
    """What the user wrote for each input, or None if the inputs are not printed numbers."""
    is_rounded: bool
    decimals: int | None


@dataclass(frozen=True)
class Hearing:
    """An answer to a question, as it was printed."""

    operation: Operation
    problem: Problem
    answer: Any
    precision: Precision
    printing: Printing

    def _as_printed(self) -> Verdict:
        return verdict_on(self.operation, self.problem, self.answer, self.precision)

    def _with_rounding(self, seconds: float) -> Outcome:
        printed = PrintedInputs(self.problem, self.printing.written or {}, self.printing.decimals)
        claim = RoundedClaim(self.operation, self.problem, self.answer, self.precision, printed)
        try:
            return Deadline(seconds, "allowing for rounding").run(claim.outcome)
        except Refuted:  # The answer holds a NaN, which no rounding mends.
            return Outcome(None)

    def _is_in_columns(self, verdict: Verdict) -> bool:
        """Whether a list of vectors has the right shape, or holds, only when it is transposed."""
        if not isinstance(self.operation.kind, Corners):
            return False
        lines = cell_texts(self.answer) if isinstance(self.answer, str) else items_of(self.answer) or []
        rows = [cell_texts(line) if isinstance(line, str) else items_of(line) or [line] for line in lines]
        if len({len(row) for row in rows}) != 1:
            return False
        turned = replace(self, answer=list(zip(*rows, strict=True)))._as_printed()
        return turned.holds or (verdict.flaw == "shape" and turned.flaw != "shape" and len(rows) > 1)

    def _hints(self) -> Iterator[str]:
        """The settings under which a refuted claim would hold."""
        for places in reversed(
            range(_FEWEST_PLACES, 0 if self.printing.decimals else self.precision.places or 0)
        ):
            if replace(self, precision=Precision(places=places))._as_printed():
                yield (
                    f"it holds as rounded to {places} places, which is fewer than the inputs have. "
                    f"To allow that, set decimals = {places}"
                )
        entries = sum(each.size for each in self.problem.inputs.values() if isinstance(each, FuzzyArray))
        if self.printing.written and not self.printing.is_rounded and entries <= _MOST_HINTED_ENTRIES:
            with suppress(TimeLimitError):
                if self._with_rounding(_SECONDS_FOR_HINT).inputs:
                    yield (
                        "it holds for some inputs that round to the printed ones. "
                        f"If those were rounded, set {_SETTING}"
                    )

    def verdict(self, is_known_error: bool) -> ClaimVerdict:
        """The verdict, with any hint.

        Args:
            is_known_error: Whether the file records the claim as refuted.

        Raises:
            InputError: If the answer cannot be read, or is a list that needs transposing and no known error.
            TimeLimitError: If it is too large to judge.
        """
        verdict = ClaimVerdict(**vars(self._as_printed()))
        if verdict:
            return verdict
        if self._is_in_columns(verdict):
            advice = "the list seems to have a vector in each column; transpose it, to have one in each row"
            if not is_known_error:
                raise InputError(advice)
            return replace(verdict, hint=advice)
        if verdict.flaw == "shape":
            return verdict
        hint = ""
        if self.printing.is_rounded:
            inputs, is_certain = self._with_rounding(DEFAULT_TIMEOUT)
            if inputs:
                witness = ", ".join(f"{name} = {shown(value)}" for name, value in inputs.items())
                reason = "holds for some inputs that round to the printed ones"
                return ClaimVerdict("approximate", reason, lambda: verdict.expected, witness, inputs=inputs)
            if is_certain:
                verdict = replace(verdict, reason=f"{verdict.reason}; no rounding of the inputs explains it")
            else:
                verdict = replace(verdict, reason=f"for the inputs as printed, {verdict.reason}")
                hint = f"rounding may still explain it, since {_SETTING} cannot decide a claim of this kind"
        return replace(verdict, hint=next(self._hints(), hint))
