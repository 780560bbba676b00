"""Systems and solution sets in the user's own values: the public face of the engine."""

from fuzzyexact.equations.compositions import COMPOSITIONS, compose, epsilon_product, godel_product
from fuzzyexact.equations.solution_sets import MinMaxSolutionSet, Solutions, SolutionSet, solve_inequalities
from fuzzyexact.equations.systems import (
    MaxLukasiewiczSystem,
    MaxMinSystem,
    MaxProductSystem,
    MinMaxSystem,
    System,
    system,
)

__all__ = [
    "COMPOSITIONS",
    "MaxLukasiewiczSystem",
    "MaxMinSystem",
    "MaxProductSystem",
    "MinMaxSolutionSet",
    "MinMaxSystem",
    "SolutionSet",
    "Solutions",
    "System",
    "compose",
    "epsilon_product",
    "godel_product",
    "solve_inequalities",
    "system",
]
