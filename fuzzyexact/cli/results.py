"""An array as the result of `compose` or `transitive`: shown in the report, and saved on request."""

import click

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.cli.reports import Report
from fuzzyexact.io import write

save_option = click.option(
    "--save", metavar="FILE", help="Write the result exactly, as .csv, .tsv, .json, .tex or .m."
)


def add_result(report: Report, key: str, title: str, result: FuzzyArray, save: str | None) -> None:
    """Add an array and its labels to a report, and write it to the file `save` if one is named."""
    report.add(key, title, result)
    report.data(labels=result.labels)
    if save:
        write(result, save)
        report.line("Saved", printable(save))
