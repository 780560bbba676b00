"""The SGD paper's figures of a single run: errors and weights by epoch, and the smoothing."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.experiments import Trial
from fuzzyexact.floating import History, SGDFit, compose, smooth_predict
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.plots.canvas import (
    BLUE,
    FONT_SIZE,
    GREEN,
    ORANGE,
    PALETTE,
    axes_for,
    label_inches,
    legend_above,
    mark_indices,
    require,
)
from fuzzyexact.plots.trials import MEANINGS
from fuzzyexact.sgd.metrics import beside

_MOST_EPOCHS = 500
_MOST_WEIGHTS = 50


def _spread(count: int, most: int) -> Array:
    """At most `most` evenly spaced indices, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _history_and_truth(run: SGDFit | Trial, true_weights: Any) -> tuple[History, Array | None]:
    require(run, SGDFit | Trial, "run", "a result of floating.learn_sgd or experiments.trial")
    fit, known = (run.sgd, run.true_weights) if isinstance(run, Trial) else (run, None)
    if true_weights is None:
        return fit.history, known
    truth = as_matrix(true_weights, "true_weights")
    return fit.history, beside(truth, "true_weights", as_matrix(fit.weights, "weights"), "weights")


def learning_curves(run: SGDFit | Trial, true_weights: Any = None, *, ax: Axes | None = None) -> Axes:
    """Both mean squared errors by epoch and, if the true weights are known, the reconstruction error.

    These are the SGD paper's Figures 4 and 5. The scale is logarithmic, so a curve that reaches 0 leaves the
    picture. Costs as much as the curves of `History`.

    Args:
        run: A result of `floating.learn_sgd`, or of `experiments.trial`, which knows its true weights.
        true_weights: A matrix shaped like the weights. Labelled axes are matched by name.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `run` is something else, or the true weights do not match it.

    >>> from fuzzyexact import experiments
    >>> learning_curves(experiments.trial(epochs=5)).get_legend_handles_labels()[1]
    ['MSE of smoothed outputs', 'MSE of max-min outputs', 'reconstruction error']
    """
    history, truth = _history_and_truth(run, true_weights)
    curves = {"mse": history.mse, "hard_mse": history.hard_mse}
    if truth is not None:
        curves["mre"] = history.mre(truth)
    ax, marker = axes_for(ax), "o" if len(history.epochs) == 1 else ""
    for (score, curve), colour in zip(curves.items(), (BLUE, ORANGE, GREEN), strict=False):
        label = MEANINGS[score] + " (ends at 0)" * (not curve[-1])
        ax.plot(history.epochs, curve, color=colour, marker=marker, label=label)
    ax.set(xlabel="epoch", ylabel="error", yscale="log" if any(map(np.any, curves.values())) else "linear")
    mark_indices(ax, 0, None)
    ax.legend(fontsize=FONT_SIZE, loc="best")
    return ax


def weight_curves(run: SGDFit | Trial, true_weights: Any = None, *, ax: Axes | None = None) -> Axes:
    """Each weight by epoch and, if it is known, a dotted line from its last value to its true one.

    These are the SGD paper's Figures 3 and 6. For a `Trial`, the weights that its data do not determine
    are orange. At most 50 weights and 500 epochs are drawn, evenly spread, so any run takes little time.

    Args:
        run: A result of `floating.learn_sgd`, or of `experiments.trial`, which knows its true weights.
        true_weights: A matrix shaped like the weights. Labelled axes are matched by name.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `run` is something else, or the true weights do not match it.

    >>> from fuzzyexact import floating
    >>> weight_curves(floating.learn_sgd([[0.9, 0.1], [0.2, 1]], [0.7, 0.3])).get_title()
    'Weights shown: 2 of 2'
    """
    history, truth = _history_and_truth(run, true_weights)
    count = history.weights[0].size
    times, chosen = _spread(len(history.epochs), _MOST_EPOCHS), _spread(count, _MOST_WEIGHTS)
    epochs, paths = history.epochs[times], history.weights.reshape(-1, count)[np.ix_(times, chosen)]
    groups = [("weight", BLUE, np.ones(len(chosen), bool))]
    if isinstance(run, Trial):
        determined = run.exact.optimal_weights().determined().ravel()[chosen]
        groups = [("determined", BLUE, determined), ("not determined", ORANGE, ~determined)]
    ax, margin = axes_for(ax), epochs[-1] * 1.1
    for name, colour, members in groups:
        if members.any():
            lines = ax.plot(epochs, paths[:, members], ".-", color=colour, linewidth=1.2, markevery=[-1])
            lines[0].set_label(name)
            if truth is not None:
                ends = paths[-1, members], truth.ravel()[chosen[members]]
                ax.plot([epochs[-1], margin], ends, ":", color=colour, linewidth=1.2)
    if truth is not None:
        ax.plot(np.full(len(chosen), margin), truth.ravel()[chosen], "k<", markersize=4, label="true value")
    ax.set(xlabel="epoch", ylabel="weight", title=f"Weights shown: {len(chosen)} of {count:,}")
    mark_indices(ax, 0, None)
    legend_above(ax, 3)
    return ax


def smoothing(W: Any, x: Any, taus: Sequence[float] = (0.01, 0.1), *, ax: Axes | None = None) -> Axes:
    """The outputs W∘x of one sample, and their smoothed values. This is the SGD paper's Figure 2.

    Args:
        W: The weights, with an output in each row.
        x: One sample. Labelled inputs are matched by name.
        taus: The widths of the smoothing, each of which gets a curve.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: W and x are not degrees with the same inputs, or a τ is not positive.

    >>> smoothing([[0.7, 0.5], [0.4, 0.6]], [0.8, 0.5]).get_legend_handles_labels()[1]
    ['max-min', 'τ = 0.01', 'τ = 0.1']
    """
    weights = as_matrix(W, "W")
    sample = vector_for(x, "x", weights, "W", axis=1).to_numpy()
    require(taus, list | tuple | np.ndarray, "taus", "a list of numbers")
    hard = compose(weights.to_numpy(), sample)
    curves = [smooth_predict(weights.to_numpy(), sample, tau) for tau in taus]
    ax = axes_for(ax, (6.4, 3.8 + 0.7 * label_inches(weights.labels[0])))
    ax.plot(hard, "o-", color="black", fillstyle="none", linewidth=1, label="max-min")
    for tau, curve, colour in zip(taus, curves, cycle(PALETTE), strict=False):
        ax.plot(curve, ".--", color=colour, linewidth=1, label=f"τ = {float(tau):g}")
    ax.set(xlabel="output", ylabel="degree")
    mark_indices(ax, 0, weights.labels[0])
    legend_above(ax, 4, np.min([hard, *curves]), np.max([hard, *curves]))
    return ax
