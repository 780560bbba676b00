"""`fuzzyexact solve`."""

from fractions import Fraction
from typing import Any

import click

from fuzzyexact.cli.listings import add_listings, stream_all
from fuzzyexact.cli.options import composition_option, json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import (
    Report,
    certificate_option,
    counted,
    outliers_option,
    timeout_option,
    write_json,
)
from fuzzyexact.equations import System, system
from fuzzyexact.errors import InputError
from fuzzyexact.io import read


@click.command()
@click.argument("matrix_file", metavar="A")
@click.argument("target_file", metavar="B")
@composition_option
@click.option(
    "--show",
    type=click.IntRange(min=0),
    metavar="N",
    help="Wait for up to N minimal elements of each kind, and their count.",
)
@click.option(
    "--all",
    "stream",
    type=click.Choice(["solutions", "approximations"]),
    help="Print no report, but every minimal (approximate) solution or approximation, one a line.",
)
@outliers_option
@certificate_option
@timeout_option
@json_option
def solve(
    matrix_file: str,
    target_file: str,
    composition: str,
    show: int | None,
    stream: str | None,
    outliers: Fraction | None,
    certificate: str | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Solve A∘x = B exactly or, if no x does, as nearly as any x can.

    A and B are files, or - for standard input. For min-max, read "maximal" for "minimal".
    """
    check_paths([matrix_file, target_file], [certificate])
    if stream and (outliers is not None or show is not None):
        raise InputError("--all prints no report, so it cannot go with --show or --outliers")
    with progress("Solving", streaming=bool(stream)) as status:
        problem = system(read(matrix_file), read(target_file), composition)
        if certificate:
            write_json(certificate, problem.certificate())
        if stream:
            stream_all(problem, stream, timeout, as_json, status)
            return
        report = _summary(problem)
        if outliers is not None:
            status("looking for outliers")
            report.outliers(problem.outliers(outliers, timeout=timeout), outliers)
        status("listing")
        add_listings(report, problem, show, timeout)
    report.print(as_json)


def _summary(problem: System[Any]) -> Report:
    (n, m), distance, kind = problem.A.shape, problem.distance(), problem.kind
    report = Report()
    report.data(composition=kind.name, equation=f"{kind.formula} = b_i", rows=n, columns=m)
    report.data(row_labels=problem.row_labels, column_labels=problem.A.labels[1])
    report.line(
        "Equation", f"{kind.formula} = b_i ({kind.name}, {counted(n, 'row')}, {counted(m, 'unknown')})"
    )
    report.data(is_consistent=not distance)
    report.line("Consistent", "no" if distance else "yes")
    report.add("distance", "Distance Δ", distance)
    side = kind.extreme_name
    approximation, solution = problem.extreme_approximation(), problem.approximate_solutions().extreme()
    report.data(
        conflict=[], **{f"{side}_approximation": approximation, f"{side}_approximate_solution": solution}
    )
    report.data(**{f"{side}_solution": None if distance else solution})
    if distance:
        report.rows("conflict", "Conflict", problem.conflict(), "enough to force Δ")
        report.line(f"{side.title()} approximation", approximation)
    report.line(f"{side.title()} {'approximate ' if distance else ''}solution", solution)
    return report
