"""Answers that hold for many systems at once: SymPy formulas, Δ(t), and conjectures proved or refuted.

All of them run the source of `fuzzyexact.reference`, each on its own kind of number.
"""

from fuzzyexact.symbolic.conjectures import Verdict, below, equal, maximum, minimum, prove
from fuzzyexact.symbolic.curves import DistanceCurve, distance_curve
from fuzzyexact.symbolic.expressions import from_sympy, symbols, to_sympy
from fuzzyexact.symbolic.formulas import (
    closure,
    compose,
    distance,
    error_of,
    extreme_approximate_solution,
    extreme_approximation,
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
    "equal",
    "error_of",
    "extreme_approximate_solution",
    "extreme_approximation",
    "from_sympy",
    "iff",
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
