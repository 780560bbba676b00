"""`fuzzyexact verify`."""

import json

import click

from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.progress import progress
from fuzzyexact.oracle import Verification, read_claims


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="CLAIMS.toml...")
@json_option
@click.pass_context
def verify(context: click.Context, files: tuple[str, ...], as_json: bool) -> None:
    """Judge the answers that a paper prints for its examples.

    Each claim holds exactly, holds to the printed precision, or is refuted with the right answer and a
    witness. If the paper rounds its inputs, add inputs = "rounded" to the example. A claim file looks like
    this:

    \b
      [[example]]
      name = "Example 4"
      A = "0.03 0.38 0.26; 0.98 0.10 0.03; 0.77 0.15 0.85"
      b = [0.54, 0.13, 0.87]
      claims = { distance = 0.16, is_consistent = false }
    """
    claims = [claim for file in files for claim in read_claims(file)]
    findings = []
    with progress("Verifying") as update:
        for claim in claims:
            update(str(claim))
            findings.append(claim.verify())
        result = Verification(findings)
        report = json.dumps(result.to_json()) if as_json else str(result)
    click.echo(report)
    context.exit(0 if result else 1)
