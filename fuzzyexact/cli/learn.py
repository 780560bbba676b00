"""`fuzzyexact learn`."""

from fractions import Fraction
from typing import Any

import click

from fuzzyexact.cli import learners
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import composition_option, json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import (
    Report,
    certificate_option,
    outliers_option,
    timeout_option,
    write_json,
)
from fuzzyexact.cli.scores import comparison, constant_data, describe_model, pair_up, readable
from fuzzyexact.compositions import MAX_MIN, MINIMUM, Composition, composition_named
from fuzzyexact.errors import EmptySetError, InputError
from fuzzyexact.learning import LOSSES, Fit, best_constant, save_weights
from fuzzyexact.learning.losses import Loss

_LOSSES_OF = {"exact": tuple(LOSSES), "descent": ("squared", "absolute"), "sgd": ("squared",)}


@click.command()
@click.argument("inputs_file", metavar="X")
@click.argument("targets_file", metavar="Y")
@composition_option
@click.option(
    "--loss",
    "loss_name",
    type=click.Choice(list(LOSSES)),
    help="The worst error, or a mean one, which withstands noise.  [default: max if exact, else squared]",
)
@click.option(
    "--method",
    type=click.Choice(list(_LOSSES_OF)),
    default="exact",
    show_default=True,
    help="An exact mean error needs few inputs. The descent takes any number, but may miss the optimum.",
)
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
    loss_name: str | None,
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
    loss = _loss_for(method, loss_name)
    if given and method != "sgd":
        raise InputError(f"--{next(iter(given)).replace('_', '-')} needs --method sgd")
    if method == "sgd" and composition_named(composition) != MAX_MIN:
        raise InputError(f"SGD learns max-min weights, not {composition} ones")
    if loss.power and composition_named(composition).operator != MINIMUM:
        raise InputError(
            f"the {loss.description} is learned under max-min and min-max, not {composition}. "
            "The worst error (--loss max --method exact) works under every composition"
        )
    # SGD's report has μ beside its own error, so these two have something to speak of there as well.
    for option, value in (("--outliers", outliers), ("--certificate", certificate)):
        if value is not None and loss.power and method != "sgd":
            raise InputError(f"{option} makes sense only for the worst error: --loss max --method exact")
    with progress("Learning") as status:
        X, Y = reading.read({"X": inputs_file, "Y": targets_file}, pair_up, [save, certificate])
        fit, report = Fit(X, Y, composition), reading.report()
        describe_model(report, fit.X, fit.Y, composition)
        report.data(sample_labels=fit.sample_labels, method=method, loss=loss.name)
        if method == "sgd":
            weights, error = learners.by_sgd(report, fit, given, status)
        elif method == "descent":
            weights, error = learners.by_descent(report, fit, loss, status)
        elif loss.power:
            weights, error = learners.by_mean_error(report, fit, loss, timeout)
        else:
            weights, error = learners.by_worst_error(report, fit)
        if save and weights is None:
            raise EmptySetError(f"nothing was saved: μ = {readable(error)}, {learners.NOT_ATTAINED}")
        _compare(report, fit, error, method, loss)
        if outliers is not None:
            status("looking for outliers")
            report.outliers(fit.outliers(outliers, timeout=timeout), outliers)
        if save:
            save_weights(weights, save, composition)
        if certificate:
            write_json(certificate, fit.certificate())
    report.print(as_json)


def _loss_for(method: str, name: str | None) -> Loss:
    """The loss that was asked for, if the method can learn it, or by default the method's first."""
    offered = _LOSSES_OF[method]
    if name not in (None, *offered):
        raise InputError(f"--method {method} takes --loss {' or '.join(offered)}, not {name}")
    return LOSSES[name or offered[0]]


def _compare(report: Report, fit: Fit, error: Fraction, method: str, loss: Loss) -> None:
    """Weights that do no better than a constant have learned nothing, so say what might help."""
    constant = best_constant(fit.Y, loss=loss.name)
    report.data(**constant_data(error, constant))
    verdict = f"the fit is {comparison(error, constant)}" if constant.error else "the targets never vary"
    report.line("Best constant", f"{loss.description} {readable(constant.error)}: {verdict}")
    if error and error >= constant.error:
        advice = _advice(method, loss, composition_named(fit.composition))
        report.data(advice=advice)
        report.line("Try", "\n".join(advice))


def _advice(method: str, loss: Loss, composition: Composition) -> list[str]:
    if not loss.power:
        switch = "" if composition.operator == MINIMUM else " --composition max-min"
        return [
            f"--loss squared --method descent{switch}, since one bad sample can set the worst error",
            "--outliers TOLERANCE, to find the samples that set it",
        ]
    advice = ["--method descent, which does not stall as SGD can"] * (method == "sgd")
    advice += ["--loss squared, since the absolute error ignores rare targets"] * (loss.power == 1)
    neutral = 0 if composition.complements_vectors else 1
    return [
        *advice,
        "adding each input's complement 1 − x, since an output can only rise with an input",
        f"adding an input that is always {neutral}, whose weight acts as a constant",
    ]
