"""Arguments as float64 arrays. The exact side reads and checks them, so the rules are the same."""

from math import isfinite
from numbers import Real
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, targets_for, vector_for


def checked(data: Any, name: str) -> FuzzyArray:
    """A vector or matrix of degrees, with its labels."""
    # Either reading of a double leads back to it, and the binary one does not search for decimals.
    doubles = isinstance(data, np.ndarray) and data.dtype == np.float64
    return array(data, floats="binary" if doubles else "decimal", name=name)


def checked_matrix(data: Any, name: str) -> FuzzyArray:
    """`checked`, for an argument that must be a matrix."""
    return as_matrix(checked(data, name), name)


def vector_along(data: Any, name: str, matrix: FuzzyArray, matrix_name: str, axis: int) -> Array:
    """A vector with an entry for each row (axis 0) or column (axis 1) of a matrix, in their order."""
    return vector_for(checked(data, name), name, matrix, matrix_name, axis).to_numpy()


def checked_training_set(X: Any, Y: Any) -> tuple[FuzzyArray, FuzzyArray]:
    """Two matrices with a sample in each row. A vector Y is one output."""
    inputs = checked_matrix(X, "X")
    targets = targets_for(checked(Y, "Y"), inputs)
    targets = targets if targets.ndim == 2 else targets[:, None]
    check_size(targets.shape[1], inputs.shape[1], "the weight matrix")
    return inputs, targets


def sample_rows(X: FuzzyArray, Y: FuzzyArray) -> tuple[Array, Array]:
    """The floats of a training set, with each sample in one piece of memory."""
    return np.ascontiguousarray(X.to_numpy()), np.ascontiguousarray(Y.to_numpy())


def weights_for(data: Any, name: str, X: FuzzyArray, Y: FuzzyArray) -> Array:
    """A matrix with a row for each column of Y and a column for each column of X."""
    by_output = matched(checked_matrix(data, name), name, Y, "Y", axis=1)
    return matched(by_output, name, X, "X", axis=1, own_axis=1).to_numpy()


def positive_number(value: Any, name: str, *, or_zero: bool = False) -> float:
    """An option as a finite float above 0, or from 0 up. Raises `InputError` otherwise."""
    try:
        number = float(value) if isinstance(value, Real) else -1.0
    except OverflowError:
        number = float("inf")
    if not (isfinite(number) and (number > 0 or (or_zero and number == 0))):
        limit = "of at least 0" if or_zero else "above 0"
        raise InputError(f"{name} must be a finite number {limit}, not {value!r}")
    return number


def generator(seed: Any) -> np.random.Generator:
    """The source of random numbers for a user's seed. Raises `InputError` if it is no seed."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(
            f"seed must be None, a whole number of at least 0 or a Generator, not {seed!r}"
        ) from None
