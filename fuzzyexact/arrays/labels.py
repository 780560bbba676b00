"""Putting two arrays that share an axis into the same order, by their labels."""

from collections import Counter
from unicodedata import normalize

from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError


def _counted(count: int, plural: str) -> str:
    return f"{count} {plural.replace('ies', 'y').removesuffix('s') if count == 1 else plural}"


def matched(data: FuzzyArray, name: str, other: FuzzyArray, other_name: str, axis: int) -> FuzzyArray:
    """`data`, checked to have an entry or row for each index on an axis of `other`, in the same order."""
    along = "entries" if other.ndim == 1 else ("rows", "columns")[axis]
    if len(data) != other.shape[axis]:
        own = _counted(len(data), "entries" if data.ndim == 1 else "rows")
        raise InputError(f"{name} has {own} but {other_name} has {_counted(other.shape[axis], along)}")
    mine, theirs = data.labels[0], other.labels[axis]
    if mine and other.is_numbered(axis):
        theirs = _numbers_among(mine)
    elif theirs and data.is_numbered(0):
        mine = _numbers_among(theirs)
    if not mine or not theirs or mine == theirs:
        return data
    for key in (str, _loosely):
        position, wanted = {key(label): i for i, label in enumerate(mine)}, list(map(key, theirs))
        if len(position) == len(mine) and position.keys() == set(wanted):
            return data[[position[label] for label in wanted]]
    strange_keys = position.keys() - wanted
    strangers = [label for label in mine if _loosely(label) in strange_keys]
    if len(strangers) == len(mine):
        return data
    repeated = Counter(map(_loosely, mine)).most_common(1)[0][0]
    raise InputError(
        f"the labels of {name} do not match the {along} of {other_name} one to one: "
        + (f"only {name} has {quoted(strangers[0])}" if strangers else f"{name} repeats {quoted(repeated)}")
    )


def _loosely(label: str) -> str:
    """A label without what differs between two typings of it: case, outer blanks, encoding of accents."""
    return normalize("NFC", label).strip().casefold()


def _numbers_among(labels: tuple[str, ...]) -> tuple[str, ...] | None:
    """A data frame's default index as labels, if these are that index in some order."""
    numbers = tuple(map(str, range(len(labels))))
    return numbers if set(numbers) == set(labels) else None
