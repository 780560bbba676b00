"""`Problem`: checked inputs, with what the operations compute from them kept for one another."""

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from itertools import starmap
from typing import Any, TypeVar

import numpy as np

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.compositions import composition_named
from fuzzyexact.equations import System, system
from fuzzyexact.equations.arguments import Side, equation_axis
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.learning import Fit, learn
from fuzzyexact.oracle.judging.inputs import INPUTS
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.spaces import Approximations, CornerSources, Map, Region
from fuzzyexact.oracle.judging.verdicts import Row

Result = TypeVar("Result")


def unknown_name(what: str, name: Any, known: Any) -> InputError:
    """The error for a misspelt name, with the nearest known one."""
    lowered = {key.lower(): key for key in known}
    nearest = get_close_matches(str(name).lower(), lowered, n=1)
    hint = f"did you mean {lowered[nearest[0]]!r}?" if nearest else f"choose from {', '.join(known)}"
    return InputError(f"unknown {what} {quoted(name)}; {hint}")


class Problem:
    """The inputs of one or more operations. With `unknown="left"`, the system is x∘A = b and the
    weights have an input per row.

    Args:
        inputs: Arrays in any form that `fx.array` takes, by the names in `Operation.inputs`.
        composition: The name of the composition.
        unknown: The side on which the unknown stands, "right" or "left".

    Raises:
        InputError: If a name is unknown or a value is not made of degrees.

    >>> Problem({"A": [[0.5], [0.21]], "b": [0.58, 0.05]}).system.distance()
    Fraction(4, 25)
    """

    def __init__(
        self, inputs: Mapping[str, Any], composition: str = "max-min", unknown: Side = "right"
    ) -> None:
        self._composition, self.unknown = composition_named(composition), unknown
        self._is_on_left = equation_axis(unknown, self._composition)
        self.inputs: dict[str, Any] = {}
        self._kept: dict[Callable[[Problem], Any], Any] = {}
        for name, value in inputs.items():
            if name not in INPUTS:
                raise unknown_name("input", name, INPUTS)
            if value is not None:
                self.inputs[name] = INPUTS[name].read(value, name)

    def __getitem__(self, name: str) -> Any:
        return self.inputs[name]

    @property
    def composition(self) -> str:
        """The composition's name."""
        return self._composition.name

    def kept(self, compute: Callable[["Problem"], Result]) -> Result:
        """The result of a function of this problem, computed once for all the operations that need it."""
        if compute not in self._kept:
            self._kept[compute] = compute(self)
        return self._kept[compute]

    def forget(self) -> None:
        """Drop what was computed from the inputs. It is computed again if it is needed."""
        self._kept.clear()
        for name in [
            name for name in vars(self) if isinstance(getattr(Problem, name, None), cached_property)
        ]:
            delattr(self, name)

    def data(self) -> Iterator[Fraction]:
        """The distinct degrees in the input arrays."""
        return starmap(Fraction, self.pairs)

    @cached_property
    def pairs(self) -> set[tuple[int, int]]:
        """The distinct degrees as numerators and denominators in lowest terms, which cost less to count."""
        found: set[tuple[int, int]] = set()
        for value in self.inputs.values():
            if isinstance(value, FuzzyArray):
                parts = value.coded.distinct()[0].exact().split(object)
                common = np.gcd(*parts)
                found.update(zip(*((part // common).tolist() for part in parts), strict=True))
        return found

    def oriented(self, matrix: FuzzyArray) -> FuzzyArray:
        """The transpose if the unknown is on the left. That leads from the user's layout to A∘x, and back."""
        return matrix.T if self._is_on_left else matrix

    def matrix(self, name: str) -> FuzzyArray:
        """An input as a matrix. Text such as "0.4 0.8" reads as a vector, but can only mean one row here."""
        values = self[name]
        return values if values.ndim == 2 else as_matrix([values], name)

    @cached_property
    def map(self) -> Map:
        """x ↦ A∘x."""
        return Map(self._composition, self.oriented(self.matrix("A")), "{}∘A" if self._is_on_left else "A∘{}")

    def vector(self, name: str, axis: int = 0) -> FuzzyArray:
        """An input with an entry for each equation (axis 0) or each unknown (axis 1)."""
        return vector_for(self[name], name, self.matrix("A"), "A", axis ^ self._is_on_left)

    @cached_property
    def b(self) -> Row:
        """The right-hand side in Fractions."""
        return self.vector("b").tolist()

    @cached_property
    def system(self) -> System[Any]:
        """A∘x = b."""
        return system(self.map.matrix, self.vector("b"), self.composition)

    @cached_property
    def solutions(self) -> Region:
        """The x with A∘x = b."""
        return Region(self.map, self.b, self.b)

    @cached_property
    def approximate_solutions(self) -> Region:
        """The x whose error is Δ."""
        region = self.solutions.within(self.system.distance(), "best approximate solution")
        if not region.error:
            region.members = self.solutions.members  # The same set, so it is searched only once.
        return region

    @cached_property
    def approximations(self) -> Approximations:
        """The images of the approximate solutions."""
        return Approximations(self.system, self.approximate_solutions)

    @cached_property
    def corner_sources(self) -> CornerSources:
        """The approximate solutions whose image is a corner of the approximations."""
        return CornerSources(self.system, self.approximate_solutions)

    @cached_property
    def between(self) -> Region:
        """The x with lower ≤ A∘x ≤ upper."""
        lower, upper = (
            self.vector(name).tolist() if name in self.inputs else [absent] * len(self.map.matrix)
            for name, absent in (("lower", ZERO), ("upper", ONE))
        )
        return Region(self.map, lower, upper)

    @cached_property
    def fit(self) -> Fit:
        """The best weights for X and Y."""
        return learn(*samples_of(self), self.composition)

    @cached_property
    def outputs(self) -> list[Region]:
        """For each output, the weights w that fit it exactly. Outputs with equal targets share a region."""
        samples = Map(self._composition, self.matrix("X"), "X∘{}")
        targets = {key: each.b.tolist() for key, each in self._distinct_outputs.items()}
        regions = {key: Region(samples, b, b) for key, b in targets.items()}
        return [regions[_key(each)] for each in self.fit.systems]

    @cached_property
    def _distinct_outputs(self) -> dict[tuple[Any, ...], System[Any]]:
        return {_key(each): each for each in self.fit.systems}

    @cached_property
    def learning_error(self) -> Fraction:
        """μ. Outputs with equal targets are solved once."""
        return max(each.distance() for each in self._distinct_outputs.values())

    @cached_property
    def weights(self) -> FuzzyArray:
        """The input W, with an output per row."""
        weights = self.oriented(self.matrix("W"))
        if "Y" in self.inputs and len(weights) != len(self.outputs):
            raise InputError(f"W is for {len(weights)} outputs but Y has {len(self.outputs)}")
        return matched(weights.T, "each output's weights in W", self.matrix("X"), "X", axis=1).T


def _key(output: System[Any]) -> tuple[Any, ...]:
    """The targets of one output. All are columns of Y, so their codes are on one scale."""
    return tuple(output.b.coded.codes.tolist())


def samples_of(problem: Problem) -> tuple[FuzzyArray, FuzzyArray]:
    """X and Y. With one sample, a flat Y is its row of targets."""
    X = problem.matrix("X")
    return X, problem.matrix("Y") if len(X) == 1 else problem["Y"]
