"""Weight matrices with the least worst error (Baaj's section 6). X is N×m, Y is N×n, weights are n×m."""

from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.inputs import checked_training_set, sample_rows
from fuzzyexact.floating.solutions import best_vector
from fuzzyexact.floating.system import System, reported
from fuzzyexact.floating.tnorms import composition_named


class Fit(NamedTuple):
    """What `learn` finds. `compose(X, fit.weights.T)` predicts."""

    error: float
    """μ (eq. 60), the least of max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖ over all W."""
    output_errors: Array
    """The least error of each output. μ is the greatest."""
    weights: Array
    """Method 1's greatest choice, or the lowest for min-max, with an output in each row."""


def learn(X: Any, Y: Any, composition: str = "max-min") -> Fit:
    """The weights that fit samples best in the worst case. Costs one `distance` for each output.

    X has a sample in each row. Y has a row of targets for each, or is a vector if there is one output.

    >>> fit = learn([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    >>> fit.error, fit.weights.tolist()
    (0.3, [[1.0, 1.0, 1.0], [0.4, 1.0, 1.0], [0.15, 0.15, 0.15]])
    """
    kind = composition_named(composition)
    inputs, targets = map(kind.reflect, sample_rows(*checked_training_set(X, Y)))
    systems = (System(kind, inputs, b) for b in np.ascontiguousarray(targets.T))
    distances, rows = zip(*((system.distance, best_vector(system)) for system in systems), strict=True)
    errors = reported(np.array(distances))
    return Fit(float(errors.max()), errors, np.array(rows))


def learning_error(X: Any, Y: Any, composition: str = "max-min") -> float:
    """μ: the `error` of `learn`.

    >>> learning_error([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    0.3
    """
    return learn(X, Y, composition).error


def weights(X: Any, Y: Any, composition: str = "max-min") -> Array:
    """A matrix whose error is μ: the `weights` of `learn`.

    >>> weights([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    array([[0.4, 1. ]])
    """
    return learn(X, Y, composition).weights
