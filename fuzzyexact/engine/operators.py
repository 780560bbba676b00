"""The t-norms: the only thing that differs between max-min, max-product and max-Łukasiewicz.

Each formula takes `Rationals` or float arrays alike.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact import compositions
from fuzzyexact.arrays.rationals import maximum, minimum, ratio, where


@dataclass(frozen=True)
class TNorm:
    combine: Callable[[Any, Any], Any]
    """T(a, x)."""
    residuum: Callable[[Any, Any], Any]
    """a → c, the greatest x with T(a, x) ≤ c."""
    least: Callable[[Any, Any], Any]
    """The least x with T(a, x) ≥ c, for 0 < c ≤ a."""
    clash: Callable[[Any, Any, Any, Any], Any]
    """The least error d at which one unknown lifts a row (u, x) to x − d and keeps a row (y, z) within
    z + d, if u is high enough. It may be negative: σ(u, x, y, z) = max(0, x − u, clash)."""
    selects: bool = False
    """Whether T(a, x) is always a or x, so that order is all it needs."""

    def sigma(self, u: Any, x: Any, y: Any, z: Any) -> Any:
        return maximum(maximum(x - u, 0), self.clash(u, x, y, z))

    def __reduce__(self) -> str:
        return next(name for name, value in globals().items() if value is self)


MINIMUM = TNorm(
    combine=minimum,
    residuum=lambda a, c: where(a <= c, 1, c),
    least=lambda a, c: c,
    clash=lambda u, x, y, z: minimum((x - z) / 2, y - z),
    selects=True,
)
PRODUCT = TNorm(
    combine=lambda a, x: a * x,
    residuum=lambda a, c: where(a <= c, 1, ratio(c, a)),
    least=lambda a, c: ratio(c, a),
    clash=lambda u, x, y, z: ratio(x * y - u * z, u + y),
)
LUKASIEWICZ = TNorm(
    combine=lambda a, x: maximum(a - (1 - x), 0),
    residuum=lambda a, c: minimum(1 - a + c, 1),
    least=lambda a, c: 1 - a + c,
    clash=lambda u, x, y, z: minimum(x, (x - u + (y - z)) / 2),
)

FORMULAS = {
    compositions.MINIMUM: MINIMUM,
    compositions.PRODUCT: PRODUCT,
    compositions.LUKASIEWICZ: LUKASIEWICZ,
}

# For every t-norm, whether each formula rises (+1) or falls (−1) with each argument.
COMBINE_SLOPES = (1, 1)
CLASH_SLOPES = (-1, 1, 1, -1)
