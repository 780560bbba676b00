"""Pictures of matrices, systems and learning. Each is drawn on `ax` or on new axes, and returns them."""

# ruff: noqa: E402

from fuzzyexact.errors import import_extra

import_extra("matplotlib", "plot")

from fuzzyexact.plots.matrices import determined_weights, matrix
from fuzzyexact.plots.sgd import grid, learning_curves, weight_curves
from fuzzyexact.plots.systems import approximations, distance_curve, solution_set

__all__ = [
    "approximations",
    "determined_weights",
    "distance_curve",
    "grid",
    "learning_curves",
    "matrix",
    "solution_set",
    "weight_curves",
]
