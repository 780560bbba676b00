"""The formulas as plain functions: anything that `fx.array` takes in, Fractions out.

The functions for the two ends of a solution set are in `ends`.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import cast

from fuzzyexact.compositions import MAX_MIN, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.reference import minimal
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import Learning, MaxT, max_form
from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    matrix_and_columns,
    matrix_and_vectors,
    samples_and_outputs,
    transposed,
)
from fuzzyexact.reference.reduction import ZERO, Reduction


def compose(A: object, B: object, composition: str = "max-min") -> Row | Rows:
    """A∘B (eq. 1). O(nm) for each column of B.

    Args:
        A: The matrix, with n rows and m columns.
        B: A vector of m entries, or a matrix of m rows.
        composition: The name of the composition.

    Returns:
        A vector or a matrix, as B is.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> compose([[0.7, 0.5], [0.4, 0.6]], [0.8, 0.5])
    [Fraction(7, 10), Fraction(1, 2)]
    """
    rows, columns, is_vector = matrix_and_columns(A, B)
    problem = Reduction(rows, [], composition_named(composition))
    images = [problem.translated(minimal.image(problem.system, problem.translated(x))) for x in columns]
    return images[0] if is_vector else transposed(images)


def closure(A: object, b: object, composition: str = "max-min") -> Row:
    """F(b) = A∘(Aᵗ → b) (eq. 9), or U(b) of Table 4. O(nm).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The greatest A∘x that is ≤ b; under a min-… composition, the lowest that is ≥ b.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> closure([[0.5], [0.5]], [1, 0.25])
    [Fraction(1, 4), Fraction(1, 4)]
    """
    problem = Reduction.read(A, b, composition)
    return problem.vector(problem.system.closure(problem.system.b), problem.system.rows)


def is_consistent(A: object, b: object, composition: str = "max-min") -> bool:
    """Whether F(b) = b (Proposition 1). O(nm).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        True if there is a solution. Under min-godel and max-epsilon, a distance of 0 is not enough.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> is_consistent([[0.1], [0.3]], [0.07, 0.21], "max-product")
    True
    """
    return Reduction.read(A, b, composition).fits(ZERO)


def distance(A: object, b: object, composition: str = "max-min") -> Fraction:
    """Δ (Theorem 1), or ∇ (Corollary 8). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The infimum of ‖b − A∘x‖.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> distance([[0.5], [0.21]], [0.58, 0.05])
    Fraction(4, 25)
    """
    return Fraction(Reduction.read(A, b, composition).system.distance())


def distance_is_attained(A: object, b: object, composition: str = "max-min") -> bool:
    """Whether b̲(Δ) ≤ F(b̄(Δ)), so that some x has the error Δ. O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        False if errors only come arbitrarily close to Δ, as they can under min-godel and max-epsilon.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> distance([[0.75]], [0.75], "min-godel"), distance_is_attained([[0.75]], [0.75], "min-godel")
    (Fraction(0, 1), False)
    """
    return Reduction.read(A, b, composition).distance_is_attained()


def row_distances(A: object, b: object, composition: str = "max-min") -> Row:
    """Every δ_i (eq. 23), or ∇_i (eq. 69). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The n values, of which Δ is the greatest.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> row_distances([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(4, 25), Fraction(0, 1)]
    """
    system = Reduction.read(A, b, composition).system
    return list(map(system.row_distance, system.rows))


def is_approximation(A: object, b: object, c: object, composition: str = "max-min") -> bool:
    """Whether c is a Chebyshev approximation of b, by Theorem 3 or Corollary 12. Exponential time.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        c: The vector to test, with n entries.
        composition: The name of the composition.

    Returns:
        True if c is A∘x for some x, and at distance Δ from b.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> is_approximation([[0.5], [0.21]], [0.58, 0.05], [0.45, 0.21])
    True
    """
    rows, (targets, candidate) = matrix_and_vectors(A, b=b, c=c)
    problem = Reduction(rows, targets, composition_named(composition))
    return minimal.is_approximation(problem.system, problem.translated(candidate))


def _max_min(A: object, b: object) -> MaxT:
    return cast(MaxT, Reduction.read(A, b, MAX_MIN.name).system)


def blocked_rows(A: object, b: object) -> list[list[int]]:
    """H_j = {i : a_ij < b_i − Δ} of a max-min system (Notation 5). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.

    Returns:
        For each column j, the rows that it cannot bring within Δ of their target.

    Raises:
        InputError: If an entry is no degree, or the shapes do not fit.

    >>> blocked_rows([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4])
    [[0], [1]]
    """
    system = _max_min(A, b)
    is_blocked = system.blocked(system.distance())
    return [[i for i in system.rows if is_blocked(i, j)] for j in system.columns]


def threshold(A: object, b: object, columns: Iterable[int]) -> Fraction:
    """ξ_T of a max-min system (Notation 5). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        columns: The set T, counted from 0.

    Returns:
        The value that some unknown outside T must reach in every approximate solution.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or A has no such column.

    >>> threshold([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4], [0])
    Fraction(7, 10)
    """
    system, subset = _max_min(A, b), list(columns)
    for j in subset:
        if j not in system.columns:
            raise InputError(f"columns holds {j!r}, but those of A are 0 to {system.columns[-1]}")
    return Fraction(system.threshold(system.distance(), lambda j: Fraction(j in subset)))


def is_approximate_solution(A: object, b: object, x: object) -> bool:
    """Whether x is in Λ_b of a max-min system, by Theorem 2. It tries all 2ᵐ sets of columns.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        x: The vector to test, with m entries.

    Returns:
        True if the error of x is Δ.

    Raises:
        InputError: If an entry is no degree, or the shapes do not fit.

    >>> is_approximate_solution([[0.2, 0.9], [0.6, 0.1]], [0.7, 0.4], [0.4, 0.7])
    True
    """
    system = _max_min(A, b)
    _, (values,) = matrix_and_vectors(A, axis=1, x=x)
    delta, eta = system.distance(), system.extremal_approximate_solution()

    def reaches_threshold(subset: tuple[int, ...]) -> bool:
        outside = max((values[j] for j in system.columns if j not in subset), default=0)
        return bool(system.threshold(delta, lambda j: Fraction(j in subset)) <= outside)

    subsets = (subset for size in range(len(values) + 1) for subset in combinations(system.columns, size))
    return all(values[j] <= eta(j) for j in system.columns) and all(map(reaches_threshold, subsets))


def _learning(X: object, Y: object, composition: str) -> tuple[Learning, list[Reduction]]:
    """The training data in the max form, and the system (S_k) of each output."""
    samples, outputs = samples_and_outputs(X, Y)
    chosen = composition_named(composition)
    problems = [Reduction(samples, targets, chosen) for targets in outputs]
    first = problems[0].system
    indices = first.rows, first.columns, range(len(outputs))
    data = Learning(
        Exact(), *indices, first.A, lambda i, k: problems[k].system.b(i), max_form(chosen.operator)
    )
    return data, problems


def learning_error(X: object, Y: object, composition: str = "max-min") -> Fraction:
    """μ (eq. 60). O(N²) for each weight, with N samples.

    Args:
        X: The inputs, one sample in each row.
        Y: The outputs, one sample in each row, or a vector for a single output.
        composition: The name of the composition.

    Returns:
        The infimum of ‖Y − X∘Wᵗ‖ over all weights W.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> learning_error([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    Fraction(3, 10)
    """
    data, _ = _learning(X, Y, composition)
    return Fraction(data.least_error())


def weights(X: object, Y: object, composition: str = "max-min") -> Rows | None:
    """The weights of Method 1, whose error is μ. O(N²) for each weight, with N samples.

    Row k is the extreme vector at the distance of its own output or, if that is not attained, at μ.

    Args:
        X: The inputs, one sample in each row.
        Y: The outputs, one sample in each row, or a vector for a single output.
        composition: The name of the composition.

    Returns:
        W, with one output in each row. None if no weights attain μ.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> weights([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    [[Fraction(2, 5), Fraction(1, 1)]]
    """
    data, problems = _learning(X, Y, composition)
    least_error, W = data.least_error(), data.weights()
    if not all(problem.fits(least_error) for problem in problems):
        return None
    rows = []
    for k, problem in enumerate(problems):
        at_least_error = problem.system.potential_solution(problem.system.upper(least_error))
        row = partial(W, k) if problem.distance_is_attained() else at_least_error
        rows.append(problem.vector(row, data.inputs))
    return rows
