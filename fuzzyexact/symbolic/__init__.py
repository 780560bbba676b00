"""Answers that hold for many systems at once: SymPy formulas, Δ(t), and conjectures proved or refuted.

All of them run the source of `fuzzyexact.reference`, each on its own kind of number.
"""

from fuzzyexact.symbolic.conjectures import Verdict, prove
from fuzzyexact.symbolic.curves import DistanceCurve, distance_curve
from fuzzyexact.symbolic.entrywise import below, equal, if_then_else, maximum, minimum
from fuzzyexact.symbolic.expressions import from_sympy, symbols, to_sympy
from fuzzyexact.symbolic.formulas import (
    closure,
    compose,
    distance,
    distance_is_attained,
    error_of,
    extreme_approximate_solution,
    extreme_approximation,
    implication,
    potential_solution,
    row_distances,
    sigma_godel,
)
from fuzzyexact.symbolic.smt import UndecidedError
from fuzzyexact.symbolic.terms import all_of, any_of, iff, implies

__all__ = [
    "DistanceCurve",
    "UndecidedError",
    "Verdict",
    "all_of",
    "any_of",
    "below",
    "closure",
    "compose",
    "distance",
    "distance_curve",
    "distance_is_attained",
    "equal",
    "error_of",
    "extreme_approximate_solution",
    "extreme_approximation",
    "from_sympy",
    "if_then_else",
    "iff",
    "implication",
    "implies",
    "maximum",
    "minimum",
    "potential_solution",
    "prove",
    "row_distances",
    "sigma_godel",
    "symbols",
    "to_sympy",
]
