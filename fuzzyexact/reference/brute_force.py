"""Answers straight from the definitions, by trying every vector that can matter. For about 4×4 and less.

`grid` holds the ten definitions and the search, and uses none of the formulas. A function here answers the
same question as its namesake in `reference`. Those named greatest_… and minimal_… are for the max-…
compositions, and those named lowest_… and maximal_… for the min-… ones. Lists of vectors come sorted.
"""

from fractions import Fraction
from typing import NamedTuple

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.grid import DEFINITIONS as DEFINITIONS
from fuzzyexact.reference.grid import ONE, ZERO, GridMap, GridSet
from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    matrix_and_columns,
    matrix_and_vectors,
    transposed,
)
from fuzzyexact.sides import under_both_names


class GridBox(NamedTuple):
    """The x between `lower` and `upper`. Each flag says whether that end of that unknown is left out."""

    lower: Row
    upper: Row
    lower_open: list[bool]
    upper_open: list[bool]


def _system(A: object, b: object, composition: str) -> tuple[GridMap, Row]:
    rows, (targets,) = matrix_and_vectors(A, b=b)
    return GridMap(rows, composition_named(composition)), targets


def _nearest(A: object, b: object, composition: str) -> GridSet:
    mapping, targets = _system(A, b, composition)
    return mapping.nearest(targets)


def _between(A: object, lower: object, upper: object, composition: str) -> GridSet:
    given = {name: bound for name, bound in (("lower", lower), ("upper", upper)) if bound is not None}
    rows, vectors = matrix_and_vectors(A, 0, **given)
    bounds = {"lower": [ZERO] * len(rows), "upper": [ONE] * len(rows)} | dict(
        zip(given, vectors, strict=True)
    )
    return GridSet(GridMap(rows, composition_named(composition)), **bounds)


def _solutions(A: object, b: object, composition: str) -> GridSet:
    mapping, targets = _system(A, b, composition)
    return mapping.within(targets, ZERO)


def compose(A: object, B: object, composition: str = "max-min") -> Row | Rows:
    """A∘B, entry by entry.

    Args:
        A: The matrix, with n rows and m columns.
        B: A vector of m entries, or a matrix of m rows.
        composition: The name of the composition.

    Returns:
        A vector or a matrix, as B is.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> compose([[0.5, 0.8]], [0.6, 0.4], "min-goguen")
    [Fraction(1, 2)]
    """
    rows, columns, is_vector = matrix_and_columns(A, B, "AB", axis=1)
    images = list(map(GridMap(rows, composition_named(composition)).image, columns))
    return images[0] if is_vector else transposed(images)


def is_consistent(A: object, b: object, composition: str = "max-min") -> bool:
    """Whether some x has A∘x = b.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        True if there is a solution. Under min-godel and max-epsilon, a distance of 0 is not enough.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> is_consistent([[0.75]], [0.75], "min-godel")
    False
    """
    return not _solutions(A, b, composition).is_empty()


def closure(A: object, b: object, composition: str = "max-min") -> Row:
    """The greatest A∘x that is ≤ b; under a min-… composition, the lowest that is ≥ b.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        A vector of n entries.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> closure([[0.5]], [1])
    [Fraction(1, 2)]
    """
    mapping, targets = _system(A, b, composition)
    bounds = ([ZERO] * len(targets), targets) if mapping.takes_maximum else (targets, [ONE] * len(targets))
    found = GridSet(mapping, *bounds)
    extreme = found.extreme(found.images())
    assert extreme is not None, "the vector of zeros, or that of ones, is always in bounds"
    return extreme


def distance(A: object, b: object, composition: str = "max-min") -> Fraction:
    """The infimum of ‖b − A∘x‖.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        Δ, which some x attains unless the composition is min-godel or max-epsilon.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> distance([[0.5], [0.21]], [0.58, 0.05])
    Fraction(4, 25)
    """
    mapping, targets = _system(A, b, composition)
    return mapping.least_tolerance(targets)


def distance_is_attained(A: object, b: object, composition: str = "max-min") -> bool:
    """Whether some x has the error Δ.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        False if errors only come arbitrarily close to Δ. There is then no approximate solution.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> distance_is_attained([[0.75]], [0.75], "min-godel")
    False
    """
    return not _nearest(A, b, composition).is_empty()


def row_distances(A: object, b: object, composition: str = "max-min") -> Row:
    """For each i, the infimum of the δ at which some x has A∘x ≤ b + δ and (A∘x)_i ≥ b_i − δ.

    Under a min-… composition the conditions are A∘x ≥ b − δ and (A∘x)_i ≤ b_i + δ.

    Args:
        A: The matrix, with n rows and m columns.
        b: The right-hand side, with n entries.
        composition: The name of the composition.

    Returns:
        The n values δ_i.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> row_distances([[0.5], [0.21]], [0.58, 0.05])
    [Fraction(4, 25), Fraction(0, 1)]
    """
    mapping, targets = _system(A, b, composition)
    return [mapping.least_tolerance(targets, only_row=i) for i in range(len(targets))]


