"""`fuzzyexact predict`."""

import click

from fuzzyexact import learning
from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.errors import InputError
from fuzzyexact.io import export


@click.command()
@click.argument("weights_file", metavar="WEIGHTS")
@click.argument("inputs_file", metavar="X")
@click.option(
    "--composition",
    type=click.Choice(list(COMPOSITIONS)),
    help="For a file that records none.  [default: max-min]",
)
@json_option
@reading_options("X", also=("WEIGHTS",))
def predict(
    weights_file: str, inputs_file: str, composition: str | None, as_json: bool, reading: Reading
) -> None:
    """Print the exact outputs of saved weights for each row of X, as CSV."""
    check_paths([weights_file, inputs_file])
    with progress("Predicting"):
        weights, recorded = _weights(weights_file, reading)
        if recorded and composition not in (None, recorded):
            raise InputError(f"these weights were learned for {recorded}, not {composition}")
        [X] = reading.read({"X": inputs_file}, lambda X: X.shape[-1] == weights.shape[-1])
        outputs = learning.predict(weights, X, recorded or composition or "max-min")
        text = export(outputs, "json" if as_json else "csv")
    click.echo(text, nl=False)


def _weights(path: str, reading: Reading) -> tuple[FuzzyArray, str | None]:
    """The weights, and the composition that their file records. Only a JSON file can record one."""
    recorded = learning.read_weights(path).composition if path.lower().endswith(".json") else None
    [weights] = reading.read({"WEIGHTS": path})
    return weights, recorded
