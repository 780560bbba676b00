"""The number rules: from lists and NumPy arrays to exact degrees, or to an error that says where."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from math import prod
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, concatenate, encode
from fuzzyexact.arrays.decimal_texts import SHORT_TEXT, DecimalTexts, nearest_doubles
from fuzzyexact.arrays.limits import MAX_DIGITS, MAX_ENTRIES, check_limit
from fuzzyexact.arrays.numbers import BadNumber, degree_pair, quoted
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.rounding import as_short_decimals, rounded
from fuzzyexact.arrays.scales import Floats, Grid
from fuzzyexact.errors import InputError

_FEW = 100  # Up to here, reading entries one at a time is faster.
_SHORT_FRACTION = re.compile(r"[0-9]{1,9}/[0-9]{1,9}")

# Some of an array's entries: the mask of their places in it, flattened, and their values as a vector.
_Group = tuple[Array, Coded]


class CellError(InputError):
    """One bad entry. A reader of files can turn `index` into a line and column."""

    def __init__(self, name: str, index: tuple[int, ...], value: str, problem: str) -> None:
        super().__init__(name, index, value, problem)
        self.name, self.index, self.value, self.problem = name, index, value, problem

    def __str__(self) -> str:
        return f"{self.name}[{', '.join(map(str, self.index))}] = {self.value} {self.problem}"


class _Conversion(NamedTuple):
    """The array that is being converted: what errors call it, its shape, and how its numbers are meant."""

    name: str
    shape: tuple[int, ...]
    binary: bool
    decimals: int | None

    def pair(self, cell: Any, position: int) -> tuple[int, int]:
        try:
            return degree_pair(cell, self.binary, self.decimals)
        except BadNumber as problem:
            index = tuple(map(int, np.unravel_index(position, self.shape)))
            reason = "is nested deeper than the limit of 2 levels" if _is_row(cell) else str(problem)
            raise CellError(self.name, index, quoted(cell), reason) from None

    def finished(self, vector: Coded) -> Coded:
        return rounded(Coded(vector.codes.reshape(self.shape), vector.scale), self.decimals)


def to_coded(data: Any, name: str, binary: bool = False, decimals: int | None = None) -> Coded:
    """A vector or matrix of degrees, sharing no memory with `data`.

    Args:
        data: Nested sequences, an ndarray or a sparse matrix.
        name: What error messages call the data.
        binary: Whether a float means its binary value, and not its shortest decimal.
        decimals: The decimal places to round to, if any.

    Raises:
        CellError: An entry is no degree.
        InputError: The data is empty, ragged or too large.
    """
    if hasattr(data, "toarray"):
        _check_shape(data.shape, name)
        data = data.toarray()
    if not isinstance(data, np.ndarray):
        cells, shape = flattened(data, name)
        conversion = _Conversion(name, shape, binary, decimals)
        return conversion.finished(_from_objects(cells, conversion))
    _check_shape(data.shape, name)
    if type(data) is not np.ndarray and np.ma.is_masked(data):
        raise CellError(name, tuple(map(int, np.argwhere(np.ma.getmaskarray(data))[0])), "--", "is masked")
    values, conversion = np.asarray(data), _Conversion(name, data.shape, binary, decimals)
    if values.dtype.kind in "biuf":
        return conversion.finished(_from_numbers(values, conversion))
    return conversion.finished(_from_objects(list(values.flat), conversion))


def from_texts(
    texts: Sequence[str], doubles: Array, shape: tuple[int, ...], name: str, decimals: int | None
) -> Coded:
    """What `to_coded` gives for texts laid out row by row, whose `nearest_doubles` are at hand."""
    conversion = _Conversion(name, shape, False, decimals)
    return conversion.finished(_from_texts(texts, doubles, conversion))


def _from_objects(cells: Sequence[Any], conversion: _Conversion) -> Coded:
    kinds = set(map(type, cells))
    if kinds <= {float, np.float64} or (kinds <= {float, int, bool} and max(map(abs, cells)) <= 1):
        return _from_numbers(np.array(cells, np.float64), conversion)
    if kinds == {np.float32}:
        return _from_numbers(np.array(cells), conversion)
    if kinds <= {str, np.str_} and len(cells) > _FEW:
        return _from_texts(cells, nearest_doubles(cells), conversion._replace(binary=False))
    if kinds <= {Fraction, int} and len(cells) > _FEW:
        pairs = np.array([[cell.numerator for cell in cells], [cell.denominator for cell in cells]])
        if (fractions := _short_fractions(*pairs)) is not None:
            return fractions
    if float in kinds and len(cells) > _FEW:
        is_float = np.array([type(cell) is float for cell in cells])
        floats = np.array([cell if type(cell) is float else 0.0 for cell in cells])
        return _completed([(is_float, _from_numbers(floats, conversion)[is_float])], cells, conversion)
    return _one_by_one(enumerate(cells), conversion)


def _from_texts(texts: Sequence[str], doubles: Array, conversion: _Conversion) -> Coded:
    longest = max(map(len, texts))
    if len(texts) <= _FEW or longest > MAX_DIGITS:
        return _one_by_one(enumerate(texts), conversion)
    cells = np.array(texts, object)
    # A text whose double is 0 or 1 may lie on either side of that bound, unless it is spelled plainly.
    is_decimal = (doubles > 0) & (doubles < 1)
    bounds = np.flatnonzero((doubles == 0) | (doubles == 1))
    plain = {text for text in set(cells[bounds]) if re.fullmatch(r" *[01](?:\.0*)?(?:[eE]\+00)? *", text)}
    is_decimal[bounds] = list(map(plain.__contains__, cells[bounds]))
    groups = []
    # Subnormal doubles keep fewer than 15 digits.
    if longest <= SHORT_TEXT and not ((doubles > 0) & (doubles < np.finfo(float).tiny)).any():
        groups.append((is_decimal, _from_numbers(np.where(is_decimal, doubles, 0), conversion)[is_decimal]))
    elif is_decimal.any():
        groups.append(_long_decimals(cells, doubles, is_decimal))
    is_fraction = np.isnan(doubles)
    is_fraction[is_fraction] = [bool(_SHORT_FRACTION.fullmatch(text)) for text in cells[is_fraction]]
    if is_fraction.any():
        pairs = np.loadtxt(cells[is_fraction], np.int64, delimiter="/", ndmin=2)
        if (fractions := _short_fractions(*pairs.T)) is not None:
            groups.append((is_fraction, fractions))
    return _completed(groups, texts, conversion)


def _long_decimals(texts: Array, doubles: Array, is_decimal: Array) -> _Group:
    """One text for each double. Other texts that round to the same double are left out of the group."""
    places = np.flatnonzero(is_decimal)
    distinct, ranks = np.unique(doubles[places], return_inverse=True)
    chosen = np.empty(len(distinct), np.intp)
    chosen[ranks] = places
    shared = np.flatnonzero(chosen[ranks] != places)
    is_kept = is_decimal.copy()
    is_kept[places[shared]] = texts[places[shared]] == texts[chosen[ranks[shared]]]
    codes = ranks[is_kept[places]].astype(narrowest(len(distinct)))
    return is_kept, Coded(codes, DecimalTexts(texts[chosen], distinct))


def _short_fractions(numerators: Array, denominators: Array) -> Coded | None:
    """The fractions, if all are degrees whose terms fit in 31 bits."""
    are_degrees = (numerators >= 0) & (numerators <= denominators) & (denominators > 0)
    if not are_degrees.all() or denominators.max() >= 2**31:
        return None
    # Encoding each pair once spares it the ties.
    packed, index = np.unique(numerators * 2**31 + denominators, return_inverse=True)
    return encode(Rationals(packed // 2**31, packed % 2**31, int(denominators.max())))[index]


def _completed(groups: list[_Group], cells: Sequence[Any], conversion: _Conversion) -> Coded:
    """All the cells as one vector, with those in no group read one at a time."""
    groups = [(mask, values) for mask, values in groups if len(values)]
    is_left = np.ones(len(cells), bool)
    for mask, _ in groups:
        is_left &= ~mask
    if left := np.flatnonzero(is_left).tolist():
        groups.append((is_left, _one_by_one(((place, cells[place]) for place in left), conversion)))
    if len(groups) == 1:
        return groups[0][1]
    joined = concatenate([values for _, values in groups])
    codes = np.empty_like(joined.codes)
    codes[np.concatenate([np.flatnonzero(mask) for mask, _ in groups])] = joined.codes
    return Coded(codes, joined.scale)


def _one_by_one(cells: Iterable[tuple[int, Any]], conversion: _Conversion) -> Coded:
    """A vector of the cells, each given with its position in the flattened array."""
    slots: dict[tuple[int, int], int] = {}  # Encoding each value once spares it the ties.
    known: dict[str, int] = {}  # Text repeats a lot and is slow to parse.
    index = []
    for position, cell in cells:
        slot = known.get(cell) if type(cell) is str else None
        if slot is None:
            slot = slots.setdefault(conversion.pair(cell, position), len(slots))
            if type(cell) is str:
                known[cell] = slot
        index.append(slot)
    return encode(Rationals.from_pairs(list(slots)))[np.array(index)]


def _from_numbers(values: Array, conversion: _Conversion) -> Coded:
    values = values.astype(values.dtype.newbyteorder("="), copy=False)
    if not (values.min() >= 0 and values.max() <= 1):
        # Only entries that count as a bound get past this loop.
        for position in np.flatnonzero(~((values >= 0) & (values <= 1))):
            conversion.pair(values.flat[position], int(position))
        values = values.clip(0, 1)
    if values.dtype.kind != "f":
        return Coded(values.astype(np.int8, order="C"), Grid(1))
    if not conversion.binary and (decimals := as_short_decimals(values)) is not None:
        return decimals
    floats = np.abs(values, order="C")  # A copy, without negative zeros.
    return Coded(floats, Floats(floats.dtype, conversion.binary))


def _is_row(value: Any) -> bool:
    if isinstance(value, list | tuple | range):
        return True
    if hasattr(value, "shape"):
        return len(value.shape) > 0
    return hasattr(value, "__array__") or hasattr(value, "typecode")  # Arrow's arrays and Python's own.


def _length(row: Any) -> int:
    """Also of a range too long for `len`, and of a sparse row, which has none."""
    if hasattr(row, "toarray"):
        return int(row.shape[0])
    return len(row[: MAX_ENTRIES + 1] if isinstance(row, range) else row)


def _entries(row: Any) -> Sequence[Any]:
    if isinstance(row, list | tuple | range):
        return row
    if hasattr(row, "toarray"):
        return list(row.toarray())
    # Iterating a series widens float32, which would change what its values mean. NumPy keeps the width.
    return list(np.asanyarray(row, object if hasattr(row, "coded") else None))


def flattened(data: Any, name: str) -> tuple[Sequence[Any], tuple[int, ...]]:
    """The entries of a vector or matrix row by row, and its shape. Anything else raises `InputError`."""
    if not _is_row(data):
        raise InputError(f"{name} must be a vector or a matrix, not {quoted(data)} ({type(data).__name__})")
    check_limit(_length(data), MAX_ENTRIES, "entries", name)
    rows = _entries(data)
    if not rows or not _is_row(rows[0]):
        _check_shape((len(rows),), name)
        return rows, (len(rows),)
    width = _length(rows[0])
    ragged = f"{name} is ragged: {name}[0] has {width} entries but {name}"
    for i, row in enumerate(rows):
        if not _is_row(row):
            raise InputError(f"{ragged}[{i}] is {quoted(row)}")
        if _length(row) != width:
            raise InputError(f"{ragged}[{i}] has {_length(row)}")
    _check_shape((len(rows), width), name)
    return list(chain.from_iterable(map(_entries, rows))), (len(rows), width)


def _check_shape(shape: tuple[int, ...], name: str) -> None:
    if 0 in shape:
        raise InputError(f"{name} is empty")
    if len(shape) not in (1, 2):
        raise InputError(f"{name} must be a vector or a matrix, but has shape {shape}")
    check_limit(prod(shape), MAX_ENTRIES, "entries", name)
