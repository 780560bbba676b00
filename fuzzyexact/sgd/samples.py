"""The SGD paper's synthetic data (its sections 4.1 and 5.2)."""

from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.floating.inputs import checked, generator
from fuzzyexact.floating.operations import compose


class Samples(NamedTuple):
    """A data set with a sample in each row, and the weights that made it.

    >>> random_samples(50, 3, 2, seed=0).true_weights.shape
    (2, 3)
    """

    X: Array
    Y: Array
    true_weights: Array


def random_samples(samples: int, inputs: int, outputs: int | None = None, *, seed: Any = None) -> Samples:
    """Uniform inputs X and true weights W, and the outputs W∘x that they give under max-min (eq. 21).

    Costs one `compose`.

    Args:
        samples: The number of samples.
        inputs: The number of inputs.
        outputs: The number of outputs; by default that of the inputs.
        seed: One seed gives the same W and the same first samples, whatever their number.

    Returns:
        X, Y and W, which is outputs×inputs.

    Raises:
        InputError: A size is not a positive whole number, or an array would be too large.

    >>> [part.shape for part in random_samples(50, 3, 2, seed=0)]
    [(50, 3), (50, 2), (2, 3)]
    """
    samples, inputs = whole_number(samples, "samples", 1), whole_number(inputs, "inputs", 1)
    outputs = inputs if outputs is None else whole_number(outputs, "outputs", 1)
    for shape in ((samples, inputs, "X"), (samples, outputs, "Y"), (outputs, inputs, "W")):
        check_size(*shape)
    random = generator(seed)
    W = random.random((outputs, inputs))
    X = random.random((samples, inputs))
    return Samples(X, compose(X, W.T), W)


def add_noise(X: Any, level: Any, *, seed: Any = None) -> Array:
    """X with a uniform draw from [0, level] added to each entry, and cut off at 1. Takes linear time.

    Args:
        X: A vector or matrix of degrees.
        level: The most noise, a degree.
        seed: Fixes the draws.

    Returns:
        The noisy values, with the labels of X.

    Raises:
        InputError: An entry or the level is not a degree.

    >>> noisy = add_noise([0.5, 1], 0.1, seed=0)
    >>> bool(0.5 <= noisy[0] <= 0.6), float(noisy[1])
    (True, 1.0)
    """
    clean, level = checked(X, "X"), float(as_degree(level, "level"))
    noisy = np.minimum(clean.to_numpy() + level * generator(seed).random(clean.shape), 1)
    return labelled(noisy, clean.axis_labels)
