"""Exact multipliers, for a bound that must meet the best cost more closely than floats can.

A basis of the linear program names choices that earn just what they cost. Solving those equations in
Fractions gives its multipliers exactly. If some choice then earns more than it costs, by an amount that
floats could not see, the leftover costs are magnified until they can, and HiGHS proposes a better basis.
"""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.least_cost.choices import Branch, Choices, Cost, Multipliers
from fuzzyexact.search.least_cost.programs import LinearProgram
from fuzzyexact.search.least_cost.rounding import CEILING, RoundedCosts

_ROUNDS = 30  # After these the search splits the node, which is slower but always ends.
_FAR = 10**6  # Magnified costs are cut off here, to stay in the range that HiGHS handles well.


class Refinement:
    """After `run`, `multipliers` prove `bound`. `solution` is that of the last program solved, if any."""

    def __init__(self, choices: Choices, rounded: RoundedCosts, branch: Branch, waiting: Array) -> None:
        self._choices, self._rounded, self._waiting = choices, rounded, waiting
        self._costs, self._rounded_costs = choices.extra(choices.costs, branch), rounded.extra(branch)
        self._undecided = choices.undecided(branch)
        self.bound: Cost = 0
        self.multipliers: Multipliers = {}
        self.solution: tuple[Array, Array] | None = None

    def _rows_of(self, choice: int) -> Array:
        rows = self._choices.rows_of(choice)
        return rows[self._waiting[rows]]

    def run(self, basic_choices: Array, basic_rows: Array, enough: Cost) -> None:
        """Start from a basis, and stop once the bound reaches `enough` or cannot rise."""
        known: Multipliers = dict.fromkeys(basic_rows.tolist(), 0)
        for _ in range(_ROUNDS):
            basic = basic_choices[self._undecided[basic_choices]].tolist()
            values = _solved([(self._rows_of(c).tolist(), self._costs[c]) for c in basic], known)
            spare = self._spare(values, basic)
            self._keep({row: value for row, value in values.items() if value > 0}, spare)
            violation = -min([0, *spare.values(), *values.values()])
            if self.bound >= enough or not violation:
                return
            basic_choices, known = self._better_basis(values, spare, violation)

    def _spare(self, values: Multipliers, wanted: list[int]) -> dict[int, Cost]:
        """Cost less earnings, for the wanted choices and all others for which it is not clearly positive."""
        above = np.zeros(self._choices.height, np.int64)
        for row, value in values.items():
            above[row] = min(max(0, value // self._rounded.unit + 1), CEILING + 1)
        close = self._undecided & (self._rounded_costs - self._choices.earnings(above) <= CEILING // _FAR)
        return {
            c: self._costs[c] - self._earned(c, values) for c in {*np.flatnonzero(close).tolist(), *wanted}
        }

    def _earned(self, choice: int, values: Multipliers) -> Cost:
        check_time()
        return sum(values[row] for row in self._choices.rows_of(choice).tolist() if values.get(row))

    def _keep(self, multipliers: Multipliers, close: dict[int, Cost]) -> None:
        """Take multipliers if they prove more. Only the close choices can earn more than they cost."""
        losses: dict[int, Cost] = {}
        for choice in close:
            column = self._choices.columns[choice]
            losses[column] = min(
                losses.get(column, 0), self._costs[choice] - self._earned(choice, multipliers)
            )
        bound = sum(multipliers.values()) + sum(losses.values())
        if bound > self.bound:
            self.bound, self.multipliers = bound, multipliers

    def _better_basis(
        self, values: Multipliers, spare: dict[int, Cost], violation: Cost
    ) -> tuple[Array, Multipliers]:
        """Solve for a correction to the multipliers. Serving a row twice now costs its multiplier."""
        taken, rows = np.array(list(spare)), np.flatnonzero(self._waiting)
        places = np.cumsum(self._waiting) - 1

        def magnified(costs: list[Cost]) -> Array:
            return np.array([float(min(Fraction(cost) / violation, Fraction(_FAR))) for cost in costs])

        program = LinearProgram(len(rows), exactly=True)
        program.add(magnified(list(spare.values())), [places[self._rows_of(c)] for c in spare])
        program.add(magnified([values.get(row, 0) for row in rows.tolist()]), list(places[rows, None]), -1.0)
        self.solution = taken, program.solve()[0][: len(taken)]
        variables, unchanged = program.basis()
        known = {row: values.get(row, 0) for row in rows[unchanged].tolist()}
        known |= dict.fromkeys(rows[variables[variables >= len(taken)] - len(taken)].tolist(), 0)
        return taken[variables[variables < len(taken)]], known


def _solved(sums: list[tuple[list[int], Cost]], known: Multipliers) -> Multipliers:
    """Values for the rows such that each list of rows has its sum, by elimination with the shortest first."""
    equations: list[tuple[dict[int, Cost], Cost]] = [
        ({row: 1 for row in rows if row not in known}, total - sum(known.get(row, 0) for row in rows))
        for rows, total in sums
    ]
    pivots = []
    while equations := sorted((each for each in equations if each[0]), key=lambda each: -len(each[0])):
        check_time()
        terms, total = equations.pop()
        row, factor = terms.popitem()
        terms = {other: Fraction(value, factor) for other, value in terms.items()}
        total = Fraction(total, factor)
        pivots.append((row, terms, total))
        for at, (others, other_total) in enumerate(equations):
            if share := others.pop(row, 0):
                for other, value in terms.items():
                    if rest := others.pop(other, 0) - share * value:
                        others[other] = rest
                equations[at] = others, other_total - share * total
    values = dict(known)
    for row, terms, total in reversed(pivots):
        values[row] = total - sum(value * values.get(other, 0) for other, value in terms.items())
    return values
