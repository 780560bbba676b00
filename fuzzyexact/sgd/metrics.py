"""The SGD paper's two measures of a result."""

from math import sqrt
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.labelled_floats import LabelledFloats
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import checked


def beside(data: Any, name: str, other: FuzzyArray, other_name: str) -> Array:
    """`data` as floats, checked to have the shape of `other`, and in its order on every axis."""
    values = checked(data, name)
    if values.shape != other.shape:
        raise InputError(f"{other_name} has shape {other.shape} but {name} has shape {values.shape}")
    if values.axis_labels != other.axis_labels:
        for axis in range(other.ndim):
            values = matched(values, name, other, other_name, axis, own_axis=axis)
    return values.to_numpy()


def mse(predicted: Any, targets: Any) -> float:
    """The mean squared error over all samples and outputs (eq. 22).

    Args:
        predicted: The outputs. Smoothed ones can leave [0, 1], so these may if they are a float64 array.
        targets: An array of the same shape. Labelled axes are matched by name.

    Returns:
        The mean of the squared differences.

    Raises:
        InputError: An entry is not a degree, or the shapes or labels differ.

    >>> mse([[0.5, 1]], [[0, 1]])
    0.125
    """
    doubles = type(predicted) in (np.ndarray, LabelledFloats) and predicted.dtype == np.float64
    if doubles and not np.isnan(predicted).any():
        outputs, layout = np.asarray(predicted), checked(predicted.clip(0, 1), "predicted")
    else:
        layout = checked(predicted, "predicted")
        outputs = layout.to_numpy()
    with np.errstate(over="ignore"):
        return float(np.square(outputs - beside(targets, "targets", layout, "predicted")).mean())


def mre(weights: Any, true_weights: Any) -> float:
    """The matrix reconstruction error (eq. 23).

    Args:
        weights: The weights found.
        true_weights: An array of the same shape. Labelled axes are matched by name.

    Returns:
        The Frobenius norm of the difference.

    Raises:
        InputError: An entry is not a degree, or the shapes or labels differ.

    >>> mre([[0.375, 1]], [[0, 0.5]])
    0.625
    """
    found = checked(weights, "weights")
    return sqrt(np.square(found.to_numpy() - beside(true_weights, "true_weights", found, "weights")).sum())
