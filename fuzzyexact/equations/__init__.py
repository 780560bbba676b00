"""Systems and solution sets in the user's own values: the public face of the engine."""

from fuzzyexact.equations.boxes import Box
from fuzzyexact.equations.inequalities import solve_inequalities
from fuzzyexact.equations.intervals import solve_intervals
from fuzzyexact.equations.inverses import post_inverse, pre_inverse
from fuzzyexact.equations.matrix_sets import MatrixSet, MinMaxMatrixSet
from fuzzyexact.equations.matrix_systems import MatrixSystem
from fuzzyexact.equations.named_systems import (
    MaxLukasiewiczSystem,
    MaxMinSystem,
    MaxProductSystem,
    MinMaxSystem,
    system,
)
from fuzzyexact.equations.optimization import Optimum, OptimumTimeLimitError
from fuzzyexact.equations.products import compose, epsilon_product, godel_product
from fuzzyexact.equations.solution_sets import MinMaxSolutionSet, Solutions, SolutionSet
from fuzzyexact.equations.systems import System

__all__ = [
    "Box",
    "MatrixSet",
    "MatrixSystem",
    "MaxLukasiewiczSystem",
    "MaxMinSystem",
    "MaxProductSystem",
    "MinMaxMatrixSet",
    "MinMaxSolutionSet",
    "MinMaxSystem",
    "Optimum",
    "OptimumTimeLimitError",
    "SolutionSet",
    "Solutions",
    "System",
    "compose",
    "epsilon_product",
    "godel_product",
    "post_inverse",
    "pre_inverse",
    "solve_inequalities",
    "solve_intervals",
    "system",
]
