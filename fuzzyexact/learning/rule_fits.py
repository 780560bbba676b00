"""The parameters X of possibilistic rules that fit several observations Y = Γ∘X best.

The systems of all observations are stacked into one min-max system, whose lowest approximate solution is
the answer.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, as_degree, format_number, matched
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.arrays.coded import concatenate
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.equations import MinMaxSystem
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.learning.rule_outliers import fewest_observations_to_drop
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline, off_thread


class RuleFit:
    """Rule parameters learned from several observations. `system` is the stacked system of eq. 76.

    >>> fit = learn_rule_parameters([([[0, 1]], [0.2]), ([[0, 1]], [0.8]), ([[0, 1]], [0.2])])
    >>> fit.error, fit.conflict().labels, fit.outliers()
    (Fraction(3, 10), ['data[0]', 'data[1]'], [1])
    """

    def __init__(self, system: MinMaxSystem, names: Sequence[str], observation_of_row: Array) -> None:
        self.system, self._names, self._observation_of_row = system, names, observation_of_row

    @property
    def error(self) -> Fraction:
        """∇, the least error that any parameters have on the observations, in the worst output value."""
        return self.system.distance()

    @property
    def parameters(self) -> dict[str, Fraction]:
        """The lowest parameters with that error, which make the rules as certain as the data allow."""
        return dict(zip(self._names, self.system.approximate_solutions().lowest(), strict=True))

    def bounds(self) -> dict[str, tuple[Fraction, Fraction]]:
        """The lowest and highest value of each parameter among all that have the least error.

        Returns:
            The two values, by the parameter's name.

        >>> learn_rule_parameters([([[0.2, 1]], [0.2])]).bounds()["s_1"]
        (Fraction(0, 1), Fraction(1, 5))
        """
        ranges = zip(*self.system.approximate_solutions().bounds(), strict=True)
        return dict(zip(self._names, ranges, strict=True))

    def conflict(self) -> RowIndices:
        """Observations that alone force the whole error, none of which can be left out.

        Returns:
            Their indices in the data, or none if the error is 0. `system.conflict()` names single rows.

        >>> learn_rule_parameters([([[0, 1]], [y]) for y in (0.2, 0.5, 0.8)]).conflict()
        [0, 2]
        """
        kept = np.unique(self._observation_of_row[self.system.conflict()])
        for observation in kept.copy():
            others = kept[kept != observation]
            rows = np.flatnonzero(np.isin(self._observation_of_row, others))
            if len(rows) and self.system.equation.restricted(rows).worst[0] == self.error:
                kept = others
        return self._named(kept)

    def outliers(self, tolerance: Any = 0, *, timeout: float | None = DEFAULT_TIMEOUT) -> RowIndices:
        """A smallest set of observations without which the error is at most `tolerance`. This is NP-hard.

        Args:
            tolerance: A degree.
            timeout: The limit in seconds, or None for no limit.

        Returns:
            Their indices in the data. `system.outliers()` drops single rows instead.

        Raises:
            InputError: The tolerance is not a degree.
            TimeLimitError: No set was proved smallest in time.

        >>> learn_rule_parameters([([[0, 1]], [y]) for y in (0.2, 0.3, 0.8)]).outliers(0.05)
        [2]
        """
        allowed, deadline = as_degree(tolerance, "tolerance"), Deadline(timeout, "finding the outliers")
        if self.error <= allowed:
            return self._named([])
        problem = self.system.A.coded, self.system.b.coded, self._observation_of_row
        search = partial(fewest_observations_to_drop, *problem, allowed)
        return self._named(deadline.run(lambda: off_thread(search)))

    def _named(self, observations: Iterable[int]) -> RowIndices:
        return RowIndices(observations, [f"data[{k}]" for k in range(self._observation_of_row[-1] + 1)])

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {format_number(value)}" for name, value in self.parameters.items())
        return f"<RuleFit with error {format_number(self.error)}: {values}>"


def parameter_names(rules: Iterable[object]) -> tuple[str, ...]:
    """s_… and r_… for the name of each rule, in the order of the columns of Γ."""
    return tuple(f"{letter}_{rule}" for rule in rules for letter in "sr")


def checked_pairs(data: Iterable[Any], form: str) -> list[Any]:
    """A user's observations as a list. Raises `InputError`, naming their `form`, unless they are pairs."""
    pairs = list(data) if isinstance(data, Iterable) else []
    if not pairs or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(f"data must be a list of one or more pairs {form}")
    return pairs


def learn_rule_parameters(data: Iterable[tuple[Any, Any]]) -> RuleFit:
    """The parameters that fit several systems Y = Γ∘X best, by stacking them (Baaj's eq. 75 and 76).

    Costs one `distance`.

    Args:
        data: A pair (Γ, Y) for each observation. Each Γ has two columns for each rule. Labelled columns are
            matched by name, and name the parameters. Otherwise these are s_1, r_1, s_2, …

    Returns:
        The least error, and the parameters that have it.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.

    >>> learn_rule_parameters([([[0.4, 1], [1, 1]], [0.3, 1]), ([[1, 1], [1, 0.1]], [1, 0.3])])
    <RuleFit with error 0.1: s_1 = 0, r_1 = 0.2>
    """
    matrices, targets, rows = [], [], []
    for k, (matrix, target) in enumerate(checked_pairs(data, "(Γ, Y)")):
        name = f"Γ of data[{k}]"
        gamma = as_matrix(matrix, name)
        if k == 0:
            columns = FuzzyArray(gamma.coded, (None, gamma.axis_labels[1]))
            if gamma.shape[1] % 2:
                raise InputError(
                    f"{name} has {gamma.shape[1]} columns, but needs two (s and r) for each rule"
                )
        gamma = matched(gamma, name, columns, "an earlier Γ", axis=1, own_axis=1)
        columns = FuzzyArray(columns.coded, (None, stronger(columns.axis_labels[1], gamma.axis_labels[1])))
        observed = vector_for(target, f"Y of data[{k}]", gamma, "its Γ", axis=0)
        matrices.append(gamma.coded)
        targets.append(observed.coded)
        rows += [f"data[{k}]: {row}" for row in gamma.labels[0] or observed.labels[0] or range(len(gamma))]
    names = columns.labels[1] or parameter_names(range(1, columns.shape[1] // 2 + 1))
    if len(set(names)) < len(names):
        raise InputError(f"two columns of Γ have the label {max(names, key=names.count)!r}")
    stacked = MinMaxSystem(
        FuzzyArray(concatenate(matrices), (tuple(rows), names)), FuzzyArray(concatenate(targets))
    )
    return RuleFit(stacked, names, np.repeat(np.arange(len(targets)), list(map(len, targets))))
