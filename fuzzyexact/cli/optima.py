"""The options of `solve` that ask for an optimum, and its lines in the report."""

from functools import wraps
from typing import Any, NamedTuple

import click

from fuzzyexact.arrays import format_number
from fuzzyexact.cli.inputs import Command, Reading
from fuzzyexact.cli.reports import Report
from fuzzyexact.equations import Optimum, System
from fuzzyexact.equations.optimization import Objective, Sense
from fuzzyexact.errors import InputError
from fuzzyexact.io import read_costs

_FORMULAS = {"linear": "Σ_j c_j·x_j", "max-min": "max_j min(c_j, x_j)"}


class OptimumRequest(NamedTuple):
    """What the user wants optimised."""

    sense: Sense
    costs_file: str
    objective: Objective
    is_approximate: bool

    def optimum(self, problem: System[Any], reading: Reading, timeout: float) -> Optimum:
        """Read the costs, and optimise over the system's solutions or its approximate ones."""
        costs = read_costs(self.costs_file, reading.options["COSTS"], problem.A.shape[1])
        if not self.is_approximate and not problem.is_consistent():
            raise InputError(
                f"the system has no solution to optimise (Δ = {format_number(problem.distance())}); "
                "pass --approximate to optimise over its approximate solutions"
            )
        solutions = problem.approximate_solutions() if self.is_approximate else problem.solutions()
        optimize = solutions.minimize if self.sense == "minimum" else solutions.maximize
        optimum: Optimum = optimize(costs, objective=self.objective, timeout=timeout)
        return optimum

    def add_to(self, report: Report, optimum: Optimum) -> None:
        """Add the objective, the value and the point to a report."""
        point = self.sense.replace("mum", "mizer")
        over = "approximate solutions" if self.is_approximate else "solutions"
        report.data(objective=self.objective, **{point: optimum.x})
        report.line("Objective", f"{_FORMULAS[self.objective]} over the {over}")
        report.add(self.sense, self.sense.title(), optimum.value)
        report.line(point.title(), "none: the value lies on an open end" if optimum.x is None else optimum.x)


def optimum_options(command: Command) -> Command:
    """Give a command the options for optimising, gathered in its argument `goal`."""

    @click.option("--minimize", metavar="COSTS", help="Find the cheapest solution. COSTS is a file.")
    @click.option("--maximize", metavar="COSTS", help="Find the dearest solution.")
    @click.option(
        "--objective",
        type=click.Choice(list(_FORMULAS)),
        help="Σ c_j·x_j, or max_j min(c_j, x_j).  [default: linear]",
    )
    @click.option("--approximate", is_flag=True, help="Optimise over the approximate solutions.")
    @wraps(command)
    def with_goal(
        minimize: str | None,
        maximize: str | None,
        objective: Objective | None,
        approximate: bool,
        **others: Any,
    ) -> None:
        costs_file = maximize if minimize is None else minimize
        if minimize is not None and maximize is not None:
            raise InputError("give --minimize or --maximize, not both")
        if costs_file is None and (objective or approximate):
            raise InputError("--objective and --approximate go with --minimize or --maximize")
        sense: Sense = "maximum" if minimize is None else "minimum"
        command(
            goal=None
            if costs_file is None
            else OptimumRequest(sense, costs_file, objective or "linear", approximate),
            **others,
        )

    return with_goal
