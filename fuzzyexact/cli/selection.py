"""The options by which `check` and `vectors` choose operations and compositions."""

import click

from fuzzyexact.compositions import COMPOSITIONS

operations_option = click.option(
    "--operation", "operations", multiple=True, metavar="NAME", help="Only this operation. Repeat for more."
)
compositions_option = click.option(
    "--composition",
    "compositions",
    multiple=True,
    type=click.Choice(list(COMPOSITIONS)),
    help="Only this composition. Repeat for more.",
)
