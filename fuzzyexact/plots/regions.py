"""The picture of a solution set of two unknowns.

The set's boxes share the extreme element, so their union is a staircase with a step at each far corner.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from fuzzyexact.equations import Solutions
from fuzzyexact.errors import InputError
from fuzzyexact.plots.canvas import (
    BLUE,
    HOLLOW,
    ORANGE,
    PLAIN,
    SKY,
    axes_for,
    label_text,
    legend_above,
    point_text,
    require,
)

_LISTED_CORNERS = 2


class _Stair(NamedTuple):
    """The far corner of a box, and whether the box is open there in each unknown."""

    point: list[Fraction]
    is_open: tuple[bool, ...]


def _steps(solutions: Solutions) -> list[_Stair]:
    """The steps in order, from the one that reaches farthest from the extreme element in x[0]."""
    rising = solutions.meaning.complements_unknown
    steps = [
        _Stair(box.upper.tolist(), box.upper_open) if rising else _Stair(box.lower.tolist(), box.lower_open)
        for box in solutions.boxes(timeout=None)
    ]
    return sorted(steps, key=lambda step: (-step.point[0] if rising else step.point[0], step.is_open[0]))


def _draw_staircase(ax: Axes, extreme: list[Fraction], steps: list[_Stair]) -> None:
    x, y = np.array([extreme, *(step.point for step in steps)], float).repeat(2, axis=0).T
    outline = np.column_stack([np.roll(x, -1), y])
    ax.fill(*outline.T, facecolor=(SKY, 0.35), linewidth=0)
    # The outline leaves the extreme element, has two edges at each step, and returns.
    edges = np.stack([outline, np.roll(outline, -1, axis=0), np.full(outline.shape, np.nan)], axis=1)
    is_open = np.array([False, *(end for step in steps for end in step.is_open), False])
    ax.plot(*edges[~is_open].reshape(-1, 2).T, color=BLUE, linewidth=2)
    if is_open.any():
        ax.plot(*edges[is_open].reshape(-1, 2).T, color=BLUE, linewidth=1.5, dashes=(2, 2))


def _corner_label(name: str, points: list[list[Fraction]]) -> str:
    listed = len(points) <= _LISTED_CORNERS
    return f"{name}: " + (", ".join(map(point_text, sorted(points))) if listed else f"{len(points):,} points")


def solution_set(solutions: Solutions, *, ax: Axes | None = None) -> Axes:
    """A solution set of two unknowns in the unit square, with its greatest and minimal elements.

    Under min-… these are the lowest and the maximal ones. Dashed edges and hollow corners are not in the set,
    which may be a line, a point or empty. Costs as much as `boxes()`, of which n rows give at most n + 1.

    Args:
        solutions: A result of `solutions()`, `approximate_solutions()` or `solve_inequalities`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `solutions` is something else, or does not have two unknowns.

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

    composition, extreme = solutions.meaning, solutions.extreme().tolist()
    steps = _steps(solutions)
    _draw_staircase(ax, extreme, steps)
    label = _corner_label(composition.extreme_name, [extreme])
    ax.plot(*np.array(extreme, float), "s", color=BLUE, markersize=9, label=label)
    if members := [step.point for step in steps if not any(step.is_open)]:
        label = _corner_label(composition.corner_name, members)
        ax.plot(*np.array(members, float).T, "o", color=ORANGE, markersize=6, label=label)
    if limits := [step.point for step in steps if any(step.is_open)]:
        label = _corner_label("not in the set", limits)
        ax.plot(*np.array(limits, float).T, marker="o", color=ORANGE, markersize=6, label=label, **HOLLOW)
    legend_above(ax, 1)
    return ax
