"""Each operator's formulas in float64. The engine has its own, so that agreement means something.

A `FloatForm` puts a composition into the shape max_j O(a_ij, x_j), on *working values*. Where the composition
complements an array, the working value of v is −v if the operator allows it, because that never rounds, and
otherwise 1 − v. So working vectors run from `bottom` to `top`, which are 0 and 1, or −1 and 0.
"""

from abc import ABC, abstractmethod
from math import ulp

import numpy as np

from fuzzyexact import compositions
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import Composition
from fuzzyexact.floating.rounding import RELATIVE_SLACK, SLACK, tidy

LEAST_POSITIVE = ulp(0.0)


class FloatForm(ABC):
    """The defaults suit a t-norm that only adds and compares."""

    negates = False
    """Whether complements are taken as −v."""
    selects = False
    """Whether O(a, x) is always a, x or `bottom`, so that it never rounds."""
    shifts = False
    """Whether `cap` depends only on entry − level, so that one entry of a column binds at every tolerance."""
    handover = 1
    """As the tolerance grows, a column's lowest cap passes to higher entries (1) or to lower ones (−1)."""
    idle_strength = 0.0
    """An entry whose measure under `strengths` is no more than this never caps an unknown."""

    def __init__(self, composition: Composition) -> None:
        self.composition = composition
        self.bottom = -1.0 if self.negates and composition.complements_vectors else 0.0
        self.top = self.bottom + 1

    def _complement(self, values: Array) -> Array:
        # 1 − 0.9 is not the float 0.1, so the difference is moved to the decimal that was meant.
        return 0.0 - values if self.negates else tidy(1 - values, ulp(1.0))

    def matrix(self, values: Array) -> Array:
        """The working values of A."""
        return self._complement(values) if self.composition.complements_matrix else values

    def vectors(self, values: Array) -> Array:
        """The working values of x or b, or the user's values of working ones."""
        return self._complement(values) if self.composition.complements_vectors else values

    @abstractmethod
    def combine(self, entry: Array, unknown: Array) -> Array:
        """O(a, x)."""

    @abstractmethod
    def need(self, entry: Array, level: Array) -> Array:
        """The least x with O(a, x) ≥ level, for a level above `bottom` that the entry can reach."""

    @abstractmethod
    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        """The least error d at which one unknown lifts a row to target − d, and holds another row within
        other_target + d. With `shortfall` it makes up σ(u, x, y, z), whose letters are in this order."""

    def shortfall(self, entry: Array, target: Array) -> Array:
        """How far a row stays below its target even with the unknown at the top."""
        return target - entry

    def cap(self, entry: Array, level: Array, slack: Array | float) -> Array:
        """The greatest x with O(a, x) ≤ level. An entry within the slack of the level counts as below it."""
        return np.where(entry <= level + slack, self.top, self.need(entry, level))

    def strengths(self, entries: Array, targets: Array) -> Array:
        """Overwrite entries by a measure under which a weaker one with a higher target never caps lower."""
        entries -= targets
        return entries

    def slack(self, targets: Array, tolerance: float) -> Array | float:
        """What a comparison with target ± tolerance forgives."""
        # Max and min never round, so at a tolerance of 0 their comparisons are exact.
        return 0.0 if self.selects and not tolerance else SLACK

    def doubt(self, target: Array) -> Array | None:
        """How far rounding can move a row's target, if the `slack` of other rows may be less than that."""
        return None

    def tidy(self, values: Array, tolerance: float) -> Array:
        """Results found at a tolerance, without their rounding noise."""
        return values if self.selects and not tolerance else tidy(values, SLACK)

    def tidy_unknowns(self, values: Array, tolerance: float) -> Array:
        """`tidy`, for values of x."""
        return self.tidy(values, tolerance)


class MinimumForm(FloatForm):
    """O(a, x) = min(a, x)."""

    negates = selects = True

    def combine(self, entry: Array, unknown: Array) -> Array:
        return np.minimum(entry, unknown)

    def need(self, entry: Array, level: Array) -> Array:
        return level

    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        return np.minimum((target - other_target) / 2, other_entry - other_target)


class LukasiewiczForm(FloatForm):
    """O(a, x) = max(a + x − 1, 0)."""

    shifts = True

    def combine(self, entry: Array, unknown: Array) -> Array:
        return np.maximum(entry + (unknown - 1), 0)

    def need(self, entry: Array, level: Array) -> Array:
        return (1 - entry) + level

    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        return np.minimum(target, ((target - entry) + (other_entry - other_target)) / 2)


