"""The SGD paper's experiments, each beside the exact learner. They return data and print nothing.

As in the paper, the true matrix is square, with `size` inputs and outputs, and all data are uniform.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, lgamma
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact import floating
from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import generator
from fuzzyexact.learning import Fit, learn

SIZES = (3, 5, 10, 15, 20)
SAMPLE_COUNTS = (10, 50, 100, 200, 500)
NOISE_LEVELS = (0, 0.02, 0.05, 0.08, 0.1)
MISSED = 0.05
"""How far from the true value a weight must end to count as missed."""

GAP_SIZES = (3, 5, 8)

_MAX_SIZE = 100


class Scores(NamedTuple):
    """How both learners did: numbers for one trial, or arrays whose last axis runs over seeds.

    >>> trial(epochs=1).scores().optimum, trials(seeds=2, epochs=1).optimum.shape
    (0.0, (2,))
    """

    mse: Any
    """SGD's mean squared error with smoothed outputs, which is what the paper's figures fit."""
    hard_mse: Any
    """SGD's mean squared error with the max-min outputs themselves."""
    mre: Any
    """The distance of SGD's weights from the true ones."""
    worst_error: Any
    """E(W) of SGD's weights, worked out exactly."""
    optimum: Any
    """μ, the exact learner's worst error."""
    exact_mre: Any
    """The distance of the exact learner's weights from the true ones."""
    determined: Any
    """The share of entries that have one value in all optimal matrices."""
    missed: Any
    """How many entries SGD misses by more than `MISSED`."""
    missed_determined: Any
    """How many of those the data determine."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One data set and both learners, as `trial` returns them. `sgd.history` has the learning curves.

    >>> run = trial(3, 50, epochs=1)
    >>> run.X.shape, run.sgd.weights.shape, run.exact.weights.shape
    ((50, 3), (3, 3), (3, 3))
    """

    X: Array
    Y: Array
    true_weights: Array
    sgd: floating.SGDFit
    exact: Fit

    def scores(self) -> Scores:
        """How both learners did on these data.

        Returns:
            A number for each score.

        >>> trial(3, 50, seed=0, epochs=1).scores().determined == 7 / 9
        True
        """
        W, determined = self.sgd.weights, self.exact.optimal_weights().determined()
        missed = np.abs(W - self.true_weights) > MISSED
        return Scores(
            mse=floating.mse(floating.smooth_predict(W, self.X, self.sgd.history.tau), self.Y),
            hard_mse=floating.mse(floating.compose(self.X, W.T), self.Y),
            mre=floating.mre(W, self.true_weights),
            worst_error=float(self.exact.error_of(W)),
            optimum=float(self.exact.error),
            exact_mre=floating.mre(self.exact.weights, self.true_weights),
            determined=float(determined.mean()),
            missed=int(missed.sum()),
            missed_determined=int((missed & determined).sum()),
        )


def trial(size: int = 3, samples: int = 50, *, seed: Any = 0, noise: Any = 0, **options: Any) -> Trial:
    """One run of the paper's section 5.1 or, with `noise` added to the inputs, of its section 5.2.

    Costs one `learn_sgd` and one `learn`.

    Args:
        size: The number of inputs, and of outputs.
        samples: The number of samples.
        seed: Fixes the data, the noise and SGD's own draws.
        noise: The most that is added to an input.
        **options: For `floating.learn_sgd`.

    Returns:
        The data, and what both learners found.

    Raises:
        InputError: An argument is out of range.

    >>> run = trial(3, 50, seed=0, epochs=5)
    >>> run.sgd.history.mre(run.true_weights).shape, run.exact.error
    ((5,), Fraction(0, 1))
    """
    random = generator(seed)
    clean, Y, true_weights = floating.random_samples(samples, whole_number(size, "size", 1), seed=random)
    X = floating.add_noise(clean, as_degree(noise, "noise"), seed=random)
    return Trial(X, Y, true_weights, floating.learn_sgd(X, Y, seed=random, **options), learn(X, Y))


def _stacked(parts: Iterable[Scores], name: str) -> Scores:
    if not (parts := list(parts)):
        raise InputError(f"{name} is empty")
    return Scores(*map(np.array, zip(*parts, strict=True)))


def trials(size: int = 3, samples: int = 50, *, seeds: int = 200, **options: Any) -> Scores:
    """The scores of a `trial` for each seed from 0 to `seeds` − 1.

    Args:
        size: The number of inputs, and of outputs.
        samples: The number of samples.
        seeds: The number of trials.
        **options: For `trial`.

    Returns:
        Each score as an array over the seeds.

    Raises:
        InputError: An argument is out of range.

    >>> trials(3, 20, seeds=2, epochs=1).optimum
    array([0., 0.])
    """
    every = range(whole_number(seeds, "seeds", 1))
    return _stacked((trial(size, samples, seed=seed, **options).scores() for seed in every), "seeds")


