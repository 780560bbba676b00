"""The numeric variables of a MAT-file, as MATLAB and Octave write it with -v6 or -v7.

A file is a 128-byte header and then elements, each a type, a length and that many bytes. A variable is an
element, maybe compressed, made of elements: flags, shape, name, values. SciPy's reader is not used because
one damaged byte can make it crash the interpreter.
"""

import struct
import zlib
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.limits import MAX_BYTES, MAX_ENTRIES, check_limit
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.readers.cells import chosen
from fuzzyexact.errors import InputError

_BYTE_ORDERS = {b"\x00\x01IM": "<", b"\x01\x00MI": ">"}
_NUMBER_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_COMPRESSED = 15
_SPARSE_CLASS, _NUMERIC_CLASSES = 5, range(5, 16)
_IS_LOGICAL, _IS_COMPLEX = 0x200, 0x800
_HEAD = 2**10  # Enough of a variable to hold its flags, shape and name.


class _Element(NamedTuple):
    type: int
    content: memoryview
    order: str

    def numbers(self) -> Array:
        return np.frombuffer(self.content, self.order + _NUMBER_TYPES[self.type])

    def parts(self, most: int) -> Iterator["_Element"]:
        """The elements of a variable, of which no more than `most` bytes are unpacked."""
        if self.type != _COMPRESSED:
            return _elements(self.content, self.order)
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(self.content, most)
        if most > _HEAD and not unpacker.eof:
            raise ValueError("a variable is cut short, or too large")
        return _elements(memoryview(content)[8:], self.order)


def _elements(data: memoryview, order: str) -> Iterator[_Element]:
    position = 0
    while position < len(data):
        kind, length = struct.unpack_from(order + "II", data, position)
        if kind >> 16:  # Up to four bytes share eight with their type and length.
            yield _Element(kind & 0xFFFF, data[position + 4 : position + 4 + (kind >> 16)], order)
            position += 8
        else:
            yield _Element(kind, data[position + 8 : position + 8 + length], order)
            position += 8 + length + (0 if kind == _COMPRESSED else -length % 8)


def mat_variable(data: bytes, variable: str | None) -> Array:
    """A variable's values. A damaged file may raise anything."""
    if data[124:128] not in _BYTE_ORDERS:
        raise ValueError("its header is that of another format, such as -v7.3 or text")
    numeric = {}
    for element in _elements(memoryview(data)[128:], _BYTE_ORDERS[data[124:128]]):
        parts = element.parts(_HEAD)
        if next(parts).numbers()[0] & 0xFF in _NUMERIC_CLASSES:
            _, name = next(parts), bytes(next(parts).content).decode()
            if name:  # MATLAB keeps the insides of objects in a variable without one.
                numeric[name] = element
    return _values(numeric[chosen(numeric, variable, "numeric variable")].parts(MAX_BYTES))


def _values(parts: Iterator[_Element]) -> Array:
    flags, shape, _ = int(next(parts).numbers()[0]), next(parts).numbers().tolist(), next(parts)
    check_limit(prod(shape), MAX_ENTRIES, "entries")
    if flags & _IS_COMPLEX:
        raise InputError("it holds complex numbers")
    if min(shape) < 0:
        raise ValueError("a size is negative")
    if flags & 0xFF != _SPARSE_CLASS:
        return next(parts).numbers().reshape(shape, order="F")
    rows, starts = next(parts).numbers().astype(np.uint32), next(parts).numbers()
    count = int(starts[-1])
    if len(starts) != shape[1] + 1 or count > len(rows) or starts[0] or (starts[1:] < starts[:-1]).any():
        raise ValueError("a sparse matrix is damaged")
    dense = np.zeros(shape)
    columns = np.repeat(np.arange(shape[1]), np.diff(starts))
    dense[rows[:count], columns] = 1 if flags & _IS_LOGICAL else next(parts).numbers()[:count]
    return dense
