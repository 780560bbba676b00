"""What all pictures share: the axes, the colours, and text that fits and stays text."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.ticker import MaxNLocator

from fuzzyexact.arrays import format_number
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, SKY, ORANGE, RED, GREEN = "#0072b2", "#56b4e9", "#e69f00", "#d55e00", "#009e73"
PALETTE = BLUE, ORANGE, GREEN, RED, SKY

PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
"""The options that keep matplotlib from typesetting a user's text."""

HOLLOW: dict[str, Any] = {"markerfacecolor": "white", "linestyle": "none", "zorder": 3}
"""The options for a point that is approached but not reached."""

FONT_SIZE = 9
LETTER_WIDTH, LINE_HEIGHT = 0.64, 1.35  # In font sizes.

_LONGEST_LABEL = 28
_LONGEST_NUMBER = 7
_NARROWEST_VIEW = 1e-6


def require(value: Any, types: Any, name: str, wanted: str) -> None:
    """Raise `InputError` unless the argument called `name` has one of the types, which `wanted` describes."""
    if not isinstance(value, types):
        raise InputError(f"{name} must be {wanted}, not {type(value).__name__}")


def axes_for(ax: Axes | None, size: tuple[float, float] = (6.4, 3.8)) -> Axes:
    """The given axes, or new ones. Call this after all checks, so that bad input leaves no empty figure."""
    if ax is None:
        return pyplot.subplots(figsize=size, layout="constrained")[1]
    require(ax, Axes, "ax", "one matplotlib Axes")
    return ax


def room(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes, in points."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def label_text(label: str) -> str:
    """On one line, and cut in the middle if long: labels often differ only at the end."""
    text, half = printable(label), _LONGEST_LABEL // 2
    return text if len(text) <= _LONGEST_LABEL else f"{text[: half - 1]}…{text[-half:]}"


def number_text(value: Fraction, digits: int = 3) -> str:
    """Exact if that is short, and else marked as rounded."""
    exact = format_number(value)
    return exact if len(exact) <= _LONGEST_NUMBER else f"≈{float(value):.{digits}g}"


def label_inches(labels: Sequence[str] | None) -> float:
    """About how much a new figure must grow to hold these labels."""
    return min(max(map(len, labels or [""])), _LONGEST_LABEL) * FONT_SIZE * LETTER_WIDTH / 72


def point_text(point: Sequence[Fraction]) -> str:
    """The coordinates in brackets, each as `number_text` writes it."""
    return f"({', '.join(map(number_text, point))})"


def mark_indices(ax: Axes, side: int, labels: Sequence[str] | None) -> None:
    """Ticks along x (side 0) or y (side 1): as many labels as fit, or else indices from 0."""
    axis, length = (ax.xaxis, ax.yaxis)[side], room(ax)[side]
    if labels is None:
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        return
    step = ceil(len(labels) * FONT_SIZE * LINE_HEIGHT / length)
    texts = [label_text(label) for label in labels[::step]]
    crowded = side == 0 and len(texts) * (max(map(len, texts)) + 1) * FONT_SIZE * LETTER_WIDTH > length
    slant: dict[str, Any] = {"rotation": 55, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axis.set_ticks(range(0, len(labels), step), texts, fontsize=FONT_SIZE, **slant, **PLAIN)


def legend_above(ax: Axes, columns: int, low: float = 0, high: float = 1) -> Legend:
    """Show y from low to high, and above that a legend, where it hides nothing and cannot be cut off."""
    legend = ax.legend(loc="upper center", ncols=columns, fontsize=FONT_SIZE, frameon=False)
    share = min((ceil(len(legend.get_texts()) / columns) * 1.8 + 1.2) * FONT_SIZE / room(ax)[1], 0.5)
    span = max(high - low, _NARROWEST_VIEW)
    bottom, top = (low + high) / 2 - 0.55 * span, (low + high) / 2 + 0.55 * span
    ticks = np.array(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(bottom, top))
    ax.set_yticks(ticks[(bottom <= ticks) & (ticks <= top)])
    ax.set_ylim(bottom, bottom + (top - bottom) / (1 - share))
    return legend
