"""Answers straight from the definitions, by trying every vector that can matter. For about 4×4 and less.

`grid` holds the ten definitions and the search, and uses none of the formulas. A function here answers the
same question as its namesake in `reference`. Those named greatest_… and minimal_… are for the max-…
compositions, and those named lowest_… and maximal_… for the min-… ones. Lists of vectors come sorted.
"""

from fuzzyexact.reference.brute_force.ends import (
    greatest_approximate_solution,
    greatest_approximation,
    greatest_solution,
    lowest_approximate_solution,
    lowest_approximation,
    lowest_solution,
    maximal_approximate_solutions,
    maximal_approximations,
    maximal_solutions,
    minimal_approximate_solutions,
    minimal_approximations,
    minimal_solutions,
    solutions_of_maximal_approximations,
    solutions_of_minimal_approximations,
)
from fuzzyexact.reference.brute_force.grid import DEFINITIONS
from fuzzyexact.reference.brute_force.inequalities import (
    GridBox,
    bounds_between,
    boxes_between,
    greatest_between,
    lowest_between,
    maximal_between,
    minimal_between,
)
from fuzzyexact.reference.brute_force.losses import least_mean_errors
from fuzzyexact.reference.brute_force.optima import maximize, minimize
from fuzzyexact.reference.brute_force.systems import (
    closure,
    compose,
    distance,
    distance_is_attained,
    is_consistent,
    learning_error,
    row_distances,
    weights,
)

__all__ = [
    "DEFINITIONS",
    "GridBox",
    "bounds_between",
    "boxes_between",
    "closure",
    "compose",
    "distance",
    "distance_is_attained",
    "greatest_approximate_solution",
    "greatest_approximation",
    "greatest_between",
    "greatest_solution",
    "is_consistent",
    "learning_error",
    "least_mean_errors",
    "lowest_approximate_solution",
    "lowest_approximation",
    "lowest_between",
    "lowest_solution",
    "maximal_approximate_solutions",
    "maximal_approximations",
    "maximal_between",
    "maximal_solutions",
    "maximize",
    "minimal_approximate_solutions",
    "minimal_approximations",
    "minimal_between",
    "minimal_solutions",
    "minimize",
    "row_distances",
    "solutions_of_maximal_approximations",
    "solutions_of_minimal_approximations",
    "weights",
]
