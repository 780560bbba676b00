"""`learn_descent`: lower the mean squared or absolute error, one weight at a time.

Outputs do not affect one another, so each is learned alone. `sweeps.py` moves each weight to its best value
until none moves. That is done from three starts (the weights with the least worst error, all ones and all
zeros), and the best end is kept. Weights that are too high together can be stuck there, since each hides what
lowering another would gain. So all are lowered by a tenth and the descent runs again, for as long as that
helps and at most three times.

Min-max is max-min on the negated values: negating, unlike 1 − v, never rounds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import MINIMUM, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import checked_training_set, sample_rows
from fuzzyexact.floating.learning import learn
from fuzzyexact.sgd.sweeps import settle

_POWERS = {"squared": 2, "absolute": 1}
_LOWERING = 0.9
_MOST_RESTARTS = 3


@dataclass(frozen=True, eq=False)
class DescentFit:
    """What `learn_descent` finds. `compose(X, fit.weights.T, composition)` predicts.

    >>> fit = learn_descent([[1], [1]], [[0, 0.5], [1, 0.5]])
    >>> fit.output_errors, fit.error
    (array([0.25, 0.  ]), 0.125)
    """

    weights: Array
    """An output in each row. If the data had labels, this ndarray carries them, also through `.T`."""
    error: float
    """The mean squared or absolute error of the weights, over samples and outputs."""
    output_errors: Array
    """The mean error of each output."""


def learn_descent(
    X: Any,
    Y: Any,
    composition: str = "max-min",
    *,
    loss: str = "squared",
    progress: Callable[[int, int], object] | None = None,
) -> DescentFit:
    """Weights with a low mean error, which no change of a single weight can lower.

    It takes any size, has nothing to tune and draws nothing at random. The result need not be the global
    optimum, which `fuzzyexact.learn(X, Y, loss=loss)` finds for few inputs. A sweep over one output's weights
    takes O(mN log N) time.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector if there is one output.
        composition: "max-min" or "min-max".
        loss: "squared" or "absolute".
        progress: Called as `progress(done, outputs)` after each output.

    Returns:
        The n×m weights and their mean error.

    Raises:
        InputError: X and Y are not degrees of the same samples, or the loss or composition is another.

    >>> fit = learn_descent([[1], [1], [1]], [0.25, 0.25, 1])
    >>> fit.weights, fit.error
    (array([[0.5]]), 0.125)
    >>> learn_descent([[1], [1], [1]], [0.25, 0.25, 1], loss="absolute").weights
    array([[0.25]])
    """
    if not isinstance(loss, str) or loss not in _POWERS:
        raise InputError(
            f"the descent's loss must be 'squared' or 'absolute', not {loss!r}; "
            "`learn` finds the least worst error"
        )
    chosen = composition_named(composition)
    if chosen.operator != MINIMUM:
        raise InputError(f"the descent learns max-min and min-max weights, not {composition} ones")
    X, Y = checked_training_set(X, Y)
    inputs, targets = sample_rows(X, Y)
    sign = -1.0 if chosen.complements_vectors else 1.0
    columns = np.multiply(inputs.T, sign, order="C")
    starts = np.asarray(learn(inputs, targets, composition).weights)
    weights, errors = np.empty(starts.shape), np.empty(len(starts))
    for k, start in enumerate(starts):
        errors[k], row = _best_end(columns, sign * targets[:, k], sign * start, min(sign, 0.0), _POWERS[loss])
        weights[k] = np.abs(row)
        if progress:
            progress(k + 1, len(starts))
    outputs = Y.axis_labels[1]
    return DescentFit(
        labelled(weights, (outputs, X.axis_labels[1])), float(errors.mean()), labelled(errors, (outputs,))
    )


def _best_end(columns: Array, targets: Array, start: Array, floor: float, power: int) -> tuple[float, Array]:
    """The least mean error found for one output, and its weights. Values lie in [floor, floor + 1]."""

    def end_from(weights: Array) -> tuple[float, Array]:
        settle(columns, targets, weights, floor, squared=power == 2)
        outputs = np.minimum(columns, weights[:, None]).max(axis=0)
        with np.errstate(under="ignore"):
            return float(np.mean(np.abs(outputs - targets) ** power)), weights

    least, best = end_from(start)
    if least == 0:
        return least, best
    from_ends = end_from(np.full_like(start, floor + 1)), end_from(np.full_like(start, floor))
    least, best = min((least, best), *from_ends, key=lambda end: end[0])
    for _ in range(_MOST_RESTARTS):
        error, weights = end_from(floor + _LOWERING * (best - floor))
        if error >= least:
            break
        least, best = error, weights
    return least, best
