"""What a user can say about a file, and the error that asks them to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rounding import check_decimals
from fuzzyexact.errors import InputError

_SPELLINGS = {
    "header": "header=True (--header)",
    "no header": "header=False (--no-header)",
    "index": "index=True (--index)",
    "no index": "index=False (--no-index)",
    "index column": "index=NAME (--index-column)",
    "columns": "columns= (--columns)",
    "triples": "triples=True (--triples)",
    "encoding": "encoding= (--encoding)",
}


def option(name: str) -> str:
    """An option as a message names it, for the library and for the commands."""
    return _SPELLINGS[name]


@dataclass(frozen=True)
class ReadOptions:
    """The options of `fuzzyexact.read`, which describes them. None leaves a question to the reader."""

    header: bool | None = None
    index: bool | int | str | None = None
    columns: Sequence[int | str] | None = None
    decimals: int | None = None
    encoding: str = "utf-8"
    triples: bool = False

    def __post_init__(self) -> None:
        check_decimals(self.decimals)
        # To pandas, header=0 says that there is a header. It must not pass for False.
        if not isinstance(self.header, bool | None):
            raise InputError(f"header must be True, False or None, not {quoted(self.header)}")
        if not isinstance(self.index, int | str | None):
            raise InputError(f"index must be True, False, a heading or a position, not {quoted(self.index)}")
        if self.columns is not None and not (isinstance(self.columns, list | tuple | range) and self.columns):
            raise InputError(f"columns must be a list of headings or positions, not {quoted(self.columns)}")


DEFAULTS = ReadOptions()


class Origin(Enum):
    """Where a table comes from, which says what its spelling can tell."""

    FILE = "a text file, which a program may have written"
    SHEET = "a workbook, whose numbers have no spelling"
    PASTED = "text in a program, which may have come from a file"
    TYPED = "text that no data frame wrote, so a row of 0 and 1 is data"


class UnclearLayout(InputError):
    """A row or column of a table has two readings. `question` is the option that chooses between them."""

    def __init__(self, place: str, readings: str, question: str = "header", is_first: bool = True) -> None:
        part, role = ("row", "is a header") if question == "header" else ("column", "holds labels")
        yes, no = option(question if is_first else "index column"), option(f"no {question}")
        super().__init__(
            f"{place}: this {part} may be {readings}. Pass {yes} if it {role}, or {no} if it is data"
        )
        self.question = question

    def __reduce__(self) -> tuple[type[InputError], tuple[Any, ...]]:
        """Another process gets the message, as an `InputError`."""
        return InputError, self.args


def column_position(wanted: Any, headings: Sequence[str] | None, width: int) -> int:
    """The column that an option names: by its heading, by a position from 0, or by digits that count from 1.

    Raises:
        InputError: There is no such column, or several.
    """
    headings = headings or ()
    if isinstance(wanted, str) and wanted in headings:
        if headings.count(wanted) > 1:
            raise InputError(f"it has several columns named {quoted(wanted)}")
        return headings.index(wanted)
    is_number = isinstance(wanted, str) and wanted.isdecimal() and len(wanted) < 12
    position = int(wanted) - 1 if is_number else wanted
    if type(position) is not int or not 0 <= position < width:
        present = ", ".join(map(quoted, headings[:12])) + ", …" * (len(headings) > 12)
        raise InputError(f"it has no column {quoted(wanted)}, only {present or f'{width} without headings'}")
    return position


def check_needs_no_table(options: ReadOptions) -> None:
    """Raise an `InputError` if an option asks for something that only a table has."""
    given = {
        "header": options.header,
        "index": options.index is not None and options.index is not False,
        "columns": options.columns,
        "triples": options.triples,
    }
    if name := next(filter(given.get, given), None):
        raise InputError(f"{option(name)} is for tables, and this is not one")
