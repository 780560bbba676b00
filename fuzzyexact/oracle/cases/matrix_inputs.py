"""How a draft becomes a matrix equation. Values are numerators in the engine's form, as in a draft."""

from math import prod

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.drafts import Draft
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.topics.matrices import MatrixEquation

_MOST_CHOICES, _MOST_MATRICES = 1000, 100


def right_equation(draft: Draft) -> dict[str, Array]:
    """A∘X = B. The trap is in one column, so the others are mostly made solvable, lest they hide it."""
    trap = draft.b[:, -1].copy()
    if draft.shape[2] > 1 and (choice := draft.choose(0, 3)):
        draft.plant()
        if choice > 1:
            draft.b[:, -1] = trap
    return {"A": draft.A, "B": draft.b}


def left_equation(draft: Draft) -> dict[str, Array]:
    """X∘A = B."""
    return {name: values.T for name, values in right_equation(draft).items()}


def has_few_corners(problem: Problem, is_left: bool = False) -> bool:
    """Whether even a naive search lists the minimal matrices quickly."""
    equation = MatrixEquation(problem, is_left)
    rows, columns = equation.map.matrix.shape
    if columns**rows > _MOST_CHOICES:
        return False
    return prod(max(part.count_corners(), 1) for part in equation.system.solutions().parts) <= _MOST_MATRICES


def has_few_left_corners(problem: Problem) -> bool:
    """The same for X∘A = B."""
    return has_few_corners(problem, is_left=True)
