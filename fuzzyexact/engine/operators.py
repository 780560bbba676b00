"""The formulas of each operator O: the only thing that differs from one composition to another.

Every O rises with both of its arguments. Each formula takes `Rationals`, `Intervals` or float arrays alike.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact import compositions
from fuzzyexact.arrays.rationals import is_below, maximum, minimum, ratio, where


@dataclass(frozen=True)
class OperatorFormulas:
    """What the engine needs to know of an operator."""

    operator: compositions.Operator
    """Says whether O is continuous, Lipschitz and commutative."""
    combine: Callable[[Any, Any], Any]
    """O(entry, x)."""
    remainder: Callable[[Any, Any], Any]
    """1 − O(entry, x), written so that its intervals stay narrow when O is very near 1."""
    residuum: Callable[[Any, Any], Any]
    """The greatest x with O(entry, x) ≤ limit."""
    least: Callable[[Any, Any], Any]
    """The least x with O(entry, x) ≥ level, for 0 < level ≤ O(entry, 1). See `is_strict`."""
    clash: Callable[[Any, Any, Any, Any], Any]
    """The least error d at which one unknown lifts a row to its target − d, and still keeps another row
    within that row's target + d. It supposes that the first row's entry is high enough, and may be negative.
    The arguments are a_ij, b_i, a_kj and b_k, which the papers call u, x, y and z."""
    shortfall: Callable[[Any, Any], Any] = lambda entry, target: target - entry
    """How far O(entry, 1) is below the target. It may be 0 or negative if it is not below."""
    is_strict: Callable[[Any, Any], Any] | None = None
    """If O jumps: whether `least` of the same arguments is only an infimum, which x must exceed."""
    after_step: Callable[[Any, Any], Any] | None = None
    """If O moves in steps: its value just above x."""
    tradeoff: Callable[[Any, Any, Any, Any], Any] | None = None
    """Of an entry, x, a rise in the entry and a fall in x: a number whose sign orders the new value of O
    against the old, unless they are equal. It needs no subtraction of the two, which may be very close."""
    selects: bool = False
    """Whether O is the minimum, which returns one of its arguments, so that order is all it needs."""

    def cost(self, entry: Any, target: Any, clash: Any) -> Any:
        """The least error at which a column serves a row, given its greatest clash with any other row."""
        return maximum(maximum(self.shortfall(entry, target), 0), clash)

    def sigma(self, entry: Any, target: Any, other_entry: Any, other_target: Any) -> Any:
        """The σ of eq. 23: the cost if there were only one other row."""
        return self.cost(entry, target, self.clash(entry, target, other_entry, other_target))

    def __reduce__(self) -> str:
        # Lambdas cannot be pickled, so a system is pickled with the name of its formulas.
        return next(name for name, value in globals().items() if value is self)


MINIMUM = OperatorFormulas(
    compositions.MINIMUM,
    combine=minimum,
    remainder=lambda entry, x: maximum(1 - entry, 1 - x),
    residuum=lambda entry, limit: where(entry <= limit, 1, limit),
    least=lambda entry, level: level,
    clash=lambda entry, target, other_entry, other_target: minimum(
        (target - other_target) / 2, other_entry - other_target
    ),
    selects=True,
)
PRODUCT = OperatorFormulas(
    compositions.PRODUCT,
    combine=lambda entry, x: entry * x,
    remainder=lambda entry, x: (1 - entry) + entry * (1 - x),
    residuum=lambda entry, limit: where(entry <= limit, 1, ratio(limit, entry)),
    least=lambda entry, level: ratio(level, entry),
    clash=lambda entry, target, other_entry, other_target: ratio(
        target * other_entry - entry * other_target, entry + other_entry
    ),
    tradeoff=lambda entry, x, rise, fall: rise * (x - fall) - entry * fall,
)
LUKASIEWICZ = OperatorFormulas(
    compositions.LUKASIEWICZ,
    combine=lambda entry, x: maximum(entry - (1 - x), 0),
    remainder=lambda entry, x: minimum((1 - entry) + (1 - x), 1),
    residuum=lambda entry, limit: minimum(1 - entry + limit, 1),
    least=lambda entry, level: 1 - entry + level,
    clash=lambda entry, target, other_entry, other_target: minimum(
        target, (target - entry + (other_entry - other_target)) / 2
    ),
    tradeoff=lambda entry, x, rise, fall: rise - fall,
)


def _shortfall_at_zero(entry: Any, target: Any) -> Any:
    """Under an implication, any entry but 0 lets its unknown lift the row to 1."""
    return where(entry > 0, 0, target)


def godel_ways_out(entry: Any, target: Any, other_entry: Any, other_target: Any) -> tuple[Any, Any]:
    """The errors at which each of two ways ends a clash under Gödel's operator.

    The unknown may stay at the other row's jump, if that lies beyond the row's own jump; 1 stands for never.
    Or it may stay within the other row's target + d, once that is past the row's own jump and floor.
    """
    # Targets come here as complements, whose intervals are narrow only if they are complemented back.
    room = 1 - other_target
    at_the_jump = where(other_entry < entry, other_entry - (1 - target), 1)
    return at_the_jump, maximum((room - (1 - target)) / 2, room - entry)


GODEL = OperatorFormulas(
    compositions.GODEL,
    combine=lambda entry, x: where(entry > 1 - x, x, 0),
    remainder=lambda entry, x: where(entry > 1 - x, 1 - x, 1),
    residuum=lambda entry, limit: minimum(maximum(1 - entry, limit), 1),
    least=lambda entry, level: maximum(1 - entry, level),
    clash=lambda entry, target, other_entry, other_target: minimum(
        target, minimum(*godel_ways_out(entry, target, other_entry, other_target))
    ),
    shortfall=_shortfall_at_zero,
    is_strict=lambda entry, level: entry <= 1 - level,
)
GOGUEN = OperatorFormulas(
    compositions.GOGUEN,
    combine=lambda entry, x: ratio(maximum(entry - (1 - x), 0), entry),
    remainder=lambda entry, x: where(entry > 1 - x, ratio(1 - x, entry), 1),
    residuum=lambda entry, limit: 1 - entry * maximum(1 - limit, 0),
    least=lambda entry, level: 1 - entry * (1 - level),
    clash=lambda entry, target, other_entry, other_target: minimum(
        target, ratio(other_entry * (1 - other_target) - entry * (1 - target), entry + other_entry)
    ),
    shortfall=_shortfall_at_zero,
)

TURNED_GODEL = OperatorFormulas(
    compositions.TURNED_GODEL,
    combine=lambda entry, x: GODEL.combine(x, entry),
    remainder=lambda entry, x: GODEL.remainder(x, entry),
    residuum=lambda entry, limit: where(entry <= limit, 1, 1 - entry),
    least=lambda entry, level: 1 - entry,
    # To pass the jump of one entry, the unknown must pass that of every entry that is no lower.
    clash=lambda entry, target, other_entry, other_target: minimum(
        target, where(is_below(other_entry, entry), 0, other_entry - other_target)
    ),
    is_strict=lambda entry, level: level > 0,
    after_step=lambda entry, x: where(entry >= 1 - x, entry, 0),
)


def _turned_goguen_clash(entry: Any, target: Any, other_entry: Any, other_target: Any) -> Any:
    """The need (1 − a_ij)/(1 − b_i + d) must not pass the cap (1 − a_kj)/(1 − b_k − d). Any need passes 0."""
    own, other = 1 - entry, 1 - other_entry
    crossing = ratio(own * (1 - other_target) - other * (1 - target), own + other)
    return minimum(target, where(other > 0, crossing, 1 - other_target))


TURNED_GOGUEN = OperatorFormulas(
    compositions.TURNED_GOGUEN,
    combine=lambda entry, x: GOGUEN.combine(x, entry),
    remainder=lambda entry, x: GOGUEN.remainder(x, entry),
    residuum=lambda entry, limit: where(entry <= limit, 1, ratio(1 - entry, maximum(1 - limit, 0))),
    least=lambda entry, level: ratio(1 - entry, 1 - level),
    clash=_turned_goguen_clash,
    # Its one step is that of an entry 1, which gives 1 for any x above 0.
    is_strict=lambda entry, level: 1 - entry <= 0,
    after_step=lambda entry, x: where(1 - entry <= 0, 1, GOGUEN.combine(x, entry)),
)

FORMULAS = {
    each.operator: each
    for each in (MINIMUM, PRODUCT, LUKASIEWICZ, GODEL, GOGUEN, TURNED_GODEL, TURNED_GOGUEN)
}
