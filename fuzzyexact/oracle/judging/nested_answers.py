"""Answers whose items are themselves lists: several matrices, or the classes of a partition."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.oracle.judging.answers import (
    Numbers,
    UnreadableAnswer,
    is_nothing,
    items_of,
    read_matrix,
    read_vector,
)
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.verdicts import Refuted


def read_matrices(answer: Any, shape: tuple[int, ...], precision: Precision) -> list[list[Numbers]]:
    """Any number of matrices of one shape. A single one may stand alone."""
    items = [] if is_nothing(answer) else items_of(answer)
    if items is not None:
        try:
            return [read_matrix(item, shape, precision) for item in items]
        except Refuted as misfit:
            if misfit.flaw != "shape" or any(map(_is_nested, items)):
                raise
    return [read_matrix(answer, shape, precision)]


def _is_nested(item: Any) -> bool:
    return any(items_of(part) is not None for part in items_of(item) or ())


def _element(member: Any, labels: Sequence[str] | None) -> int | str:
    if isinstance(member, str) and member in (labels or ()):
        return member
    (number,) = read_vector(member, 1, Precision())
    if number.value.denominator != 1:
        raise UnreadableAnswer(f"a class holds {quoted(member)}, which is not the number of an element")
    return int(number.value)


def read_groups(answer: Any, size: int, labels: Sequence[str] | None) -> list[list[int]]:
    """A partition of the elements, by their numbers from 1.

    An answer may name them by label, or count from 0 or from 1. Each element must come once, so the way of
    counting cannot be mistaken. A class of one may be bare, as MATLAB writes it.
    """
    items = [] if is_nothing(answer) else items_of(answer)
    groups = [
        [_element(member, labels) for member in items_of(item) or [item]]
        for item in ([answer] if items is None else items)
    ]
    first = 0 if any(0 in group for group in groups) else 1
    numbers: dict[int | str, int] = {label: i for i, label in enumerate(labels or (), 1)}
    numbered = [[numbers.get(each) or int(each) + 1 - first for each in group] for group in groups]
    if not np.array_equal(sorted(each for group in numbered for each in group), range(1, size + 1)):
        raise Refuted("shape", f"the classes do not hold each of the {size} elements once")
    return numbered
