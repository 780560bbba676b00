"""The labels of an array's axes, and how the labels of two axes pair their indices.

Labels are compared as they stand and, if that does not pair them all, loosely: see `_loosely`. Indices go
by position only where the labels allow no other reading.
"""

import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime
from typing import Any
from unicodedata import normalize

import numpy as np

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError

AxisLabels = tuple[str, ...] | None
Labels = tuple[AxisLabels, ...]

# An axis that a data frame only numbers from 0. It has no labels to show, but can be aligned.
NUMBERED: tuple[str, ...] = ()

BY_POSITION = (
    "To pair them by position, take the labels off one of them "
    "(with_labels(None, …) or to_numpy() in Python; in a file, delete them)"
)

_WHOLE = re.compile(r"(-?\d+)(?:\.0+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def checked_labels(labels: Any, shape: tuple[int, ...], name: str = "it") -> Labels:
    """A user's labels: for each axis None, or a text for each index. Raises `InputError` otherwise."""
    if not isinstance(labels, list | tuple) or len(labels) != len(shape):
        raise InputError(f"{name} needs a list of labels, or None, for each of its {len(shape)} axes")
    for names, length in zip(labels, shape, strict=True):
        if names is None:
            continue
        if not isinstance(names, list | tuple) or not all(isinstance(label, str) for label in names):
            raise InputError(f"{name} has labels that are not a list of strings")
        if len(names) != length:
            raise InputError(f"{name} has {len(names)} labels for an axis of length {length}")
    return tuple(names and tuple(map(str, names)) for names in labels)


def pandas_labels(data: Any) -> Labels:
    """The labels of a pandas frame or series."""
    return tuple(
        NUMBERED
        if axis.dtype.kind in "iu" and np.array_equal(axis, np.arange(len(axis)))
        else tuple(map(str, axis))
        for axis in data.axes
    )


def labels_at(labels: Labels, index: Any, ndim: int) -> Labels:
    """The labels of what a NumPy index selects, which has `ndim` axes. An index that reshapes keeps none."""
    indices = index if isinstance(index, tuple) else (index,)
    indices += (slice(None),) * (len(labels) - len(indices))
    if any(each is None or each is ... or np.ndim(each) > 1 for each in indices):
        return (None,) * ndim
    kept = tuple(
        _taken(names, each)
        for names, each in zip(labels, indices, strict=False)
        if isinstance(each, slice) or np.ndim(each)
    )
    return kept if len(kept) == ndim else (None,) * ndim


def _taken(names: AxisLabels, index: Any) -> AxisLabels:
    if isinstance(index, slice) and index == slice(None):
        return names
    if not names:
        return None
    if isinstance(index, slice):
        return names[index]
    chosen = np.asarray(index)
    return tuple(names[i] for i in (np.flatnonzero(chosen) if chosen.dtype == bool else chosen).tolist())


def stronger(first: AxisLabels, second: AxisLabels) -> AxisLabels:
    """The labels of an axis that two aligned arrays share: names if either has them, else any numbering."""
    if first and second and _is_numbering(first) and not decide_order(first, second):
        return second
    return first or second or (second if first is None else first)


def decide_order(mine: AxisLabels, theirs: AxisLabels) -> bool:
    """Whether the labels of two axes, rather than position, say how their indices pair up."""
    if mine is None or theirs is None or not (mine or theirs):
        return False
    for numbers, names in ((mine, theirs), (theirs, mine)):
        if numbers == NUMBERED:
            # A default index says nothing against names, or against the index of a sample of a larger frame.
            return _is_numbering(names) and names != _counting(1, len(names))
        if numbers in (_counting(0, len(numbers)), _counting(1, len(numbers))) and not any(
            map(_WHOLE.fullmatch, names)
        ):
            return False
    return True


def order_of(mine: AxisLabels, theirs: AxisLabels, name: str, other_axis: str) -> list[int] | None:
    """Where each index of their axis is on mine, which is as long.

    Args:
        mine: The labels of the axis to reorder.
        theirs: The labels of the axis to follow.
        name: What the error message calls my array.
        other_axis: What it calls their axis, such as "the rows of A".

    Returns:
        The positions, or None if the order stands.

    Raises:
        InputError: Both axes have labels, and they do not pair up one to one.

    >>> order_of(("wet", "Hot"), ("hot", "wet"), "x", "the columns of A")
    [1, 0]
    """
    if mine == theirs or not decide_order(mine, theirs):
        return None
    length = len(mine or theirs or ())
    mine, theirs = mine or _counting(0, length), theirs or _counting(0, length)
    for key in (str, _loosely):
        own, wanted = list(map(key, mine)), list(map(key, theirs))
        if own == wanted:
            return None
        position = {label: i for i, label in enumerate(own)}
        if len(position) == length and position.keys() == set(wanted):
            return [position[label] for label in wanted]
    strangers = position.keys() - wanted
    if strangers:
        stranger = next(label for label, loose in zip(mine, own, strict=True) if loose in strangers)
        cause = f"only {name} has {quoted(stranger)}"
    else:
        cause = f"{name} repeats {quoted(mine[position[Counter(own).most_common(1)[0][0]]])}"
    if len(strangers) == len(position):
        cause += f", and they have none in common with {quoted(theirs[0])} and the rest. {BY_POSITION}"
    raise InputError(f"the labels of {name} do not match {other_axis} one to one: {cause}")


def name_same_things(first: AxisLabels, second: AxisLabels) -> bool:
    """Whether two axes share at least half of their labels, and these are more than a numbering."""
    if not first or not second or max(len(first), len(second)) > 2 * min(len(first), len(second)):
        return False
    shared = set(map(_loosely, first)) & set(map(_loosely, second))
    return 2 * len(shared) >= max(len(first), len(second)) and not _is_numbering(first)


def _counting(start: int, length: int) -> tuple[str, ...]:
    return tuple(map(str, range(start, start + length)))


def _is_numbering(labels: tuple[str, ...]) -> bool:
    """Whether these are the numbers from 0 or from 1, in some order."""
    return all(map(_WHOLE.fullmatch, labels)) and set(map(_loosely, labels)) in (
        set(_counting(0, len(labels))),
        set(_counting(1, len(labels))),
    )


def _loosely(label: str) -> Hashable:
    """A label without what differs between two ways to write it.

    That is case, outer blanks, the encoding of accents, the .0 of a whole number and the form of an ISO date.
    """
    text = normalize("NFC", label).strip()
    if whole := _WHOLE.fullmatch(text):
        return whole[1]
    if _DATE.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    return text.casefold()
