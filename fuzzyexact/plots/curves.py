"""The picture of a system's distance along a parameter."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from fuzzyexact.plots.canvas import (
    BLUE,
    FONT_SIZE,
    GREEN,
    HOLLOW,
    ORANGE,
    PLAIN,
    axes_for,
    label_text,
    number_text,
    require,
    room,
)

if TYPE_CHECKING:
    from fuzzyexact.symbolic import DistanceCurve

_NAMED_KNOTS = 8


def _draw_distances(ax: Axes, curve: "DistanceCurve") -> None:
    """The line breaks at each jump, where the value is a full point and a limit that differs a hollow one."""
    knots, jumps = curve.knots, set(curve.jumps)
    points: list[Any] = knots[:1]
    for before, knot in pairwise(knots):
        points += [(np.nan, np.nan), knot] if before[0] == knot[0] else [knot]
    ax.plot(*np.array(points, float).T, "o-", color=BLUE, markersize=4)
    if limits := [(t, height) for t, height in knots if t in jumps and height != curve(t)]:
        ax.plot(*np.array(limits, float).T, marker="o", color=BLUE, label="limit at a jump", **HOLLOW)


def _draw_parameters(ax: Axes, values: Any, height: float, colour: str, label: str) -> None:
    """A SymPy set of intervals and points, as thick level lines whose open ends are hollow."""
    if values.is_empty:
        return
    spans, open_ends = [], []
    for part in values.args if values.is_Union else [values]:
        if part.is_Interval:
            spans.append((part.start, part.end, np.nan))
            open_ends += [part.start] * bool(part.left_open) + [part.end] * bool(part.right_open)
        else:
            spans += [(point, point, np.nan) for point in part]
    ends = np.array(spans, float).ravel()
    ax.plot(ends, ends * 0 + height, "o-", color=colour, linewidth=4, markersize=7, label=label)
    if open_ends:
        places = np.array(open_ends, float)
        ax.plot(places, np.full(len(places), height), marker="o", color=colour, markersize=7, **HOLLOW)


def distance_curve(curve: "DistanceCurve", *, ax: Axes | None = None) -> Axes:
    """Δ(t), with its knots and jumps, where the system is consistent, and where Δ is not attained.

    Hollow points are limits and open ends. Up to 8 knots have their exact t along the top.

    Args:
        curve: A result of `symbolic.distance_curve`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `curve` is something else.

    >>> import sympy
    >>> from fuzzyexact import symbolic
    >>> ax = distance_curve(symbolic.distance_curve([[0.5]], [sympy.Symbol("t")]))
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 0.0], [0.5, 0.0], [1.0, 0.5]]
    """
    from fuzzyexact.symbolic import DistanceCurve  # SymPy is slow to load, and no other picture needs it.

    require(curve, DistanceCurve, "curve", "a result of symbolic.distance_curve")
    ax, name = axes_for(ax), label_text(str(curve.parameter))
    top, unattained = float(max(height for _, height in curve.knots)) or 1, curve.domain - curve.attained
    _draw_distances(ax, curve)
    _draw_parameters(ax, curve.consistent, 0, GREEN, "consistent")
    _draw_parameters(ax, unattained, -0.07 * top, ORANGE, "Δ is not attained")
    if ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize=FONT_SIZE)
    if len(places := sorted({t for t, _ in curve.knots})) <= _NAMED_KNOTS:
        t = np.array(places, float)
        apart = np.diff(t, prepend=-np.inf) * room(ax)[0] >= (t[-1] - t[0]) * FONT_SIZE * 1.2
        texts = [number_text(place) if clear else "" for place, clear in zip(places, apart, strict=True)]
        ax.secondary_xaxis("top").set_xticks(t, texts, fontsize=FONT_SIZE, rotation=90)
        ax.vlines(t, 0, 1, transform=ax.get_xaxis_transform(), color="0.88", linewidth=0.8, zorder=0)
    ax.set_ylim((-0.05 if unattained.is_empty else -0.12) * top, 1.08 * top)
    ax.set_xlabel(name, **PLAIN)
    ax.set_ylabel(f"Δ({name})", **PLAIN)
    return ax
