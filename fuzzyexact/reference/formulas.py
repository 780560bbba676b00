"""The formulas of Baaj's paper, in its order and with its equation numbers.

Each is written once, against `Algebra`. This is the source that proofs/ runs on solver terms.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from fuzzyexact.compositions import (
    GODEL,
    GOGUEN,
    LUKASIEWICZ,
    MINIMUM,
    PRODUCT,
    TURNED_GODEL,
    TURNED_GOGUEN,
    Composition,
    Operator,
)
from fuzzyexact.reference.algebra import Algebra, Index, Indices, Matrix, Value, Vector
from fuzzyexact.reference.implications import GodelImplication, GoguenImplication, TurnedGodel, TurnedGoguen
from fuzzyexact.reference.tnorms import Conjunction, Godel, Lukasiewicz, Product, TNorm


@dataclass(eq=False)
class AbstractSystem(ABC):
    """A∘x = b, in the parts that read the same for every composition."""

    algebra: Algebra
    rows: Indices
    columns: Indices
    A: Matrix
    b: Vector

    @abstractmethod
    def compose(self, x: Vector) -> Vector:
        """A∘x."""

    @abstractmethod
    def potential_solution(self, c: Vector) -> Vector:
        """The only vector that can be the extreme solution of A∘x = c."""

    @abstractmethod
    def row_distance(self, i: Index) -> Value:
        """The distance that row i forces."""

    @abstractmethod
    def extremal_approximation(self) -> Vector:
        """The greatest Chebyshev approximation, or the lowest."""

    def closure(self, c: Vector) -> Vector:
        """Eq. 9: F(c) = A∘(Aᵗ → c). For min-max it is U(c) of Table 4."""
        return self.compose(self.potential_solution(c))

    def lower(self, delta: Value) -> Vector:
        """Eq. 11: b̲(δ) = (b − δ)⁺."""
        return lambda i: self.algebra.positive(self.b(i) - delta)

    def upper(self, delta: Value) -> Vector:
        """Eq. 11: b̄(δ) = min(b + δ, 1)."""
        return lambda i: self.algebra.min(self.b(i) + delta, self.algebra.one)

    def error(self, c: Vector) -> Value:
        """Eq. 12: ‖b − c‖ = max_i |b_i − c_i|."""
        alg, b = self.algebra, self.b
        return alg.sup(self.rows, lambda i: alg.max(b(i) - c(i), c(i) - b(i)))

    def distance(self) -> Value:
        """Eq. 22 (Theorem 1): Δ = max_i δ_i. For min-max it is eq. 68."""
        return self.algebra.sup(self.rows, self.row_distance)

    def extremal_approximate_solution(self) -> Vector:
        """Notation 4: η = Aᵗ → F(b̄(Δ)), the greatest. For min-max it is ν (Proposition 18), the lowest."""
        return self.potential_solution(self.extremal_approximation())


@dataclass(eq=False)
class MaxForm(AbstractSystem):
    """max_j T(a_ij, x_j) = b_i, for any operator T. Every composition is one of these, up to complements.

    If T jumps, the distances are infima, and the extremal elements exist only when Δ is attained.
    """

    T: Conjunction

    def compose(self, x: Vector) -> Vector:
        """Eq. 1 and 27: θ(x)_i = max_j T(a_ij, x_j)."""
        return cache(lambda i: self.algebra.sup(self.columns, lambda j: self.T(self.A(i, j), x(j))))

    def potential_solution(self, c: Vector) -> Vector:
        """Eq. 2: e_j = min_i (a_ij → c_i)."""
        return cache(lambda j: self.algebra.inf(self.rows, lambda i: self.T.implies(self.A(i, j), c(i))))

    def cell_distance(self, i: Index, j: Index) -> Value:
        """The distance at which column j can satisfy row i: max_k σ(a_ij, b_i, a_kj, b_k)."""
        A, b = self.A, self.b
        return self.algebra.sup(self.rows, lambda k: self.T.sigma(A(i, j), b(i), A(k, j), b(k)))

    def row_distance(self, i: Index) -> Value:
        """Eq. 23: δ_i."""
        return self.algebra.inf(self.columns, lambda j: self.cell_distance(i, j))

    def extremal_approximation(self) -> Vector:
        """Proposition 5: F(b̄(Δ)), the greatest Chebyshev approximation."""
        return self.closure(self.upper(self.distance()))

    def shortfall(self, delta: Value) -> Value:
        """How far F(b̄(δ)) stays under b̲(δ). By eq. 21 it is 0 just if some x has an error of at most δ."""
        lower, reached = self.lower(delta), self.closure(self.upper(delta))
        return self.algebra.sup(self.rows, lambda i: self.algebra.positive(lower(i) - reached(i)))


@dataclass(eq=False)
class MaxT(MaxForm):
    """The max form of a t-norm. The paper has T = min."""

    T: TNorm

    def cell_distance(self, i: Index, j: Index) -> Value:
        """The bracket of eq. 23: max[(b_i − a_ij)⁺, max_k σ_G(b_i, a_kj, b_k)]."""
        alg, A, b = self.algebra, self.A, self.b
        worst = alg.sup(self.rows, lambda k: self.T.sigma(A(i, j), b(i), A(k, j), b(k)))
        return alg.max(alg.positive(b(i) - A(i, j)), worst)

    def blocked(self, delta: Value) -> Matrix:
        """Notation 5, with δ = Δ: 1 if i is in H_j, that is if a_ij < b_i − δ, else 0."""
        alg = self.algebra
        return lambda i, j: alg.if_le(self.b(i) - delta, self.A(i, j), alg.zero, alg.one)

    def threshold(self, delta: Value, subset: Vector) -> Value:
        """Notation 5, with δ = Δ: ξ_T = max (b_i − δ)⁺ over I_T = ⋂_{j∈T} H_j. Sets are 0/1 vectors."""
        alg, H, lower = self.algebra, self.blocked(delta), self.lower(delta)

        def in_every_H(i: Index) -> Value:
            return alg.inf(self.columns, lambda j: alg.max(alg.one - subset(j), H(i, j)))

        return alg.sup(self.rows, lambda i: alg.min(in_every_H(i), lower(i)))


class MinMax(AbstractSystem):
    """min_j max(g_ij, x_j) = d_i: the second column of Table 4, with G and d in the places of A and b."""

    def compose(self, x: Vector) -> Vector:
        """ψ(x)_i = min_j max(g_ij, x_j)."""
        alg, G = self.algebra, self.A
        return cache(lambda i: alg.inf(self.columns, lambda j: alg.max(G(i, j), x(j))))

    def potential_solution(self, c: Vector) -> Vector:
        """r_j = max_i (g_ij ε c_i)."""
        alg, G = self.algebra, self.A
        return cache(lambda j: alg.sup(self.rows, lambda i: epsilon(alg, G(i, j), c(i))))

    def cell_distance(self, i: Index, j: Index) -> Value:
        """The bracket of eq. 69: max[(g_ij − d_i)⁺, max_k σ_ε(d_i, g_kj, d_k)]."""
        alg, G, d = self.algebra, self.A, self.b
        worst = alg.sup(self.rows, lambda k: sigma_epsilon(alg, d(i), G(k, j), d(k)))
        return alg.max(alg.positive(G(i, j) - d(i)), worst)

    def row_distance(self, i: Index) -> Value:
        """Eq. 69: ∇_i."""
        return self.algebra.inf(self.columns, lambda j: self.cell_distance(i, j))

    def extremal_approximation(self) -> Vector:
        """Corollary 9: U(d̲(∇)), the lowest Chebyshev approximation."""
        return self.closure(self.lower(self.distance()))


def epsilon(alg: Algebra, x: Value, y: Value) -> Value:
    """Section 7.1: x ε y = y if x < y, else 0."""
    return alg.if_le(y, x, alg.zero, y)


def sigma_epsilon(alg: Algebra, u: Value, v: Value, w: Value) -> Value:
    """Eq. 70: σ_ε(u, v, w) = min((w − u)⁺ / 2, (w − v)⁺)."""
    return alg.min(alg.half(alg.positive(w - u)), alg.positive(w - v))


SystemType = Callable[[Algebra, Indices, Indices, Matrix, Vector], AbstractSystem]


OPERATORS: dict[Operator, type[Conjunction]] = {
    MINIMUM: Godel,
    PRODUCT: Product,
    LUKASIEWICZ: Lukasiewicz,
    GODEL: GodelImplication,
    GOGUEN: GoguenImplication,
    TURNED_GODEL: TurnedGodel,
    TURNED_GOGUEN: TurnedGoguen,
}


def max_of(conjunction: Callable[[Algebra], Conjunction]) -> Callable[..., MaxForm]:
    """The `SystemType` of max_j T(a_ij, x_j), for the class of an operator T."""

    def system(algebra: Algebra, rows: Indices, columns: Indices, A: Matrix, b: Vector) -> MaxForm:
        T = conjunction(algebra)
        parts = algebra, rows, columns, A, b
        return MaxT(*parts, T) if isinstance(T, TNorm) else MaxForm(*parts, T)

    return system


def max_form(operator: Operator) -> Callable[..., MaxForm]:
    """The `SystemType` of an operator's max form."""
    return max_of(OPERATORS[operator])


