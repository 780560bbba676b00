"""Pictures of many trials from `experiments`: scores by size, by number of samples and by noise."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize

from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.numbers import counted, quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.experiments import Gaps, Scores
from fuzzyexact.plots.canvas import BLUE, FONT_SIZE, PALETTE, SKY, axes_for, require
from fuzzyexact.plots.heat_maps import heat_map

MEANINGS = {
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


def _score_table(scores: Scores, score: str, experiment: str, **lists: Any) -> Array:
    """One score, checked to have an axis for each list that the experiment took, and one for seeds."""
    require(scores, Scores, "scores", f"a result of experiments.{experiment}")
    if score not in Scores._fields:
        raise InputError(f"score must be one of {', '.join(map(repr, Scores._fields))}, not {quoted(score)}")
    values = np.asarray(getattr(scores, score))
    if values.ndim != len(lists) + 1:
        raise InputError(
            f"scores must be a result of experiments.{experiment}, with axes for {', '.join(lists)} and seeds"
        )
    for (name, numbers), length in zip(lists.items(), values.shape, strict=False):
        require(
            numbers, list | tuple | range | np.ndarray, name, f"the list given to experiments.{experiment}"
        )
        if np.size(numbers) != length:
            raise InputError(f"{name} has {np.size(numbers)} entries but the scores are for {length}")
    return values


def _median_of(values: Array) -> str:
    return f"median of {counted(values.shape[-1], 'seed')}"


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

    Args:
        scores: A result of `experiments.grid`.
        sizes: The sizes that it was given.
        sample_counts: The numbers of samples that it was given.
        score: The name of a field of `Scores`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: The scores are not those of such a grid, or there is no such score.

    >>> from fuzzyexact import experiments
    >>> scores = experiments.grid([2], [5, 10], seeds=1, epochs=1)
    >>> [text.get_text() for text in grid(scores, [2], [5, 10], "optimum").texts]
    ['0', '0']
    """
    values = _score_table(scores, score, "grid", sizes=sizes, sample_counts=sample_counts)
    medians = np.median(values, axis=2)
    logarithmic = score.endswith("mse") and medians.min() > 0
    ax = heat_map(
        ax,
        medians,
        (tuple(map(str, sizes)), tuple(map(str, sample_counts))),
        lambda i, j: format(medians[i, j], ".1e" if logarithmic else ".0f" if medians[i, j] >= 99 else ".2g"),
        meaning=_median_of(values),
        colours=colormaps["Blues"],
        scale=LogNorm() if logarithmic else Normalize(0, medians.max() or 1),
    )
    ax.set(title=MEANINGS[score], xlabel="samples R", ylabel="size n")
    return ax


def noise(scores: Scores, levels: Sequence[Any], score: str = "mre", *, ax: Axes | None = None) -> Axes:
    """One of the `scores` from `experiments.noise_trials(levels)`, as its median and quartiles by level.

    With "mse" and "mre" this shows the test of the SGD paper's Figures 9 and 10, at the end of training.

    Args:
        scores: A result of `experiments.noise_trials`.
        levels: The levels of noise that it was given.
        score: The name of a field of `Scores`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: The scores are not those of such levels, or there is no such score.

    >>> from fuzzyexact import experiments
    >>> noise(experiments.noise_trials([0, 0.1], seeds=2, epochs=1), [0, 0.1]).get_ylabel()
    'reconstruction error'
    """
    values = _score_table(scores, score, "noise_trials", levels=levels)
    places = np.array([float(as_degree(level, "level")) for level in levels])
    order = places.argsort()
    lower, median, upper = np.quantile(values[order], [0.25, 0.5, 0.75], axis=1)
    ax = axes_for(ax)
    ax.plot(places[order], median, "o-", color=BLUE, label=_median_of(values))
    ax.fill_between(places[order], lower, upper, color=SKY, alpha=0.35, linewidth=0, label="quartiles")
    ax.set(xlabel="noise on the inputs", ylabel=MEANINGS[score], ylim=(0, None))
    ax.legend(fontsize=FONT_SIZE)
    return ax


def gaps(found: Gaps, *, ax: Axes | None = None) -> Axes:
    """How far SGD and the descent end above the least mean squared error, in percent of it, by noise.

    Each size has a colour. A level at which some optimum is 0, as without noise, has no point.

    Args:
        found: A result of `experiments.gaps`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `found` is something else, or has no level with a point.

    >>> from fuzzyexact import experiments
    >>> gaps(experiments.gaps([3], [0.1], seeds=1)).get_legend_handles_labels()[1]
    ['SGD, 3×3', 'descent, 3×3']
    """
    require(found, Gaps, "found", "a result of experiments.gaps")
    shown = found.optimum.min(axis=2) > 0
    if not shown.any():
        raise InputError("every level has an optimum of 0, so there is no gap in percent; add some noise")
    ax, order = axes_for(ax), np.argsort(found.levels)
    for row, (size, colour) in enumerate(zip(found.sizes, cycle(PALETTE), strict=False)):
        columns = order[shown[row, order]]
        for name, errors, style in (("SGD", found.sgd, "o-"), ("descent", found.descent, "s--")):
            excess = np.median(errors[row, columns] / found.optimum[row, columns] - 1, axis=1)
            label = f"{name}, {size}×{size}"
            ax.plot(np.take(found.levels, columns), 100 * excess, style, color=colour, label=label)
    # Gaps run from 0 to thousands of percent, so the scale is linear up to 0.1 and logarithmic above.
    ax.set_yscale("symlog", linthresh=0.1)
    ax.yaxis.set_major_formatter("{x:,g}%")
    ax.set(xlabel="noise on the inputs", ylabel="MSE above the optimum", title=_median_of(found.optimum))
    ax.set_ylim(-0.03, 2 * max(ax.dataLim.y1, 0.5))
    ax.legend(fontsize=FONT_SIZE, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return ax