def grid(
    sizes: Sequence[int] = SIZES,
    sample_counts: Sequence[int] = SAMPLE_COUNTS,
    *,
    seeds: int = 10,
    epochs: int = 100,
    **options: Any,
) -> Scores:
    """The paper's Figures 7 and 8: `trials` for each size and number of samples, in that order of axes.

    Args:
        sizes: The sizes of the true matrix.
        sample_counts: The numbers of samples.
        seeds: The number of trials in each cell.
        epochs: The length of each run of SGD.
        **options: For `trial`.

    Returns:
        Each score as an array over sizes, numbers of samples and seeds.

    Raises:
        InputError: A list is empty, or an argument is out of range.

    >>> grid([2, 3], [5, 10, 20], seeds=1, epochs=1).mre.shape
    (2, 3, 1)
    """

    def row(size: int) -> Scores:
        cells = (trials(size, count, seeds=seeds, epochs=epochs, **options) for count in sample_counts)
        return _stacked(cells, "sample_counts")

    return _stacked(map(row, sizes), "sizes")


def noise_trials(levels: Sequence[Any] = NOISE_LEVELS, **options: Any) -> Scores:
    """The paper's Figures 9 and 10: `trials` at each level of noise, which is the first axis.

    Args:
        levels: The levels of noise.
        **options: For `trials`.

    Returns:
        Each score as an array over levels and seeds.

    Raises:
        InputError: There are no levels, or an argument is out of range.

    >>> (noise_trials([0, 0.1], seeds=1, epochs=1).optimum > 0).tolist()
    [[False], [True]]
    """
    return _stacked((trials(noise=level, **options) for level in levels), "levels")


@dataclass(frozen=True, eq=False)
class Gaps:
    """What `gaps` finds: mean squared errors of max-min outputs, over sizes, levels of noise and seeds.

    >>> gaps([2, 3], [0.1], seeds=1, epochs=1).sgd.shape
    (2, 1, 1)
    """

    sizes: tuple[int, ...]
    levels: tuple[float, ...]
    optimum: Array
    """The least that any weights have."""
    sgd: Array
    descent: Array


def gaps(
    sizes: Sequence[int] = GAP_SIZES,
    levels: Sequence[Any] = NOISE_LEVELS,
    *,
    seeds: int = 20,
    epochs: int = 100,
    **options: Any,
) -> Gaps:
    """How far SGD and the descent end from the exact optimum of SGD's own loss.

    Each trial costs one `learn` under the squared error, which takes time exponential in the size.

    Args:
        sizes: The sizes of the true matrix.
        levels: The levels of noise on the inputs.
        seeds: The number of trials for each size and level.
        epochs: The length of each run of SGD.
        **options: For `trial`.

    Returns:
        The three errors of each trial. They are worked out exactly and rounded once, which keeps their order.

    Raises:
        InputError: A list is empty, an argument is out of range, or a size is too large for `learn`.
        TimeLimitError: An optimum was not found in time.

    >>> found = gaps([3], [0, 0.1], seeds=1)
    >>> (found.optimum > 0).tolist(), bool((found.optimum <= found.sgd).all())
    ([[[False], [True]]], True)
    """
    sizes = tuple(whole_number(size, "size", 1) for size in sizes)
    levels = tuple(float(as_degree(level, "noise")) for level in levels)
    if not (sizes and levels):
        raise InputError(f"{'levels' if sizes else 'sizes'} is empty")
    errors = np.empty((3, len(sizes), len(levels), whole_number(seeds, "seeds", 1)))
    for row, column, seed in np.ndindex(errors.shape[1:]):
        run = trial(sizes[row], seed=seed, noise=levels[column], epochs=epochs, **options)
        best, descent = learn(run.X, run.Y, loss="squared"), floating.learn_descent(run.X, run.Y)
        errors[:, row, column, seed] = best.error, *map(best.error_of, (run.sgd.weights, descent.weights))
    return Gaps(sizes, levels, *errors)


def revealed_share(size: int, samples: int) -> float:
    """The expected share of weights that show as an output of some noise-free sample.

    No other weight can be determined. A weight w with r greater ones in its row shows when its own input is
    above w and those r inputs are below, which has probability (1 − w)·wʳ. Takes O(size²) time.

    Args:
        size: The number of inputs, up to 100.
        samples: The number of samples.

    Returns:
        A share from 0 to 1.

    Raises:
        InputError: An argument is out of range.

    >>> round(revealed_share(1, 3), 4)
    0.75
    """
    size = whole_number(size, "size", 1, _MAX_SIZE)
    points = 200 * max(size, 10)  # The integrand has a step, which steepens with the size.
    w, r = (np.arange(points)[:, None] + 0.5) / points, np.arange(size)
    ways = np.exp([lgamma(size) - lgamma(k + 1) - lgamma(size - k) for k in r])
    with np.errstate(under="ignore"):
        shows = -np.expm1(float(whole_number(samples, "samples", 1)) * np.log1p(-(1 - w) * w**r))
        return float((ways * (1 - w) ** r * w ** (size - 1 - r) * shows).sum(axis=1).mean())


def samples_needed(size: int, share: Any = 0.9) -> int:
    """The fewest samples, to about 1%, at which `revealed_share` reaches `share`, which is up to 0.99.

    Args:
        size: The number of inputs, up to 100.
        share: The share of weights to reveal.

    Returns:
        The number of samples.

    Raises:
        InputError: An argument is out of range.

    >>> samples_needed(1, 0.74)
    3
    """
    if (wanted := float(as_degree(share, "share"))) > 0.99:
        raise InputError(f"share must be at most 0.99, not {share}: no number of samples is sure to do")
    low, high = -1.0, 1000.0  # Powers of two.
    while high - low > 0.001:
        middle = (low + high) / 2
        low, high = (low, middle) if revealed_share(size, ceil(2**middle)) >= wanted else (middle, high)
    return ceil(2**high)
