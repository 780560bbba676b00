"""Literals in brackets: MATLAB's, and the lists and arrays that Python, NumPy and SymPy print."""

import re
from itertools import pairwise

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.cells import Cells, on_lines

_NUMPY_LINE = 75

_CALL = re.compile(r"\s*+(?:\w++\.)?(?:array|asarray|matrix|Matrix|tensor|FuzzyArray)\(")
_CALL_END = re.compile(r"(?:,\s*+(?:dtype|shape)\s*+=\s*+(?:[\w.'\"<]++|\([\d, ]*+\))\s*+)*+\)\Z")
_TRANSPOSE = re.compile(r"[\])}]\s*+(\.?['’′]|\.T|\^?[Tt⊤ᵀ]|\^\{T\})\Z")
_RATIO = re.compile(r"\b(?:Fraction|Rational)\(\s*+(\d++)\s*+,\s*+(\d++)\s*+\)")
_SCALAR = re.compile(
    r"\b(?:(?:np|numpy)\.(?:float|u?int)\d++|Decimal|Fraction)\(([^(),\s]*+)\)|\bnp\.(True|False)_"
)
_STRING = re.compile(r"""(?<![^\s,\[])(['"])([\w./+−-]++)\1""")
# Dots alone on a line, or with numbers after them, stand for entries that were left out.
_CONTINUATION = re.compile(r"(?:(?<=[\d.,;])|\A)[ \t]*+\.\.\.[ \t]*+(?:[A-Za-z].*+)?\n")
_INNER_ROW = re.compile(r"\[([^\[\]]*+)\][\s,;]*+")
_SQUARE = str.maketrans("({)}", "[[]]")
_JOINED = "\v"  # A line break that does not end a row.


def is_bracketed(text: str) -> bool:
    """Whether a text starts with a bracket, maybe after a factor or the name of a constructor."""
    return bool(re.match(r"\s*+(?:[\d./ ]++\*\s*+)?[\[({]", text) or _CALL.match(text))


def entries(text: str) -> list[str]:
    """The entries of one row, between blanks or commas. Two commas hold an empty entry."""
    if "/ " in text or " /" in text:
        text = "/".join(part.strip() for part in text.split("/"))
    if "," not in text:
        return text.split()
    return [entry for part in text.strip().removesuffix(",").split(",") for entry in part.split() or [""]]


def bracketed_cells(text: str) -> Cells:
    """A literal, maybe transposed or passed to `array`. Takes linear time, and does not recurse."""
    line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
    text = text.strip().rstrip(";,. \t\n")
    transpose = _TRANSPOSE.search(text, max(0, len(text) - 20))
    if transpose:
        text = text[: transpose.start(1)].rstrip()
    call = _CALL.match(text)
    if call and (end := _CALL_END.search(text, max(0, len(text) - 200))):
        text = text[call.end() : end.start()].strip()
    if "(" in text or "np." in text:
        text = _SCALAR.sub(lambda scalar: scalar[1] or scalar[2] or "", _RATIO.sub(r"\1/\2", text))
    text = text.translate(_SQUARE)
    if "'" in text or '"' in text:
        text = _STRING.sub(r"\2", text)
    cells = _contents(_inside(text), line, is_python=bool(call))
    return cells.T if transpose else cells


def _inside(text: str) -> str:
    if re.search(r"\[\s*+\[\s*+\[", text):
        raise InputError("its brackets are nested deeper than the limit of 2, which a matrix needs")
    if text.count("[") != text.count("]"):
        raise InputError(f"it has {text.count('[')} opening brackets but {text.count(']')} closing ones")
    if extra := text[: text.find("[")] or text[text.rfind("]") + 1 :]:
        raise _unexpected(extra)
    has_row_per_line = re.match(r"\[[^\[\]\n]*+\][ \t]*+\n", text)  # As MATLAB prints a symbolic matrix.
    return text if has_row_per_line else text[1:-1]


def _unexpected(text: str) -> InputError:
    return InputError(f"{quoted(text.strip())} is not part of a matrix of numbers; nothing is evaluated")


def _contents(text: str, line: int, is_python: bool) -> Cells:
    if "[" in text:
        return _nested(text)
    if is_python or _is_wrapped_vector(text):
        return Cells.of([entries(text)], 1)
    return matlab_rows(text, line)


def _nested(text: str) -> Cells:
    # After anything but a semicolon, dots stand for what NumPy left out.
    text = re.sub(r";[ \t]*+\.\.\.[ \t]*+\n", ";", text).strip()
    rows, position = [], 0
    while position < len(text):
        row = _INNER_ROW.match(text, position)
        if not row:
            raise _unexpected(text[position:])
        rows.append(entries(row[1]))
        position = row.end()
    return Cells.of(rows, 2)


def _is_wrapped_vector(text: str) -> bool:
    """Whether line breaks only wrap a vector that Python or NumPy printed. In MATLAB they end rows."""
    if ";" in text or "..." in text or "\n" not in text.strip():
        return False
    lines = text.strip().split("\n")
    is_list = all(line.rstrip().endswith(",") for line in lines[:-1])
    if not is_list and not _is_wrapped_by_numpy(f" {text}".split("\n")):
        return False
    lengths = {len(entries(line)) for line in lines}
    if len(lengths) == 1 and lengths != {1}:
        raise InputError(
            "it may be a matrix with a row on each line, or one long vector: "
            "end each row with a semicolon, or put the vector on one line"
        )
    return True


def _is_wrapped_by_numpy(lines: list[str]) -> bool:
    """NumPy pads entries to one width, and breaks a line only when the next would not fit."""
    starts = [entry.start() for entry in re.finditer(r"\S+", lines[0][:_NUMPY_LINE])]
    steps = {after - before for before, after in pairwise(starts)}
    if "," in lines[0] or len(steps) != 1 or not all(re.match(r" \S", line) for line in lines):
        return False
    room = (_NUMPY_LINE - 1) // steps.pop()
    lengths = [len(line.split()) for line in lines]
    return set(lengths[:-1]) == {room} and lengths[-1] <= room


def matlab_rows(text: str, line: int = 1) -> Cells:
    """Rows that end at a semicolon or a line break, and go on after three dots."""
    if "..." in text:
        text = _CONTINUATION.sub(_JOINED, text)
    rows, lines = [], []
    for whole_line in text.split("\n"):
        for part in whole_line.split(";"):
            if row := entries(part):
                rows.append(row)
                lines.append(line + part.count(_JOINED, 0, len(part) - len(part.lstrip())))
            line += part.count(_JOINED)
        line += 1
    return Cells.of(rows, 2 if ";" in text else None, on_lines(lines))
