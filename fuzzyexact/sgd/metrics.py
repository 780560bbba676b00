"""The SGD paper's two measures of a result."""

from math import sqrt
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import checked


def _differences(found: Array, name: str, wanted: Any, wanted_name: str) -> Array:
    wanted = checked(wanted, wanted_name).to_numpy()
    if found.shape != wanted.shape:
        raise InputError(f"{name} has shape {found.shape} but {wanted_name} has shape {wanted.shape}")
    return found - wanted


def mse(predicted: Any, targets: Any) -> float:
    """The mean squared error over all samples and outputs (eq. 22), for two arrays of one shape.

    Smoothed outputs can leave [0, 1], so `predicted` may if it is a float64 array.

    >>> mse([[0.5, 1]], [[0, 1]])
    0.125
    """
    doubles = type(predicted) is np.ndarray and predicted.dtype == np.float64
    if not doubles or np.isnan(predicted).any():
        predicted = checked(predicted, "predicted").to_numpy()
    with np.errstate(over="ignore"):
        return float(np.square(_differences(predicted, "predicted", targets, "targets")).mean())


def mre(weights: Any, true_weights: Any) -> float:
    """The matrix reconstruction error: the Frobenius norm of the difference (eq. 23).

    >>> mre([[0.375, 1]], [[0, 0.5]])
    0.625
    """
    found = checked(weights, "weights").to_numpy()
    return sqrt(np.square(_differences(found, "weights", true_weights, "true_weights")).sum())
