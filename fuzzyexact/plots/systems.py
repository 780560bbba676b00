"""Pictures of one system: its approximations and its solutions."""

from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.equations import MinMaxSolutionSet, MinMaxSystem, Solutions, System
from fuzzyexact.errors import InputError, TimeLimitError
from fuzzyexact.plots.canvas import (
    BLUE,
    ORANGE,
    PLAIN,
    RED,
    SKY,
    axes_for,
    label_inches,
    label_text,
    legend_above,
    mark_indices,
    number_text,
    point_text,
    require,
    room,
)

_ROWS_IN_ORDER = 40
_VECTOR_MARKS = 1000  # More would bloat a PDF or an SVG.
_LISTED_CORNERS = 2


def _side_names(mirrored: bool) -> tuple[str, str]:
    return ("lowest", "maximal") if mirrored else ("greatest", "minimal")


def _first_corners(system: System[Any], limit: int, timeout: float | None) -> tuple[list[FuzzyArray], bool]:
    """Up to `limit` minimal (or maximal) approximations, and whether they are known to be all."""
    found: list[FuzzyArray] = []
    search = system.corner_approximations(timeout=timeout)
    with suppress(TimeLimitError):
        for corner in search:
            if len(found) == limit:
                return found, False
            found.append(corner)
        return found, True
    return found, False


def _how_many(count: int, complete: bool) -> str:
    if complete:
        return f"all {count}" if count > 1 else "the only one"
    return f"first {count}" if count else "none found in time"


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


def approximations(
    system: System[Any], *, limit: int = 3, timeout: float | None = 2, ax: Axes | None = None
) -> Axes:
    """Row by row: b, the band b ± Δ, the extremal Chebyshev approximations, and the rows of `conflict()`.

    It draws up to `limit` minimal approximations (maximal for min-max), stops once a wait for the next
    exceeds `timeout` seconds, and says in the legend whether all are there. Over 40 rows are drawn as
    differences from b, against b. Costs one `distance` and that search.

    >>> from fuzzyexact import MaxMinSystem
    >>> approximations(MaxMinSystem([[0.5], [0.21]], [0.58, 0.05])).get_title()
    'max-min: Δ = 0.16'
    """
    require(system, System, "system", "a system of equations, such as MaxMinSystem(A, b) or fit.systems[k]")
    corners, complete = _first_corners(system, whole_number(limit, "limit", 1), timeout)
    mirrored, distance, b = isinstance(system, MinMaxSystem), system.distance(), system.b.to_numpy()
    (extreme_name, corner_name), symbol = _side_names(mirrored), "∇" if mirrored else "Δ"
    few = len(b) <= _ROWS_IN_ORDER
    ax = axes_for(ax, (6.4, 3.8 + 0.7 * label_inches(system.row_labels if few else None)))
    heights = _draw_band(ax, b, float(distance), f"b ± {symbol}")
    if few:
        mark_indices(ax, 0, system.row_labels)

    vectors = np.array([system.extreme_approximation(), *corners], float)
    x, base = (np.arange(len(b)), np.zeros(len(b))) if few else (b, b)
    # Approximations often agree in a row, so each has a place of its own there.
    shifts = np.linspace(-0.4, 0.4, len(vectors) + 2)[1:-1] * few
    xs, ys = np.add.outer(shifts, x), vectors - base
    size = np.clip(room(ax)[0] / len(b) / 2, 4.5, 8) if few else np.clip(80 / np.sqrt(len(b)), 1, 6)
    marks: dict[str, Any] = {"markersize": size, "markeredgewidth": 0, "rasterized": len(b) > _VECTOR_MARKS}
    # Each triangle points to where the other approximations lie.
    extreme_mark, corner_mark = "^v" if mirrored else "v^"
    ax.plot(xs[0], ys[0], extreme_mark, color=BLUE, label=f"{extreme_name} approximation", **marks)
    label = f"{corner_name} ({_how_many(len(corners), complete)})"
    ax.plot(xs[1:].ravel(), ys[1:].ravel(), corner_mark, color=ORANGE, label=label, **marks)
    if rows := system.conflict():
        ax.plot(x[rows], (b - base)[rows], "o", color=RED, fillstyle="none", markersize=11, label="conflict")
    ax.set_title(f"{system.composition}: {symbol} = {number_text(distance)}".replace("= ≈", "≈ "))
    for handle in legend_above(ax, 3, *heights).get_lines():
        handle.set_markersize(8)
    return ax


def solution_set(solutions: Solutions, *, ax: Axes | None = None) -> Axes:
    """A solution set of two unknowns in the unit square, with its greatest and minimal elements.

    For min-max these are the lowest and the maximal ones. The set may be a line, a point or empty. Costs as
    much as listing the minimal elements, of which n rows give at most n + 1.

    >>> from fuzzyexact import MaxMinSystem
    >>> ax = solution_set(MaxMinSystem([[0.7, 0.4]], [0.4]).solutions())
    >>> ax.get_legend_handles_labels()[1]
    ['greatest: (0.4, 1)', 'minimal: (0, 0.4), (0.4, 0)']
    """
    require(solutions, Solutions, "solutions", "a solution set, such as system.approximate_solutions()")
    if (count := solutions.A.shape[1]) != 2:
        raise InputError(f"solutions must have 2 unknowns to be drawn, but has {count}; see its bounds()")
    ax = axes_for(ax, (4.2, 4.6))
    ax.fill([0, 1, 1, 0], [0, 0, 1, 1], facecolor="none", edgecolor="0.8", linewidth=0.8)
    ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel="x[0]", ylabel="x[1]", aspect="equal")
    for axis, name in zip((ax.xaxis, ax.yaxis), solutions.A.labels[1] or (), strict=False):
        axis.set_label_text(label_text(name), **PLAIN)
    if not solutions:
        ax.text(0.5, 0.5, "no solution", ha="center", va="center")
        return ax

    mirrored, extreme = isinstance(solutions, MinMaxSolutionSet), solutions.extreme()
    batches = list(solutions.corner_batches(timeout=None))
    corners = np.concatenate([batch.to_numpy() for batch in batches])
    corners = corners[np.argsort(-corners[:, 0] if mirrored else corners[:, 0])]
    # The boxes share the extreme element, so their union is a staircase. Its edge shows flat boxes too.
    x, y = np.vstack([extreme.to_numpy(), corners]).repeat(2, axis=0).T
    ax.fill(np.roll(x, -1), y, facecolor=(SKY, 0.35), edgecolor=BLUE, linewidth=2)

    extreme_name, corner_name = _side_names(mirrored)
    ax.plot(
        x[0], y[0], "s", color=BLUE, markersize=9, label=f"{extreme_name}: {point_text(extreme.tolist())}"
    )
    listed = len(corners) <= _LISTED_CORNERS
    points = sorted(point for batch in batches for point in batch.tolist()) if listed else []
    summary = ", ".join(map(point_text, points)) or f"{len(corners):,} points"
    ax.plot(*corners.T, "o", color=ORANGE, markersize=6, label=f"{corner_name}: {summary}")
    legend_above(ax, 1)
    return ax
