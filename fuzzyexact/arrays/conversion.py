"""The number rules: from lists and NumPy arrays to exact degrees, or to an error that says where."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.numbers import BadNumber, degree_pair, quoted
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Floats, Grid
from fuzzyexact.errors import InputError

_BLOCK = 2**15  # Entries converted at a time, so that temporaries stay in the cache.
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
    cells, shape = _flattened(data, name)
    kinds = set(map(type, cells))
    if kinds <= {float, np.float64} or (kinds <= {float, int, bool} and max(map(abs, cells)) <= 1):
        return _from_ndarray(np.array(cells, np.float64).reshape(shape), name, binary)
    return _from_cells(cells, shape, name, binary)


def _is_row(value: Any) -> bool:
    if isinstance(value, list | tuple | range):
        return True
    return len(getattr(value, "shape", ())) > 0


def _entries(row: Any) -> Sequence[Any]:
    if isinstance(row, list | tuple):
        return row
    # Iterating a pandas Series widens float32, which would change what its values mean.
    return list(row.array if hasattr(row, "iloc") and row.ndim == 1 else row)


def _flattened(data: Any, name: str) -> tuple[Sequence[Any], tuple[int, ...]]:
    if not _is_row(data):
        raise InputError(f"{name} must be a vector or a matrix, not {quoted(data)} ({type(data).__name__})")
    rows = _entries(data)
    if not rows or not _is_row(rows[0]):
        _check_shape((len(rows),), name)
        return rows, (len(rows),)
    width = len(rows[0])
    for i, row in enumerate(rows):
        if not _is_row(row):
            raise InputError(f"{name} is ragged: row 0 has {width} entries but {name}[{i}] is {quoted(row)}")
        if len(row) != width:
            raise InputError(f"{name} is ragged: row 0 has {width} entries but row {i} has {len(row)}")
    _check_shape((len(rows), width), name)
    return list(chain.from_iterable(map(_entries, rows))), (len(rows), width)


def _check_shape(shape: tuple[int, ...], name: str) -> None:
    if 0 in shape:
        raise InputError(f"{name} is empty")
    if len(shape) not in (1, 2):
        raise InputError(f"{name} must be a vector or a matrix, but has shape {shape}")


def _cell_pair(cell: Any, position: int, shape: tuple[int, ...], name: str, binary: bool) -> tuple[int, int]:
    try:
        return degree_pair(cell, binary)
    except BadNumber as problem:
        index = tuple(map(int, np.unravel_index(position, shape)))
        raise CellError(name, index, quoted(cell), str(problem)) from None


def _from_cells(cells: Sequence[Any], shape: tuple[int, ...], name: str, binary: bool) -> Coded:
    pairs: list[tuple[int, int]] = []
    index = []
    known: dict[str, int] = {}  # Text repeats a lot and is slow to parse.
    for position, cell in enumerate(cells):
        slot = known.setdefault(cell, len(pairs)) if isinstance(cell, str) else len(pairs)
        if slot == len(pairs):
            pairs.append(_cell_pair(cell, position, shape, name, binary))
        index.append(slot)
    return encode(Rationals.from_pairs(pairs))[np.array(index).reshape(shape)]


def check_degrees(values: Array, name: str) -> None:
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
        return _from_cells(list(values.flat), values.shape, name, binary)
    check_degrees(values, name)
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
