"""How a draft becomes a relation on one set. Values are numerators in the engine's form, as in a draft."""

from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.choices import as_degrees, pick
from fuzzyexact.oracle.cases.drafts import Draft
from fuzzyexact.relations import transitive_closure
from fuzzyexact.relations.bandler_kohout import IMPLICATIONS

_EXPONENTS = (2, 3, 1, 4, 5, 6, 7)


def _drawn(draft: Draft, shape: tuple[int, ...]) -> Array:
    """Entries from the draft's few values, so that they tie."""
    values = [*draft.A.flat, *draft.x.flat, *draft.b.flat]
    return np.array([pick(draft.choose, values) for _ in np.ndindex(shape)], object).reshape(shape)


def _closed(draft: Draft, steps: Array) -> Array:
    """The max-min closure, which is transitive under every t-norm."""
    rows = transitive_closure(as_degrees(steps, draft.unit)).tolist()
    return np.array([[int(value * draft.unit) for value in row] for row in rows], object)


def _one_long_path(draft: Draft, steps: Array) -> Array:
    """A path through all the elements in a drawn order. A closure that stops early misses its far end."""
    order = sorted(range(len(steps)), key=lambda _: draft.choose(0, 99))
    path = np.zeros_like(steps)
    # Strong steps keep the value of a long path above 0 under every t-norm.
    strengths = [draft.unit, draft.unit, max(draft.unit - draft.step, 1)]
    path[order[:-1], order[1:]] = [pick(draft.choose, strengths) for _ in order[1:]]
    path[order[-1], order[0]] = pick(draft.choose, [0, steps[0, 0], draft.unit])
    return path


def _symmetric(draft: Draft, steps: Array) -> Array:
    return np.triu(steps) + np.triu(steps, 1).T


def _reflexive(draft: Draft, steps: Array) -> Array:
    return np.maximum(steps, np.eye(len(steps), dtype=int).astype(object) * draft.unit)


def _similarity(draft: Draft, steps: Array) -> Array:
    return _closed(draft, _reflexive(draft, _symmetric(draft, steps)))


def _square(draft: Draft) -> Array:
    return _drawn(draft, (len(draft.A), len(draft.A)))


def relation(draft: Draft) -> dict[str, Any]:
    """A relation that often has a property, or misses it in one entry by one step."""
    steps = _square(draft)
    if shape := pick(draft.choose, [None, _one_long_path, _closed, _symmetric, _reflexive, _similarity]):
        steps = shape(draft, steps)
    if draft.choose(0, 2) == 2:
        last = len(steps) - 1
        place = pick(draft.choose, [(last, last), (last, 0), (draft.choose(0, last), draft.choose(0, last))])
        steps[place] += -draft.step if steps[place] >= draft.step else draft.step
    return {"R": draft.clipped(steps)}


def power(draft: Draft) -> dict[str, Any]:
    """A relation and a small exponent. It is never 0, since authors differ on what that gives."""
    return relation(draft) | {"k": pick(draft.choose, _EXPONENTS)}


def _with_level(draft: Draft, steps: Array) -> dict[str, Any]:
    """The level ties with an entry, or misses it by one step."""
    level = pick(draft.choose, list(steps.flat)) + pick(draft.choose, [0, 0, draft.step, -draft.step])
    return {"R": steps, "level": draft.user_matrix(draft.clipped(np.array([level], object)))[0]}


def equivalence(draft: Draft) -> dict[str, Any]:
    """A relation of which every cut is an equivalence, and a level."""
    return _with_level(draft, _similarity(draft, _square(draft)))


def cut(draft: Draft) -> dict[str, Any]:
    """Any matrix, and a level."""
    return _with_level(draft, draft.A)


def two_relations(draft: Draft) -> dict[str, Any]:
    """Two matrices of one shape."""
    return {"R": draft.A, "S": _drawn(draft, draft.A.shape)}


def implied_factors(draft: Draft) -> dict[str, Any]:
    """The factors of a Bandler–Kohout product, and its implication."""
    return {"A": draft.A, "B": draft.x, "implication": pick(draft.choose, list(IMPLICATIONS))}
