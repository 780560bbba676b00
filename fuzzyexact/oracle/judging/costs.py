"""The two inputs that say what to optimise."""

from fractions import Fraction
from typing import Any, get_args

import numpy as np

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.equations.optimization import Objective
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_costs
from fuzzyexact.io.costs import Costs
from fuzzyexact.oracle.judging.verdicts import shown


class CostVector:
    """Costs with the methods of `FuzzyArray` that cases and reports use, since costs are no degrees."""

    def __init__(self, data: Any, name: str) -> None:
        self.costs: Costs = as_costs(data.costs if isinstance(data, CostVector) else data, name)
        self.size = len(self.costs.values)
        self.shape = (self.size,)

    def tolist(self) -> list[Fraction]:
        """The costs in Fractions."""
        return list(self.costs.values)

    def to_numpy(self) -> Array:
        """The costs in float64."""
        return np.array(self.costs.values, float)

    def __str__(self) -> str:
        return shown(self.tolist())


def read_objective(value: Any, name: str) -> str:
    """The name of an objective. Raises `InputError` if there is none of that name."""
    if not isinstance(value, str) or value not in get_args(Objective):
        raise InputError(f'{name} must be "linear" or "max-min", not {quoted(value)}')
    return value
