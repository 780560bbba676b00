"""`fuzzyexact papers`."""

import json
import textwrap
from collections.abc import Iterator
from itertools import groupby

import click

from fuzzyexact.cli.options import json_option
from fuzzyexact.oracle import Verification, verify_papers


def _lines(result: Verification, every: bool) -> Iterator[str]:
    for source, of_paper in groupby(result.findings, lambda finding: finding.claim.source):
        yield source
        for example, group in groupby(of_paper, lambda finding: finding.claim.example.partition(",")[0]):
            findings = list(group)
            yield f"  {example:<18}{Verification(findings).summary()}"
            for finding in findings:
                if every or not (finding.passed and finding.verdict):
                    for line in str(finding).splitlines():
                        yield textwrap.fill(f"    {line}", 100, subsequent_indent=" " * 8)
        yield ""
    differing = sum(not finding.passed for finding in result.findings)
    outcome = (
        f"Verdicts that differ from the record: {differing}."
        if differing
        else "Each verdict is the recorded one."
    )
    yield f"{result.summary()}. {outcome}"


@click.command()
@click.option("--all", "every", is_flag=True, help="List every claim, not only those that are refuted.")
@json_option
@click.pass_context
def papers(context: click.Context, every: bool, as_json: bool) -> None:
    """Recompute the worked examples of the two papers.

    Exits 0 when each verdict is the recorded one. The record includes the papers' own errors.
    """
    result = verify_papers()
    click.echo(json.dumps(result.to_json()) if as_json else "\n".join(_lines(result, every)))
    context.exit(0 if result else 1)
