"""The two ends of a system's solutions, approximate solutions and approximations, by brute force."""

from fuzzyexact.reference.brute_force.systems import nearest_set, solution_set
from fuzzyexact.reference.inputs import Row, Rows
from fuzzyexact.sides import under_both_names


def _extreme_solution(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) x with A∘x = b.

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
    found = solution_set(A, b, composition)
    return found.extreme(found.members())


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
    found = solution_set(A, b, composition)
    return found.closed_corners(found.members())


def _extreme_approximate_solution(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) x whose error is Δ.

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
    found = nearest_set(A, b, composition)
    return found.extreme(found.members())


def _corner_approximate_solutions(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) x whose error is Δ.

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
    found = nearest_set(A, b, composition)
    return found.closed_corners(found.members())


def _extreme_approximation(A: object, b: object, composition: str = "max-min") -> Row | None:
    """The greatest (or lowest) A∘x at distance Δ from b.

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
    found = nearest_set(A, b, composition)
    return found.extreme(found.images())


def _corner_approximations(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) A∘x at distance Δ from b.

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
    found = nearest_set(A, b, composition)
    return found.closed_corners(found.images())


def _solutions_of_corner_approximations(A: object, b: object, composition: str = "max-min") -> Rows:
    """The minimal (or maximal) approximate solutions whose image is minimal (or maximal) too.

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
    found = nearest_set(A, b, composition)
    images = found.closed_corners(found.images())
    return [x for x in found.closed_corners(found.members()) if found.mapping.image(x) in images]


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
