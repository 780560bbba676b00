"""What `fuzzyexact learn` reports for each method and loss."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact import learning
from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.arrays.numbers import counted, printable
from fuzzyexact.cli.reports import Report, some
from fuzzyexact.cli.scores import add_readably, readable
from fuzzyexact.io import array
from fuzzyexact.learning import Fit
from fuzzyexact.learning.losses import Loss

NOT_ATTAINED = "an infimum: some weights come as near to it as you like, but there are no best weights"


class Learned(NamedTuple):
    """A learner's weights, or None if there are no best ones, and the error under its own loss."""

    weights: FuzzyArray | None
    error: Fraction


def least_worst_error(report: Report, fit: Fit) -> None:
    """Report μ, and the samples that force it."""
    is_attained = fit.distance_is_attained()
    report.data(learning_error=fit.error, distance_is_attained=is_attained)
    report.line("Least error μ", format_number(fit.error) + ("" if is_attained else f", {NOT_ATTAINED}"))
    report.rounding_hint("μ", fit.error)
    report.add("output_errors", "Least error by output", fit.output_errors)
    report.rows("conflict", "Conflict", fit.conflict(), "enough to force μ")


def by_worst_error(report: Report, fit: Fit) -> Learned:
    """Report the weights whose error is μ, and which of them the data determine."""
    least_worst_error(report, fit)
    if not fit.distance_is_attained():
        report.data(weights=None, determined=None, lowest_weights=None, highest_weights=None)
        return Learned(None, fit.error)
    optimal = fit.optimal_weights()
    (lowest, highest), determined = optimal.bounds(), optimal.determined()
    report.add("weights", "Weights", fit.weights)
    report.data(determined=determined.tolist(), lowest_weights=lowest, highest_weights=highest)
    outputs, inputs = (
        [printable(name) for name in names] if names else range(1, length + 1)
        for names, length in zip(fit.weights.labels, determined.shape, strict=True)
    )
    cells = [f"W[{outputs[k]}, {inputs[j]}]" for k, j in np.argwhere(determined).tolist()]
    listed = f": {some(cells)}" if 0 < len(cells) < determined.size else ""
    report.line("Determined by the data", f"{len(cells):,} of {determined.size:,}{listed}")
    return Learned(fit.weights, fit.error)


def by_mean_error(report: Report, fit: Fit, loss: Loss, timeout: float) -> Learned:
    """Report the global optimum of a mean error, on the data of `fit`."""
    best = learning.learn(fit.X, fit.Y, fit.composition, loss=loss.name, timeout=timeout)
    report.data(learning_error=best.error, error=best.error)
    report.line(f"Least {loss.description}", readable(best.error))
    add_readably(report, "output_errors", "Least error by output", best.output_errors)
    add_readably(report, "weights", "Weights", best.weights)
    return Learned(best.weights, best.error)


def by_descent(report: Report, fit: Fit, loss: Loss, status: Callable[[str], None]) -> Learned:
    """Report where the descent ends on the data of `fit`, with the exact error of those weights."""
    from fuzzyexact.floating import learn_descent  # The other methods do not wait for the float path to load.

    def progress(done: int, outputs: int) -> None:
        status(f"output {done} of {outputs}")

    weights = array(learn_descent(fit.X, fit.Y, fit.composition, loss=loss.name, progress=progress).weights)
    score = learning.score(weights, fit.X, fit.Y, fit.composition, loss=loss.name)
    report.data(error=score.error)
    report.line(
        loss.description.capitalize(), f"{readable(score.error)}, by descent: it may not be the least"
    )
    add_readably(report, "output_errors", "Error by output", score.output_errors)
    add_readably(report, "weights", "Weights", weights)
    return Learned(weights, score.error)


def by_sgd(report: Report, fit: Fit, options: dict[str, Any], status: Callable[[str], None]) -> Learned:
    """Report a run of SGD: its worst error beside μ, and the mean squared error that it aims at."""
    from fuzzyexact.floating import learn_sgd

    least_worst_error(report, fit)
    run = learn_sgd(
        fit.X, fit.Y, progress=lambda done, epochs: status(f"epoch {done} of {epochs}"), **options
    )
    weights = array(run.weights)
    worst, squared = fit.error_of(weights), learning.score(weights, fit.X, fit.Y, loss="squared").error
    report.data(epochs=run.epochs, weights=weights, error=worst, mean_squared_error=squared)
    report.line("SGD's worst error", f"{format_number(worst)} after {counted(run.epochs, 'epoch')}")
    report.line("SGD's weights, rounded", array(run.weights.round(4)))
    report.line("Mean squared error", readable(squared))
    return Learned(weights, squared)
