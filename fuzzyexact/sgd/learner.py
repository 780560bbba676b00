"""`learn_sgd`: stochastic gradient descent on max-min weights, as in the SGD paper.

That paper is "Supervised Learning Fuzzy Matrix Based on Input–Output Fuzzy Vectors". Its P is `weights.T`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import (
    checked_training_set,
    generator,
    positive_number,
    sample_rows,
    weights_for,
)
from fuzzyexact.sgd.history import History, Recorder
from fuzzyexact.sgd.kernel import descend

_SLICE = 2**21  # Updates of single weights between chances for Ctrl-C and progress: some milliseconds.


@dataclass(frozen=True, eq=False)
class SGDFit:
    """What `learn_sgd` finds. `compose(X, fit.weights.T)` predicts.

    >>> fit = learn_sgd([[1]], [0.5], tolerance=0)
    >>> fit.weights, fit.epochs, fit.converged
    (array([[0.5]]), 1, True)
    """

    weights: Array
    """An output in each row. If the data had labels, this ndarray carries them, also through `.T`."""
    epochs: int
    """How many were run."""
    converged: bool
    """Whether `tolerance` ended the run."""
    history: History
    """The weights and errors by epoch."""


def learn_sgd(
    X: Any,
    Y: Any,
    epochs: int = 50,
    learning_rate: float = 0.1,
    tau: float = 0.01,
    initial: Any = 0.5,
    shuffle: bool = False,
    seed: Any = None,
    *,
    tolerance: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SGDFit:
    """Weights W with W∘x near y in the mean square, by W ← clip(W − learning_rate·`sgd_gradient`).

    Takes O(Nnm) time an epoch, and finds a local optimum only.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector if there is one output.
        epochs: The most passes over the samples.
        learning_rate: The paper's η.
        tau: The width of the smoothing.
        initial: The start: a degree, an n×m matrix or "random".
        shuffle: Whether each epoch takes the samples in a new order.
        seed: Fixes the random start and the shuffling.
        tolerance: Stop after an epoch that moves no weight by more than this.
        progress: Called as `progress(done, epochs)` every few milliseconds.

    Returns:
        The last weights, and the history of the run.

    Raises:
        InputError: X and Y are not degrees of the same samples, or an option is out of range.

    >>> fit = learn_sgd([[0.9, 0.1], [0.2, 1]], [0.7, 0.3], epochs=200)
    >>> fit.weights.round(3), fit.epochs
    (array([[0.7, 0.3]]), 200)
    """
    data = checked_training_set(X, Y)
    inputs, targets = sample_rows(*data)
    epochs, rate = whole_number(epochs, "epochs", 1), positive_number(learning_rate, "learning_rate")
    tau = positive_number(tau, "tau")
    if tolerance is not None:
        tolerance = positive_number(tolerance, "tolerance", or_zero=True)
    random = generator(seed) if shuffle or seed is not None or isinstance(initial, str) else None
    shape = targets.shape[1], inputs.shape[1]
    if random and isinstance(initial, str) and initial == "random":
        start = random.random(shape)
    elif np.isscalar(initial) or not np.iterable(initial):
        start = np.full(shape, _constant(initial))
    else:
        start = weights_for(initial, "initial", *data)

    P, recorder, count = start.T.copy(), Recorder(), len(inputs)
    samples_at_once, converged = max(1, _SLICE // P.size), False
    while recorder.epochs < epochs and not converged:
        orders = np.empty((min(epochs - recorder.epochs, max(1, samples_at_once // count)), count), np.intp)
        orders[:] = np.arange(count)
        if random and shuffle:
            random.permuted(orders, axis=1, out=orders)
        before = P.copy()
        for first in range(0, count, samples_at_once):
            if first and progress:
                progress(recorder.epochs, epochs)
            part = orders[:, first : first + samples_at_once]
            after, _ = descend(inputs, targets, P, part, rate, tau, job=epochs * count * P.size)
        if tolerance is not None:
            still = np.abs(np.diff(after, axis=0, prepend=before[None])).max(axis=(1, 2)) <= tolerance
            converged = bool(still.any())
            after = after[: still.argmax() + 1] if converged else after
        recorder.add(after.transpose(0, 2, 1))
        if progress:
            progress(recorder.epochs, epochs)
    recorded_epochs, weights = recorder.kept()
    labels = None, data[1].axis_labels[1], data[0].axis_labels[1]
    history = History(recorded_epochs, labelled(weights, labels), inputs, targets, tau)
    return SGDFit(history.weights[-1].copy(), recorder.epochs, converged, history)


def _constant(initial: Any) -> float:
    try:
        return float(as_degree(initial, "initial"))
    except InputError as error:
        raise InputError(f'{error}; give a degree, a matrix or "random"') from None