def reduced(
    algebra: Algebra, A: Sequence[Sequence[Value]], b: Sequence[Value], composition: Composition
) -> MaxForm:
    """The max form of A∘x = b, reached by complements as in eq. 64. It has the same distances."""
    entries = [list(map(algebra.complement, row)) for row in A] if composition.complements_matrix else A
    targets = list(map(algebra.complement, b)) if composition.complements_vectors else b
    indices = range(len(A)), range(len(A[0]))
    return max_form(composition.operator)(algebra, *indices, lambda i, j: entries[i][j], targets.__getitem__)


@dataclass(eq=False)
class Learning:
    """Section 6: weights W with W∘x close to y, for samples that are the rows of X and Y.

    The weights solve X∘Wᵗ = Y. `network`, `predict` and `error` follow the paper in writing W∘x, which is the
    same only if the operator is commutative.
    """

    algebra: Algebra
    samples: Indices
    inputs: Indices
    outputs: Indices
    X: Matrix
    Y: Matrix
    system_type: SystemType

    def system(self, k: Index) -> AbstractSystem:
        """Eq. 54: (S_k) is L∘u = b⁽ᵏ⁾, where L = X and b⁽ᵏ⁾ is column k of Y."""
        return self.system_type(self.algebra, self.samples, self.inputs, self.X, lambda i: self.Y(i, k))

    def network(self, W: Matrix, i: Index) -> AbstractSystem:
        """Figure 1: W∘x = y⁽ⁱ⁾."""
        return self.system_type(self.algebra, self.outputs, self.inputs, W, lambda k: self.Y(i, k))

    def predict(self, W: Matrix, i: Index) -> Vector:
        """W∘x⁽ⁱ⁾."""
        return self.network(W, i).compose(lambda j: self.X(i, j))

    def error(self, W: Matrix) -> Value:
        """Eq. 40: E(W) = max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖."""
        return self.algebra.sup(self.samples, lambda i: self.network(W, i).error(self.predict(W, i)))

    def least_error(self) -> Value:
        """Eq. 60: μ = max_k Δ(L, b⁽ᵏ⁾)."""
        return self.algebra.sup(self.outputs, lambda k: self.system(k).distance())

    def weights(self) -> Matrix:
        """Method 1, taking η of (S_k) as row k."""
        row = cache(lambda k: self.system(k).extremal_approximate_solution())
        return lambda k, j: row(k)(j)