class ScalingForm(FloatForm):
    """An operator that multiplies or divides. Tiny values matter to it, so its slack is relative."""

    def slack(self, targets: Array, tolerance: float) -> Array:
        return RELATIVE_SLACK * (np.abs(targets) + tolerance) + LEAST_POSITIVE

    def doubt(self, target: Array) -> Array:
        return RELATIVE_SLACK * np.abs(target)

    def tidy(self, values: Array, tolerance: float) -> Array:
        return tidy(values, SLACK * np.abs(values))


def _shares(first: Array, second: Array) -> tuple[Array, Array]:
    """Each as a share of their sum. Taking these first keeps products of tiny values from underflowing."""
    total = np.maximum(first + second, LEAST_POSITIVE)
    return first / total, second / total


class ProductForm(ScalingForm):
    """O(a, x) = a·x."""

    def combine(self, entry: Array, unknown: Array) -> Array:
        return entry * unknown

    def need(self, entry: Array, level: Array) -> Array:
        return np.minimum(level, entry) / np.maximum(entry, LEAST_POSITIVE)

    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        share, other_share = _shares(entry, other_entry)
        return target * other_share - other_target * share


class ImplicationForm(FloatForm):
    """What the two implications share: any entry but the lowest lets an unknown lift its row to the top."""

    negates = True
    handover = -1
    idle_strength = -np.inf

    def shortfall(self, entry: Array, target: Array) -> Array:
        return np.where(entry > -self.top, 0.0, target - self.bottom)

    def strengths(self, entries: Array, targets: Array) -> Array:
        return entries


class GoguenForm(ImplicationForm, ScalingForm):
    """On −x, min(x/a, 1) is max(x/a, −1). Working on 1 − x would lose the tiny x that tiny entries need."""

    def __init__(self, composition: Composition) -> None:
        if composition.complements_matrix or not composition.complements_vectors:
            raise NotImplementedError(f"the float path has no formulas for {composition.name}")
        super().__init__(composition)

    def combine(self, entry: Array, unknown: Array) -> Array:
        with np.errstate(all="ignore"):  # `fmax` turns 0/0 into −1, which is right: 0 → 0 is 1.
            return np.fmax(unknown / entry, -1)

    def need(self, entry: Array, level: Array) -> Array:
        return entry * level

    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        share, other_share = _shares(entry, other_entry)
        return np.minimum(target + 1, target * share - other_target * other_share)

    def cap(self, entry: Array, level: Array, slack: Array | float) -> Array:
        # A cap too low by one rounding could leave a row with a much smaller entry far short.
        return entry * np.minimum(level + slack / 2, 0)


class GodelForm(ImplicationForm):
    """O(a, x) is x where x > −a, and `bottom` elsewhere, so it jumps just above x = −a."""

    selects = True

    def combine(self, entry: Array, unknown: Array) -> Array:
        return np.where(unknown > -entry, unknown, self.bottom)

    def need(self, entry: Array, level: Array) -> Array:
        """Where the level is not above the jump, the result is only a bound that x must pass."""
        return np.maximum(level, -entry)

    def clash(self, entry: Array, target: Array, other_entry: Array, other_target: Array) -> Array:
        within_other_target = np.maximum((target - other_target) / 2, -entry - other_target)
        below_other_jump = np.where(other_entry < entry, target + other_entry, np.inf)
        return np.minimum(np.minimum(within_other_target, below_other_jump), target - self.bottom)

    def cap(self, entry: Array, level: Array, slack: Array | float) -> Array:
        # Rounding must not carry a level past a jump that it ties with, so the level errs downward.
        return np.minimum(np.maximum(tidy(level - slack / 2, slack), -entry), self.top)

    def tidy_unknowns(self, values: Array, tolerance: float) -> Array:
        """Moving an unknown could carry it past a jump. Its levels were tidied before they met the jumps."""
        return values


_FORMS: dict[compositions.Operator, type[FloatForm]] = {
    compositions.MINIMUM: MinimumForm,
    compositions.PRODUCT: ProductForm,
    compositions.LUKASIEWICZ: LukasiewiczForm,
    compositions.GODEL: GodelForm,
    compositions.GOGUEN: GoguenForm,
}


def form_named(name: str) -> FloatForm:
    """The formulas of the composition of this name. Raises `InputError` if there is none."""
    composition = compositions.composition_named(name)
    return _FORMS[composition.operator](composition)
