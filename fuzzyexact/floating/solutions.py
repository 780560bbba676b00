"""Solutions and approximations. A is n×m and b has n entries; a list has a vector in each row.

Lists can be exponentially long: `limit` keeps that many, and `TimeLimitError` is raised after `timeout`
seconds.
"""

from typing import Any

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.minimal import Band, listed
from fuzzyexact.floating.operations import system_of
from fuzzyexact.floating.system import System
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT


def _solution(system: System) -> Array | None:
    return system.outward(system.greatest(0.0), 0.0) if system.is_consistent() else None


def best_vector(system: System) -> Array:
    return system.outward(system.greatest(system.distance), system.distance)


def _approximation(system: System) -> Array:
    return system.outward(system.image(system.distance), system.distance)


def _solutions(system: System, limit: int | None, timeout: float | None) -> Array:
    batches = Band(system, 0.0).minimal_solutions() if system.is_consistent() else iter(())
    return listed(batches, system.A.shape[1], limit, timeout)


def _approximate_solutions(system: System, limit: int | None, timeout: float | None) -> Array:
    return listed(Band(system, system.distance).minimal_solutions(), system.A.shape[1], limit, timeout)


def _approximations(system: System, limit: int | None, timeout: float | None) -> Array:
    images = Band(system, system.distance).minimal_images(only_one=limit == 1)
    return listed(images, len(system.b), limit, timeout)


def solution(A: Any, b: Any, composition: str = "max-min") -> Array | None:
    """The greatest solution, or the lowest for min-max, or None if there is none. Takes O(nm) time.

    >>> solution([[0.7]], [1], "min-max")
    array([1.])
    """
    return _solution(system_of(A, b, composition))


def approximate_solution(A: Any, b: Any, composition: str = "max-min") -> Array:
    """The greatest x whose error is Δ, or the lowest for min-max. Costs one `distance`.

    >>> approximate_solution([[1], [1]], [0.2, 0.6], "max-lukasiewicz")
    array([0.4])
    """
    return best_vector(system_of(A, b, composition))


def greatest_solution(A: Any, b: Any, composition: str = "max-min") -> Array | None:
    """e = Aᵗ→b (Baaj's eq. 2) if it is a solution, else None. Takes O(nm) time.

    >>> greatest_solution([[0.5, 0.8]], [0.5])
    array([1. , 0.5])
    """
    return _solution(system_of(A, b, composition, mirrored=False))


def greatest_approximate_solution(A: Any, b: Any, composition: str = "max-min") -> Array:
    """η = Aᵗ→(b + Δ), the greatest x whose error is Δ. Costs one `distance`.

    Here 0.05 + Δ ties with 0.21, and the formulas typed into floats give 0.21, whose error is 0.37:

    >>> greatest_approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    array([1.])
    """
    return best_vector(system_of(A, b, composition, mirrored=False))


def greatest_approximation(A: Any, b: Any, composition: str = "max-min") -> Array:
    """F(b + Δ), the greatest attainable vector at distance Δ from b. Costs one `distance`.

    >>> greatest_approximation([[0.5], [0.21]], [0.58, 0.05])
    array([0.5 , 0.21])
    """
    return _approximation(system_of(A, b, composition, mirrored=False))


def minimal_solutions(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal x with A∘x = b, as k×m; k is 0 if the system is inconsistent. Exponential at worst.

    >>> minimal_solutions([[1, 1]], [0.5]).tolist()
    [[0.5, 0.0], [0.0, 0.5]]
    """
    return _solutions(system_of(A, b, composition, mirrored=False), limit, timeout)


def minimal_approximate_solutions(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal x whose error is Δ, as k×m. Exponential at worst.

    >>> minimal_approximate_solutions([[0.5, 0.5], [0.5, 0]], [1, 0]).tolist()
    [[0.5, 0.0], [0.0, 0.5]]
    """
    return _approximate_solutions(system_of(A, b, composition, mirrored=False), limit, timeout)


def minimal_approximations(
    A: Any,
    b: Any,
    composition: str = "max-min",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The minimal attainable vectors at distance Δ from b (eq. 26), as k×n.

    Exponential at worst, but polynomial with `limit=1`.

    >>> minimal_approximations([[0.5, 0.5], [0.5, 0]], [1, 0]).tolist()
    [[0.5, 0.0]]
    """
    return _approximations(system_of(A, b, composition, mirrored=False), limit, timeout)


def lowest_solution(A: Any, b: Any, composition: str = "min-max") -> Array | None:
    """The min-max mirror of `greatest_solution`.

    >>> lowest_solution([[0.5, 0.2]], [0.5])
    array([0. , 0.5])
    """
    return _solution(system_of(A, b, composition, mirrored=True))


def lowest_approximate_solution(A: Any, b: Any, composition: str = "min-max") -> Array:
    """The min-max mirror of `greatest_approximate_solution`.

    >>> lowest_approximate_solution([[0.9], [0.1], [0.1], [0.7]], [0.8, 0.2, 0.2, 0.7])
    array([0.])
    """
    return best_vector(system_of(A, b, composition, mirrored=True))


def lowest_approximation(A: Any, b: Any, composition: str = "min-max") -> Array:
    """The min-max mirror of `greatest_approximation`.

    >>> lowest_approximation([[0.9], [0.1], [0.1], [0.7]], [0.8, 0.2, 0.2, 0.7])
    array([0.9, 0.1, 0.1, 0.7])
    """
    return _approximation(system_of(A, b, composition, mirrored=True))


def maximal_solutions(
    A: Any,
    b: Any,
    composition: str = "min-max",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The min-max mirror of `minimal_solutions`.

    >>> maximal_solutions([[0, 0]], [0.5]).tolist()
    [[0.5, 1.0], [1.0, 0.5]]
    """
    return _solutions(system_of(A, b, composition, mirrored=True), limit, timeout)


def maximal_approximate_solutions(
    A: Any,
    b: Any,
    composition: str = "min-max",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The min-max mirror of `minimal_approximate_solutions`.

    >>> maximal_approximate_solutions([[0.5, 0.5], [0.5, 1]], [0, 1]).tolist()
    [[0.5, 1.0], [1.0, 0.5]]
    """
    return _approximate_solutions(system_of(A, b, composition, mirrored=True), limit, timeout)


def maximal_approximations(
    A: Any,
    b: Any,
    composition: str = "min-max",
    *,
    limit: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Array:
    """The min-max mirror of `minimal_approximations`.

    >>> maximal_approximations([[0.5, 0.5], [0.5, 1]], [0, 1]).tolist()
    [[0.5, 1.0]]
    """
    return _approximations(system_of(A, b, composition, mirrored=True), limit, timeout)