def learning_error(X: object, Y: object, composition: str = "max-min") -> Fraction:
    """The infimum of ‖Y − X∘Wᵗ‖. Each output has its own weights, and is searched alone.

    Args:
        X: The inputs, one sample in each row.
        Y: The outputs, one sample in each row, or a vector for a single output.
        composition: The name of the composition.

    Returns:
        μ.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> learning_error([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    Fraction(3, 10)
    """
    samples, outputs, _ = matrix_and_columns(X, Y, "XY", axis=0)
    return max(map(GridMap(samples, composition_named(composition)).least_tolerance, outputs))


def weights(X: object, Y: object, composition: str = "max-min") -> Rows | None:
    """For each output, the extreme weights at its own least error or, if that is not attained, at μ.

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
    samples, outputs, _ = matrix_and_columns(X, Y, "XY", axis=0)
    mapping = GridMap(samples, composition_named(composition))
    errors = list(map(mapping.least_tolerance, outputs))
    rows = []
    for targets, error in zip(outputs, errors, strict=True):
        own, shared = mapping.within(targets, error), mapping.within(targets, max(errors))
        row = own.extreme(own.members()) or shared.extreme(shared.members())
        if row is None:
            return None
        rows.append(row)
    return rows


def bounds_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> tuple[Row, Row] | None:
    """The range of each unknown among the x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The infima and the suprema, or None if there is no such x.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> bounds_between([[0.5]], [0.25], None, "max-epsilon")
    ([Fraction(1, 2)], [Fraction(1, 1)])
    """
    found = _between(A, lower, upper, composition)
    values = transposed(list(found.members()))
    return (found.limit(map(min, values)), found.limit(map(max, values))) if values else None


def boxes_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> list[GridBox]:
    """The x with lower ≤ A∘x ≤ upper, as a union of boxes.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        One box for each corner, open ones too, reaching from it to the extreme element. None holds another.

    Raises:
        InputError: If an entry is no degree, the shapes do not fit, or the composition is unknown.

    >>> boxes_between([[0.5]], [0.25], None, "max-epsilon")
    [GridBox(lower=[Fraction(1, 2)], upper=[Fraction(1, 1)], lower_open=[True], upper_open=[False])]
    """
    found = _between(A, lower, upper, composition)
    members = list(found.members())
    extreme = found.extreme(members)
    if extreme is None:
        return []
    boxes = []
    for corner in found.corners(members):
        low, high = sorted([corner, extreme])
        low_open, high_open = ([value in found.beside for value in end] for end in (low, high))
        boxes.append(GridBox(found.limit(low), found.limit(high), low_open, high_open))
    return sorted(boxes)


def _extreme_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> Row | None:
    """The greatest (or lowest) x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The vector, or None if there is no such x.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> greatest_between([[0.8]], None, [0.5]), lowest_between([[0.2]], [0.5], None)
    ([Fraction(1, 2)], [Fraction(1, 2)])
    """
    found = _between(A, lower, upper, composition)
    return found.extreme(found.members())


def _corner_between(
    A: object, lower: object = None, upper: object = None, composition: str = "max-min"
) -> Rows:
    """The minimal (or maximal) x with lower ≤ A∘x ≤ upper.

    Args:
        A: The matrix, with n rows and m columns.
        lower: The n lower bounds of A∘x. None means 0.
        upper: The n upper bounds of A∘x. None means 1.
        composition: The name of the composition.

    Returns:
        The vectors. A set with open ends can have none and yet not be empty.

    Raises:
        InputError: If an argument is malformed, or the composition goes with the other of the two names.

    >>> minimal_between([[0.8]], [0.5]), maximal_between([[0.5]], None, [0.75], "min-godel")
    ([[Fraction(1, 2)]], [])
    """
    found = _between(A, lower, upper, composition)
    return found.closed_corners(found.members())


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
    found = _solutions(A, b, composition)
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
    found = _solutions(A, b, composition)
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
    found = _nearest(A, b, composition)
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
    found = _nearest(A, b, composition)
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
    found = _nearest(A, b, composition)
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
    found = _nearest(A, b, composition)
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
    found = _nearest(A, b, composition)
    images = found.closed_corners(found.images())
    return [x for x in found.closed_corners(found.members()) if found.mapping.image(x) in images]


greatest_between, lowest_between = under_both_names(_extreme_between, "greatest_between")
minimal_between, maximal_between = under_both_names(_corner_between, "minimal_between")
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
