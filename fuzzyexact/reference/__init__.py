"""The papers' formulas on Fractions, and brute force from the definitions: slow, and easy to check.

Read `algebra`, `tnorms`, `formulas` and `minimal` beside Baaj's paper, in that order. `implications` adds the
two operators that are no t-norms, and `reduction` brings every composition to the paper's form. proofs/ runs
the formulas on solver terms. `brute_force` uses none of them, and neither side uses the engine.
"""

from fuzzyexact.reference import brute_force
from fuzzyexact.reference.ends import (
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
from fuzzyexact.reference.operations import (
    blocked_rows,
    closure,
    compose,
    distance,
    distance_is_attained,
    is_approximate_solution,
    is_approximation,
    is_consistent,
    learning_error,
    row_distances,
    threshold,
    weights,
)
from fuzzyexact.reference.optima import maximize, minimize

__all__ = [
    "blocked_rows",
    "brute_force",
    "closure",
    "compose",
    "distance",
    "distance_is_attained",
    "greatest_approximate_solution",
    "greatest_approximation",
    "greatest_solution",
    "is_approximate_solution",
    "is_approximation",
    "is_consistent",
    "learning_error",
    "lowest_approximate_solution",
    "lowest_approximation",
    "lowest_solution",
    "maximal_approximate_solutions",
    "maximal_approximations",
    "maximal_solutions",
    "maximize",
    "minimal_approximate_solutions",
    "minimal_approximations",
    "minimal_solutions",
    "minimize",
    "row_distances",
    "solutions_of_maximal_approximations",
    "solutions_of_minimal_approximations",
    "threshold",
    "weights",
]
