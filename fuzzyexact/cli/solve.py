"""`fuzzyexact solve`."""

from fractions import Fraction
from typing import Any, Literal

import click

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.cli.inputs import Reading, reading_options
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
from fuzzyexact.compositions import composition_named
from fuzzyexact.equations import System, system
from fuzzyexact.errors import InputError


@click.command()
@click.argument("matrix_file", metavar="A")
@click.argument("target_file", metavar="B")
@composition_option
@click.option(
    "--unknown",
    type=click.Choice(["right", "left"]),
    default="right",
    show_default=True,
    help="Where x stands: right in A∘x = B, left in x∘A = B.",
)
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
@reading_options("A", "B")
def solve(
    matrix_file: str,
    target_file: str,
    composition: str,
    unknown: Literal["right", "left"],
    show: int | None,
    stream: str | None,
    outliers: Fraction | None,
    certificate: str | None,
    timeout: float,
    as_json: bool,
    reading: Reading,
) -> None:
    """Solve A∘x = B exactly or, if no x does, as nearly as any x can.

    A and B are files, or - for standard input. For min-max, read "maximal" for "minimal".
    """
    check_paths([matrix_file, target_file], [certificate])
    if stream and (outliers is not None or show is not None):
        raise InputError("--all prints no report, so it cannot go with --show or --outliers")

    def fit(A: FuzzyArray, b: FuzzyArray) -> bool:
        return b.size == max(b.shape) == A.shape[-1 if unknown == "left" else 0]

    with progress("Solving", streaming=bool(stream)) as status:
        A, b = reading.read({"A": matrix_file, "B": target_file}, fit)
        problem = system(A, b, composition, unknown=unknown)
        if certificate:
            write_json(certificate, problem.certificate())
        if stream:
            stream_all(problem, stream, timeout, as_json, status)
            return
        report = reading.report()
        report.row_noun = "column" if unknown == "left" else "row"
        _summarise(report, problem)
        if outliers is not None:
            status("looking for outliers")
            report.outliers(problem.outliers(outliers, timeout=timeout), outliers)
        status("listing")
        add_listings(report, problem, show, timeout)
    report.print(as_json)


def _summarise(report: Report, problem: System[Any]) -> None:
    (n, m), distance, composition = (
        problem.A.shape,
        problem.distance(),
        composition_named(problem.composition),
    )
    is_left = problem.unknown == "left"
    equation = f"{composition.formula.replace('a_ij', 'a_ji') if is_left else composition.formula} = b_i"
    sizes = f"{counted(n, 'column' if is_left else 'row')}, {counted(m, 'unknown')}"
    report.data(composition=composition.name, equation=equation, unknown=problem.unknown, rows=n, columns=m)
    report.data(row_labels=problem.row_labels, column_labels=problem.A.labels[1])
    report.line("Equation", f"{equation} ({composition.name}, {sizes})")
    report.data(is_consistent=not distance)
    report.line("Consistent", "no" if distance else "yes")
    report.add("distance", "Distance Δ", distance)
    report.rounding_hint("Δ", distance)
    side = composition.extreme_name
    approximation, solution = problem.extreme_approximation(), problem.approximate_solutions().extreme()
    report.data(
        conflict=[], **{f"{side}_approximation": approximation, f"{side}_approximate_solution": solution}
    )
    report.data(**{f"{side}_solution": None if distance else solution})
    if distance:
        report.rows("conflict", "Conflict", problem.conflict(), "enough to force Δ")
        report.line(f"{side.title()} approximation", approximation)
    report.line(f"{side.title()} {'approximate ' if distance else ''}solution", solution)
