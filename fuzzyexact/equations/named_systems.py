"""The classes that give a `System` its usual names, and `system`, which picks one.

A composition needs no class of its own: `MaxSystem` and `MinSystem` serve all ten. A turned one has the
approximations of one of these, and the solution sets of the other.
"""

from typing import Any, ClassVar, Literal, overload

from fuzzyexact.compositions import (
    MAX_LUKASIEWICZ,
    MAX_MIN,
    MAX_PRODUCT,
    MIN_MAX,
    Composition,
)
from fuzzyexact.equations.arguments import ImplicationName, MaxName, MinName, Side, composition_for
from fuzzyexact.equations.solution_sets import MinMaxSolutionSet, Solutions, SolutionSet
from fuzzyexact.equations.systems import Set, System


class UnderMaximum(System[Set]):
    """A system whose rows are maxima: it has a greatest approximation and minimal ones."""

    greatest_approximation = System.extreme_approximation
    minimal_approximations = System.corner_approximations
    minimal_approximation_batches = System.corner_approximation_batches
    minimal_approximation = System.corner_approximation
    solutions_of_minimal_approximations = System.solutions_of_corner_approximations


class UnderMinimum(System[Set]):
    """A system whose rows are minima: it has a lowest approximation and maximal ones."""

    lowest_approximation = System.extreme_approximation
    maximal_approximations = System.corner_approximations
    maximal_approximation_batches = System.corner_approximation_batches
    maximal_approximation = System.corner_approximation
    solutions_of_maximal_approximations = System.solutions_of_corner_approximations


class MaxSystem(UnderMaximum[SolutionSet]):
    """A system under a max-… composition: its sets have a greatest element and minimal ones."""


class MinSystem(UnderMinimum[MinMaxSolutionSet]):
    """A system under a min-… composition: its sets have a lowest element and maximal ones."""


class _Preset(System[Any]):
    """A system whose class says its composition."""

    preset: ClassVar[Composition]

    def __init__(self, A: Any, b: Any, *, unknown: Side = "right") -> None:
        super().__init__(A, b, self.preset, unknown=unknown)

    def __repr__(self) -> str:
        n, m = self.A.shape
        return f"<{type(self).__name__}: {n}×{m}>"


class MaxMinSystem(MaxSystem, _Preset):
    """The system max_j min(a_ij, x_j) = b_i. It takes A, b and `unknown` as `system` does.

    This is Baaj's Example 4:

    >>> s = MaxMinSystem([[0.03, 0.38, 0.26], [0.98, 0.1, 0.03], [0.77, 0.15, 0.85]], [0.54, 0.13, 0.87])
    >>> s.is_consistent(), s.distance(), s.row_distances()
    (False, Fraction(4, 25), FuzzyArray([0.16  0  0.02]))
    >>> s.greatest_approximation(), list(s.minimal_approximations())
    (FuzzyArray([0.38  0.29  0.85]), [FuzzyArray([0.38  0.1  0.71])])
    >>> s.approximate_solutions().greatest()
    FuzzyArray([0.29  1  1])
    """

    preset = MAX_MIN


class MaxProductSystem(MaxSystem, _Preset):
    """The system max_j a_ij·x_j = b_i. It takes A, b and `unknown` as `system` does.

    >>> MaxProductSystem([[1], [0.8]], [0.7, 0.56]).solutions().greatest()
    FuzzyArray([0.7])
    """

    preset = MAX_PRODUCT


class MaxLukasiewiczSystem(MaxSystem, _Preset):
    """The system max_j max(a_ij + x_j − 1, 0) = b_i. It takes A, b and `unknown` as `system` does.

    >>> MaxLukasiewiczSystem([[0.4, 0.8]], [0]).solutions().greatest()
    FuzzyArray([0.6  0.2])
    """

    preset = MAX_LUKASIEWICZ


class MinMaxSystem(MinSystem, _Preset):
    """The system min_j max(a_ij, x_j) = b_i. It takes A, b and `unknown` as `system` does.

    >>> s = MinMaxSystem([[0.9], [0.1], [0.1], [0.7]], [0.8, 0.2, 0.2, 0.7])
    >>> s.distance(), s.lowest_approximation()
    (Fraction(1, 10), FuzzyArray([0.9  0.1  0.1  0.7]))
    """

    preset = MIN_MAX


_PRESETS: dict[Composition, type[_Preset]] = {
    each.preset: each for each in (MaxMinSystem, MinMaxSystem, MaxProductSystem, MaxLukasiewiczSystem)
}


@overload
def system(
    A: Any, b: Any, composition: Literal["max-epsilon"], *, unknown: Literal["left"]
) -> UnderMaximum[MinMaxSolutionSet]: ...
@overload
def system(
    A: Any, b: Any, composition: ImplicationName, *, unknown: Literal["left"]
) -> UnderMinimum[SolutionSet]: ...
@overload
def system(A: Any, b: Any, composition: MaxName = ..., *, unknown: Side = ...) -> MaxSystem: ...
@overload
def system(A: Any, b: Any, composition: MinName, *, unknown: Side = ...) -> MinSystem: ...
@overload
def system(A: Any, b: Any, composition: str, *, unknown: Side = ...) -> System[Solutions]: ...
def system(A: Any, b: Any, composition: str = "max-min", *, unknown: Side = "right") -> System[Solutions]:
    """The system A∘x = b or x∘A = b.

    Args:
        A: A matrix of degrees, in any form that `array` takes.
        b: A vector with an entry for each row of A or, with the unknown on the left, for each column.
        composition: The name of a composition.
        unknown: "right" for A∘x = b, or "left" for x∘A = b.

    Returns:
        A system with the names of its side: greatest and minimal under max-…, lowest and maximal under min-….
        Under an implication or max-epsilon, x∘A falls as x rises, so its solution sets have the other names.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.

    >>> system([[0.5]], [0.25], "max-product")
    <MaxProductSystem: 1×1>
    >>> system([[0.7, 0.4], [0.5, 0.6]], [0.7, 0.5], unknown="left").solutions().greatest()
    FuzzyArray([1  0.5])
    """
    return system_under(composition_for(composition, unknown), A, b, unknown)


def system_under(composition: Composition, A: Any, b: Any, unknown: Side = "right") -> System[Solutions]:
    """`system`, for a composition as a value."""
    if composition in _PRESETS:
        return _PRESETS[composition](A, b, unknown=unknown)
    kinds = (UnderMaximum, UnderMinimum) if composition.is_turned else (MaxSystem, MinSystem)
    return kinds[composition.complements_vectors](A, b, composition, unknown=unknown)
