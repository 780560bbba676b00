"""`fuzzyexact compose`."""

import click

from fuzzyexact import equations, relations
from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.results import add_result, save_option
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.errors import InputError
from fuzzyexact.relations.bandler_kohout import IMPLICATIONS

_PRODUCTS = {"sub": relations.subproduct, "super": relations.superproduct, "square": relations.square_product}


@click.command()
@click.argument("left_file", metavar="A")
@click.argument("right_file", metavar="B")
@click.option("--composition", type=click.Choice(list(COMPOSITIONS)), help="[default: max-min]")
@click.option("--product", type=click.Choice(list(_PRODUCTS)), help="A Bandler–Kohout product instead.")
@click.option(
    "--implication", type=click.Choice(list(IMPLICATIONS)), help="The implication, which --product needs."
)
@save_option
@json_option
@reading_options("A", "B")
def compose(
    left_file: str,
    right_file: str,
    composition: str | None,
    product: str | None,
    implication: str | None,
    save: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    """Compute A∘B exactly.

    A and B are files, or - for standard input. A needs a column for each row of B, so a vector is a row
    on the left and a column on the right. A column followed by a row gives their outer product.
    """
    check_paths([left_file, right_file], [save])
    if bool(product) != bool(implication) or (product and composition):
        raise InputError("--product and --implication go together, and in place of --composition")
    with progress("Composing"):
        A, B = reading.read({"A": left_file, "B": right_file}, lambda A, B: A.shape[-1] == len(B), [save])
        report = reading.report()
        _refuse_turned_vector(A, B)
        if product and implication:
            result = _PRODUCTS[product](A, B, implication)
            report.data(bandler_kohout=product, implication=implication)
            report.line("Bandler–Kohout", f"{product} product, under the {implication} implication")
        else:
            chosen = COMPOSITIONS[composition or "max-min"]
            result = equations.compose(A, B, chosen.name)
            report.add("composition", "Composition", chosen.name)
        add_result(report, "product", "Product", result, save)
    report.print(as_json)


def _refuse_turned_vector(A: FuzzyArray, B: FuzzyArray) -> None:
    """Turning it unasked would be a guess, since a row or a column is also a matrix."""
    if A.shape[-1] == len(B):
        return
    if B.shape == (1, A.shape[-1]):
        raise InputError(
            f"B is one row of {B.size}, but must be a column to follow A: put an entry on each line"
        )
    if A.shape == (len(B), 1):
        raise InputError(f"A is one column of {A.size}, but must be a row to go before B: put it on one line")
