"""The number rules: from lists and NumPy arrays to exact degrees, or to an error that says where."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain
from math import prod
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded, concatenate, encode
from fuzzyexact.arrays.digits import bulk_fractions, read_in_bulk
from fuzzyexact.arrays.limits import MAX_ENTRIES, check_limit
from fuzzyexact.arrays.numbers import BadNumber, degree_pair, quoted
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Floats, Grid
from fuzzyexact.arrays.spans import Spans
from fuzzyexact.errors import InputError

_BLOCK = 2**15  # Entries converted at a time, so that temporaries stay in the cache.
_FEW = 100  # Up to here, reading entries one at a time is faster.
_POWERS_OF_TEN = np.array([10**places for places in range(16)])


class CellError(InputError):
    """One bad entry. A reader of files can turn `index` into a line and column."""

    def __init__(self, name: str, index: tuple[int, ...], value: str, problem: str) -> None:
        super().__init__(name, index, value, problem)
        self.name, self.index, self.value, self.problem = name, index, value, problem

    def __str__(self) -> str:
        return f"{self.name}[{', '.join(map(str, self.index))}] = {self.value} {self.problem}"


def to_coded(data: Any, name: str, binary: bool = False) -> Coded:
    """A vector or matrix of degrees, sharing no memory with `data`."""
    if isinstance(data, np.ndarray):
        return _from_ndarray(data, name, binary)
    if hasattr(data, "toarray"):
        _check_shape(data.shape, name)
        return _from_ndarray(data.toarray(), name, binary)
    return _from_objects(*_flattened(data, name), name, binary)


def _from_objects(cells: Sequence[Any], shape: tuple[int, ...], name: str, binary: bool) -> Coded:
    kinds = set(map(type, cells))
    if kinds <= {float, np.float64} or (kinds <= {float, int, bool} and max(map(abs, cells)) <= 1):
        return _from_ndarray(np.array(cells, np.float64).reshape(shape), name, binary)
    if kinds == {np.float32}:
        return _from_ndarray(np.array(cells).reshape(shape), name, binary)
    if kinds <= {str, np.str_} and len(cells) > _FEW:
        return from_texts(Spans.of(cells).reshape(*shape), name)
    if kinds <= {Fraction, int} and len(cells) > _FEW:
        p, q = np.array([cell.numerator for cell in cells]), np.array([cell.denominator for cell in cells])
        if p.dtype == q.dtype == np.int64 and ((p >= 0) & (p <= q)).all():
            return _reshaped(bulk_fractions(p.view(np.uint64), q.view(np.uint64)), shape)
    if float in kinds and len(cells) > _FEW:
        is_float = np.array([type(cell) is float for cell in cells])
        floats = np.array([cell if type(cell) is float else 0.0 for cell in cells]).reshape(shape)
        others = ((position, cells[position]) for position in np.flatnonzero(~is_float).tolist())
        first = _reshaped(_from_ndarray(floats, name, binary), (-1,))[is_float]
        return _joined([(is_float, first), (~is_float, _from_cells(others, shape, name, binary))], shape)
    return _reshaped(_from_cells(enumerate(cells), shape, name, binary), shape)


def from_texts(texts: Spans, name: str, spelled: Callable[[str], str] = str) -> Coded:
    """The degrees in an array of texts. `spelled` rids a text of what its file adds to a number."""
    shape, flat = texts.shape, texts.reshape(-1)
    size = prod(shape)
    groups, unread = read_in_bulk(flat, spelled) if size > _FEW else ([], np.ones(size, bool))
    if unread.any():
        cells = zip(np.flatnonzero(unread), map(spelled, flat[unread]), strict=True)
        groups.append((unread, _from_cells(cells, shape, name, binary=False)))
    return _joined(groups, shape)


def _joined(groups: list[tuple[Array, Coded]], shape: tuple[int, ...]) -> Coded:
    """One array from vectors of its values, each with the mask of its places."""
    if len(groups) == 1:
        return _reshaped(groups[0][1], shape)
    joined = concatenate([values for _, values in groups])
    codes = np.empty_like(joined.codes)
    codes[np.concatenate([np.flatnonzero(mask) for mask, _ in groups])] = joined.codes
    return Coded(codes.reshape(shape), joined.scale)


def _reshaped(values: Coded, shape: tuple[int, ...]) -> Coded:
    return Coded(values.codes.reshape(shape), values.scale)


def _is_row(value: Any) -> bool:
    if isinstance(value, list | tuple | range):
        return True
    return len(getattr(value, "shape", ())) > 0


def _length(row: Any) -> int:
    """Also of a range too long for `len`."""
    return len(row[: MAX_ENTRIES + 1] if isinstance(row, range) else row)


def _entries(row: Any) -> Sequence[Any]:
    if isinstance(row, list | tuple):
        return row
    # Iterating a pandas Series widens float32, which would change what its values mean.
    return list(row.array if hasattr(row, "iloc") and row.ndim == 1 else row)


def _flattened(data: Any, name: str) -> tuple[Sequence[Any], tuple[int, ...]]:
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


def _cell_pair(cell: Any, position: int, shape: tuple[int, ...], name: str, binary: bool) -> tuple[int, int]:
    try:
        return degree_pair(cell, binary)
    except BadNumber as problem:
        index = tuple(map(int, np.unravel_index(position, shape)))
        reason = "is nested deeper than the limit of 2 levels" if _is_row(cell) else str(problem)
        raise CellError(name, index, quoted(cell), reason) from None


def _from_cells(cells: Iterable[tuple[Any, Any]], shape: tuple[int, ...], name: str, binary: bool) -> Coded:
    """A vector of the cells, each given with its position in an array of that shape."""
    slots: dict[tuple[int, int], int] = {}  # Encoding each value once spares it the ties.
    known: dict[str, int] = {}  # Text repeats a lot and is slow to parse.
    index = []
    for position, cell in cells:
        slot = known.get(cell) if type(cell) is str else None
        if slot is None:
            slot = slots.setdefault(_cell_pair(cell, position, shape, name, binary), len(slots))
            if type(cell) is str:
                known[cell] = slot
        index.append(slot)
    return encode(Rationals.from_pairs(list(slots)))[np.array(index)]


def _check_degrees(values: Array, name: str) -> None:
    """Raise unless a numeric ndarray is a vector or matrix with every entry in [0, 1]."""
    _check_shape(values.shape, name)
    if not (values.min() >= 0 and values.max() <= 1):
        position = int(np.argmin((values >= 0) & (values <= 1)))
        _cell_pair(values.flat[position], position, values.shape, name, binary=False)


def _from_ndarray(values: Array, name: str, binary: bool) -> Coded:
    if type(values) is not np.ndarray:
        if np.ma.is_masked(values):
            index = tuple(map(int, np.argwhere(np.ma.getmaskarray(values))[0]))
            raise CellError(name, index, "--", "is masked")
        values = np.asarray(values)
    if values.dtype.kind not in "biuf":
        _check_shape(values.shape, name)
        return _from_objects(list(values.flat), values.shape, name, binary)
    _check_degrees(values, name)
    values = values.astype(values.dtype.newbyteorder("="), copy=False)
    if values.dtype.kind != "f":
        return Coded(values.astype(np.int8, order="C"), Grid(1))
    decimals = None if binary else _as_short_decimals(values)
    if decimals is not None:
        return decimals
    floats = np.abs(values, order="C")  # A copy, without negative zeros.
    return Coded(floats, Floats(floats.dtype, binary))


def _as_short_decimals(values: Array) -> Coded | None:
    """The floats on a decimal grid, if they have no more places than their type always keeps.

    Within that many places at most one decimal rounds to a given float, so it is the shortest.
    """
    powers = _POWERS_OF_TEN[: np.finfo(values.dtype).precision + 1].astype(values.dtype)
    step = max(1, _BLOCK * len(values) // values.size)
    sample = values.flat[:64][:, None]
    while True:
        fits = (np.rint(sample * powers) / powers == sample).all(axis=0)
        if not fits.any():
            return None
        powers = powers[fits.argmax() :]
        power = powers[0]
        codes = np.empty(values.shape, narrowest(int(power)))
        for start in range(0, len(values), step):
            block = values[start : start + step]
            scaled = block * power
            codes[start : start + step] = np.rint(scaled, out=scaled)
            misfits = np.divide(scaled, power, out=scaled) != block
            if misfits.any():
                sample = block[misfits][:64, None]
                break
        else:
            return Coded(codes, Grid(int(power)))
