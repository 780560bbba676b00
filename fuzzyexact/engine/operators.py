"""The formulas of each operator O: the only thing that differs from one composition to another.

Every O rises with both of its arguments. Each formula takes `Rationals`, `Intervals` or float arrays alike.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact import compositions
from fuzzyexact.arrays.rationals import maximum, minimum, ratio, where


@dataclass(frozen=True)
class OperatorFormulas:
    """What the engine needs to know of an operator."""

    combine: Callable[[Any, Any], Any]
    """O(entry, x)."""
    residuum: Callable[[Any, Any], Any]
    """The greatest x with O(entry, x) ≤ limit."""
    least: Callable[[Any, Any], Any]
    """The least x with O(entry, x) ≥ level, for 0 < level ≤ entry."""
    clash: Callable[[Any, Any, Any, Any], Any]
    """The least error d at which one unknown lifts a row to its target − d, and still keeps another row
    within that row's target + d. It supposes that the first row's entry is high enough, and may be negative.
    The arguments are a_ij, b_i, a_kj and b_k, which the papers call u, x, y and z."""
    selects: bool = False
    """Whether O is the minimum, which returns one of its arguments, so that order is all it needs."""

    def cost(self, entry: Any, target: Any, clash: Any) -> Any:
        """The least error at which a column serves a row, given its greatest clash with any other row."""
        return maximum(maximum(target - entry, 0), clash)

    def sigma(self, entry: Any, target: Any, other_entry: Any, other_target: Any) -> Any:
        """The σ of eq. 23: the cost if there were only one other row."""
        return self.cost(entry, target, self.clash(entry, target, other_entry, other_target))

    def __reduce__(self) -> str:
        # Lambdas cannot be pickled, so a system is pickled with the name of its formulas.
        return next(name for name, value in globals().items() if value is self)


MINIMUM = OperatorFormulas(
    combine=minimum,
    residuum=lambda entry, limit: where(entry <= limit, 1, limit),
    least=lambda entry, level: level,
    clash=lambda entry, target, other_entry, other_target: minimum(
        (target - other_target) / 2, other_entry - other_target
    ),
    selects=True,
)
PRODUCT = OperatorFormulas(
    combine=lambda entry, x: entry * x,
    residuum=lambda entry, limit: where(entry <= limit, 1, ratio(limit, entry)),
    least=lambda entry, level: ratio(level, entry),
    clash=lambda entry, target, other_entry, other_target: ratio(
        target * other_entry - entry * other_target, entry + other_entry
    ),
)
LUKASIEWICZ = OperatorFormulas(
    combine=lambda entry, x: maximum(entry - (1 - x), 0),
    residuum=lambda entry, limit: minimum(1 - entry + limit, 1),
    least=lambda entry, level: 1 - entry + level,
    clash=lambda entry, target, other_entry, other_target: minimum(
        target, (target - entry + (other_entry - other_target)) / 2
    ),
)

FORMULAS = {
    compositions.MINIMUM: MINIMUM,
    compositions.PRODUCT: PRODUCT,
    compositions.LUKASIEWICZ: LUKASIEWICZ,
}
