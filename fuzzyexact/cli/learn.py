"""`fuzzyexact learn`."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import click
import numpy as np

from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import composition_option, json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import (
    Report,
    certificate_option,
    counted,
    outliers_option,
    some,
    timeout_option,
    write_json,
)
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.learning import Fit, save_weights


@click.command()
@click.argument("inputs_file", metavar="X")
@click.argument("targets_file", metavar="Y")
@composition_option
@click.option("--method", type=click.Choice(["exact", "sgd"]), default="exact", show_default=True)
@click.option("--save", metavar="FILE", help="Write the weights, for `fuzzyexact predict`.")
@outliers_option
@certificate_option
@timeout_option
@click.option("--epochs", type=int, help="For SGD.  [default: 50]")
@click.option("--learning-rate", type=float, help="For SGD.  [default: 0.1]")
@click.option("--tau", type=float, help="For SGD: the smoothing.  [default: 0.01]")
@click.option("--initial", metavar="DEGREE|random", help="For SGD: the start.  [default: 0.5]")
@click.option("--shuffle", is_flag=True, default=None, help="For SGD: reorder the samples in each epoch.")
@click.option("--seed", type=int, help="For SGD.")
@json_option
@reading_options("X", "Y")
def learn(
    inputs_file: str,
    targets_file: str,
    composition: str,
    method: str,
    save: str | None,
    outliers: Fraction | None,
    certificate: str | None,
    timeout: float,
    as_json: bool,
    reading: Reading,
    **sgd_options: Any,
) -> None:
    """Find weights W that bring W∘x nearest to y for every sample.

    X and Y are files with a sample in each row, or - for standard input. W has an output in each row.
    """
    check_paths([inputs_file, targets_file], [save, certificate])
    given = {name: value for name, value in sgd_options.items() if value is not None}
    if given and method != "sgd":
        raise InputError(f"--{next(iter(given)).replace('_', '-')} needs --method sgd")
    if method == "sgd" and composition != "max-min":
        raise InputError(f"SGD learns max-min weights, not {composition} ones")
    with progress("Learning") as status:
        X, Y = reading.read({"X": inputs_file, "Y": targets_file}, _pair_up)
        fit, report = Fit(X, Y, composition), reading.report()
        _summarise(report, fit)
        weights = _descend(report, fit, given, status) if method == "sgd" else _optimum(report, fit)
        if outliers is not None:
            status("looking for outliers")
            report.outliers(fit.outliers(outliers, timeout=timeout), outliers)
        if save:
            save_weights(weights, save, composition)
        if certificate:
            write_json(certificate, fit.certificate())
    report.print(as_json)


def _pair_up(X: FuzzyArray, Y: FuzzyArray) -> bool:
    return len(Y) == len(X) or Y.shape == (1, len(X))


def _summarise(report: Report, fit: Fit) -> None:
    (samples, inputs), outputs = fit.X.shape, fit.Y.shape[1]
    report.data(composition=fit.composition, samples=samples, inputs=inputs, outputs=outputs)
    report.data(sample_labels=fit.sample_labels, input_labels=fit.X.labels[1], output_labels=fit.Y.labels[1])
    sizes = counted(samples, "sample"), counted(inputs, "input"), counted(outputs, "output")
    report.line("Model", f"y = W∘x ({fit.composition}, {', '.join(sizes)})")
    report.add("learning_error", "Least error μ", fit.error)
    report.rounding_hint("μ", fit.error)
    report.add("output_errors", "Least error by output", fit.output_errors)
    report.rows("conflict", "Conflict", fit.conflict(), "enough to force μ")


def _optimum(report: Report, fit: Fit) -> FuzzyArray:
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
    return fit.weights


def _descend(report: Report, fit: Fit, options: dict[str, Any], status: Callable[[str], None]) -> FuzzyArray:
    from fuzzyexact.floating import learn_sgd

    run = learn_sgd(
        fit.X, fit.Y, progress=lambda done, epochs: status(f"epoch {done} of {epochs}"), **options
    )
    weights = FuzzyArray(array(run.weights).coded, (fit.Y.labels[1], fit.X.labels[1]))
    error = fit.error_of(weights)
    report.data(epochs=run.epochs, weights=weights, error=error)
    report.line("SGD's worst error", f"{format_number(error)} after {counted(run.epochs, 'epoch')}")
    report.line("SGD's weights, rounded", FuzzyArray(array(run.weights.round(4)).coded, weights.labels))
    return weights
