"""`fuzzyexact solve`."""

from fractions import Fraction
from functools import partial
from itertools import zip_longest
from typing import Any, Literal

import click

from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.arrays.numbers import counted
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.listings import add_listings, stream_all
from fuzzyexact.cli.optima import OptimumRequest, optimum_options
from fuzzyexact.cli.options import composition_option, json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import (
    Report,
    certificate_option,
    outliers_option,
    timeout_option,
    write_json,
)
from fuzzyexact.equations import System, system
from fuzzyexact.errors import InputError

_FORMS = ("text", "markdown", "latex")


class _SolveCommand(click.Command):
    """Lets a bare --explain come before the files, where click would take the first file for its form."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        pairs = zip_longest(args, args[1:])
        spelled = [
            "--explain=text" if word == "--explain" and after not in _FORMS else word for word, after in pairs
        ]
        return super().parse_args(ctx, spelled)


@click.command(cls=_SolveCommand)
@click.argument("matrix_file", metavar="A")
@click.argument("target_file", metavar="B")
@composition_option
@click.option(
    "--unknown",
    type=click.Choice(["right", "left"]),
    default="right",
    show_default=True,
    help="Where x stands: right in A∘x = b, left in x∘A = b.",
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
    type=click.Choice(["solutions", "approximations", "boxes"]),
    help="Print no report, but every minimal (approximate) solution, approximation or box, one a line.",
)
@click.option(
    "--explain",
    type=click.Choice(_FORMS),
    help="Print no report, but the worked derivation. Without a form, it is text.",
)
@optimum_options
@outliers_option
@certificate_option
@timeout_option
@json_option
@reading_options("A", "B", also=("COSTS",))
def solve(
    matrix_file: str,
    target_file: str,
    composition: str,
    unknown: Literal["right", "left"],
    show: int | None,
    stream: str | None,
    explain: str | None,
    goal: OptimumRequest | None,
    outliers: Fraction | None,
    certificate: str | None,
    timeout: float,
    as_json: bool,
    reading: Reading,
) -> None:
    """Solve A∘x = b exactly or, if no x does, as nearly as any x can.

    A and B are the files of A and b, or - for standard input. Under a min-… composition, read "maximal"
    for "minimal".
    """
    check_paths([matrix_file, target_file, *([goal.costs_file] if goal else [])], [certificate])
    if stream and (outliers is not None or show is not None or goal):
        raise InputError("--all prints no report, so it cannot go with --show, --outliers or an optimum")
    if explain and (stream or as_json or outliers is not None or show is not None or goal):
        raise InputError(
            "--explain prints no report, so it cannot go with --all, --json, --show, --outliers or an optimum"
        )

    def fit(A: FuzzyArray, b: FuzzyArray) -> bool:
        return b.size == max(b.shape) == A.shape[-1 if unknown == "left" else 0]

    with progress("Solving", streaming=bool(stream)) as status:
        A, b = reading.read({"A": matrix_file, "B": target_file}, fit, [certificate])
        problem = system(A, b, composition, unknown=unknown)
        optimum = goal and goal.optimum(problem, reading, timeout)
        if certificate:
            write_json(certificate, (optimum or problem).certificate())
        if stream:
            stream_all(problem, stream, timeout, as_json, status)
            return
        if explain:
            output = partial(click.echo, _derivation(problem, explain), nl=False)
        else:
            report = reading.report()
            report.row_noun = "column" if unknown == "left" else "row"
            _summarise(report, problem)
            if goal and optimum:
                goal.add_to(report, optimum)
            if outliers is not None:
                status("looking for outliers")
                report.outliers(problem.outliers(outliers, timeout=timeout), outliers)
            status("listing")
            add_listings(report, problem, show, timeout)
            output = partial(report.print, as_json)
    output()  # Only now has the spinner left the terminal.


def _derivation(problem: System[Any], form: str) -> str:
    derivation = problem.explain()
    if form == "text":
        return f"{derivation}\n"
    return derivation.markdown() if form == "markdown" else derivation.latex()


def _summarise(report: Report, problem: System[Any]) -> None:
    (n, m), composition = problem.A.shape, problem.meaning
    is_left = problem.unknown == "left"
    equation = f"{composition.formula.replace('a_ij', 'a_ji') if is_left else composition.formula} = b_i"
    sizes = f"{counted(n, 'column' if is_left else 'row')}, {counted(m, 'unknown')}"
    report.data(composition=composition.name, equation=equation, unknown=problem.unknown, rows=n, columns=m)
    report.data(row_labels=problem.row_labels, column_labels=problem.A.labels[1])
    report.line("Equation", f"{equation} ({composition.name}, {sizes})")
    distance, is_attained, side = problem.distance(), problem.distance_is_attained(), composition.extreme_name
    is_consistent = is_attained and not distance
    report.data(is_consistent=is_consistent, distance=distance, distance_is_attained=is_attained, conflict=[])
    report.line("Consistent", "yes" if is_consistent else "no")
    infimum = ", an infimum: some x come as near to it as you like, but none attains it"
    report.line("Distance Δ", format_number(distance) + ("" if is_attained else infimum))
    report.rounding_hint("Δ", distance)
    approximation = problem.extreme_approximation() if is_attained else None
    solution = problem.approximate_solutions().extreme() if is_attained else None
    image_side = composition.approximation_names[0]
    report.data(**{f"{image_side}_approximation": approximation, f"{side}_approximate_solution": solution})
    report.data(**{f"{side}_solution": solution if is_consistent else None})
    if is_consistent:
        report.line(f"{side.title()} solution", solution)
        return
    report.rows("conflict", "Conflict", problem.conflict(), "enough to force Δ")
    if is_attained:
        report.line(f"{image_side.title()} approximation", approximation)
        report.line(f"{side.title()} approximate solution", solution)
