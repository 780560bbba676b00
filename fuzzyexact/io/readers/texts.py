"""Pasted text as an array, or as the texts of its cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from fuzzyexact.arrays.conversion import CellError
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.io.fields import number_text
from fuzzyexact.io.readers.json_arrays import has_json_object, json_array
from fuzzyexact.io.readers.options import Origin
from fuzzyexact.io.readers.pasted import pasted_cells

_FILE_NAME = re.compile(r"[^\n%#]+\.(?:csv|tsv|txt|xlsx|mat|np[yz]|json|tex|m)")


@contextmanager
def about(name: str) -> Iterator[None]:
    """Start the message of a reader's error with the name of what it was reading."""
    try:
        yield
    except InputError as error:
        if isinstance(error, CellError) or str(error).startswith((f"{name} ", f"{name}, ")):
            raise
        joint = "," if str(error).startswith(("line ", "row ", "sheet ")) else ":"
        error.args = (f"{name}{joint} {error}",)
        raise


def parse(text: str, name: str, one_row: int = 1, decimals: int | None = None) -> FuzzyArray:
    """Pasted text as an array. `one_row` is the number of axes of a single row that may have 1 or 2."""
    with about(name):
        if len(text) < 1000 and _FILE_NAME.fullmatch(text):
            raise InputError(f"{quoted(text)} looks like a file's name: use fuzzyexact.read")
        if has_json_object(text):
            return json_array(parse_json(text), None, name, decimals)
        return pasted_cells(text).settled(one_row).array(name, decimals)


def cell_texts(text: str, name: str = "array") -> list[Any]:
    r"""The entries of pasted text with the digits that were printed, in the shape that `array` gives.

    Each is spelled as `array` takes a single entry, but is not checked to be a number.

    >>> cell_texts(r"\begin{bmatrix} 0.20 & \frac{1}{3} \\ 0.3333 & 1 \end{bmatrix}")
    [['0.20', '1/3'], ['0.3333', '1']]
    """
    with about(name):
        fields = pasted_cells(text, origin=Origin.TYPED).settled(1).shaped
    return np.array(list(map(number_text, fields.flat)), object).reshape(fields.shape).tolist()
