"""The SGD paper's figures: errors and weights by epoch, and scores by size and number of samples."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.experiments import Scores, Trial
from fuzzyexact.floating import History, SGDFit
from fuzzyexact.io import as_matrix
from fuzzyexact.plots.canvas import (
    BLUE,
    FONT_SIZE,
    GREEN,
    ORANGE,
    axes_for,
    legend_above,
    mark_indices,
    require,
)
from fuzzyexact.plots.heat_maps import heat_map

_MOST_EPOCHS = 500
_MOST_WEIGHTS = 50

_MEANINGS = {
    "mse": "MSE of smoothed outputs",
    "hard_mse": "MSE of max-min outputs",
    "mre": "reconstruction error",
    "worst_error": "SGD's worst error",
    "optimum": "least worst error μ",
    "exact_mre": "exact learner's reconstruction error",
    "determined": "share of weights determined",
    "missed": "weights missed",
    "missed_determined": "determined weights missed",
}


def _spread(count: int, most: int) -> Array:
    """At most `most` evenly spaced indices, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _history_and_truth(run: SGDFit | Trial, true_weights: Any) -> tuple[History, Array | None]:
    require(run, SGDFit | Trial, "run", "a result of floating.learn_sgd or experiments.trial")
    fit, known = (run.sgd, run.true_weights) if isinstance(run, Trial) else (run, None)
    truth = known if true_weights is None else as_matrix(true_weights, "true_weights").to_numpy()
    if truth is not None and truth.shape != fit.weights.shape:
        raise InputError(f"true_weights has shape {truth.shape} but the weights have {fit.weights.shape}")
    return fit.history, truth


def learning_curves(run: SGDFit | Trial, true_weights: Any = None, *, ax: Axes | None = None) -> Axes:
    """Both mean squared errors by epoch and, if the true weights are known, the reconstruction error.

    These are the SGD paper's Figures 4 and 5. A `Trial` knows its true weights. The scale is logarithmic,
    so a curve that reaches 0 leaves the picture. Costs as much as the curves of `History`.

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
        label = _MEANINGS[score] + " (ends at 0)" * (not curve[-1])
        ax.plot(history.epochs, curve, color=colour, marker=marker, label=label)
    ax.set(xlabel="epoch", ylabel="error", yscale="log" if any(map(np.any, curves.values())) else "linear")
    mark_indices(ax, 0, None)
    ax.legend(fontsize=FONT_SIZE, loc="best")
    return ax


def weight_curves(run: SGDFit | Trial, true_weights: Any = None, *, ax: Axes | None = None) -> Axes:
    """Each weight by epoch and, if it is known, a dotted line from its last value to its true one.

    These are the SGD paper's Figures 3 and 6. For a `Trial`, the weights that its data do not determine
    are orange. At most 50 weights and 500 epochs are drawn, evenly spread, so any run takes little time.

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


def grid(
    scores: Scores,
    sizes: Sequence[int],
    sample_counts: Sequence[int],
    score: str = "mre",
    *,
    ax: Axes | None = None,
) -> Axes:
    """One of the `scores` from `experiments.grid(sizes, sample_counts)`, as its median over the seeds.

    With "mse" and "mre" these are the SGD paper's Figures 7 and 8. Mean squared errors have
    logarithmic colours, unless one is 0. Takes linear time.

    >>> from fuzzyexact import experiments
    >>> scores = experiments.grid([2], [5, 10], seeds=1, epochs=1)
    >>> [text.get_text() for text in grid(scores, [2], [5, 10], "optimum").texts]
    ['0', '0']
    """
    require(scores, Scores, "scores", "a result of experiments.grid")
    if score not in Scores._fields:
        raise InputError(f"score must be one of {', '.join(map(repr, Scores._fields))}, not {quoted(score)}")
    values = np.asarray(getattr(scores, score))
    if values.ndim != 3:
        raise InputError(
            "scores must be a result of experiments.grid, with axes for sizes, samples and seeds"
        )
    for name, numbers, length in (
        ("sizes", sizes, len(values)),
        ("sample_counts", sample_counts, values.shape[1]),
    ):
        require(numbers, list | tuple | range | np.ndarray, name, "the list given to experiments.grid")
        if np.size(numbers) != length:
            raise InputError(f"{name} has {np.size(numbers)} entries but the scores are for {length}")
    medians = np.median(values, axis=2)
    logarithmic = score.endswith("mse") and medians.min() > 0
    ax = heat_map(
        ax,
        medians,
        (tuple(map(str, sizes)), tuple(map(str, sample_counts))),
        lambda i, j: format(medians[i, j], ".1e" if logarithmic else ".0f" if medians[i, j] >= 99 else ".2g"),
        meaning=f"median of {values.shape[2]:,} seed{'s' * (values.shape[2] > 1)}",
        colours=colormaps["Blues"],
        scale=LogNorm() if logarithmic else Normalize(0, medians.max() or 1),
    )
    ax.set(title=_MEANINGS[score], xlabel="samples R", ylabel="size n")
    return ax
