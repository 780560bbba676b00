"""The formulas as plain functions: anything that `fx.array` takes in, Fractions out.

A has n rows and m columns, and b has n entries. Sets of vectors come sorted, and can take exponential time.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations
from typing import Any, cast

from fuzzyexact.errors import InputError
from fuzzyexact.reference import minimal
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import SYSTEMS, Learning, MaxT, System, tabulated
from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    chosen,
    matrix_and_columns,
    matrix_and_vectors,
    require_side,
    transposed,
)


def _system(A: Any, b: Any, composition: str, mirrored: bool | None = None) -> System:
    A, b = matrix_and_vectors(A, b=b)
    system = tabulated(Exact(), A, b, composition)
    if mirrored is not None:
        require_side(composition, mirrored=mirrored)
    return system


def _max_t(A: Any, b: Any, composition: str = "max-min") -> MaxT:
    return cast(MaxT, _system(A, b, composition, mirrored=False))


def _complement(rows: Rows) -> Rows:
    """Notation 7: A° = 1 − A."""
    return [[1 - value for value in row] for row in rows]


def _by_complement(method: Callable[[MaxT], Rows], G: Any, d: Any, composition: str) -> Rows:
    """Table 4: each set of maximal elements is the complement of a set of minimal ones."""
    chosen(SYSTEMS, composition)
    require_side(composition, mirrored=True)
    G, d = matrix_and_vectors(G, b=d)
    return sorted(_complement(method(_max_t(_complement(G), _complement([d])[0]))))


def compose(A: Any, B: Any, composition: str = "max-min") -> Any:
    """A∘B (eq. 1), for B a vector of m entries or a matrix of m rows. O(nm) a column.

    >>> compose([[0.7, 0.5], [0.4, 0.6]], [0.8, 0.5])
    [Fraction(7, 10), Fraction(1, 2)]
    """
    A, columns, is_vector = matrix_and_columns(A, B, "AB", axis=1)
    s = tabulated(Exact(), A, [], composition)
    images = [list(map(s.compose(x.__getitem__), s.rows)) for x in columns]
    return images[0] if is_vector else transposed(images)


def closure(A: Any, b: Any, composition: str = "max-min") -> Row:
    """F(b) = A∘(Aᵗ → b) (eq. 9), or U(b) for min-max. O(nm).

    >>> closure([[0.5], [0.5]], [1, 0.25])
    [Fraction(1, 4), Fraction(1, 4)]
    """
    s = _system(A, b, composition)
    return list(map(s.closure(s.b), s.rows))


def _is_consistent(s: System) -> bool:
    F = s.closure(s.b)
    return all(F(i) == s.b(i) for i in s.rows)


def is_consistent(A: Any, b: Any, composition: str = "max-min") -> bool:
    """Whether F(b) = b (Proposition 1). O(nm).

    >>> is_consistent([[0.1], [0.3]], [0.07, 0.21], "max-product")
    True
    """
    return _is_consistent(_system(A, b, composition))


def distance(A: Any, b: Any, composition: str = "max-min") -> Fraction:
    """Δ (Theorem 1), or ∇ (Corollary 8) for min-max. O(n²m).

    >>> distance([[0.5], [0.21]], [0.58, 0.05])
    Fraction(4, 25)
    """
    return _system(A, b, composition).distance()


def row_distances(A: Any, b: Any, composition: str = "max-min") -> Row:
    """Every δ_i (eq. 23), or ∇_i (eq. 69) for min-max. O(n²m).

    >>> row_distances([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(4, 25), Fraction(0, 1)]
    """
    s = _system(A, b, composition)
    return list(map(s.row_distance, s.rows))


def _extremal_solution(s: System) -> Row | None:
    return list(map(s.potential_solution(s.b), s.columns)) if _is_consistent(s) else None


def greatest_solution(A: Any, b: Any, composition: str = "max-min") -> Row | None:
    """e = Aᵗ → b (eq. 2) if it is a solution, else None. O(nm).

    >>> greatest_solution([[0.5, 0.8]], [0.5])
    [Fraction(1, 1), Fraction(1, 2)]
    """
    return _extremal_solution(_max_t(A, b, composition))


def greatest_approximation(A: Any, b: Any, composition: str = "max-min") -> Row:
    """F(b̄(Δ)) (Proposition 5). O(n²m).

    >>> greatest_approximation([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(1, 2), Fraction(21, 100)]
    """
    s = _max_t(A, b, composition)
    return list(map(s.extremal_approximation(), s.rows))


def greatest_approximate_solution(A: Any, b: Any, composition: str = "max-min") -> Row:
    """η = Aᵗ → F(b̄(Δ)) (Proposition 8). O(n²m).

    >>> greatest_approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(1, 1)]
    """
    s = _max_t(A, b, composition)
    return list(map(s.extremal_approximate_solution(), s.columns))


def minimal_solutions(A: Any, b: Any, composition: str = "max-min") -> Rows:
    """The minimal x with A∘x = b; none if the system is inconsistent.

    >>> minimal_solutions([[1, 1]], [0.5])
    [[Fraction(0, 1), Fraction(1, 2)], [Fraction(1, 2), Fraction(0, 1)]]
    """
    return minimal.exact_solutions(_max_t(A, b, composition))


def minimal_approximations(A: Any, b: Any, composition: str = "max-min") -> Rows:
    """C_b,min, by Corollary 2.

    >>> minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(1, 2), Fraction(0, 1)]]
    """
    return minimal.approximations(_max_t(A, b, composition))


def minimal_approximate_solutions(A: Any, b: Any, composition: str = "max-min") -> Rows:
    """The minimal elements of Λ_b (Notation 6).

    >>> minimal_approximate_solutions([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(0, 1), Fraction(1, 2)], [Fraction(1, 2), Fraction(0, 1)]]
    """
    return minimal.approximate_solutions(_max_t(A, b, composition))


def solutions_of_minimal_approximations(A: Any, b: Any, composition: str = "max-min") -> Rows:
    """Λ_b,min (Definition 5): those minimal elements of Λ_b whose image is a minimal approximation.

    >>> solutions_of_minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(0, 1), Fraction(1, 2)]]
    """
    return minimal.approximation_solutions(_max_t(A, b, composition))


def lowest_solution(A: Any, b: Any, composition: str = "min-max") -> Row | None:
    """r = Gᵗ ε d (Table 4) if it is a solution, else None: the mirror of `greatest_solution`."""
    return _extremal_solution(_system(A, b, composition, mirrored=True))


def lowest_approximation(A: Any, b: Any, composition: str = "min-max") -> Row:
    """U(d̲(∇)) (Corollary 9): the mirror of `greatest_approximation`."""
    s = _system(A, b, composition, mirrored=True)
    return list(map(s.extremal_approximation(), s.rows))


def lowest_approximate_solution(A: Any, b: Any, composition: str = "min-max") -> Row:
    """ν (Proposition 18): the mirror of `greatest_approximate_solution`."""
    s = _system(A, b, composition, mirrored=True)
    return list(map(s.extremal_approximate_solution(), s.columns))


def maximal_solutions(A: Any, b: Any, composition: str = "min-max") -> Rows:
    """The mirror of `minimal_solutions`."""
    return _by_complement(minimal.exact_solutions, A, b, composition)


def maximal_approximations(A: Any, b: Any, composition: str = "min-max") -> Rows:
    """T_d,max (Corollary 10): the mirror of `minimal_approximations`."""
    return _by_complement(minimal.approximations, A, b, composition)


def maximal_approximate_solutions(A: Any, b: Any, composition: str = "min-max") -> Rows:
    """The maximal elements of Υ_d (Notation 8): the mirror of `minimal_approximate_solutions`."""
    return _by_complement(minimal.approximate_solutions, A, b, composition)


def solutions_of_maximal_approximations(A: Any, b: Any, composition: str = "min-max") -> Rows:
    """Υ_d,max (Definition 10): the mirror of `solutions_of_minimal_approximations`."""
    return _by_complement(minimal.approximation_solutions, A, b, composition)


def is_approximation(A: Any, b: Any, c: Any, composition: str = "max-min") -> bool:
    """Whether c is a Chebyshev approximation of b, by Theorem 3, or Corollary 12 for min-max.

    >>> is_approximation([[0.5], [0.21]], [0.58, 0.05], [0.45, 0.21])
    True
    """
    A, b, c = matrix_and_vectors(A, b=b, c=c)
    if not isinstance(tabulated(Exact(), A, b, composition), MaxT):
        A, (b, c), composition = _complement(A), _complement([b, c]), "max-min"
    return minimal.is_approximation(_max_t(A, b, composition), c)


def blocked_rows(A: Any, b: Any) -> list[list[int]]:
    """H_j = {i : a_ij < b_i − Δ} for each column j of a max-min system (Notation 5). O(n²m).

    >>> blocked_rows([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4])
    [[0], [1]]
    """
    s = _max_t(A, b)
    H = s.blocked(s.distance())
    return [[i for i in s.rows if H(i, j)] for j in s.columns]


def threshold(A: Any, b: Any, columns: Iterable[int]) -> Fraction:
    """ξ_T of a max-min system (Notation 5): some unknown outside the columns T must reach it. O(n²m).

    >>> threshold([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4], [0])
    Fraction(7, 10)
    """
    s, subset = _max_t(A, b), list(columns)
    for j in subset:
        if j not in s.columns:
            raise InputError(f"columns holds {j!r}, but those of A are 0 to {s.columns[-1]}")
    return s.threshold(s.distance(), lambda j: Fraction(j in subset))


def is_approximate_solution(A: Any, b: Any, x: Any) -> bool:
    """Whether x is in Λ_b of a max-min system, by Theorem 2. It tries all 2ᵐ sets of columns.

    >>> is_approximate_solution([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4], [0.4, 0.7])
    True
    """
    s = _max_t(A, b)
    _, x = matrix_and_vectors(A, axis=1, x=x)
    delta, eta = s.distance(), s.extremal_approximate_solution()

    def reaches_threshold(subset: tuple[int, ...]) -> bool:
        outside = max((x[j] for j in s.columns if j not in subset), default=0)
        return s.threshold(delta, lambda j: Fraction(j in subset)) <= outside

    subsets = (subset for size in range(len(x) + 1) for subset in combinations(s.columns, size))
    return all(x[j] <= eta(j) for j in s.columns) and all(map(reaches_threshold, subsets))


def _learning(X: Any, Y: Any, composition: str) -> Learning:
    X, outputs, _ = matrix_and_columns(X, Y, "XY", axis=0)
    indices = range(len(X)), range(len(X[0])), range(len(outputs))
    system_type = chosen(SYSTEMS, composition)
    return Learning(Exact(), *indices, lambda i, j: X[i][j], lambda i, k: outputs[k][i], system_type)


def learning_error(X: Any, Y: Any, composition: str = "max-min") -> Fraction:
    """μ (eq. 60), for N samples as the rows of X and Y. O(N²) for each weight.

    >>> learning_error([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    Fraction(3, 10)
    """
    return _learning(X, Y, composition).least_error()


def weights(X: Any, Y: Any, composition: str = "max-min") -> Rows:
    """The weights of Method 1, an output per row. Their error is μ. O(N²) for each weight.

    >>> weights([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    [[Fraction(2, 5), Fraction(1, 1)]]
    """
    problem = _learning(X, Y, composition)
    W = problem.weights()
    return [[W(k, j) for j in problem.inputs] for k in problem.outputs]
