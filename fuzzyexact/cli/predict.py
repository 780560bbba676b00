"""`fuzzyexact predict`."""

import click

from fuzzyexact import learning
from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import Report
from fuzzyexact.cli.scores import comparison, constant_data, describe_model, pair_up, readable
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, export
from fuzzyexact.learning.losses import score_of_outputs
from fuzzyexact.learning.storage import as_saved, stored_array
from fuzzyexact.learning.training_data import TrainingData


@click.command()
@click.argument("weights_file", metavar="WEIGHTS")
@click.argument("inputs_file", metavar="X")
@click.option(
    "--composition",
    type=click.Choice(list(COMPOSITIONS)),
    help="For a file that records none.  [default: max-min]",
)
@click.option(
    "--targets", "targets_file", metavar="Y", help="Print the errors against these targets, not the outputs."
)
@json_option
@reading_options("X", "Y", also=("WEIGHTS",))
def predict(
    weights_file: str,
    inputs_file: str,
    composition: str | None,
    targets_file: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    """Print the exact outputs of saved weights for each row of X, as CSV, or score them against targets."""
    paths = {"X": inputs_file} | ({} if targets_file is None else {"Y": targets_file})
    check_paths([weights_file, *paths.values()])
    with progress("Predicting"):
        [given] = reading.read({"WEIGHTS": weights_file}, reader=stored_array)
        weights, recorded = as_saved(given, reading.files["WEIGHTS"], reading.options["WEIGHTS"])
        if recorded and composition not in (None, recorded):
            raise InputError(f"these weights were learned for {recorded}, not {composition}")
        composition = recorded or composition or "max-min"

        def shapes_fit(X: FuzzyArray, Y: FuzzyArray | None = None) -> bool:
            return X.shape[-1] == weights.shape[-1] and (Y is None or pair_up(X, Y))

        X, *targets = reading.read(paths, shapes_fit)
        if targets:
            report = reading.report()
            _score(report, weights, TrainingData(X, *targets), composition)
        else:
            text = export(learning.predict(weights, X, composition), "json" if as_json else "csv")
    if targets:
        report.print(as_json)
    else:
        click.echo(text, nl=False)


def _score(report: Report, weights: FuzzyArray, data: TrainingData, composition: str) -> None:
    """Add the error under each loss, beside that of the best constant for these targets."""
    describe_model(report, data.X, data.Y, composition)
    by_output = matched(as_matrix(weights, "W"), "W", data.Y, "Y", axis=1)
    outputs, scores = learning.predict(by_output, data.X, composition).coded, {}
    for name, loss in learning.LOSSES.items():
        score, constant = score_of_outputs(outputs, data.Y, loss), learning.best_constant(data.Y, loss=name)
        scores[name] = score._asdict() | constant_data(score.error, constant)
        verdict = f"{comparison(score.error, constant)} than the best constant's {readable(constant.error)}"
        report.line(loss.description.capitalize(), f"{readable(score.error)} ({verdict})")
    report.data(scores=scores)
