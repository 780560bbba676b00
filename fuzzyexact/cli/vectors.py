"""`fuzzyexact vectors`."""

import json
from typing import Any

import click

from fuzzyexact import oracle
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.selection import compositions_option, operations_option
from fuzzyexact.io import write_atomically


def _one_vector_a_line(suite: dict[str, Any]) -> str:
    """So that a copy kept under version control changes by whole vectors."""
    heading = json.dumps({key: value for key, value in suite.items() if key != "vectors"}, indent=2)
    lines = ",\n".join(f"    {json.dumps(vector)}" for vector in suite["vectors"])
    return heading.removesuffix("\n}") + f',\n  "vectors": [\n{lines}\n  ]\n}}'


@click.command()
@operations_option
@compositions_option
@click.option("--schema", is_flag=True, help="Give the suite's JSON Schema instead.")
@click.option("--output", "-o", metavar="FILE", help="Write to a file instead of standard output.")
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: the output is always JSON.")
def vectors(
    operations: tuple[str, ...], compositions: tuple[str, ...], schema: bool, output: str | None
) -> None:
    """Export test vectors with exact answers, as JSON.

    Each has a stable id, and tags that name the bugs which its input is built to catch.
    """
    with progress("Confirming the answers"):
        text = (
            json.dumps(oracle.vectors_schema(), indent=2)
            if schema
            else _one_vector_a_line(oracle.vectors(operations, compositions))
        )
    if output in (None, "-"):
        click.echo(text)
    else:
        write_atomically(str(output), text + "\n")
