"""`fuzzyexact transitive`."""

from fractions import Fraction

import click

from fuzzyexact import relations
from fuzzyexact.arrays import FuzzyArray, as_degree, format_number
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.cli.inputs import Reading, reading_options
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.reports import Report, some
from fuzzyexact.cli.results import add_result, save_option
from fuzzyexact.compositions import COMPOSITIONS, MIN_MAX
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import as_relation, chaining_composition


@click.command()
@click.argument("relation_file", metavar="R")
@click.option(
    "--composition",
    type=click.Choice([name for name, each in COMPOSITIONS.items() if each.is_commutative]),
    default="max-min",
    show_default=True,
)
@click.option(
    "--level",
    "levels",
    multiple=True,
    metavar="DEGREE",
    callback=lambda _context, _option, texts: [as_degree(text, "--level") for text in texts],
    help="List the classes of the closure at this level. May be repeated.",
)
@save_option
@json_option
@reading_options("R")
def transitive(
    relation_file: str,
    composition: str,
    levels: list[Fraction],
    save: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    """Test R for reflexivity, symmetry and transitivity, and compute its transitive closure exactly.

    R is a file, or - for standard input. Its columns are matched to its rows by label. Under a min-…
    composition, R is a distance.
    """
    check_paths([relation_file], [save])
    is_distance = chaining_composition(composition).complements_matrix
    with progress("Closing"):
        [R] = reading.read({"R": relation_file}, lambda R: R.shape == (len(R), len(R)), [save])
        R = _from_edges(R, is_distance) if reading.options["R"].triples else as_relation(R)
        report = reading.report()
        report.add("composition", "Composition", composition)
        _add_check(report, "reflexive", relations.is_reflexive(R, composition))
        _add_check(report, "symmetric", relations.is_symmetric(R))
        _add_check(report, "transitive", relations.is_transitive(R, composition))
        closure = relations.transitive_closure(R, composition)
        # Classes can be refused, so they come before anything is saved.
        partitions = {format_number(level): _classes(closure, level, composition) for level in levels}
        add_result(report, "closure", "Closure", closure, save)
        if partitions:
            report.data(classes=partitions)
        for level, partition in partitions.items():
            report.line(f"Classes at {level}", _in_words(partition, closure.labels[0]))
    report.print(as_json)


def _from_edges(edges: FuzzyArray, is_distance: bool) -> FuzzyArray:
    """The relation that a file of triples lists, where a missing pair can only be read as 0."""
    R = relations.on_one_set(edges)
    # R⁰ under min-max is 1 off the diagonal, so this asks for a positive entry at every such place.
    if is_distance and not R.cut(0, strict=True) >= relations.power(R, 0, MIN_MAX.name):
        raise InputError(
            "a pair of two elements is missing from the triples or is 0, and a distance of 0 would make "
            "the two equal: list every pair in both directions, with 1 for no link, or give R as a matrix"
        )
    return R


def _add_check(report: Report, key: str, check: relations.PropertyCheck) -> None:
    report.data(**{key: bool(check), f"{key}_witness": check.witness and [i + 1 for i in check.witness]})
    report.line(key.capitalize(), check)


def _classes(closure: FuzzyArray, level: Fraction, composition: str) -> list[list[int]]:
    """The classes, with elements counted from 1."""
    try:
        return [[i + 1 for i in members] for members in relations.classes(closure, level, composition)]
    except InputError as error:
        raise InputError(f"in the {composition} closure, {error}") from None


def _in_words(partition: list[list[int]], labels: tuple[str, ...] | None) -> str:
    def name(number: int) -> str:
        return printable(labels[number - 1]) if labels else str(number)

    return f"{len(partition):,}: " + some(f"{{{some(map(name, members))}}}" for members in partition)
