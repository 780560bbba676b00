"""The compositions in float64. The engine has its own formulas, so that agreement means something."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError

_TINY = 1e-300  # Stands in for a zero divisor, whose quotient is never used or is 0.


class Composition(NamedTuple):
    name: str
    combine: Callable[[Any, Any], Array]
    """T(a, x)."""
    inverse: Callable[[Any, Any], Array]
    """The x with T(a, x) = c, for c < a."""
    clash: Callable[[Any, Any, Any, Any], Array]
    """The least d at which one unknown lifts a row (u, x) to x − d and keeps a row (y, z) within z + d."""
    selects: bool = False
    """Whether T(a, x) is always a or x, so that it never rounds."""
    shifts: bool = False
    """Whether `inverse` depends only on a − c, so that one entry of a column binds at every tolerance."""
    mirrored: bool = False
    """Whether the work is done on −x in [−1, 0]. Unlike 1 − x, that never rounds."""

    @property
    def bottom(self) -> float:
        return -1.0 if self.mirrored else 0.0

    @property
    def top(self) -> float:
        return self.bottom + 1

    def reflect(self, values: Array) -> Array:
        """From the user's values to the working ones, and back."""
        return 0.0 - values if self.mirrored else values


_MAX_MIN = Composition(
    "max-min",
    combine=np.minimum,
    inverse=lambda a, c: c,
    clash=lambda u, x, y, z: np.minimum((x - z) / 2, y - z),
    selects=True,
)
_MAX_PRODUCT = Composition(
    "max-product",
    combine=np.multiply,
    inverse=lambda a, c: c / np.maximum(a, _TINY),
    clash=lambda u, x, y, z: (x * y - u * z) / np.maximum(u + y, _TINY),
)
_MAX_LUKASIEWICZ = Composition(
    "max-lukasiewicz",
    combine=lambda a, x: np.maximum(a + (x - 1), 0),
    inverse=lambda a, c: (1 - a) + c,
    clash=lambda u, x, y, z: np.minimum(x, ((x - u) + (y - z)) / 2),
    shifts=True,
)
_MIN_MAX = _MAX_MIN._replace(name="min-max", mirrored=True)
_COMPOSITIONS = {kind.name: kind for kind in (_MAX_MIN, _MIN_MAX, _MAX_PRODUCT, _MAX_LUKASIEWICZ)}


def composition_named(name: Any, mirrored: bool | None = None) -> Composition:
    """`mirrored` says which side's names the caller used, if they differ."""
    if not isinstance(name, str) or name not in _COMPOSITIONS:
        raise InputError(f"composition must be one of {', '.join(map(repr, _COMPOSITIONS))}, not {name!r}")
    kind = _COMPOSITIONS[name]
    if mirrored not in (None, kind.mirrored):
        names = "lowest_… and maximal_…" if kind.mirrored else "greatest_… and minimal_…"
        raise InputError(f"for {name}, use the functions named {names}")
    return kind
