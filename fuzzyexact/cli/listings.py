"""The lists that `solve` prints: the first few minimal elements in its report, or all as a stream."""

import json
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import unify
from fuzzyexact.arrays.display import is_abridged
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.arrays.printing import entry_texts, readable_lines
from fuzzyexact.cli.reports import Report, some
from fuzzyexact.equations import Box, System
from fuzzyexact.equations.first_few import FirstFew, first_few
from fuzzyexact.errors import InputError
from fuzzyexact.io import export

Item = TypeVar("Item")

_SHOWN = 5
# Unasked, a modest system gets its lists even on a busy machine. A large one takes little more than reading.
_WAIT, _HURRIED_WAIT, _LARGE = 0.4, 0.02, 1_000_000


def add_listings(report: Report, problem: System[Any], show: int | None, timeout: float) -> None:
    """Add the first few minimal elements of each kind, and their count if it comes in time.

    Raises:
        InputError: A list was asked for by `show`, and is too large to search for.
    """
    hurried = show is None and problem.A.size > _LARGE
    wanted, wait = (_SHOWN, _HURRIED_WAIT if hurried else _WAIT) if show is None else (show, timeout)

    def first(items: Iterator[Item], count_all: Callable[[], int | None] = lambda: None) -> FirstFew[Item]:
        found = first_few(items, wanted, count_all)
        if found.refusal and show is not None:
            raise InputError(found.refusal)
        return found

    composition = problem.meaning
    side = composition.corner_name
    solutions, name = problem.approximate_solutions(), f"{side} solutions"
    if problem.distance() or not solutions:
        name = f"{side} approximate solutions"
        found = first(problem.corner_approximations(timeout=wait))
        _add(report, f"{composition.approximation_names[1]} approximations", found)
        if hurried and found.count is None and len(found.items) < wanted:  # One search has failed already.
            _add(report, name, FirstFew([]))
            return
    _add(report, name, first(solutions.corners(timeout=wait), lambda: solutions.count_corners(timeout=wait)))
    if (problem.distance() or composition.is_turned) and not composition.operator.is_continuous:
        # An open corner is no member, so the list above may leave out a part of the set.
        _add_boxes(report, first(solutions.boxes(timeout=wait)))


def _heading(report: Report, name: str, found: FirstFew[Any], items: list[Any]) -> None:
    # An int refuses to print many digits, but a Decimal does not.
    digits = None if found.count is None else str(Decimal(found.count))
    listing = {"count": digits, "complete": found.count == len(items), "items": items}
    heading = digits or "not counted"
    if found.refusal:
        listing["reason"] = found.refusal
        heading += f"; list cut short at {len(items)} ({found.refusal})"
    elif found.count != len(items):
        heading += f"; list cut short at {len(items)} (--all {name.split()[-1]} prints all)"
    report.data(**{name.replace(" ", "_"): listing})
    report.line(name.capitalize(), heading)


def _add(report: Report, name: str, found: FirstFew[FuzzyArray]) -> None:
    _heading(report, name, found, found.items)
    for place, item in enumerate(found.items):
        report.line("", _changes(found.items[0], item) if place and is_abridged(item.shape) else item)


def _add_boxes(report: Report, found: FirstFew[Box]) -> None:
    _heading(report, "boxes", found, list(map(_box_document, found.items)))
    for box in found.items:
        report.line(
            "",
            f"{box.lower} to {box.upper}" + ", with open ends" * (not box.is_closed())
            if is_abridged(box.lower.shape)
            else box,
        )


def _box_document(box: Box) -> dict[str, object]:
    lower, upper = (entry_texts(end.coded).tolist() for end in (box.lower, box.upper))
    return {"lower": lower, "upper": upper, "lower_open": box.lower_open, "upper_open": box.upper_open}


def _changes(first: FuzzyArray, other: FuzzyArray) -> str:
    """Long vectors are printed by their edges, where two often agree."""
    places = np.flatnonzero(np.not_equal(*(vector.codes for vector in unify([first.coded, other.coded]))))
    [labels] = other.labels
    names = (printable(labels[k]) if labels else f"entry {k + 1}" for k in places.tolist())
    changes = zip(names, entry_texts(other.coded[places]), strict=True)
    return "the first, but with " + some(f"{name} = {text}" for name, text in changes)


def stream_all(
    problem: System[Any], kind: str, timeout: float, as_json: bool, status: Callable[[str], None]
) -> None:
    """Print every minimal solution, approximation or box as it is found, one a line."""
    solutions = problem.approximate_solutions()
    solutions.extreme()  # Raises with the reason if Δ is not attained.
    if kind == "boxes":
        for box in solutions.boxes(timeout=timeout):
            print(json.dumps(_box_document(box)) if as_json else box, flush=True)
        return
    if kind == "solutions":
        batches = solutions.corner_batches(timeout=timeout)
    else:
        batches = problem.corner_approximation_batches(timeout=timeout)
    count = 0
    for batch in batches:
        if batch.labels[1] and not count and not as_json:
            text = export(batch, "csv")
        else:
            text = "\n".join(readable_lines(batch.coded, ",")) + "\n"
        if as_json:  # A number's text needs no escaping.
            text = '["' + text[:-1].replace(",", '", "').replace("\n", '"]\n["') + '"]\n'
        sys.stdout.write(text)
        sys.stdout.flush()
        count += len(batch)
        status(f"{count:,} printed")
