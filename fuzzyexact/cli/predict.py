"""`fuzzyexact predict`."""

import click

from fuzzyexact import learning
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.errors import InputError
from fuzzyexact.io import export, read


@click.command()
@click.argument("weights_file", metavar="WEIGHTS")
@click.argument("inputs_file", metavar="X")
@click.option(
    "--composition",
    type=click.Choice(list(COMPOSITIONS)),
    help="For a file that records none.  [default: max-min]",
)
@json_option
def predict(weights_file: str, inputs_file: str, composition: str | None, as_json: bool) -> None:
    """Print the exact outputs of saved weights for each row of X, as CSV."""
    check_paths([weights_file, inputs_file])
    with progress("Predicting"):
        weights, recorded = learning.read_weights(weights_file)
        if recorded and composition not in (None, recorded):
            raise InputError(f"these weights were learned for {recorded}, not {composition}")
        outputs = learning.predict(weights, read(inputs_file), recorded or composition or "max-min")
        text = export(outputs, "json" if as_json else "csv")
    click.echo(text, nl=False)
