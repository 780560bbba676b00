"""`read`: a file or standard input, by its suffix."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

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
from fuzzyexact.io.readers.options import Origin, ReadOptions, UnclearLayout, check_needs_no_table, option
from fuzzyexact.io.readers.pasted import pasted_cells
from fuzzyexact.io.readers.texts import about

FilePath = str | os.PathLike[str]

_DECODERS = {".mat": matlab_array, ".npy": numpy_array, ".npz": numpy_array}
_WORKBOOKS, _TABLES = (".xlsx", ".xlsm"), (".csv", ".tsv")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")


def read(
    path: FilePath,
    header: bool | None = None,
    index: bool | int | str | None = None,
    columns: Sequence[int | str] | None = None,
    decimals: int | None = None,
    encoding: str = "utf-8",
    *,
    triples: bool = False,
    name: str | None = None,
) -> FuzzyArray:
    """The exact vector or matrix in a file, with its labels.

    Reads .csv, .tsv, .xlsx, .mat, .npy, .npz and .json, and any other file as text that `array` takes.
    Takes time linear in the size of the file, but for one sort of values that share no small denominator.

    Args:
        path: The file, or "-" for standard input. "book.xlsx:Sheet2" and "data.mat:A" choose a part of it.
        header: Whether a table's first row, after any titles, names its columns. None works it out.
        index: A table's column of row labels: True for the first, False for none, or its heading, or its
            position from 0. None works it out.
        columns: The columns of a table to read, in this order, by heading or by position from 0.
        decimals: Round every entry to this many decimal places, halves to even.
        encoding: The encoding of a text file.
        triples: Whether each row of the table is a row's label, a column's label and a degree.
        name: What error messages call the file, instead of its path.

    Returns:
        The array. A table is a matrix, even with one row or column.

    Raises:
        InputError: The file cannot be read, holds something that is no degree, or has two plausible
            readings. The message gives the place, counted from 1, and any option that chooses.
        MissingExtraError: It is a workbook, and openpyxl is not installed.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "A.csv")).write_text(";hot;wet\\nMay;0,25;2/3\\n")
    ...     print(read(path))
    ...     print(read(path, columns=["wet"], decimals=2))
         hot   wet
    May  0.25  2/3
         wet
    May  0.67
    """
    options = ReadOptions(header, index, columns, decimals, encoding, triples)
    return InputFile(path, name).read(options)


class InputFile:
    """A file's bytes, kept so that they can be read in more than one way. Standard input comes only once."""

    def __init__(self, path: FilePath, name: str | None = None) -> None:
        file, self.part = file_and_part(path)
        self.name, self._suffix = name or _name(path), Path(file).suffix.lower()
        with about(self.name):
            if self._suffix in _OTHER_WORKBOOKS:
                raise InputError(f"{self._suffix} files are not read: save the sheet as .xlsx or .csv")
            self._data, self._is_piped = _bytes(file), file == "-" or not os.path.isfile(file)
        if self._data.startswith(OCTAVE_TEXT):  # Octave saves this under any name.
            self._suffix = ".mat"

    def read(self, options: ReadOptions) -> FuzzyArray:
        """The array in the file, as `fuzzyexact.read` gives it."""
        with about(self.name):
            found = self.contents(options)
            if isinstance(found, Cells):
                cells = found.settled(one_row=2)
                with _counting_from_one(cells):
                    return cells.array(self.name, options.decimals)
            check_needs_no_table(options)
            with _counting_from_one(None):
                if isinstance(found, np.ndarray):
                    return FuzzyArray(to_coded(found, self.name, decimals=options.decimals))
                return json_array(found, self.part, self.name, options.decimals)

    def readings(self, options: ReadOptions) -> list[FuzzyArray]:
        """Every array that the file may be meant as: one, unless the options leave its layout unclear."""
        try:
            return [self.read(options)]
        except UnclearLayout as unclear:
            answers: list[dict[str, Any]] = [{unclear.question: answer} for answer in (False, True)]
            return [array for answer in answers for array in self.readings(replace(options, **answer))]

    def contents(self, options: ReadOptions) -> object:
        """What the file holds before any number is judged: `Cells`, an ndarray or parsed JSON."""
        suffix, part = self._suffix, self.part
        if suffix in _WORKBOOKS:
            return workbook_cells(self._data, part, options)
        if suffix in _DECODERS:
            return _DECODERS[suffix](self._data, part)
        text = _text(self._data, options.encoding)
        if suffix in _TABLES:
            if part is not None:
                chosen((), part, "part")
            return delimited_cells(text, options)
        return parse_json(text) if self._is_json(text) else pasted_cells(text, part, options, Origin.FILE)

    def _is_json(self, text: str) -> bool:
        return self._suffix == ".json" or has_json_object(text)

    def document(self, encoding: str) -> object:
        """The parsed JSON, or None if the file holds something else."""
        if self._suffix in (*_WORKBOOKS, *_TABLES, *_DECODERS):
            return None
        return parse_json(text) if self._is_json(text := _text(self._data, encoding)) else None

    def was_piped_from(self, path: str) -> bool:
        """Whether these bytes came through a pipe, which has no name, and are those of the file at a path."""
        try:
            is_alike = self._is_piped and os.path.isfile(path) and os.path.getsize(path) == len(self._data)
            return is_alike and Path(path).read_bytes() == self._data
        except OSError:
            return False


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


def _text(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f'line {line}: not {encoding.upper()} text; save it as UTF-8 (in Excel, "CSV UTF-8"), '
            f"or name its encoding, such as cp1252 or utf-16, with {option('encoding')}"
        ) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{quoted(encoding)} is not the name of a text encoding") from None
