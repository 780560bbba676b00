"""`fuzzyexact solve`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import click

from fuzzyexact.arrays import FuzzyArray, export, read
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.cli.options import composition_option, json_option
from fuzzyexact.cli.outputs import refuse_overwriting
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
from fuzzyexact.errors import InputError, TimeLimitError

_QUICK_SECONDS = 0.1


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
    refuse_overwriting([certificate], [matrix_file, target_file])
    if stream and (outliers is not None or show is not None):
        raise InputError("--all prints no report, so it cannot go with --show or --outliers")
    with progress("Solving") as status:
        problem = system(read(matrix_file), read(target_file), composition)
        if certificate:
            write_json(certificate, problem.certificate())
        if stream:
            _stream(problem, stream, timeout, as_json, status)
            return
        report = _summary(problem)
        if outliers is not None:
            status("looking for outliers")
            report.outliers(problem.outliers(outliers, timeout=timeout), problem.row_labels, outliers)
        status("listing")
        _corners(report, problem, 5 if show is None else show, _QUICK_SECONDS if show is None else timeout)
    report.print(as_json)


def _summary(problem: System[Any]) -> Report:
    (n, m), distance, kind = problem.A.shape, problem.distance(), problem.kind
    report = Report()
    report.data(composition=kind.name, equation=f"{kind.term} = b_i", rows=n, columns=m)
    report.data(row_labels=problem.row_labels, column_labels=problem.A.labels[1])
    report.line("Equation", f"{kind.term} = b_i ({kind.name}, {counted(n, 'row')}, {counted(m, 'unknown')})")
    report.data(is_consistent=not distance)
    report.line("Consistent", "no" if distance else "yes")
    report.add("distance", "Distance Δ", distance)
    side = "lowest" if kind.mirrored else "greatest"
    approximation, solution = problem.extreme_approximation(), problem.approximate_solutions().extreme()
    report.data(
        conflict=[], **{f"{side}_approximation": approximation, f"{side}_approximate_solution": solution}
    )
    report.data(**{f"{side}_solution": None if distance else solution})
    if distance:
        report.rows("conflict", "Conflict", problem.conflict(), problem.row_labels, "enough to force Δ")
        report.line(f"{side.title()} approximation", approximation)
    report.line(f"{side.title()} {'approximate ' if distance else ''}solution", solution)
    return report


def _first(items: Iterator[FuzzyArray], wanted: int) -> tuple[list[FuzzyArray], int | None]:
    """The first few, and the count if the list ends soon."""
    found: list[FuzzyArray] = []
    with suppress(TimeLimitError):
        for item in items:
            found.append(item)
            if len(found) > wanted:
                break
        else:
            return found, len(found)
    return found[:wanted], None


def _corners(report: Report, problem: System[Any], wanted: int, timeout: float) -> None:
    side = "maximal" if problem.kind.mirrored else "minimal"
    solutions = problem.approximate_solutions()

    def add(name: str, option: str, items: list[FuzzyArray], count: int | None) -> None:
        digits = None if count is None else str(Decimal(count))  # An int refuses to print many digits.
        report.data(
            **{
                f"{side}_{name}".replace(" ", "_"): {
                    "count": digits,
                    "complete": count == len(items),
                    "items": items,
                }
            }
        )
        heading = digits or "not counted"
        if count != len(items):
            heading += f"; list cut short at {len(items)} (--all {option} prints all)"
        report.line(f"{side.title()} {name}", "\n".join([heading, *map(str, items)]))

    if problem.distance():
        add(
            "approximations",
            "approximations",
            *_first(problem.corner_approximations(timeout=timeout), wanted),
        )
    items, count = _first(solutions.corners(timeout=timeout), wanted)
    if count is None:
        with suppress(TimeLimitError):
            count = solutions.count_corners(timeout=timeout)
    add("approximate solutions" if problem.distance() else "solutions", "solutions", items, count)


def _stream(
    problem: System[Any], kind: str, timeout: float, as_json: bool, status: Callable[[str], None]
) -> None:
    if kind == "solutions":
        batches = problem.approximate_solutions().corner_batches(timeout=timeout)
    else:
        vectors = problem.corner_approximations(timeout=timeout)
        batches = (FuzzyArray(c.coded[None], (None, *c.labels)) for c in vectors)
    count = 0
    for batch in batches:
        if as_json:
            sys.stdout.writelines(json.dumps(row) + "\n" for row in entry_texts(batch.coded).tolist())
        else:
            sys.stdout.write(export(FuzzyArray(batch.coded) if count else batch, "csv"))
        sys.stdout.flush()
        count += len(batch)
        status(f"{count:,} printed")
