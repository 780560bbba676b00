"""The t-norms: all that differs between max-min, max-product and max-Łukasiewicz systems."""

from abc import ABC, abstractmethod

from fuzzyexact.reference.algebra import Algebra, Value


class TNorm(ABC):
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra

    @abstractmethod
    def __call__(self, a: Value, x: Value) -> Value:
        """T(a, x)."""

    @abstractmethod
    def implies(self, a: Value, c: Value) -> Value:
        """a → c, the greatest x with T(a, x) ≤ c."""

    @abstractmethod
    def least(self, a: Value, c: Value) -> Value:
        """The least x with T(a, x) ≥ c, for 0 < c ≤ a."""

    @abstractmethod
    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """The least δ with x − δ ≤ T(u, y → (z + δ)), once δ ≥ (x − u)⁺."""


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
    def __call__(self, a: Value, x: Value) -> Value:
        return a * x

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.if_le(a, c, self.algebra.one, self.algebra.ratio(c, a))

    def least(self, a: Value, c: Value) -> Value:
        return self.algebra.ratio(c, a)

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        return self.algebra.ratio(self.algebra.positive(x * y - u * z), u + y)


class Lukasiewicz(TNorm):
    def __call__(self, a: Value, x: Value) -> Value:
        return self.algebra.positive(a + x - self.algebra.one)

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.min(self.algebra.one - a + c, self.algebra.one)

    def least(self, a: Value, c: Value) -> Value:
        return self.algebra.one - a + c

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        alg = self.algebra
        return alg.min(x, alg.half(alg.positive(x - u + y - z)))
