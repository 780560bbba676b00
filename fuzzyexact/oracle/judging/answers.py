"""Asserted answers as nested lists of `Number`s, however a language or a paper happens to write them."""

from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import BadNumber, number_pair, quoted
from fuzzyexact.equations.boxes import Box
from fuzzyexact.errors import InputError
from fuzzyexact.io import cell_texts
from fuzzyexact.oracle.judging.precision import Number, Precision
from fuzzyexact.oracle.judging.verdicts import Refuted, Row

Numbers = list[Number]


class UnreadableAnswer(InputError):
    """Not an answer of the operation's kind at all, so neither right nor wrong."""


def stands_for(claimed: Numbers, right: Row) -> bool:
    """Whether each number can stand for the right value in its place."""
    return all(number.admits(value) for number, value in zip(claimed, right, strict=True))


def values_of(numbers: Numbers) -> Row:
    """The values as asserted, without their slack."""
    return [number.value for number in numbers]


def is_nothing(answer: Any) -> bool:
    """TOML has no null and MATLAB writes it as [], so "none" and an empty list stand for it too."""
    if isinstance(answer, str):
        return answer.strip().lower() in ("none", "[]", "∅")
    if isinstance(answer, np.ndarray):
        return not answer.size
    return answer is None or (isinstance(answer, list | tuple) and not answer)


def items_of(value: Any) -> list[Any] | None:
    """The items of any kind of list, or None for anything else."""
    if isinstance(value, FuzzyArray):
        return value.tolist()
    if isinstance(value, list | tuple | Iterator | Set):
        return list(value)
    if hasattr(value, "is_Matrix") and value.is_Matrix:
        return value.tolist()
    # Not tolist(), which widens float32 and so changes what its values mean.
    return list(np.asarray(value)) if getattr(value, "ndim", 0) else None


def _number(cell: Any, precision: Precision) -> Number:
    cell = cell[()] if isinstance(cell, np.ndarray) and not cell.ndim else cell
    if isinstance(cell, bool | np.bool_):
        raise UnreadableAnswer(f"the answer holds {str(cell).lower()} where a number belongs")
    try:
        return precision.read(cell)
    except BadNumber as problem:
        if isinstance(cell, float | np.floating | Decimal):
            raise Refuted("value", f"the answer holds {quoted(cell)}, which {problem}") from None
        raise UnreadableAnswer(f"the answer holds {quoted(cell)}, which {problem}") from None


def _nested(answer: Any, precision: Precision) -> tuple[list[Numbers], bool]:
    """The rows, and whether the answer was flat: one number or one list of them."""
    if is_nothing(answer):
        return [[]], True
    if isinstance(answer, str):
        answer = _cells_in(answer)
    items = items_of(answer)
    if items is None:
        return [[_number(answer, precision)]], True
    rows = [items_of(_cells_in(item) if isinstance(item, str) else item) for item in items]
    if all(row is None for row in rows):
        return [[_number(cell, precision) for cell in items]], True
    return [
        [_number(cell, precision) for cell in ([item] if row is None else row)]
        for item, row in zip(items, rows, strict=True)
    ], False


def _cells_in(text: str) -> Any:
    """One number as it is; pasted text as the texts of its cells."""
    try:
        number_pair(text)
    except BadNumber:
        try:
            return cell_texts(text, "the answer")
        except InputError as error:
            raise UnreadableAnswer(f"{error} (it is {quoted(text)})") from None
    return text


def _described(rows: list[Numbers], flat: bool) -> str:
    if flat:
        return f"has {len(rows[0])} {'entry' if len(rows[0]) == 1 else 'entries'}"
    widths = {len(row) for row in rows}
    return f"is {len(rows)}×{widths.pop()}" if len(widths) == 1 else "has rows of different lengths"


def read_vector(answer: Any, size: int, precision: Precision) -> Numbers:
    """A vector, a row or a column; or a bare number, if the size is 1."""
    rows, flat = _nested(answer, precision)
    cells = [cell for row in rows for cell in row]
    if len(cells) != size or (len(rows) > 1 and any(len(row) != 1 for row in rows)):
        raise Refuted("shape", f"the answer {_described(rows, flat)}, where {size} would be right")
    return cells


def read_matrix(answer: Any, shape: tuple[int, ...], precision: Precision) -> list[Numbers]:
    """A matrix. One of a single row or column may be flat."""
    (rows, flat), (height, width) = _nested(answer, precision), shape
    if flat and width == 1 and len(rows[0]) == height:
        return [[cell] for cell in rows[0]]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise Refuted("shape", f"the answer {_described(rows, flat)}, where {height}×{width} would be right")
    return rows


def read_vectors(answer: Any, size: int, precision: Precision) -> list[Numbers]:
    """Any number of vectors, one in each row. A single one may be flat."""
    rows, flat = _nested(answer, precision)
    if flat and (size == 1 or not rows[0]):
        return [[cell] for cell in rows[0]]
    if any(len(row) != size for row in rows):
        raise Refuted("shape", f"the answer {_described(rows, flat)}, where each vector needs {size} entries")
    return rows


class ClaimedBox(NamedTuple):
    """A box as asserted. Each flag says whether that end of that unknown is left out."""

    lower: Numbers
    upper: Numbers
    lower_open: list[bool]
    upper_open: list[bool]


def _flags(answer: Any, size: int) -> list[bool]:
    if answer is None:
        return [False] * size
    items = items_of(answer)
    flags = list(map(read_truth, [answer] if items is None else items))
    if len(flags) != size:
        raise Refuted("shape", f"a box marks {len(flags)} ends as open or not, where {size} would be right")
    return flags


def _box(box: Any, size: int, precision: Precision) -> ClaimedBox:
    keys = ClaimedBox._fields
    table = vars(box) if isinstance(box, Box) else box
    if not isinstance(table, Mapping):
        parts = items_of(box) or []
        table = dict(zip(keys, parts, strict=False)) if len(parts) in (2, 4) else {}
    if not {"lower", "upper"} <= table.keys() <= set(keys):
        raise UnreadableAnswer(
            'each box needs a "lower" and an "upper" corner, and may have "lower_open" and "upper_open"'
        )
    lower, upper = (read_vector(table[key], size, precision) for key in keys[:2])
    return ClaimedBox(lower, upper, *(_flags(table.get(key), size) for key in keys[2:]))


def read_boxes(answer: Any, size: int, precision: Precision) -> list[ClaimedBox]:
    """Tables with the fields of `ClaimedBox`, `Box`es, or pairs of corners. A single table may be bare."""
    boxes = [] if is_nothing(answer) else items_of(answer)
    return [_box(box, size, precision) for box in ([answer] if boxes is None else boxes)]


def read_truth(answer: Any) -> bool:
    """True or false, which may be written 1 or 0."""
    if isinstance(answer, int | np.bool_ | np.integer) and answer in (0, 1):
        return bool(answer)
    raise UnreadableAnswer(f"the answer is {quoted(answer)}, where true or false belongs")
