"""The SGD paper's smoothed max-min composition and its gradient. Weights have an output in each row."""

from math import log
from typing import Any

import numpy as np

from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.inputs import checked, checked_matrix, positive_number, vector_along
from fuzzyexact.floating.products import blocks
from fuzzyexact.io.arguments import weights_for_inputs
from fuzzyexact.sgd.kernel import descend


def smoothed(W: Array, X: Array, tau: float) -> Array:
    """Eq. 7 on checked matrices.

    Logarithms of means take the place of logarithms of sums: they stay accurate when τ is large.
    """
    check_size(len(X), len(W), "the prediction")
    outputs = np.empty((len(X), len(W)))
    with np.errstate(over="ignore", under="ignore"):
        for rows in blocks(len(X), W.size):
            x = X[rows, None]
            minima = np.minimum(x, W) - tau * np.log1p(np.expm1(-np.abs(x - W) / tau) / 2)
            highest = minima.max(axis=2)
            spread = np.expm1((minima - highest[..., None]) / tau).mean(axis=2)
            outputs[rows] = highest + tau * np.log1p(spread)
        return outputs + tau * log(W.shape[1] / 2)


def smooth_predict(W: Any, X: Any, tau: float = 0.01) -> Array:
    """τ ln Σ_i 1/(exp(−x_i/τ) + exp(−w_ki/τ)) for each output k (the SGD paper's eq. 7).

    It lies within [−τ ln 2, τ ln m] of W∘x. Takes O(Nnm) time.

    Args:
        W: The n×m weights.
        X: An N×m matrix of samples, or one sample. Labelled inputs are matched by name.
        tau: The width of the smoothing.

    Returns:
        A row of outputs for each sample, or a vector for one.

    Raises:
        InputError: W and X are not degrees with the same inputs, or τ is not positive.

    >>> smooth_predict([[0.7, 0.5], [0.4, 0.6]], [0.8, 0.5]).round(4)
    array([0.7, 0.5])
    """
    samples = checked(X, "X")
    weights = weights_for_inputs(checked_matrix(W, "W"), samples)
    outputs = smoothed(weights.to_numpy(), np.atleast_2d(samples.to_numpy()), positive_number(tau, "tau"))
    labels = *samples.axis_labels[:-1], weights.axis_labels[0]
    return labelled(outputs if samples.ndim == 2 else outputs[0], labels)


def sgd_gradient(W: Any, x: Any, y: Any, tau: float = 0.01) -> Array:
    """The gradient that `learn_sgd` follows at one sample (eq. 20), shaped like W. Takes O(nm) time.

    Args:
        W: The n×m weights.
        x: The m inputs of the sample.
        y: Its n targets.
        tau: The width of the smoothing.

    Returns:
        A matrix whose entry (k, i) is ((W∘x)_k − y_k) times the derivative of the smoothed output k by w_ki.

    Raises:
        InputError: x or y does not match W, or τ is not positive.

    >>> sgd_gradient([[0.5, 0.5]], [0.9, 0.1], [0.7]).round(6) + 0
    array([[-0.2,  0. ]])
    """
    weights = checked_matrix(W, "W")
    sample, target = vector_along(x, "x", weights, "W", axis=1), vector_along(y, "y", weights, "W", axis=0)
    P = np.ascontiguousarray(weights.to_numpy().T)
    only = np.zeros((1, 1), np.intp)
    _, gradient = descend(sample[None], target[None], P, only, 0.0, positive_number(tau, "tau"), P.size)
    return labelled(gradient.T, weights.axis_labels)
