"""The tree of a relation's classes, level by level."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from fuzzyexact.arrays import FuzzyArray, as_degree
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations.complements import engine_matrix, user_vectors
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import as_relation, chaining_composition
from fuzzyexact.plots.canvas import BLUE, FONT_SIZE, RED, axes_for, label_inches, mark_indices, number_text
from fuzzyexact.relations import is_reflexive, is_symmetric
from fuzzyexact.relations.widest_paths import linkage

_MOST_WRITTEN = 12  # With more elements than this, the levels of the joins would crowd the picture.

Point = tuple[float, float]


def dendrogram(R: Any, composition: str = "max-min", *, level: Any = None, ax: Axes | None = None) -> Axes:
    """The classes of a relation's transitive closure at every level, as a tree. Takes O(n²) time.

    Two elements join at their degree in the closure. They are named by their labels, or counted from 0.

    Args:
        R: A reflexive and symmetric relation. It need not be closed.
        composition: "max-min" for a similarity, or "min-max" for a distance.
        level: A degree to mark with a line, which crosses one branch for each class at that level.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: R is not reflexive and symmetric, or the composition is another.

    >>> ax = dendrogram([[1, 0.4, 0.8], [0.4, 1, 0], [0.8, 0, 1]])
    >>> [text.get_text() for text in ax.texts]
    ['0.8', '0.4']
    """
    chosen, relation = chaining_composition(composition), as_relation(R)
    if not FORMULAS[chosen.operator].selects:
        raise InputError(
            f"a dendrogram needs max-min or min-max: the cuts of a {composition} closure can overlap"
        )
    for name, check in (
        ("reflexive", is_reflexive(relation, composition)),
        ("symmetric", is_symmetric(relation)),
    ):
        if not check:
            raise InputError(f"a dendrogram needs a {name} relation, but {check.reason}")
    marked = None if level is None else as_degree(level, "level")
    steps = engine_matrix(chosen, relation)
    order, links = linkage(steps.codes)
    labels = relation.labels[0]
    names = [labels[i] if labels else str(i) for i in order]
    ax = axes_for(ax, (5.6 + label_inches(names), min(1.6 + 0.22 * len(names), 9)))
    leaf = float(not chosen.complements_matrix)
    _draw_tree(ax, links, user_vectors(chosen, Coded(links, steps.scale)), leaf)
    if marked is not None:
        ax.axvline(float(marked), color=RED, linestyle="--", linewidth=1)
    ax.set_xlim((0, 1.02) if chosen.complements_matrix else (1, -0.02))
    ax.set(ylim=(len(names) - 0.5, -0.5), xlabel="level", title=f"Classes of the {composition} closure")
    ax.spines[["top", "right"]].set_visible(False)
    mark_indices(ax, 1, names)
    return ax


def _draw_tree(ax: Axes, links: Array, levels: FuzzyArray, leaf: float) -> None:
    """Link k lies between the leaves k and k + 1, and a class is always a run of neighbouring leaves."""
    tips: dict[int, Point] = {k: (leaf, k) for k in range(len(links) + 1)}  # By the first leaf of a class.
    other_end = list(range(len(links) + 1))
    lines: list[list[Point]] = []
    positions, waiting = levels.to_numpy(), np.argsort(-links, kind="stable").tolist()[::-1]
    while waiting:
        link = waiting.pop()
        first, last = other_end[link], other_end[link + 1]
        branches = [tips[first], tips.pop(link + 1)]
        # Classes that meet at the same level form one join.
        while waiting and waiting[-1] == last and links[last] == links[link]:
            branches.append(tips.pop(waiting.pop() + 1))
            last = other_end[last + 1]
        other_end[first], other_end[last] = last, first
        x, top, bottom = positions[link], branches[0][1], branches[-1][1]
        lines += [[(x, top), (x, bottom)], *([tip, (x, tip[1])] for tip in branches)]
        tips[first] = x, (top + bottom) / 2
        if len(links) < _MOST_WRITTEN:
            text = number_text(levels[link])
            ax.annotate(text, tips[first], (3, 3), textcoords="offset points", fontsize=FONT_SIZE)
    lines.append([tips[0], (1 - leaf, tips[0][1])])
    ax.add_collection(LineCollection(lines, colors=BLUE, linewidths=1.4 if len(links) < 100 else 0.6))
