"""The operators that come from an implication ⇒ and are no t-norms.

min_j (a_ij ⇒ x_j) = b_i takes the max form when x and b are complemented, with O(a, x) = 1 − (a ⇒ (1 − x)).
All values here are those of the max form, and the letters are those of `tnorms`.

The first two have O(0, x) = 0, and O(a, 1) = 1 for every other a. The turned ones, for x∘A, swap the two
arguments, and so have O(a, 1) = a. Every σ is at most x, since at δ = x a row asks for nothing.
"""

from fuzzyexact.reference.algebra import Value
from fuzzyexact.reference.tnorms import Conjunction


class GodelImplication(Conjunction):
    """O(a, x) = x if a + x > 1, else 0. It jumps just after x = 1 − a, so its infima need not be attained."""

    def __call__(self, a: Value, x: Value) -> Value:
        alg = self.algebra
        return alg.if_le(x, alg.complement(a), alg.zero, x)

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.max(self.algebra.complement(a), c)

    def least(self, a: Value, c: Value) -> Value:
        """The x must be at least c and above 1 − a, so the infimum is the residual."""
        return self.implies(a, c)

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """The unknown can rise to max(1 − y, z + δ). That must pass the jump at 1 − u, and reach x − δ."""
        alg = self.algebra
        passes_jump = alg.if_le(u, y, alg.positive(alg.one - u - z), alg.zero)
        reaches = alg.min(alg.positive(x + y - alg.one), alg.half(alg.positive(x - z)))
        return alg.if_le(u, alg.zero, x, alg.min(x, alg.max(passes_jump, reaches)))


class GoguenImplication(Conjunction):
    """O(a, x) = (a + x − 1)⁺ / a, and 0 for a = 0."""

    def __call__(self, a: Value, x: Value) -> Value:
        alg = self.algebra
        return alg.ratio(alg.positive(a + x - alg.one), a)

    def implies(self, a: Value, c: Value) -> Value:
        return self.algebra.complement(a * self.algebra.complement(c))

    def least(self, a: Value, c: Value) -> Value:
        """Where O is positive it rises strictly, so the least x that reaches c is the residual."""
        return self.implies(a, c)

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """The unknown can rise to 1 − y·(1 − z − δ), and must reach 1 − u·(1 − x + δ)."""
        alg = self.algebra
        crossing = alg.ratio(alg.positive(y * alg.complement(z) - u * alg.complement(x)), u + y)
        return alg.if_le(u, alg.zero, x, alg.min(x, crossing))


class TurnedGodel(Conjunction):
    """O(a, x) = a if a + x > 1, else 0. It jumps, but has only two values, so its infima are attained."""

    def __call__(self, a: Value, x: Value) -> Value:
        return GodelImplication(self.algebra)(x, a)

    def implies(self, a: Value, c: Value) -> Value:
        alg = self.algebra
        return alg.if_le(a, c, alg.one, alg.complement(a))

    def least(self, a: Value, c: Value) -> Value:
        """Any x above the jump will do."""
        return self.algebra.complement(a)

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """Past the jump of u the term is u. The unknown has then passed that of y too, if y is no lower."""
        alg = self.algebra
        lifts_other = alg.if_le(u, y, alg.positive(y - z), alg.zero)
        return alg.min(x, alg.max(alg.positive(x - u), lifts_other))


class TurnedGoguen(Conjunction):
    """O(a, x) = (a + x − 1)⁺ / x, and 0 for x = 0. It jumps only there, from 0 to 1, and only if a = 1."""

    def __call__(self, a: Value, x: Value) -> Value:
        return GoguenImplication(self.algebra)(x, a)

    def implies(self, a: Value, c: Value) -> Value:
        alg = self.algebra
        return alg.if_le(a, c, alg.one, self.least(a, c))

    def least(self, a: Value, c: Value) -> Value:
        alg = self.algebra
        return alg.ratio(alg.complement(a), alg.complement(c))

    def sigma(self, u: Value, x: Value, y: Value, z: Value) -> Value:
        """The unknown can rise to (1 − y)/(1 − z − δ). It must reach (1 − u)/(1 − x + δ), and leave 0."""
        alg = self.algebra
        p, q = alg.complement(u), alg.complement(y)
        crossing = alg.ratio(alg.positive(p * alg.complement(z) - q * alg.complement(x)), p + q)
        lifts_other = alg.if_le(q, alg.zero, alg.complement(z), crossing)
        return alg.min(x, alg.max(alg.positive(x - u), lifts_other))
