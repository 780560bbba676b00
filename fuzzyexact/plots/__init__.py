"""Pictures of matrices, systems and learning. Each is drawn on `ax` or on new axes, and returns them."""

# ruff: noqa: E402

from fuzzyexact.errors import import_extra

import_extra("matplotlib", "plot")

from fuzzyexact.plots.curves import distance_curve
from fuzzyexact.plots.dendrograms import dendrogram
from fuzzyexact.plots.matrices import determined_weights, matrix
from fuzzyexact.plots.regions import solution_set
from fuzzyexact.plots.sgd import learning_curves, smoothing, weight_curves
from fuzzyexact.plots.systems import approximations
from fuzzyexact.plots.trials import gaps, grid, noise

__all__ = [
    "approximations",
    "dendrogram",
    "determined_weights",
    "distance_curve",
    "gaps",
    "grid",
    "learning_curves",
    "matrix",
    "noise",
    "smoothing",
    "solution_set",
    "weight_curves",
]
