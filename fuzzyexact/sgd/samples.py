"""The SGD paper's synthetic data (its sections 4.1 and 5.2)."""

from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.inputs import checked, generator, whole_number
from fuzzyexact.floating.operations import compose


class Samples(NamedTuple):
    X: Array
    Y: Array
    true_weights: Array


def random_samples(samples: int, inputs: int, outputs: int | None = None, *, seed: Any = None) -> Samples:
    """Uniform inputs X and true weights W, and the outputs W∘x that they give under max-min (eq. 21).

    W is outputs×inputs, square by default. One seed gives the same W and the same first samples whatever
    their number. Costs one `compose`.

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

    >>> noisy = add_noise([0.5, 1], 0.1, seed=0)
    >>> bool(0.5 <= noisy[0] <= 0.6), float(noisy[1])
    (True, 1.0)
    """
    clean, level = checked(X, "X").to_numpy(), float(as_degree(level, "level"))
    return np.minimum(clean + level * generator(seed).random(clean.shape), 1)
