"""What the judge says, and how values are written in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, overload

from fuzzyexact.arrays import format_number

Row = list[Fraction]
Answer = bool | Fraction | str | list[Any] | None
"""A right answer: a truth value, a number, a range in words, a vector, a list, or none."""
Status = Literal["exact", "approximate", "refuted"]
Flaw = Literal["shape", "range", "value", "outside", "not extreme", "duplicate", "missing"]

_SHOWN = 100  # Numbers on a line. A witness that is cut short cannot be checked.


def _numbers_in(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return max(sum(map(_numbers_in, value)), 1) if isinstance(value, list) else 1


def _shown_box(box: dict[str, Any]) -> str:
    if "lower_open" not in box:
        return f"{shown(box['lower'])} ≤ x ≤ {shown(box['upper'])}"
    ends = zip(box["lower_open"], box["lower"], box["upper"], box["upper_open"], strict=True)
    sides = [f"{'[('[above]}{shown(low)}, {shown(high)}{'])'[below]}" for above, low, high, below in ends]
    return listed(sides, _SHOWN // 2, " × ")


def shown(value: Any) -> str:
    """An answer on one line. Long lists are cut short.

    >>> shown([[Fraction(1, 3), Fraction(1, 2)]]), shown(None), shown(True)
    ('[[1/3, 0.5]]', 'none', 'true')
    """
    if isinstance(value, dict):
        return _shown_box(value)
    if isinstance(value, list):
        most = max(_SHOWN // _numbers_in(value[0]), 1) if value else 0
        return f"[{listed([shown(item) for item in value[: most + 1]], most)}]"
    return format_number(value) if isinstance(value, Fraction) else str(value).lower()


def listed(items: list[str], most: int = _SHOWN, separator: str = ", ") -> str:
    """The items joined, with an ellipsis for any past the most."""
    return separator.join(items if len(items) <= most else [*items[:most], "…"])


@overload
def to_json(value: dict[str, Any], number: Any = ...) -> dict[str, Any]: ...
@overload
def to_json(value: object, number: Any = ...) -> object: ...
def to_json(value: Any, number: Any = format_number) -> object:
    """An answer with each Fraction as exact text, or as `number` makes it."""
    if isinstance(value, dict):
        return {key: to_json(item, number) for key, item in value.items()}
    if isinstance(value, list):
        return [to_json(item, number) for item in value]
    return number(value) if isinstance(value, Fraction) else value


class Refuted(Exception):
    """Raised within the judge, which makes a `Verdict` of it."""

    def __init__(self, flaw: Flaw, reason: str, witness: str = "", vector: Row | None = None) -> None:
        super().__init__(reason)
        self.flaw, self.reason, self.witness, self.vector = flaw, reason, witness, vector


class WrongSide(Refuted):
    """An answer that is right number by number, but whose error takes it across a jump and out of the set."""


@dataclass(frozen=True)
class Verdict:
    """True if the answer holds. Its texts count rows and entries from 1, as papers do.

    >>> from fuzzyexact.oracle import judge
    >>> verdict = judge("distance", {"A": [[0.5]], "b": [0.75]}, 0.1)
    >>> verdict.holds, verdict.reason, verdict.expected
    (False, 'the value is 0.25, not 0.1', Fraction(1, 4))
    """

    status: Status
    """Approximate means within the tolerance, or to the printed precision."""
    reason: str
    _expected: Callable[[], Answer] = field(repr=False, compare=False)
    witness: str = ""
    """For a refutation, the working that a person can check by hand."""
    vector: Row | None = None
    """The vector that the witness is about: a better one, a missing one or a non-solution."""
    flaw: Flaw | None = None

    @cached_property
    def expected(self) -> Answer:
        """The right answer in Fractions. Where many are valid, one of them; of a vast list, the start."""
        return self._expected()

    @property
    def holds(self) -> bool:
        """Whether the answer is exact or approximate."""
        return self.status != "refuted"

    def __bool__(self) -> bool:
        return self.holds

    def details(self) -> list[str]:
        """The lines that follow the reason in a report."""
        right = [] if self.status == "exact" else [f"right answer: {shown(self.expected)}"]
        return [f"witness: {self.witness}", *right] if self.witness else right

    def __str__(self) -> str:
        return "\n".join([self.reason if self.holds else f"refuted: {self.reason}", *self.details()])

    def to_json(self) -> dict[str, Any]:
        """The verdict as `verify --json` prints it."""
        keys = ("status", "reason", "witness", "vector", "flaw", "expected")
        return {key: to_json(getattr(self, key)) for key in keys}
