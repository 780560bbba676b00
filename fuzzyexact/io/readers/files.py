"""`read`: a file or standard input, by its suffix."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fuzzyexact.arrays.conversion import CellError, to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.limits import MAX_BYTES, check_limit
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.io.readers.binaries import matlab_array, numpy_array, workbook_cells
from fuzzyexact.io.readers.cells import Cells, chosen, row_and_column
from fuzzyexact.io.readers.delimited import delimited_cells
from fuzzyexact.io.readers.json_arrays import has_json_object, json_array
from fuzzyexact.io.readers.mat_files import OCTAVE_TEXT
from fuzzyexact.io.readers.pasted import pasted_cells
from fuzzyexact.io.readers.texts import about

FilePath = str | os.PathLike[str]

_DECODERS = {".mat": matlab_array, ".npy": numpy_array, ".npz": numpy_array}
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")


def read(path: FilePath, *, name: str | None = None) -> FuzzyArray:
    """The exact vector or matrix in a file, with its labels. The path "-" is standard input.

    Reads .csv, .tsv, .xlsx, .mat, .npy, .npz and .json, and any other file as text that `array` takes.
    A table is a matrix, even with one row or column. "book.xlsx:Sheet2" and "data.mat:A" choose a part
    of a file. Error messages count from 1, and call the file `name` or else by its path. Takes time
    linear in the size of the file, but for one sort of values that share no small denominator.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "A.csv")).write_text(";hot;wet\\nMay;0,25;2/3\\n")
    ...     print(read(path))
         hot   wet
    May  0.25  2/3
    """
    file, part = file_and_part(path)
    name = name or _name(path)
    with about(name):
        found = _contents(file, part, name)
    if isinstance(found, FuzzyArray):
        return found
    cells = found.settled(one_row=2)
    with _counting_from_one(cells):
        return cells.array(name)


def read_json(path: FilePath) -> Any:
    """A JSON file, with each number as its text: for the fields saved beside `to_document`'s own."""
    with about(_name(path)):
        return parse_json(_text(_bytes(os.fspath(path))))


def _name(path: FilePath) -> str:
    return "standard input" if path == "-" else printable(os.fspath(path))


def file_and_part(path: FilePath) -> tuple[str, str | None]:
    """A path such as data.mat:A as the file and the part of it, if one is named."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read takes a path, not {quoted(path)} ({type(path).__name__})")
    whole = os.fspath(path)
    file, _, part = whole.rpartition(":")
    if part and not os.path.exists(whole) and (file == "-" or os.path.isfile(file)):
        return file, part
    return whole, None


def _contents(file: str, part: str | None, name: str) -> Cells | FuzzyArray:
    suffix = Path(file).suffix.lower()
    if suffix in _OTHER_WORKBOOKS:
        raise InputError(f"{suffix} files are not read: save the sheet as .xlsx or .csv")
    data = _bytes(file)
    if data.startswith(OCTAVE_TEXT):  # Octave saves this under any name.
        suffix = ".mat"
    if suffix in (".xlsx", ".xlsm"):
        return workbook_cells(data, part)
    with _counting_from_one(None):
        if suffix in _DECODERS:
            return FuzzyArray(to_coded(_DECODERS[suffix](data, part), name))
        if suffix in (".csv", ".tsv"):
            if part is not None:
                chosen((), part, "part")
            return delimited_cells(data if data.isascii() else _text(data).encode())  # Spares two copies.
        text = _text(data)
        if suffix == ".json" or has_json_object(text):
            return json_array(parse_json(text), part, name)
    return pasted_cells(text, part)


@contextmanager
def _counting_from_one(cells: Cells | None) -> Iterator[None]:
    """Give a bad entry's place in the file, instead of its index."""
    try:
        yield
    except CellError as error:
        i, j = (0, *error.index)[-2:]
        if cells:
            place, advice = cells.place(i, j), cells.advice(i, j)
        else:
            place, advice = row_and_column(i, j) if len(error.index) == 2 else f"entry {j + 1}", ""
        value = "the cell" if error.value == "''" else error.value
        raise InputError(f"{error.name}, {place}: {value} {error.problem}{advice}") from None


def _bytes(file: str) -> bytes:
    try:
        if file != "-":
            with open(file, "rb") as stream:
                size = os.fstat(stream.fileno()).st_size
                check_limit(size, MAX_BYTES, "bytes")
                return _all_of(stream, size)
        if sys.stdin is None:
            raise InputError("it is closed")
        return _all_of(sys.stdin.buffer, 0)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None


def _all_of(stream: BinaryIO, expected: int) -> bytes:
    """A pipe does not say how long it is, and may never end."""
    chunks: list[bytes] = []
    size, wanted = 0, max(expected + 1, 2**20)
    while not chunks or len(chunks[-1]) == wanted:
        chunks.append(stream.read(wanted))
        size += len(chunks[-1])
        check_limit(size, MAX_BYTES, "bytes")
    return b"".join(chunks)


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f'line {line}: not UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8")') from None
