"""The two ends of each solution set, by the formulas.

Each operation is written once and has two names: greatest_… or minimal_… for the max-… compositions, and
lowest_… or maximal_… for the min-… ones. Lists of vectors come sorted, and can take exponential time.
"""

from fuzzyexact.reference import minimal
from fuzzyexact.reference.inputs import Row, Rows
from fuzzyexact.reference.reduction import ZERO, Reduction
from fuzzyexact.sides import under_both_names


def _extreme_solution(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) x with A∘x = b.

    It is e = Aᵗ → b (eq. 2), or r of Table 4, if that is a solution. O(nm).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vector, or None if the system is inconsistent.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> greatest_solution([[0.8]], [0.5]), lowest_solution([[0.8]], [0.5])
    ([Fraction(1, 2)], None)
    """
    problem = Reduction.read(A, b, composition)
    system = problem.system
    return problem.vector(system.potential_solution(system.b), system.columns) if problem.fits(ZERO) else None


def _corner_solutions(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) x with A∘x = b.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vectors; none if the system is inconsistent.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> minimal_solutions([[1, 1]], [0.5])
    [[Fraction(0, 1), Fraction(1, 2)], [Fraction(1, 2), Fraction(0, 1)]]
    """
    problem = Reduction.read(A, b, composition)
    return problem.vectors(minimal.exact_solutions(problem.system))


def _extreme_approximate_solution(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) x whose error is Δ.

    It is η = Aᵗ → F(b̄(Δ)) (Proposition 8), or ν (Proposition 18). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vector, or None if Δ is not attained.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> greatest_approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(1, 1)]
    """
    problem = Reduction.read(A, b, composition)
    extreme = problem.vector(problem.system.extremal_approximate_solution(), problem.system.columns)
    return extreme if problem.distance_is_attained() else None


def _corner_approximate_solutions(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) x whose error is Δ.

    These are the minimal elements of Λ_b (Notation 6), or the maximal ones of Υ_d (Notation 8).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vectors. Under min-godel and max-epsilon there may be none.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> minimal_approximate_solutions([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(0, 1), Fraction(1, 2)], [Fraction(1, 2), Fraction(0, 1)]]
    """
    problem = Reduction.read(A, b, composition)
    return problem.vectors(minimal.approximate_solutions(problem.system))


def _extreme_approximation(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) A∘x at distance Δ from b.

    It is F(b̄(Δ)) (Proposition 5), or U(d̲(∇)) (Corollary 9). O(n²m).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vector, or None if Δ is not attained.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> greatest_approximation([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(1, 2), Fraction(21, 100)]
    """
    problem = Reduction.read(A, b, composition)
    extreme = problem.vector(problem.system.extremal_approximation(), problem.system.rows)
    return extreme if problem.distance_is_attained() else None


def _corner_approximations(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) A∘x at distance Δ from b.

    These are C_b,min (Corollary 2), or T_d,max (Corollary 10).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vectors. Under min-godel and max-epsilon there may be none.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(1, 2), Fraction(0, 1)]]
    """
    problem = Reduction.read(A, b, composition)
    return problem.vectors(minimal.approximations(problem.system))


def _solutions_of_corner_approximations(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) approximate solutions whose image is minimal (or maximal) too.

    These are Λ_b,min (Definition 5), or Υ_d,max (Definition 10).

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The vectors. Under min-godel and max-epsilon there may be none.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> solutions_of_minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0])
    [[Fraction(0, 1), Fraction(1, 2)]]
    """
    problem = Reduction.read(A, b, composition)
    return problem.vectors(minimal.approximation_solutions(problem.system))


greatest_solution, lowest_solution = under_both_names(_extreme_solution, "greatest_solution")
minimal_solutions, maximal_solutions = under_both_names(_corner_solutions, "minimal_solutions")
greatest_approximate_solution, lowest_approximate_solution = under_both_names(
    _extreme_approximate_solution, "greatest_approximate_solution"
)
minimal_approximate_solutions, maximal_approximate_solutions = under_both_names(
    _corner_approximate_solutions, "minimal_approximate_solutions"
)
greatest_approximation, lowest_approximation = under_both_names(
    _extreme_approximation, "greatest_approximation"
)
minimal_approximations, maximal_approximations = under_both_names(
    _corner_approximations, "minimal_approximations"
)
solutions_of_minimal_approximations, solutions_of_maximal_approximations = under_both_names(
    _solutions_of_corner_approximations, "solutions_of_minimal_approximations"
)
