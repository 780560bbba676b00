"""Arrays as text for other programs. Unless it was asked to round, each reads back equal, with its labels."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact.arrays.fuzzy_array import FuzzyArray, as_row
from fuzzyexact.arrays.numbers import counted, quoted
from fuzzyexact.arrays.printing import readable_lines, readable_texts
from fuzzyexact.errors import InputError
from fuzzyexact.io.containers import array
from fuzzyexact.io.documents import to_document
from fuzzyexact.io.fields import VECTOR_HEADING, label_field
from fuzzyexact.io.latex_text import to_latex
from fuzzyexact.io.readers.delimited import unmistakable

_AMSMATH_COLUMNS = 10  # The most that a bmatrix takes.
_MOST_PADDED = 15  # With more places, padded decimals could pass for a printf of doubles.


@dataclass(frozen=True)
class _Style:
    """How an array is to be set."""

    decimals: int | None
    is_rounded: bool
    """Whether rounding changed any value."""
    is_column: bool


def export(data: Any, format: str, *, decimals: int | None = None, column: bool = False) -> str:
    r"""A vector or matrix as text for another program, exact by default. Takes about linear time.

    Values are decimals where they terminate, else fractions. Labels are escaped so that they stay text.

    Args:
        data: Anything that `fuzzyexact.array` takes.
        format: "csv", "tsv", "json", "latex" or "matlab".
        decimals: Round to this many places for display, halves to even. If that changes a value, LaTeX and
            MATLAB say so in a comment, and JSON in the field "rounded_to".
        column: Set a vector as a column in LaTeX and MATLAB. In CSV and TSV it always is one.

    Returns:
        The text, which ends with a newline.

    Raises:
        InputError: The format is another, the data are not degrees, `decimals` is no number of places, or
            `column` is given for a matrix.

    >>> print(export([[0.5, "1/3"], [0, 1]], "latex"), end="")
    \begin{bmatrix}
      0.5 & \frac{1}{3} \\
      0 & 1
    \end{bmatrix}
    >>> print(export([0.5, "1/3"], "matlab", decimals=2, column=True), end="")
    [0.5;
     0.33]
    % vector
    % rounded to 2 decimals
    """
    if format not in _WRITERS:
        raise InputError(f"format must be one of {', '.join(_WRITERS)}, not {quoted(format)}")
    exact = array(data)
    if column and exact.ndim != 1:
        raise InputError("column=True sets a vector as a column, but this is a matrix; its transpose is .T")
    shown = array(exact, decimals)
    style = _Style(decimals, is_rounded=decimals is not None and shown != exact, is_column=column)
    return "\n".join(_WRITERS[format](shown, style)) + "\n"


def _as_matrix(data: FuzzyArray, style: _Style) -> FuzzyArray:
    """A vector is one row, or one column."""
    if data.ndim == 2:
        return data
    row = as_row(data)
    return row.T if style.is_column and len(data) > 1 else row


def _escaped_labels(data: FuzzyArray, escape: Callable[[str], str]) -> list[list[str]]:
    return [list(map(escape, names or ())) for names in (None, *data.labels)[-2:]]


def _table(lines: list[str], row_labels: list[str], header: list[str], separator: str) -> list[str]:
    if row_labels:
        lines = [label + separator + line for label, line in zip(row_labels, lines, strict=True)]
    return [separator.join(["", *header] if row_labels else header), *lines] if header else lines


def _delimited(data: FuzzyArray, separator: str) -> list[str]:
    row_labels, header = _escaped_labels(data, label_field)
    if data.ndim == 1:
        return _table(readable_texts(data.coded).tolist(), header, [VECTOR_HEADING], separator)
    lines = _table(readable_lines(data.coded, separator), row_labels, header, separator)
    return lines if header and row_labels else unmistakable(lines, separator, bool(header))


def _json(data: FuzzyArray, style: _Style) -> list[str]:
    return [json.dumps(to_document(data) | ({"rounded_to": style.decimals} if style.is_rounded else {}))]


def _notes(data: FuzzyArray, style: _Style) -> list[str]:
    shape = ["% vector"] if data.ndim == 1 else ["% matrix"] * (len(data) == 1)
    return shape + [f"% rounded to {counted(style.decimals or 0, 'decimal')}"] * style.is_rounded


def _latex_number(text: str, decimals: int | None) -> str:
    if decimals:  # A printed table shows every place, as in 0.50.
        return (text if "." in text else f"{text}.").ljust(min(decimals, _MOST_PADDED) + 2, "0")
    return rf"\frac{{{text.replace('/', '}{')}}}" if "/" in text else text


def _latex(data: FuzzyArray, style: _Style) -> list[str]:
    matrix = _as_matrix(data, style)
    rows = [
        " & ".join([_latex_number(text, style.decimals) for text in row])
        for row in readable_texts(matrix.coded).tolist()
    ]
    row_labels, header = _escaped_labels(matrix, to_latex)
    lines = _table(rows, row_labels, header, " & ")
    lines = [rf"  {line} \\" for line in lines[:-1]] + [f"  {lines[-1]}"]
    columns = "c" * matrix.shape[1]
    if header:
        lines[0] += r" \hline"
    if row_labels or header:
        begin, end = rf"\begin{{array}}{{{'l|' if row_labels else ''}{columns}}}", r"\end{array}"
    elif len(columns) > _AMSMATH_COLUMNS:
        begin, end = rf"\left[\begin{{array}}{{{columns}}}", r"\end{array}\right]"
    else:
        begin, end = r"\begin{bmatrix}", r"\end{bmatrix}"
    return [begin, *_notes(data, style), *lines, end]


def _matlab(data: FuzzyArray, style: _Style) -> list[str]:
    matrix = _as_matrix(data, style)
    literal = "[" + ";\n ".join(readable_lines(matrix.coded, " ")) + "]"
    axes = zip(("rows", "columns"), _escaped_labels(matrix, str), strict=True)
    return [
        literal,
        *_notes(data, style),
        *(f"% {axis}: {json.dumps(names)}" for axis, names in axes if names),
    ]


_WRITERS: dict[str, Callable[[FuzzyArray, _Style], list[str]]] = {
    "csv": lambda data, _: _delimited(data, ","),
    "tsv": lambda data, _: _delimited(data, "\t"),
    "json": _json,
    "latex": _latex,
    "matlab": _matlab,
}
