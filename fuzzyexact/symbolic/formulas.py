"""The reference's formulas over symbolic entries.

Entries are numbers and SymPy expressions, and a result is an expression or a Matrix. Inside a conjecture they
are numbers and solver terms, and a result is a term or an array of terms. A result is right wherever every
entry lies in [0, 1]. Each composition is brought to the max form by complements, and vectors come back.
"""

import numpy as np
import sympy

from fuzzyexact.compositions import composition_named
from fuzzyexact.errors import EmptySetError, InputError
from fuzzyexact.reference import tnorms
from fuzzyexact.reference.algebra import Indices, Value, Vector
from fuzzyexact.reference.formulas import reduced
from fuzzyexact.symbolic.domains import SymbolicArray, SymbolicValue, domain_of
from fuzzyexact.symbolic.entries import Entries, degrees, factors, matrix_and_vectors, scalar
from fuzzyexact.symbolic.entrywise import broadcast
from fuzzyexact.symbolic.terms import Term


class _SymbolicSystem:
    """A user's system in the max form, over the kind of number that its entries call for."""

    def __init__(self, A: object, b: object, composition: str, **vectors: tuple[object, int]) -> None:
        arrays = matrix_and_vectors(A, b=(b, 0), **vectors)
        self.domain, self.composition = domain_of(*arrays), composition_named(composition)
        matrix, targets, *self.others = (self.domain.entries(values).tolist() for values in arrays)
        self.system = reduced(self.domain.algebra, matrix, targets, self.composition)
        # If b is a column of terms, b − F(b) must not broadcast to a matrix, so results are columns too.
        self._is_column = isinstance(b, np.ndarray) and b.shape[1:] == (1,)

    def translated(self, value: Value) -> Value:
        """An entry of x or b in the max form, or the reverse."""
        return self.domain.algebra.complement(value) if self.composition.complements_vectors else value

    def array(self, values: list[Value]) -> SymbolicArray:
        return self.domain.array(np.array(values, object).reshape((-1, 1) if self._is_column else -1))

    def vector(self, entries: Vector, indices: Indices) -> SymbolicArray:
        return self.array([self.translated(entries(i)) for i in indices])

    def shortfall(self) -> Value:
        """A value that is 0 just where Δ is attained."""
        if self.composition.operator.is_continuous:
            return self.domain.algebra.zero
        return self.system.shortfall(self.system.distance())

    def extreme(self, entries: Vector, indices: Indices) -> SymbolicArray:
        """A vector that exists only where Δ is attained."""
        if self.composition.operator.is_continuous:
            return self.vector(entries, indices)
        shortfall = self.shortfall()
        if isinstance(shortfall, sympy.Number) and shortfall > 0:
            raise EmptySetError(
                "no x attains the distance, so there is no approximation or approximate solution"
            )
        return self.array([self.domain.if_attained(shortfall, self.translated(entries(i))) for i in indices])


def sigma_godel(x: object, y: object, z: object) -> SymbolicValue:
    """σ_G(x, y, z) = min((x − z)⁺ / 2, (y − z)⁺), Baaj's eq. 16.

    Args:
        x: The target b_i of the row to satisfy.
        y: The entry a_kj of another row.
        z: That row's target b_k.

    Returns:
        The formula.

    Raises:
        InputError: If an argument is no degree.

    >>> sigma_godel(*sympy.symbols("x y z"))
    Min(Max(0, x - z)/2, Max(0, y - z))
    """
    entries = np.array([scalar(x, "x"), scalar(y, "y"), scalar(z, "z")], object)
    domain = domain_of(entries)
    return tnorms.sigma_godel(domain.algebra, *domain.entries(entries))


def implication(antecedent: object, consequent: object, name: str = "godel") -> SymbolicValue | SymbolicArray:
    """a → x, entry by entry. It is 1 if a ≤ x. Otherwise it is x, x/a or 1 − a + x.

    Args:
        antecedent: a, as a degree or an array of them.
        consequent: x, in a shape that broadcasts with that of a.
        name: "godel", "goguen" or "lukasiewicz", for the three values above.

    Returns:
        One value for two numbers, and otherwise an array.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the name is unknown.

    >>> implication(0.5, sympy.Symbol("x"), "goguen")
    Piecewise((1, x >= 1/2), (2*x, True))
    """
    if not isinstance(name, str) or name not in tnorms.BY_IMPLICATION:
        raise InputError(f"name must be one of {', '.join(map(repr, tnorms.BY_IMPLICATION))}, not {name!r}")
    arrays = degrees(antecedent, "antecedent"), degrees(consequent, "consequent")
    domain = domain_of(*arrays)
    values = broadcast(tnorms.BY_IMPLICATION[name](domain.algebra).implies, *map(domain.entries, arrays))
    return domain.array(values) if values.ndim else domain.result(values.item())


