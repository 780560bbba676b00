"""Solutions and approximations. Each is written once, and offered under the names of both sides.

A max-… composition has a greatest solution and minimal ones. A min-… composition has a lowest solution and
maximal ones.
"""

from typing import Any

from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.minimal import Batches, FloatBand, listed
from fuzzyexact.floating.operations import system_of
from fuzzyexact.floating.system import FloatSystem
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline
from fuzzyexact.sides import under_both_names


def solution(A: Any, b: Any, composition: str = "max-min") -> Array | None:
    """The greatest solution (Baaj's eq. 2) or, under a min-… composition, the lowest. Takes O(nm) time.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        A vector of m, or None if the system is inconsistent.

    Raises:
        InputError: A and b are not a system.

    >>> solution([[0.5, 0.8]], [0.5]), solution([[0.5, 0.2]], [0.5], "min-max")
    (array([1. , 0.5]), array([0. , 0.5]))
    """
    system = system_of(A, b, composition)
    return None if len(system.failing(0.0)) else system.extreme_solution(0.0)


def approximate_solution(A: Any, b: Any, composition: str = "max-min") -> Array | None:
    """η, the greatest x whose error is Δ or, under a min-… composition, the lowest. Costs one `distance`.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        A vector of m, or None if Δ is not attained.

    Raises:
        InputError: A and b are not a system.

    Here 0.05 + Δ ties with 0.21, and the formulas typed into floats give 0.21, whose error is 0.37:

    >>> approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    array([1.])
    """
    system = system_of(A, b, composition)
    return system.extreme_solution(system.distance) if system.distance_is_attained else None


def _approximation(A: Any, b: Any, composition: str = "max-min") -> Array | None:
    """The greatest attainable vector at distance Δ from b or, under a min-… composition, the lowest.

    Costs one `distance`.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.

    Returns:
        A vector of n, or None if Δ is not attained.

    Raises:
        InputError: A and b are not a system.

    >>> greatest_approximation([[0.5], [0.21]], [0.58, 0.05])
    array([0.5 , 0.21])
    """
    system = system_of(A, b, composition)
    return system.extreme_image(system.distance) if system.distance_is_attained else None


def _best_band(system: FloatSystem) -> FloatBand:
    return FloatBand(system, system.distance, system.distance_doubt())


def _solutions(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal x with A∘x = b or, under a min-… composition, the maximal ones. Exponential at worst.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.
        limit: How many to find at most, or None for all.
        timeout: Seconds for the whole call, or None.

    Returns:
        A k×m matrix with one in each row. k is 0 if the system is inconsistent.

    Raises:
        InputError: A and b are not a system, or the list is too long to hold.
        TimeLimitError: The time is up.

    >>> minimal_solutions([[1, 1]], [0.5]).tolist(), maximal_solutions([[0, 0]], [0.5]).tolist()
    ([[0.5, 0.0], [0.0, 0.5]], [[0.5, 1.0], [1.0, 0.5]])
    """
    deadline, system = Deadline(timeout, "listing"), system_of(A, b, composition)

    def search() -> Batches:
        if not len(system.failing(0.0)):
            yield from FloatBand(system, 0.0).minimal_solutions()

    return labelled(listed(search(), system.A.shape, 1, limit, deadline), (None, system.column_labels))


def _approximate_solutions(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal x whose error is Δ or, under a min-… composition, the maximal ones. Exponential at worst.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.
        limit: How many to find at most, or None for all.
        timeout: Seconds for the whole call, or None.

    Returns:
        A k×m matrix with one in each row. k can be 0 only under min-godel and max-epsilon.

    Raises:
        InputError: A and b are not a system, or the list is too long to hold.
        TimeLimitError: The time is up.

    >>> minimal_approximate_solutions([[0.5, 0.5], [0.5, 0]], [1, 0]).tolist()
    [[0.5, 0.0], [0.0, 0.5]]
    """
    deadline, system = Deadline(timeout, "listing"), system_of(A, b, composition)

    def search() -> Batches:
        if system.distance_is_attained:
            yield from _best_band(system).minimal_solutions()

    return labelled(listed(search(), system.A.shape, 1, limit, deadline), (None, system.column_labels))


def _approximations(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal attainable vectors at distance Δ from b (Baaj's eq. 26), or the maximal ones under min-….

    Exponential at worst. With `limit=1` it is polynomial, unless the set has open ends.

    Args:
        A: An n×m matrix.
        b: A vector of n.
        composition: The name of a composition.
        limit: How many to find at most, or None for all.
        timeout: Seconds for the whole call, or None.

    Returns:
        A k×n matrix with one in each row. k can be 0 only under min-godel and max-epsilon.

    Raises:
        InputError: A and b are not a system, or the search or its list is too large.
        TimeLimitError: The time is up.

    >>> minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0]).tolist()
    [[0.5, 0.0]]
    """
    deadline, system = Deadline(timeout, "listing"), system_of(A, b, composition)

    def search() -> Batches:
        if system.distance_is_attained:
            yield from _best_band(system).minimal_images(only_one=limit == 1)

    return labelled(listed(search(), system.A.shape, 0, limit, deadline), (None, system.row_labels))


greatest_solution, lowest_solution = under_both_names(solution, "greatest_solution")
greatest_approximate_solution, lowest_approximate_solution = under_both_names(
    approximate_solution, "greatest_approximate_solution"
)
greatest_approximation, lowest_approximation = under_both_names(_approximation, "greatest_approximation")
minimal_solutions, maximal_solutions = under_both_names(_solutions, "minimal_solutions")
minimal_approximate_solutions, maximal_approximate_solutions = under_both_names(
    _approximate_solutions, "minimal_approximate_solutions"
)
minimal_approximations, maximal_approximations = under_both_names(_approximations, "minimal_approximations")
