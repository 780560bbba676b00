"""The operators O of max_j O(a_ij, x_j): what the formulas need of one, and the three t-norms.

The letters are the papers'. In σ, u = a_ij and x = b_i belong to the row that column j is to satisfy, and
y = a_kj and z = b_k to another row, which holds that column down.
"""

from abc import ABC, abstractmethod

from fuzzyexact.reference.algebra import Algebra, Value


class Conjunction(ABC):
    """An operator O that rises with both arguments, has O(a, 0) = 0, and is left-continuous in x."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra

    @abstractmethod
    def __call__(self, a: Value, x: Value) -> Value:
        """O(a, x)."""

    @abstractmethod
    def implies(self, a: Value, c: Value) -> Value:
        """The residual a → c: the greatest x with O(a, x) ≤ c."""

    @abstractmethod
    def least(self, a: Value, c: Value) -> Value:
        """The infimum of the x with O(a, x) ≥ c, for 0 < c ≤ O(a, 1)."""

    @abstractmethod
    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """The infimum of the δ ≥ 0 with x − δ ≤ O(u, y → min(z + δ, 1))."""


class TNorm(Conjunction):
    """A continuous t-norm T. Its infima are attained.

    As in the paper, its σ holds only once δ ≥ (x − u)⁺, which eq. 23 asks for in a term of its own.
    """


class Godel(TNorm):
    """The minimum, as in Baaj's paper."""

    def __call__(self, a: Value, x: Value) -> Value:
        return self.algebra.min(a, x)

    def implies(self, a: Value, c: Value) -> Value:
        """Eq. 3."""
        return self.algebra.if_le(a, c, self.algebra.one, c)

    def least(self, a: Value, c: Value) -> Value:
        return c

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        return sigma_godel(self.algebra, x, y, z)


def sigma_godel(alg: Algebra, x: Value, y: Value, z: Value) -> Value:
    """Eq. 16: σ_G(x, y, z) = min((x − z)⁺ / 2, (y − z)⁺)."""
    return alg.min(alg.half(alg.positive(x - z)), alg.positive(y - z))


class Product(TNorm):
    """T(a, x) = a·x."""

    def __call__(self, a: Value, x: Value) -> Value:
        return a * x

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.if_le(a, c, self.algebra.one, self.algebra.ratio(c, a))

    def least(self, a: Value, c: Value) -> Value:
        return self.algebra.ratio(c, a)

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        return self.algebra.ratio(self.algebra.positive(x * y - u * z), u + y)


class Lukasiewicz(TNorm):
    """T(a, x) = (a + x − 1)⁺."""

    def __call__(self, a: Value, x: Value) -> Value:
        return self.algebra.positive(a + x - self.algebra.one)

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.min(self.algebra.one - a + c, self.algebra.one)

    def least(self, a: Value, c: Value) -> Value:
        return self.algebra.one - a + c

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        alg = self.algebra
        return alg.min(x, alg.half(alg.positive(x - u + y - z)))


BY_IMPLICATION: dict[str, type[TNorm]] = {"godel": Godel, "goguen": Product, "lukasiewicz": Lukasiewicz}
"""For the name of each implication, the t-norm whose residual it is."""
