"""Options that several commands take."""

import click

from fuzzyexact.compositions import COMPOSITIONS

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
composition_option = click.option(
    "--composition", type=click.Choice(list(COMPOSITIONS)), default="max-min", show_default=True
)
