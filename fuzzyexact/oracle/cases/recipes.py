"""How a draft becomes the inputs of each form."""

from collections.abc import Callable
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact import floating
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import composition_named
from fuzzyexact.oracle.cases import matrix_inputs, relation_inputs
from fuzzyexact.oracle.cases.choices import pick
from fuzzyexact.oracle.cases.drafts import Draft
from fuzzyexact.oracle.cases.families.structures import shared_rows
from fuzzyexact.oracle.judging.inputs import FACTORS, LIMITS, SAMPLES, SYSTEM, Form
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.topics import losses, matrices, relations
from fuzzyexact.oracle.judging.topics.optima import PRICED_LIMITS, PRICED_SYSTEM

SMALL = 12
"""The most entries that a counterexample should have."""

COST_RANGES = [(3, 5), (-5, -3), (-3, 3), (-9, 9)]
"""Near costs of one sign make a covering problem that is hard for a greedy search."""

# A sound solver may try every way to pick a column for each row, and keep a vector for each.
_MOST_CHOICES, _MOST_LISTED_ENTRIES = 1000, 9000


def _equations(draft: Draft) -> dict[str, Array]:
    return {"A": draft.A, "b": draft.b[:, -1]}


def _limits(draft: Draft) -> dict[str, Array]:
    """Limits around the targets. Those of the last row stay tight, since a large case's trap is there."""
    widths = np.zeros((2, len(draft.b)), object)
    for side in widths:
        options = pick(draft.choose, [[0], *[[0, 0, draft.step, draft.gap]] * 2, [draft.unit]])
        side[:] = [pick(draft.choose, options) for _ in side]
    if len(draft.b) > SMALL:
        widths[:, [0, -1]] = 0
    b = draft.b[:, -1]
    return {"A": draft.A, "lower": draft.clipped(b - widths[0]), "upper": draft.clipped(b + widths[1])}


def _is_easy_to_list(problem: Problem) -> bool:
    """Whether even a naive search lists the problem's minimal elements quickly."""
    A = problem.map.matrix.to_numpy()
    rows, columns = A.shape
    allowed = min(_MOST_CHOICES, _MOST_LISTED_ENTRIES // columns)
    if columns**rows <= allowed:
        return True
    region = problem.approximate_solutions if "b" in problem.inputs else problem.between
    near, far = problem.map.sided((region.lower, region.upper), (region.upper, region.lower))
    # Each column of `alone` has one unknown at its limit, and the others where they have no effect.
    idle = int(composition_named(problem.composition).complements_vectors)
    alone = np.where(np.eye(columns, dtype=bool), np.array(problem.map.limit(far), float), idle)
    terms = abs(floating.compose(A, alone, problem.composition) - idle)
    needs = abs(np.array(near, float) - idle)
    choices = (terms >= needs[:, None] - 1e-9)[needs > 0].sum(axis=1)
    return prod(max(int(count), 1) for count in choices) <= allowed


def _priced(inputs: Callable[[Draft], dict[str, Array]]) -> Callable[[Draft], dict[str, Any]]:
    """The same inputs, with costs in whole numbers or tenths."""

    def make(draft: Draft) -> dict[str, Any]:
        # Most traps leave no solution, and then there is nothing to optimise.
        if (mend := pick(draft.choose, [None, Draft.plant, shared_rows])) and max(draft.shape) <= SMALL:
            mend(draft)
        (least, most), parts = pick(draft.choose, COST_RANGES), pick(draft.choose, [1, 1, 10])
        return inputs(draft) | {
            "costs": [Fraction(draft.choose(least * parts, most * parts), parts) for _ in draft.x]
        }

    return make


class Recipe(NamedTuple):
    """How to generate the problems of one form."""

    make: Callable[[Draft], dict[str, Any]]
    """The inputs by name. Arrays of degrees are numerators in the engine's form, and the rest are final."""
    longest: int | None = None
    """The greatest length of any axis, for a form whose answers are costly."""
    is_easy: Callable[[Problem], bool] = _is_easy_to_list
    """Whether a naive search can answer. If not, the operations that need a search skip the problem."""


RECIPES: dict[Form, Recipe] = {
    SYSTEM: Recipe(_equations),
    LIMITS: Recipe(_limits),
    PRICED_SYSTEM: Recipe(_priced(_equations)),
    PRICED_LIMITS: Recipe(_priced(_limits)),
    FACTORS: Recipe(lambda draft: {"A": draft.A, "B": draft.x}),
    SAMPLES: Recipe(lambda draft: {"X": draft.A, "Y": draft.b}),
    matrices.RIGHT_EQUATION: Recipe(matrix_inputs.right_equation, 33, matrix_inputs.has_few_corners),
    matrices.LEFT_EQUATION: Recipe(matrix_inputs.left_equation, 33, matrix_inputs.has_few_left_corners),
    losses.FEW_SAMPLES: Recipe(lambda draft: {"X": draft.A, "Y": draft.b}, longest=4),
    relations.RELATION: Recipe(relation_inputs.relation, longest=17),
    relations.POWER: Recipe(relation_inputs.power, longest=9),
    relations.EQUIVALENCE: Recipe(relation_inputs.equivalence, longest=17),
    relations.CUT: Recipe(relation_inputs.cut),
    relations.TWO_RELATIONS: Recipe(relation_inputs.two_relations),
    relations.IMPLIED_FACTORS: Recipe(relation_inputs.implied_factors),
}
