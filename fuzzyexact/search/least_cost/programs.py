"""`LinearProgram`: the little of HiGHS that the search needs. Nothing that it returns is trusted."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.deadline import check_time

_SLICE = 300  # Simplex steps between two looks at the clock.


class LinearProgram:
    """Minimise the cost of variables z ≥ 0, where each row's sum of them is at least 1, or exactly 1."""

    def __init__(self, height: int, *, exactly: bool = False) -> None:
        import highspy

        solver: Any = highspy.Highs  # Its published types lack some of its methods.
        self._highs = solver()
        self._paused = highspy.HighsModelStatus.kIterationLimit
        options = {"output_flag": False, "presolve": "off", "threads": 1, "simplex_iteration_limit": _SLICE}
        for name, value in options.items():
            self._highs.setOptionValue(name, value)
        self._rows, none = np.arange(height, dtype=np.int32), np.empty(0, np.int32)
        self._ceilings = np.full(height, 1.0 if exactly else np.inf)
        self._highs.addRows(height, np.ones(height), self._ceilings, 0, none, none, np.empty(0))

    def add(self, costs: Array, rows: Sequence[Array], sign: float = 1) -> None:
        """A variable for each cost, which counts `sign` times in each of its rows."""
        starts, count = np.cumsum([0, *map(len, rows)], dtype=np.int32), len(costs)
        entries = starts[-1], starts[:-1], np.concatenate(rows).astype(np.int32), np.full(starts[-1], sign)
        self._highs.addCols(count, costs, np.zeros(count), np.full(count, np.inf), *entries)

    def restrict(self, costs: Array, allowed: Array, required: Array) -> None:
        """New costs for all variables, of which only those allowed may pass 0. Only required rows count."""
        count, variables = len(costs), np.arange(len(costs), dtype=np.int32)
        self._highs.changeColsCost(count, variables, costs)
        self._highs.changeColsBounds(count, variables, np.zeros(count), np.where(allowed, np.inf, 0))
        floors = np.where(required, 1, -np.inf)
        self._highs.changeRowsBounds(len(floors), self._rows, floors, self._ceilings)

    def solve(self) -> tuple[Array, Array]:
        """The variables' values, and the rows' multipliers."""
        while True:
            check_time()
            self._highs.run()
            if self._highs.getModelStatus() != self._paused:
                solution = self._highs.getSolution()
                return np.nan_to_num(solution.col_value), np.nan_to_num(solution.row_dual)

    def basis(self) -> tuple[Array, Array]:
        """The basic variables, which earn just what they cost, and the basic rows, whose multiplier is 0."""
        _, basic = self._highs.getBasicVariables()
        return basic[basic >= 0], -1 - basic[basic < 0]
