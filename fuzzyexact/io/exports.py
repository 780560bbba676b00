"""Arrays as exact text for other programs. Each format reads back equal, with its labels."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.printing import readable_lines, readable_texts
from fuzzyexact.errors import InputError
from fuzzyexact.io.containers import array
from fuzzyexact.io.documents import to_document
from fuzzyexact.io.fields import VECTOR_HEADING, label_field
from fuzzyexact.io.latex_text import to_latex
from fuzzyexact.io.readers.delimited import unmistakable

_AMSMATH_COLUMNS = 10  # The most that a bmatrix takes.


def export(data: Any, format: str) -> str:
    r"""A vector or matrix as exact text for another program. Takes about linear time.

    Values are decimals where they terminate, else fractions. Labels are escaped so that they stay text.

    Args:
        data: Anything that `fuzzyexact.array` takes.
        format: "csv", "tsv", "json", "latex" or "matlab".

    Returns:
        The text, which ends with a newline.

    Raises:
        InputError: The format is another, or the data are not degrees.

    >>> print(export([[0.5, "1/3"], [0, 1]], "latex"), end="")
    \begin{bmatrix}
      0.5 & \frac{1}{3} \\
      0 & 1
    \end{bmatrix}
    """
    if format not in _WRITERS:
        raise InputError(f"format must be one of {', '.join(_WRITERS)}, not {quoted(format)}")
    return "\n".join(_WRITERS[format](array(data))) + "\n"


def _rows(data: FuzzyArray) -> Coded:
    """A vector is one row."""
    return data.coded[None] if data.ndim == 1 else data.coded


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
    return lines if header else unmistakable(lines, separator)


def _json(data: FuzzyArray) -> list[str]:
    return [json.dumps(to_document(data))]


def _shape_note(data: FuzzyArray) -> list[str]:
    return ["% vector"] if data.ndim == 1 else ["% matrix"] * (len(data) == 1)


def _latex(data: FuzzyArray) -> list[str]:
    rows = [
        " & ".join([rf"\frac{{{text.replace('/', '}{')}}}" if "/" in text else text for text in row])
        for row in readable_texts(_rows(data)).tolist()
    ]
    row_labels, header = _escaped_labels(data, to_latex)
    lines = _table(rows, row_labels, header, " & ")
    lines = [rf"  {line} \\" for line in lines[:-1]] + [f"  {lines[-1]}"]
    columns = "c" * data.shape[-1]
    if header:
        lines[0] += r" \hline"
    if row_labels or header:
        begin, end = rf"\begin{{array}}{{{'l|' if row_labels else ''}{columns}}}", r"\end{array}"
    elif len(columns) > _AMSMATH_COLUMNS:
        begin, end = rf"\left[\begin{{array}}{{{columns}}}", r"\end{array}\right]"
    else:
        begin, end = r"\begin{bmatrix}", r"\end{bmatrix}"
    return [begin, *_shape_note(data), *lines, end]


def _matlab(data: FuzzyArray) -> list[str]:
    literal = "[" + ";\n ".join(readable_lines(_rows(data), " ")) + "]"
    axes = zip(("rows", "columns"), _escaped_labels(data, str), strict=True)
    return [literal, *_shape_note(data), *(f"% {axis}: {json.dumps(names)}" for axis, names in axes if names)]


_WRITERS: dict[str, Callable[[FuzzyArray], list[str]]] = {
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": _json,
    "latex": _latex,
    "matlab": _matlab,
}
