"""The picture of a system's right-hand side and its Chebyshev approximations."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.equations import System
from fuzzyexact.equations.first_few import FirstFew, first_few
from fuzzyexact.plots.canvas import (
    BLUE,
    ORANGE,
    RED,
    SKY,
    axes_for,
    label_inches,
    legend_above,
    mark_indices,
    number_text,
    require,
    room,
)

_ROWS_IN_ORDER = 40
_VECTOR_MARKS = 1000  # More would bloat a PDF or an SVG.


def _how_many(corners: FirstFew[FuzzyArray]) -> str:
    count = len(corners.items)
    if corners.count is not None:
        return {0: "none: the ends are open", 1: "the only one"}.get(count, f"all {count}")
    if count:
        return f"first {count}"
    return "too large to search" if corners.refusal else "none found in time"


def _draw_band(ax: Axes, b: Array, distance: float, label: str) -> tuple[float, float]:
    """b and its band, row by row or else as differences from b against b. Returns the range of heights."""
    style: dict[str, Any] = {"color": SKY, "alpha": 0.35, "linewidth": 0, "label": label}
    if len(b) <= _ROWS_IN_ORDER:
        rows, low, high = np.arange(len(b)), np.maximum(b - distance, 0), np.minimum(b + distance, 1)
        ax.hlines(b, rows - 0.4, rows + 0.4, color="black", label="b")
        ax.bar(rows, high - low, bottom=low, **style)
        ax.set(xlabel="row", ylabel="degree", xlim=(-0.6, len(b) - 0.4))
        return (low.min(), high.max()) if high.max() > low.min() else (0, 1)
    # The band is cut off at 0 and 1, so its edges bend at Δ and 1 − Δ.
    start, end = max(b.min() - 0.02, 0), min(b.max() + 0.02, 1)
    bends = np.sort(np.clip([start, distance, 1 - distance, end], start, end))
    ax.hlines(0, start, end, color="black", label="b", zorder=3)
    ax.fill_between(bends, -np.minimum(bends, distance), np.minimum(1 - bends, distance), **style)
    ax.set(xlabel=f"b, in {len(b):,} rows", ylabel="difference from b")
    return -(distance or 0.1), distance or 0.1


def _draw_approximations(
    ax: Axes, system: System[Any], corners: FirstFew[FuzzyArray], x: Array, base: Array
) -> None:
    """The extreme approximation and the corners, with row i at x[i] and heights measured from base[i]."""
    composition, rows = system.meaning, len(x)
    few = rows <= _ROWS_IN_ORDER
    vectors = np.array([system.extreme_approximation(), *corners.items], float)
    # Approximations often agree in a row, so each has a place of its own there.
    shifts = np.linspace(-0.4, 0.4, len(vectors) + 2)[1:-1] * few
    xs, ys = np.add.outer(shifts, x), vectors - base
    size = np.clip(room(ax)[0] / rows / 2, 4.5, 8) if few else np.clip(80 / np.sqrt(rows), 1, 6)
    marks: dict[str, Any] = {"markersize": size, "markeredgewidth": 0, "rasterized": rows > _VECTOR_MARKS}
    # Each triangle points to where the other approximations lie.
    extreme_mark, corner_mark = ("^", "v") if composition.complements_vectors else ("v", "^")
    extreme_name, corner_name = composition.approximation_names
    label = f"{extreme_name} approximation"
    ax.plot(xs[0], ys[0], extreme_mark, color=BLUE, label=label, **marks)
    label = f"{corner_name} ({_how_many(corners)})"
    ax.plot(xs[1:].ravel(), ys[1:].ravel(), corner_mark, color=ORANGE, label=label, **marks)


def approximations(
    system: System[Any], *, limit: int = 3, timeout: float | None = 2, ax: Axes | None = None
) -> Axes:
    """Row by row: b, the band b ± Δ, the extremal Chebyshev approximations, and the rows of `conflict()`.

    If Δ is not attained there are no approximations, and the title says so. Over 40 rows are drawn as
    differences from b, against b. Costs one `distance` and the search for minimal approximations.

    Args:
        system: A system of equations, under any composition.
        limit: The most minimal approximations (maximal under min-…) to draw. The legend says if that is all.
        timeout: The longest wait for the next of them, in seconds, or None for no limit.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `system` is something else, or an option is out of range.

    >>> from fuzzyexact import MaxMinSystem
    >>> approximations(MaxMinSystem([[0.5], [0.21]], [0.58, 0.05])).get_title()
    'max-min: Δ = 0.16'
    """
    require(system, System, "system", "a system of equations, such as MaxMinSystem(A, b) or fit.systems[k]")
    corners = first_few(system.corner_approximations(timeout=timeout), whole_number(limit, "limit", 1))
    distance, attained, b = system.distance(), system.distance_is_attained(), system.b.to_numpy()
    symbol = "∇" if system.meaning.complements_vectors else "Δ"
    few = len(b) <= _ROWS_IN_ORDER
    ax = axes_for(ax, (6.4, 3.8 + 0.7 * label_inches(system.row_labels if few else None)))
    heights = _draw_band(ax, b, float(distance), f"b ± {symbol}")
    if few:
        mark_indices(ax, 0, system.row_labels)
    x, base = (np.arange(len(b)), np.zeros(len(b))) if few else (b, b)
    if attained:
        _draw_approximations(ax, system, corners, x, base)
    if rows := system.conflict():
        ax.plot(x[rows], (b - base)[rows], "o", color=RED, fillstyle="none", markersize=11, label="conflict")
    title = f"{system.composition}: {symbol} = {number_text(distance)}".replace("= ≈", "≈ ")
    ax.set_title(title if attained else f"{title}, which no x attains")
    for handle in legend_above(ax, 3, *heights).get_lines():
        handle.set_markersize(8)
    return ax