def compose(A: object, x: object, composition: str = "max-min") -> SymbolicArray:
    """The composition of two matrices, or of a matrix and a vector in either order: A∘B, A∘x or x∘A.

    Args:
        A: The left side: a matrix of m columns, or a vector of m entries.
        x: The right side: a matrix of m rows, or a vector of m entries.
        composition: The name of the composition. Under an implication, the left side is the antecedent.

    Returns:
        A matrix, or a vector if either side is one. As a SymPy matrix, A∘x is a column and x∘A a row.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> compose([[0.5, 1]], sympy.symbols("x y"))
    Matrix([[Max(Min(1/2, x), Min(1, y))]])
    """
    left, right = factors(A, x)
    domain, chosen = domain_of(left, right), composition_named(composition)
    rows, columns = np.atleast_2d(domain.entries(left)), np.atleast_2d(domain.entries(right).T)
    system = reduced(domain.algebra, rows.tolist(), [], chosen)

    def translated(values: Entries) -> Entries:
        return broadcast(domain.algebra.complement, values) if chosen.complements_vectors else values

    images = [list(map(system.compose(column.__getitem__), system.rows)) for column in translated(columns)]
    product = translated(np.array(images, object).T).reshape(left.shape[:-1] + right.shape[1:])
    result = domain.array(product)
    return result.T if left.ndim == 1 else result


def error_of(A: object, b: object, x: object, composition: str = "max-min") -> SymbolicValue:
    """‖b − A∘x‖, the greatest error of any row.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        x: A vector of m entries.
        composition: The name of the composition.

    Returns:
        A formula of size O(nm).

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> error_of([[1]], [0.5], [sympy.Symbol("x")], "max-product")
    Max(1/2 - x, x - 1/2)
    """
    problem = _SymbolicSystem(A, b, composition, x=(x, 1))
    values = list(map(problem.translated, problem.others[0]))
    return problem.domain.result(problem.system.error(problem.system.compose(values.__getitem__)))


def potential_solution(A: object, b: object, composition: str = "max-min") -> SymbolicArray:
    """e = Aᵗ → b (eq. 2): the greatest solution if there is any, or under a min-… composition the lowest.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of m formulas, each of size O(n).

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> potential_solution([[0.5]], [sympy.Symbol("b")])
    Matrix([[Piecewise((1, b >= 1/2), (b, True))]])
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.vector(problem.system.potential_solution(problem.system.b), problem.system.columns)


def closure(A: object, b: object, composition: str = "max-min") -> SymbolicArray:
    """F(b) = A∘(Aᵗ → b) (eq. 9), or U(b) of Table 4. It is b just if the system is consistent.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of n formulas, each of size O(nm).

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> closure([[0.5]], [sympy.Symbol("b")])
    Matrix([[Min(1/2, Piecewise((1, b >= 1/2), (b, True)))]])
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.vector(problem.system.closure(problem.system.b), problem.system.rows)


def row_distances(A: object, b: object, composition: str = "max-min") -> SymbolicArray:
    """Every δ_i (eq. 23), or ∇_i (eq. 69).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of n formulas, each of size O(nm).

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> row_distances([[0.5]], [sympy.Symbol("b")])
    Matrix([[Max(0, b - 1/2)]])
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.array(list(map(problem.system.row_distance, problem.system.rows)))


def distance(A: object, b: object, composition: str = "max-min") -> SymbolicValue:
    """Δ (Theorem 1), or ∇ (Corollary 8): the infimum of ‖b − A∘x‖.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A formula of size O(n²m).

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> t = sympy.Symbol("t")
    >>> distance([[0.5], [0.21]], [t, 0.05]).subs(t, sympy.Rational(58, 100))
    4/25
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.domain.result(problem.system.distance())


def distance_is_attained(
    A: object, b: object, composition: str = "max-min"
) -> Term | sympy.logic.boolalg.Boolean:
    """The condition that some x has the error Δ. It can fail only under min-godel and max-epsilon.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A SymPy condition or, in a conjecture, a claim.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> t = sympy.Symbol("t")
    >>> distance_is_attained([[0.75]], [t], "min-godel").subs(t, sympy.Rational(3, 4))
    False
    """
    return _SymbolicSystem(A, b, composition).shortfall() <= 0


def extreme_approximation(A: object, b: object, composition: str = "max-min") -> SymbolicArray:
    """F(b̄(Δ)): the greatest Chebyshev approximation, or under a min-… composition the lowest.

    Where Δ is not attained it has no value: see `distance_is_attained`.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of n formulas, each with nm copies of Δ.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.
        EmptySetError: If Δ is not attained, whatever values the symbols take.

    >>> extreme_approximation([[0.5], [0.21]], [0.58, 0.05]).T
    Matrix([[1/2, 21/100]])
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.extreme(problem.system.extremal_approximation(), problem.system.rows)


def extreme_approximate_solution(A: object, b: object, composition: str = "max-min") -> SymbolicArray:
    """η = Aᵗ → F(b̄(Δ)): the greatest approximate solution, or under a min-… composition ν, the lowest.

    Where Δ is not attained it has no value: see `distance_is_attained`.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of m formulas, each with n²m copies of Δ.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.
        EmptySetError: If Δ is not attained, whatever values the symbols take.

    >>> extreme_approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    Matrix([[1]])
    """
    problem = _SymbolicSystem(A, b, composition)
    return problem.extreme(problem.system.extremal_approximate_solution(), problem.system.columns)
