"""A table of numbers as coloured cells, with their text if it fits."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, Normalize

from fuzzyexact.arrays.axes import Labels
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.plots.canvas import (
    FONT_SIZE,
    LETTER_WIDTH,
    LINE_HEIGHT,
    axes_for,
    label_inches,
    mark_indices,
    room,
)

_PIXELS_IN_A_CELL = 1.3  # At the least, with some to spare for the colour bar: no cell is dropped in drawing.
_SMALLEST_FONT = 6
_LUMINANCE = (0.299, 0.587, 0.114)


def _block_means(values: Array, steps: list[int]) -> Array:
    for axis, step in enumerate(steps):
        starts = np.arange(0, values.shape[axis], step)
        counts = np.diff(starts, append=values.shape[axis])
        values = np.add.reduceat(values, starts, axis) / np.expand_dims(counts, 1 - axis)
    return values


def _write_cells(ax: Axes, colours: Array, text_at: Callable[[int, int], str]) -> None:
    (n, m), (width, height) = colours.shape[:2], room(ax)

    def font_size(letters: int) -> float:
        return min(FONT_SIZE + 1, height / n / LINE_HEIGHT, width / m / LETTER_WIDTH / (letters + 0.5))

    if font_size(1) < _SMALLEST_FONT:
        return
    texts = {(i, j): text_at(i, j) for i, j in np.ndindex(n, m)}
    if (size := font_size(max(map(len, texts.values())))) < _SMALLEST_FONT:
        return
    for (i, j), text in texts.items():
        ink = "white" if colours[i, j, :3] @ _LUMINANCE < 0.5 else "black"
        ax.text(j, i, text, ha="center", va="center", fontsize=size, color=ink, in_layout=False)


def heat_map(
    ax: Axes | None,
    values: Array,
    labels: Labels,
    text_at: Callable[[int, int], str],
    *,
    meaning: str,
    colours: Colormap,
    scale: Normalize,
    zero_apart: bool = False,
) -> Axes:
    """Draw a table with a colour bar. If cells outnumber pixels, draw the means of blocks.

    Args:
        ax: The axes to draw on, or None for a new figure.
        values: The numbers that choose the colours.
        labels: The names of the rows and of the columns.
        text_at: Gives the text of the cell in a row and column. It is called only if text could fit.
        meaning: The title of the colour bar.
        colours: The colour map.
        scale: Takes values to the colour map.
        zero_apart: Whether cells that are exactly 0 get the colour map's colour for bad values.

    Returns:
        The axes.
    """
    n, m = values.shape
    width = min(max(2 + m, 4), 8) + label_inches(labels[0])
    height = min(max(1 + 0.4 * n, 2.4), 5.5) + 0.7 * label_inches(labels[1])
    ax = axes_for(ax, (width, height))
    steps = [ceil(n * _PIXELS_IN_A_CELL / ax.bbox.height), ceil(m * _PIXELS_IN_A_CELL / ax.bbox.width)]
    cells: Any = _block_means(values, steps)
    rows, columns = np.multiply(cells.shape, steps)
    cells = np.ma.masked_equal(cells, 0) if zero_apart else cells
    image = ax.imshow(
        cells,
        cmap=colours,
        norm=scale,
        aspect="auto",
        origin="upper",
        interpolation="nearest",
        extent=(-0.5, columns - 0.5, rows - 0.5, -0.5),
    )
    ax.set(xlim=(-0.5, m - 0.5), ylim=(n - 0.5, -0.5))
    ax.grid(False)
    averaged = cells.shape != values.shape
    ax.figure.colorbar(image, ax=ax, label=meaning + f", mean of {steps[0]}×{steps[1]} blocks" * averaged)
    mark_indices(ax, 1, labels[0])
    figure = ax.figure.canvas.figure
    if layout := figure.get_layout_engine():
        layout.execute(figure)  # What fits across depends on the width that the row labels leave.
    mark_indices(ax, 0, labels[1])
    if not averaged:
        _write_cells(ax, image.to_rgba(cells), text_at)
    return ax
