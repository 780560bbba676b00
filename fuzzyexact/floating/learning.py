"""Weight matrices with the least worst error (Baaj's section 6)."""

from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.forms import form_named
from fuzzyexact.floating.inputs import checked_training_set, sample_rows
from fuzzyexact.floating.rounding import SLACK
from fuzzyexact.floating.system import FloatSystem, reported


class Fit(NamedTuple):
    """What `learn` finds. `compose(X, fit.weights.T)` predicts."""

    error: float
    """μ (eq. 60), the infimum of max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖ over all W."""
    output_errors: Array
    """The least error of each output. μ is the greatest."""
    weights: Array | None
    """Method 1's greatest choice (lowest under min-…), an output in each row. None if μ is not attained."""


def learn(X: Any, Y: Any, composition: str = "max-min") -> Fit:
    """The weights that fit samples best in the worst case. Costs one `distance` for each output.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector of N if there is one output.
        composition: The name of a composition.

    Returns:
        The least errors, and n×m weights that have them.

    Raises:
        InputError: An entry is not a degree, or the samples of X and Y do not match.

    >>> fit = learn([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    >>> fit.error, fit.weights.tolist()
    (0.3, [[1.0, 1.0, 1.0], [0.4, 1.0, 1.0], [0.15, 0.15, 0.15]])
    """
    form, (X, Y) = form_named(composition), checked_training_set(X, Y)
    inputs, targets = sample_rows(X, Y)
    inputs = form.matrix(inputs)
    systems = [FloatSystem(form, inputs, b) for b in np.ascontiguousarray(form.vectors(targets).T)]
    worst = max(system.distance for system in systems)
    errors = labelled(reported(np.array([system.distance for system in systems])), Y.axis_labels[1:])
    # An output that cannot attain its own least error may still stay within a greater one.
    if any(not system.distance_is_attained and system.distance >= worst - SLACK for system in systems):
        return Fit(float(errors.max()), errors, None)
    rows = [each.extreme_solution(each.distance if each.distance_is_attained else worst) for each in systems]
    return Fit(float(errors.max()), errors, labelled(np.array(rows), (Y.axis_labels[1], X.axis_labels[1])))


def learning_error(X: Any, Y: Any, composition: str = "max-min") -> float:
    """μ, the least worst error that any weights have.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector of N.
        composition: The name of a composition.

    Returns:
        The `error` of `learn`.

    Raises:
        InputError: As for `learn`.

    >>> learning_error([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    0.3
    """
    return learn(X, Y, composition).error


def weights(X: Any, Y: Any, composition: str = "max-min") -> Array | None:
    """A matrix whose error is μ.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector of N.
        composition: The name of a composition.

    Returns:
        The `weights` of `learn`.

    Raises:
        InputError: As for `learn`.

    >>> weights([[0.7, 0.4], [1, 0.2]], [0.1, 0.7])
    array([[0.4, 1. ]])
    """
    return learn(X, Y, composition).weights
