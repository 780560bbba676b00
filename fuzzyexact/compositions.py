"""The one list of compositions.

Every solver here works on one form, max_j O(a_ij, x_j), for an operator O that rises with both arguments.
A composition names its operator, and says which values are complemented (v becomes 1 − v) to reach that
form. Min-max, for one, is max-min on the complements of A, x and b (Baaj's eq. 64).

This module holds no formulas. The engine, the reference, brute force, the float path and the checker each
keep their own, so that their agreement means something. Other code asks a composition what it is like,
and never compares its name.
"""

from dataclasses import dataclass
from functools import partial

from fuzzyexact.errors import InputError


@dataclass(frozen=True)
class Operator:
    """The O of max_j O(a_ij, x_j). Each implementation looks up its formulas under this value."""

    name: str
    is_continuous: bool = True
    """Whether O never jumps as x moves. If it does, sets can have open ends."""
    attains_limits: bool = True
    """Whether O takes every value that it comes arbitrarily near to. If not, Δ need not be attained."""
    is_lipschitz: bool = True
    """Whether O moves by no more than its arguments do, so that small rounding errors stay small."""
    is_commutative: bool = True


MINIMUM = Operator("minimum")
PRODUCT = Operator("product")
LUKASIEWICZ = Operator("Łukasiewicz's t-norm")
# An implication → takes the form above as O(a, x) = 1 − (a → (1 − x)).
_implication = partial(Operator, is_lipschitz=False, is_commutative=False)
GODEL = _implication("Gödel's implication", is_continuous=False, attains_limits=False)
GOGUEN = _implication("Goguen's implication")
# For x∘A they are turned, to O(x, a). Both then move in steps: past a jump, they stay level for a while.
TURNED_GODEL = _implication("Gödel's implication, turned", is_continuous=False)
TURNED_GOGUEN = _implication("Goguen's implication, turned", is_continuous=False)


@dataclass(frozen=True)
class Composition:
    """A meaning of A∘x."""

    name: str
    operator: Operator
    formula: str
    """Row i of A∘x, as reports print it."""
    complements_matrix: bool = False
    complements_vectors: bool = False
    """Whether A∘x and b are complemented, which turns the maximum over j into a minimum. x goes with them."""
    is_turned: bool = False
    """Whether this is x∘A where that is not Aᵗ∘x. It falls as x rises, so x goes the other way than b."""

    @property
    def complements_unknown(self) -> bool:
        """Whether x is complemented. That turns the order of a solution set over."""
        return self.complements_vectors != self.is_turned

    @property
    def extreme_name(self) -> str:
        """The word for the one element at the end of a solution set that has only one."""
        return "lowest" if self.complements_unknown else "greatest"

    @property
    def corner_name(self) -> str:
        """The word for the elements at the other end, of which there can be many."""
        return "maximal" if self.complements_unknown else "minimal"

    @property
    def approximation_names(self) -> tuple[str, str]:
        """The words for the same two ends of a set of vectors A∘x."""
        return ("lowest", "maximal") if self.complements_vectors else ("greatest", "minimal")

    @property
    def is_commutative(self) -> bool:
        """Whether x∘A is Aᵗ∘x. It is not under an implication, whose two sides play different parts."""
        return self.operator.is_commutative and self.complements_matrix == self.complements_unknown


MAX_MIN = Composition("max-min", MINIMUM, "max_j min(a_ij, x_j)")
MIN_MAX = Composition(
    "min-max", MINIMUM, "min_j max(a_ij, x_j)", complements_matrix=True, complements_vectors=True
)
MAX_PRODUCT = Composition("max-product", PRODUCT, "max_j a_ij·x_j")
MAX_LUKASIEWICZ = Composition("max-lukasiewicz", LUKASIEWICZ, "max_j max(a_ij + x_j − 1, 0)")
MIN_PROBABILISTIC_SUM = Composition(
    "min-probabilistic-sum",
    PRODUCT,
    "min_j (a_ij + x_j − a_ij·x_j)",
    complements_matrix=True,
    complements_vectors=True,
)
MIN_BOUNDED_SUM = Composition(
    "min-bounded-sum",
    LUKASIEWICZ,
    "min_j min(a_ij + x_j, 1)",
    complements_matrix=True,
    complements_vectors=True,
)
MIN_GODEL = Composition("min-godel", GODEL, "min_j (1 if a_ij ≤ x_j, else x_j)", complements_vectors=True)
MIN_GOGUEN = Composition(
    "min-goguen", GOGUEN, "min_j (1 if a_ij ≤ x_j, else x_j/a_ij)", complements_vectors=True
)
MIN_LUKASIEWICZ = Composition(
    "min-lukasiewicz", LUKASIEWICZ, "min_j min(1 − a_ij + x_j, 1)", complements_vectors=True
)
MAX_EPSILON = Composition("max-epsilon", GODEL, "max_j (x_j if a_ij < x_j, else 0)", complements_matrix=True)

COMPOSITIONS = {
    each.name: each
    for each in (
        MAX_MIN,
        MIN_MAX,
        MAX_PRODUCT,
        MAX_LUKASIEWICZ,
        MIN_PROBABILISTIC_SUM,
        MIN_BOUNDED_SUM,
        MIN_GODEL,
        MIN_GOGUEN,
        MIN_LUKASIEWICZ,
        MAX_EPSILON,
    )
}


def _turned(composition: Composition, operator: Operator, formula: str) -> Composition:
    """x∘A, held as a system of Aᵗ. The entries stand where x stood, so they are complemented as it was."""
    flips = composition.complements_vectors
    return Composition(f"left-{composition.name}", operator, formula, flips, flips, is_turned=True)


TURNED = {
    MIN_GODEL: _turned(MIN_GODEL, TURNED_GODEL, "min_j (1 if x_j ≤ a_ij, else a_ij)"),
    MIN_GOGUEN: _turned(MIN_GOGUEN, TURNED_GOGUEN, "min_j (1 if x_j ≤ a_ij, else a_ij/x_j)"),
    MIN_LUKASIEWICZ: _turned(MIN_LUKASIEWICZ, LUKASIEWICZ, "min_j min(1 − x_j + a_ij, 1)"),
    MAX_EPSILON: _turned(MAX_EPSILON, TURNED_GODEL, "max_j (a_ij if x_j < a_ij, else 0)"),
}
"""What each composition that does not commute becomes when the unknown is on the left."""


def composition_named(name: object) -> Composition:
    """The composition that a user's `composition` argument names. Raises `InputError` if there is none."""
    if not isinstance(name, str) or name not in COMPOSITIONS:
        raise InputError(f"composition must be one of {', '.join(map(repr, COMPOSITIONS))}, not {name!r}")
    return COMPOSITIONS[name]
