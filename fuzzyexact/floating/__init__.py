"""The float64 path: plain functions that take what `fuzzyexact.array` takes and return ndarrays.

It shares no arithmetic with the exact engine. On data of up to nine decimals (three where the operator
divides) every result is within 1e-9 of the exact one, ties included. On any doubles, a returned solution's
error is within 1e-9 of Δ. docs/floating.md gives the rule.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fuzzyexact.floating.learning import Fit, learn, learning_error, weights
from fuzzyexact.floating.operations import (
    closure,
    compose,
    distance,
    distance_is_attained,
    is_consistent,
    row_distances,
)
from fuzzyexact.floating.solutions import (
    approximate_solution,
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
    solution,
)

if TYPE_CHECKING:
    from fuzzyexact.sgd import (
        DescentFit,
        History,
        Samples,
        SGDFit,
        add_noise,
        learn_descent,
        learn_sgd,
        mre,
        mse,
        random_samples,
        sgd_gradient,
        smooth_predict,
    )

__all__ = [
    "DescentFit",
    "Fit",
    "History",
    "SGDFit",
    "Samples",
    "add_noise",
    "approximate_solution",
    "closure",
    "compose",
    "distance",
    "distance_is_attained",
    "greatest_approximate_solution",
    "greatest_approximation",
    "greatest_solution",
    "is_consistent",
    "learn",
    "learn_descent",
    "learn_sgd",
    "learning_error",
    "lowest_approximate_solution",
    "lowest_approximation",
    "lowest_solution",
    "maximal_approximate_solutions",
    "maximal_approximations",
    "maximal_solutions",
    "minimal_approximate_solutions",
    "minimal_approximations",
    "minimal_solutions",
    "mre",
    "mse",
    "random_samples",
    "row_distances",
    "sgd_gradient",
    "smooth_predict",
    "solution",
    "weights",
]


def __getattr__(name: str) -> object:
    """The names from `sgd`, which is built on this package and so can only be loaded afterwards."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("fuzzyexact.sgd"), name)
