"""Arrays as text and HTML for people. Large ones show their edges only."""

from collections.abc import Sequence
from html import escape
from unicodedata import combining, east_asian_width

import numpy as np

from fuzzyexact.arrays.axes import Labels
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.arrays.printing import entry_texts

_SHOWN_WHOLE = 20
_EDGE = 4
_GAP = "…"


def is_abridged(shape: tuple[int, ...]) -> bool:
    """Whether an array of this shape is shown by its edges only."""
    return max(shape) > _SHOWN_WHOLE


def _edges(length: int) -> list[int]:
    return list(range(length)) if length <= _SHOWN_WHOLE else [*range(_EDGE), *range(length - _EDGE, length)]


def _with_gap(items: Sequence[str], length: int) -> list[str]:
    return list(items) if length <= _SHOWN_WHOLE else [*items[:_EDGE], _GAP, *items[_EDGE:]]


def _table(values: Coded, labels: Labels) -> tuple[list[list[str]], list[str] | None, list[str] | None]:
    """The cells to show, with the labels of their rows and columns. A vector is one row."""
    if len(values.shape) == 1:
        values, labels = values[None], (None, *labels)
    n, m = values.shape
    cells = [_with_gap(row, m) for row in entry_texts(values[np.ix_(_edges(n), _edges(m))]).tolist()]
    if n > _SHOWN_WHOLE:
        cells.insert(_EDGE, [_GAP] * len(cells[0]))
    rows, columns = (
        _with_gap([printable(names[i]) for i in _edges(len(names))], len(names)) if names else None
        for names in labels
    )
    return cells, rows, columns


def text_width(text: str) -> int:
    """The columns that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def padded(cells: list[list[str]]) -> list[list[str]]:
    """The cells, each filled with spaces to the width of its column."""
    widths = [max(map(text_width, column)) for column in zip(*cells, strict=True)]
    return [
        [cell + " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in cells
    ]


def as_text(values: Coded, labels: Labels) -> str:
    """An array for a terminal, in aligned columns."""
    cells, rows, columns = _table(values, labels)
    if not rows and not columns:
        lines = [f"[{'  '.join(row)}]" for row in padded(cells)]
        return lines[0] if len(values.shape) == 1 else "[" + "\n ".join(lines) + "]"
    if len(values.shape) == 1 and columns:
        return "[" + "  ".join(f"{name}: {cell}" for name, cell in zip(columns, cells[0], strict=True)) + "]"
    if rows:
        cells = [[name, *row] for name, row in zip(rows, cells, strict=True)]
    if columns:
        cells.insert(0, ["", *columns] if rows else columns)
    return "\n".join("  ".join(row).rstrip() for row in padded(cells))


def as_html(values: Coded, labels: Labels) -> str:
    """An array as a table for a notebook, with its labels escaped."""

    def tagged(tag: str, texts: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    cells, rows, columns = _table(values, labels)
    lines = [tagged("th", ["", *columns] if rows else columns)] if columns else []
    lines += [
        tagged("th", rows[i : i + 1] if rows else []) + tagged("td", row) for i, row in enumerate(cells)
    ]
    # The classes keep a notebook from typesetting a label that holds dollar signs.
    opening = '<table class="tex2jax_ignore mathjax_ignore">'
    if is_abridged(values.shape):
        opening += f"<caption>{' × '.join(f'{length:,}' for length in values.shape)}</caption>"
    return opening + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
