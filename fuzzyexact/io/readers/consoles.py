"""What the consoles of MATLAB, Octave, Julia, R and pandas print: blocks of columns, factors, positions."""

import re
from dataclasses import replace

from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import FieldKind, kind_of
from fuzzyexact.io.readers.cells import Cells, axis_labels, on_lines
from fuzzyexact.io.readers.layout import table_cells
from fuzzyexact.io.readers.options import DEFAULTS, Origin
from fuzzyexact.io.readers.tables import Table

_MATLAB_COLUMNS = r"Columns? (?P<first>\d{1,9})(?: (?:through|and) (?P<last>\d{1,9}))?:?"
_R_COLUMNS = r"(?=\[,(?P<r_first>\d{1,9})\])(?:\[,(?P<r_last>\d{1,9})\][ \t]*+)++"
_COLUMNS = re.compile(f"{_MATLAB_COLUMNS}|{_R_COLUMNS}")
_FACTOR = re.compile(r"1\.0++([eE][+-]\d++)[ \t]*+\*")
_CAPTION = re.compile(
    r"\d++[×x]\d++(?: (?:\w++ ){1,3}(?:array|matrix|vector))?|(?:Diagonal|Permutation) Matrix"
    r"|(?:\d++×\d++|\d++-element) (?:Bit)?(?:Matrix|Vector|Array)(?:\{.*\})?:"
)
_R_ROW = re.compile(r"\[\d++,\]")
_R_POSITION = re.compile(r"\[(\d{1,9})\](?=[ \t]++[^\s\[])")
_SERIES_FOOTER = re.compile(r"\n(?:Name: .*, )?dtype: \w++\s*+\Z")
_SPARSE = re.compile(r"\(\d++, ?\d++\)[ \t]++(?:->|[\d.]++[ \t]*+$)", re.MULTILINE)

_HEADING = "|".join(pattern.pattern for pattern in (_COLUMNS, _FACTOR, _CAPTION))
_ANY_MARK = re.compile(
    rf"^[ \t]*+(?:(?:{_HEADING})[ \t]*+$|{_R_ROW.pattern}[ \t]|\[1\][ \t]++[^\s\[]|{_SPARSE.pattern})",
    re.MULTILINE,
)
_SAMPLE = 2**12

Line = tuple[int, list[str]]


def is_console_output(text: str) -> bool:
    """Whether a text has a mark that only a console prints."""
    return bool(_ANY_MARK.search(text.lstrip("\n")[:_SAMPLE]) or _SERIES_FOOTER.search(text[-_SAMPLE:]))


def console_cells(text: str) -> Cells:
    """The cells that a console printed, with its blocks of columns put side by side."""
    if _SPARSE.search(text):
        raise InputError("it lists the entries of a sparse matrix: print full(A) instead")
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if _SERIES_FOOTER.search(text[-_SAMPLE:]):
        return _series(lines[:-1])
    if _R_POSITION.match(lines[0][1]):
        return _r_vector(lines)
    exponent = ""
    blocks: list[list[Line]] = [[]]
    headings = []
    for number, line in lines:
        if heading := _COLUMNS.fullmatch(line):
            headings.append((number, heading))
            blocks += [[]] if blocks[-1] else []
        elif (factor := _FACTOR.fullmatch(line)) and not blocks[0] and not exponent:
            exponent = factor[1]
        elif blocks[0] or not _CAPTION.fullmatch(line):
            blocks[-1].append((number, [entry + exponent for entry in line.split()]))
    if not headings:  # R with names for the columns alone, or MATLAB with one block.
        rows = [row[1:] if _R_ROW.fullmatch(row[0]) else row for _, row in blocks[0]]
        table = Table(rows, on_lines([number for number, _ in blocks[0]]), Origin.TYPED)
        cells = table_cells(table, DEFAULTS)
        return replace(cells, ndim=2) if _R_ROW.search(text) else cells
    return _side_by_side(blocks, headings)


def _series(lines: list[tuple[int, str]]) -> Cells:
    """Each line of a pandas Series is a label and a value. The name of its index may come first."""
    rows = [(number, line.rsplit(maxsplit=1)) for number, line in lines]
    if rows and len(rows[0][1]) == 1 and kind_of(rows[0][1][0]) is FieldKind.WORD:
        del rows[0]
    cells = Cells.of([row for _, row in rows], place=on_lines([number for number, _ in rows]))
    if cells.fields.shape[1] != 2:
        raise InputError(f"line {rows[0][0]} should hold a label and a value")
    labels = None, axis_labels(cells.fields[:, 0])
    return Cells(cells.fields[:, 1:].T, 1, labels, lambda _, entry: cells.place(entry, 1))


def _r_vector(lines: list[tuple[int, str]]) -> Cells:
    values: list[str] = []
    for number, line in lines:
        position = _R_POSITION.match(line)
        if not position or int(position[1]) != len(values) + 1:
            raise InputError(f"line {number} should go on with the vector at [{len(values) + 1}]")
        values += line[position.end() :].split()
    return Cells.of([values], 1)


def _side_by_side(blocks: list[list[Line]], headings: list[tuple[int, re.Match[str]]]) -> Cells:
    is_r = bool(headings[0][1]["r_first"])
    rows: list[list[str]] = [[] for _ in blocks[0]]
    if len(blocks) != len(headings) or not rows:
        raise InputError(f"line {headings[0][0]}: each block of rows must follow one heading of columns")
    for block, (number, heading) in zip(blocks, headings, strict=True):
        first = int(heading["first"] or heading["r_first"])
        width = int(heading["last"] or heading["r_last"] or first) - first + 1
        if first != len(rows[0]) + 1:
            raise InputError(f"line {number}: column {len(rows[0]) + 1} should come next, not column {first}")
        if len(block) != len(rows):
            raise InputError(
                f"line {number}: this block has {len(block)} rows, but the first has {len(rows)}"
            )
        for row, (line, values) in zip(rows, block, strict=True):
            if len(values) - is_r != width:
                raise InputError(f"line {line} has {len(values) - is_r} values under {width} columns")
            row += values[is_r:]
    cells = Cells.of(rows, 2 if is_r else None)
    names = tuple(values[0] for _, values in blocks[0])
    return replace(cells, labels=(names, None)) if is_r and not _R_ROW.fullmatch(names[0]) else cells
