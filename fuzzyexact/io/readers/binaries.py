"""Binary files: Excel's .xlsx, MATLAB's .mat, and NumPy's .npy and .npz."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from io import BytesIO
from typing import Any

import numpy as np

from fuzzyexact.arrays.limits import MAX_BYTES, MAX_WORKBOOK_CELLS, check_limit
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import FuzzyExactError, InputError, import_extra
from fuzzyexact.io.fields import are_words
from fuzzyexact.io.readers.cells import Cells, chosen
from fuzzyexact.io.readers.layout import table_cells
from fuzzyexact.io.readers.mat_files import mat_variable
from fuzzyexact.io.readers.options import Origin, ReadOptions
from fuzzyexact.io.readers.tables import Row, Table

# XlsxWriter saves 0 for a formula, and sets one of these flags. openpyxl does not report them truly.
_AWAITS_CALCULATION = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)|calcOnSave=["'](?:0|false)""")
_ARRAY_FORMULA = "=\0"  # Before the range of such a formula. No text in a workbook holds this character.


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    """A damaged file can make its decoder raise anything at all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except FuzzyExactError:
        raise
    except Exception as error:
        raise InputError(
            f"it is not {kind} ({printable(str(error)[:100]) or type(error).__name__})"
        ) from None


def _archive(data: bytes) -> Any:
    """A zip file, unless it would unpack to more than the limit."""
    from zipfile import ZipFile  # It is slow to import, and most files need none.

    archive = ZipFile(BytesIO(data))
    check_limit(sum(item.file_size for item in archive.infolist()), MAX_BYTES, "bytes, unpacked")
    return archive


def numpy_array(data: bytes, variable: str | None) -> Array:
    """The array in an .npy file, or one of those in an .npz file. Nothing is unpickled."""
    with _decoding("a file of numbers saved by NumPy"):
        if not data.startswith(b"PK"):
            if variable is not None:
                chosen((), variable, "array")
            return np.lib.format.read_array(BytesIO(data), allow_pickle=False)
        _archive(data).close()
        archive = np.load(BytesIO(data), allow_pickle=False)
        return archive[chosen(archive.files, variable, "array")]


def matlab_array(data: bytes, variable: str | None) -> Array:
    """A numeric variable of a MAT-file."""
    with _decoding("a MAT-file as MATLAB and Octave write with save -v7"):
        return mat_variable(data, variable)


def workbook_cells(data: bytes, sheet: str | None, options: ReadOptions) -> Cells:
    """The table on a sheet: the one named, or the only one with numbers. A formula gives its saved value."""
    openpyxl = import_extra("openpyxl", "files")
    with _decoding("an .xlsx workbook"):
        archive = _archive(data)
        book = openpyxl.load_workbook(BytesIO(data), read_only=True)
        pages = [page for page in book.worksheets if sheet or page.sheet_state == "visible"]
        title = chosen([page.title for page in pages if not all(map(are_words, _rows(page)))], sheet, "sheet")

        def place(row: int, column: int) -> str:
            cell = f"{openpyxl.utils.get_column_letter(column + 1)}{row + 1}"
            return f"sheet {quoted(title)}, row {row + 1}, column {column + 1} (cell {cell})"

        rows = list(_rows(book[title]))
        formulas = list(_formula_cells(rows))
        if formulas:
            rows = list(_rows(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)[title]))
        is_stale = formulas and _AWAITS_CALCULATION.search(archive.read("xl/workbook.xml"))
        for i, j in formulas:
            if not rows[i][j] or (is_stale and rows[i][j] == "0"):
                raise InputError(
                    f"{place(i, j)}: the formula has no saved value; recalculate the workbook and save it"
                )
    return table_cells(Table(rows, place, Origin.SHEET), options)


def _formula_cells(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """The cells that formulas fill. An array formula stands in the first cell of its range alone."""
    from openpyxl.utils import range_boundaries

    for i, row in enumerate(rows):
        for j, field in enumerate(row):
            if field.startswith(_ARRAY_FORMULA):
                _, _, right, bottom = range_boundaries(field.removeprefix(_ARRAY_FORMULA))
                yield from (
                    (k, n) for k, cells in enumerate(rows[i:bottom], i) for n in range(j, len(cells[:right]))
                )
            elif field[:1] == "=":
                yield i, j


def _rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    count = 0
    for row in page.iter_rows(values_only=True):
        count += len(row) + 1
        check_limit(count, MAX_WORKBOOK_CELLS, "cells in a sheet")
        yield ["" if value is None else _field(value) for value in row]


def _field(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return _ARRAY_FORMULA + value.ref if hasattr(value, "ref") else str(value)
