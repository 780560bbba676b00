"""What the strategies generate. Each unpacks into a call, and prints as code that builds it again."""

from fractions import Fraction
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector, format_number


def _literal(values: Any) -> str:
    if isinstance(values, FuzzyArray):
        return f"fx.array({_literal(values.tolist())})"
    if isinstance(values, list):
        return f"[{', '.join(map(_literal, values))}]"
    if not isinstance(values, Fraction):
        return repr(values)
    text = format_number(values)
    return text if "/" not in text and len(text) < 17 else repr(text)


def _as_call(function: str, case: tuple[Any, ...]) -> str:
    return f"{function}({', '.join(map(_literal, case))})"


class SystemCase(NamedTuple):
    """A∘x = b. `fx.system(*case)` and `floating.distance(*case)` take it; `case.A.to_numpy()` is floats.

    Args:
        A: The matrix.
        b: The right-hand side.
        composition: The name of the composition.

    >>> import fuzzyexact as fx
    >>> SystemCase(fx.array([[0.5]]), fx.array(["1/3"]), "max-min")
    SystemCase(fx.array([[0.5]]), fx.array(['1/3']), 'max-min')
    """

    A: FuzzyMatrix
    b: FuzzyVector
    composition: str

    def __repr__(self) -> str:
        return _as_call("SystemCase", self)


class OptimizationCase(NamedTuple):
    """A∘x = b, and the costs of the objective Σ_j c_j·x_j.

    Args:
        A: The matrix.
        b: The right-hand side.
        costs: A rational number for each unknown.
        composition: The name of the composition.

    >>> import fuzzyexact as fx
    >>> OptimizationCase(fx.array([[0.5]]), fx.array([0.25]), [Fraction(-3, 2)], "max-min")
    OptimizationCase(fx.array([[0.5]]), fx.array([0.25]), [-1.5], 'max-min')
    """

    A: FuzzyMatrix
    b: FuzzyVector
    costs: list[Fraction]
    composition: str

    def __repr__(self) -> str:
        return _as_call("OptimizationCase", self)


class TrainingCase(NamedTuple):
    """A training set. `fx.learn(*case)` takes it.

    Args:
        X: A sample in each row.
        Y: Each sample's targets, in the same row.
        composition: The name of the composition.

    >>> import fuzzyexact as fx
    >>> fx.learn(*TrainingCase(fx.array([[0.5]]), fx.array([[0.75]]), "max-min")).error
    Fraction(1, 4)
    """

    X: FuzzyMatrix
    Y: FuzzyMatrix
    composition: str

    def __repr__(self) -> str:
        return _as_call("TrainingCase", self)
