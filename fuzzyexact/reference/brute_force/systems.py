"""Compositions, distances and learning, by brute force."""

from fractions import Fraction

from fuzzyexact.compositions import composition_named
from fuzzyexact.reference.brute_force.grid import ONE, ZERO, GridMap, GridSet
from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    matrix_and_columns,
    matrix_and_vectors,
    samples_and_outputs,
    transposed,
)


def read_system(A: object, b: object, composition: str) -> tuple[GridMap, Row]:
    """A user's arguments as the map x ↦ A∘x and the vector b."""
    rows, (targets,) = matrix_and_vectors(A, b=b)
    return GridMap(rows, composition_named(composition)), targets


def nearest_set(A: object, b: object, composition: str) -> GridSet:
    """The x whose error is the distance."""
    mapping, targets = read_system(A, b, composition)
    return mapping.nearest(targets)


def solution_set(A: object, b: object, composition: str) -> GridSet:
    """The x with A∘x = b."""
    mapping, targets = read_system(A, b, composition)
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
    rows, columns, is_vector = matrix_and_columns(A, B)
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
    return not solution_set(A, b, composition).is_empty()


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
    mapping, targets = read_system(A, b, composition)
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
    mapping, targets = read_system(A, b, composition)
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
    return not nearest_set(A, b, composition).is_empty()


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
    mapping, targets = read_system(A, b, composition)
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
    samples, outputs = samples_and_outputs(X, Y)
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
    samples, outputs = samples_and_outputs(X, Y)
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
