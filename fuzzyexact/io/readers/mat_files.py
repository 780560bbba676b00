"""The numeric variables of a MAT-file, as save writes it with -v6 or -v7, or by default in Octave.

A binary file is a 128-byte header and then elements, each a type, a length and that many bytes. A variable
is an element, maybe compressed, made of elements: flags, shape, name, values. SciPy's reader is not used
because one damaged byte can make it crash the interpreter.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.limits import MAX_BYTES, MAX_ENTRIES, check_limit
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.cells import chosen

OCTAVE_TEXT = b"# Created by Octave"

_TEXT_VARIABLE = re.compile(r"^# name: (.*)\n# type: (.*)\n", re.MULTILINE)
_BYTE_ORDERS = {b"\x00\x01IM": "<", b"\x01\x00MI": ">"}
_NUMBER_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_COMPRESSED = 15
_NUMERIC_CLASSES = range(5, 16)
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
    if data.startswith(OCTAVE_TEXT):
        return _text_variable(data.decode().replace("\r\n", "\n"), variable)
    if data[124:128] not in _BYTE_ORDERS:
        raise ValueError("its header is that of another format, such as -v7.3 or -ascii")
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
    first, second = next(parts), next(parts, None)
    if second is None:  # The class does not tell: Octave gives a sparse logical matrix a dense one's.
        return first.numbers().reshape(shape, order="F")
    rows, starts = first.numbers().astype(np.uint32), second.numbers()
    count = int(starts[-1])
    if len(starts) != shape[1] + 1 or count > len(rows) or starts[0] or (starts[1:] < starts[:-1]).any():
        raise ValueError("a sparse matrix is damaged")
    values = np.ones(count, bool) if flags & _IS_LOGICAL else next(parts).numbers()[:count]
    dense = np.zeros(shape, values.dtype)
    columns = np.repeat(np.arange(shape[1]), np.diff(starts))
    dense[rows[:count], columns] = values
    return dense


def _text_variable(text: str, variable: str | None) -> Array:
    """Octave writes floats with 17 digits, so they are read as floats and not as decimal text."""
    pieces = _TEXT_VARIABLE.split(text)
    names, kinds, bodies = pieces[1::3], pieces[2::3], pieces[3::3]
    k = names.index(chosen(names, variable, "variable"))
    if names.count(names[k]) > 1 or not re.fullmatch(r"(?:float |bool )?(?:matrix|scalar)|bool", kinds[k]):
        raise InputError(
            f"{quoted(names[k])} is not a full matrix, or not the only one so named: use save -v7"
        )
    values = np.loadtxt(bodies[k].splitlines(), np.float32 if "float" in kinds[k] else float, ndmin=2)
    if "matrix" in kinds[k] and not bodies[k].startswith("# rows: {}\n# columns: {}\n".format(*values.shape)):
        raise ValueError("the values do not fill the rows and columns that it declares")
    return values
