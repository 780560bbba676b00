"""Tests of reflexivity, symmetry and transitivity that say where they fail, and the classes at a level."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, as_degree, format_number
from fuzzyexact.arrays.coded import at_least
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import Composition
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations.complements import engine_matrix, user_vectors
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import as_relation, chaining_composition
from fuzzyexact.relations.best_paths import closure_of, is_one

_ROWS_TRIED = 3  # A relation that is not transitive mostly shows it at once, which saves its closure.


@dataclass(frozen=True)
class PropertyCheck:
    """Whether a relation has a property. It is true or false in an `if`, and its text says why.

    Attributes:
        witness: None if the property holds. Else the indices, from 0, of the elements at which it fails,
            with their `labels`.
        reason: The same in words, with the elements' labels or their numbers from 1.

    >>> check = is_symmetric([[1, 0.2], [0.3, 1]])
    >>> bool(check), check.witness, str(check)
    (False, [0, 1], 'no: R(1, 2) = 0.2, but R(2, 1) = 0.3')
    """

    witness: RowIndices | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.witness is None

    def __str__(self) -> str:
        return "yes" if self else f"no: {self.reason}"


def _entry(relation: FuzzyArray, row: int, column: int) -> str:
    labels = relation.labels[0]
    names = (printable(labels[i]) if labels else str(i + 1) for i in (row, column))
    return f"R({', '.join(names)}) = {format_number(relation[row, column])}"


def _failure(relation: FuzzyArray, witness: list[int], reason: str) -> PropertyCheck:
    return PropertyCheck(RowIndices(witness, relation.labels[0]), reason)


def _first(mask: Array) -> list[int]:
    """The index of the first true entry of a mask that has one."""
    return list(map(int, np.unravel_index(mask.argmax(), mask.shape)))


def is_reflexive(R: Any, composition: str = "max-min") -> PropertyCheck:
    """Whether R(i, i) = 1 for every i. Under a min-… composition, where R is a distance, it must be 0.

    Args:
        R: A relation on one set.
        composition: One built on a t-norm or a t-conorm.

    Returns:
        The outcome. Its witness is the first [i] that fails.

    Raises:
        InputError: R is no relation on one set, or the composition is another.

    >>> print(is_reflexive([[1, 0], [0, 0.9]]))
    no: R(2, 2) = 0.9, not 1
    """
    chosen, relation = chaining_composition(composition), as_relation(R)
    fails = ~is_one(engine_matrix(chosen, relation)[np.diag_indices(len(relation))])
    if not fails.any():
        return PropertyCheck()
    [i] = _first(fails)
    return _failure(relation, [i], f"{_entry(relation, i, i)}, not {int(not chosen.complements_matrix)}")


def is_symmetric(R: Any) -> PropertyCheck:
    """Whether R(i, j) = R(j, i) for all i and j.

    Args:
        R: A relation on one set.

    Returns:
        The outcome. Its witness is the first [i, j] that fails.

    Raises:
        InputError: R is no relation on one set.

    >>> print(is_symmetric([[1, 0.2], [0.2, 0]]))
    yes
    """
    relation = as_relation(R)
    fails = relation.coded.codes != relation.coded.codes.T
    if not fails.any():
        return PropertyCheck()
    i, j = _first(fails)
    return _failure(relation, [i, j], f"{_entry(relation, i, j)}, but {_entry(relation, j, i)}")


def is_transitive(R: Any, composition: str = "max-min") -> PropertyCheck:
    """Whether R∘R ≤ R or, under a min-… composition, R∘R ≥ R. Costs at most one closure.

    Args:
        R: A relation on one set.
        composition: One built on a t-norm or a t-conorm.

    Returns:
        The outcome. Its witness is a path [i, j, k] whose two steps ask more of R(i, k) than it gives.

    Raises:
        InputError: R is no relation on one set, or transitivity has no meaning under the composition.

    >>> print(is_transitive([[1, 0.8, 0.1], [0, 1, 0.5], [0, 0, 1]], "max-product"))
    no: R(1, 2) = 0.8 and R(2, 3) = 0.5 ask for at least 0.4, but R(1, 3) = 0.1
    """
    chosen, relation = chaining_composition(composition), as_relation(R)
    for row in range(min(_ROWS_TRIED, len(relation))):
        if not (check := _transitive_from(relation, row, chosen)):
            return check
    steps = engine_matrix(chosen, relation)
    # If no path of two steps from an element beats its row, no longer path does.
    is_raised = ~at_least(steps, closure_of(chosen.operator, steps))
    return _transitive_from(relation, _first(is_raised)[0], chosen) if is_raised.any() else PropertyCheck()


def _transitive_from(relation: FuzzyArray, i: int, composition: Composition) -> PropertyCheck:
    steps, formulas = engine_matrix(composition, relation), FORMULAS[composition.operator]
    best = products.image(formulas, steps.T, steps[i])
    fails = ~at_least(steps[i], best)
    if not fails.any():
        return PropertyCheck()
    [k] = _first(fails)
    [_, j] = _first(products.reaches(formulas, steps[i : i + 1], steps[:, k], best[k : k + 1]))
    bound = "at most" if composition.complements_vectors else "at least"
    asked = format_number(user_vectors(composition, best)[k])
    path = f"{_entry(relation, i, j)} and {_entry(relation, j, k)}"
    return _failure(relation, [i, j, k], f"{path} ask for {bound} {asked}, but {_entry(relation, i, k)}")


def classes(R: Any, level: Any, composition: str = "max-min") -> list[RowIndices]:
    """The partition at a level: i and j share a class if R(i, j) ≥ level. Takes O(n²) time.

    R is not closed first. For the clusters of a relation that is only reflexive and symmetric, pass its
    `transitive_closure`.

    Args:
        R: A relation whose cut at this level is reflexive, symmetric and transitive.
        level: A degree.
        composition: Under a min-… composition R is a distance, and a class has R(i, j) ≤ level.

    Returns:
        The classes, in the order of their first elements. Each is a list of indices from 0, with `labels`.

    Raises:
        InputError: The cut is no equivalence, so that it gives no partition. The message says where it fails.

    >>> classes([[1, 0.4, 0.8], [0.4, 1, 0.4], [0.8, 0.4, 1]], 0.5)
    [[0, 2], [1]]
    """
    chosen, relation, degree = chaining_composition(composition), as_relation(R), as_degree(level, "level")
    cut = relation.complement().cut(1 - degree) if chosen.complements_matrix else relation.cut(degree)
    related = cut.coded.codes == 1
    leaders = related.argmax(axis=1)
    if not np.array_equal(related, leaders[:, None] == leaders):
        raise InputError(_why_no_partition(relation, cut, degree))
    order = np.argsort(leaders, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(leaders[order])) + 1)
    return [RowIndices(each.tolist(), relation.labels[0]) for each in members]


def _why_no_partition(relation: FuzzyArray, cut: FuzzyArray, level: Fraction) -> str:
    start = f"there are no classes at level {format_number(level)}, because the cut there is not"
    if witness := is_reflexive(cut).witness:
        return f"{start} reflexive: {_entry(relation, witness[0], witness[0])}"
    if witness := is_symmetric(cut).witness:
        i, j = witness
        return f"{start} symmetric: {_entry(relation, i, j)}, but {_entry(relation, j, i)}"
    i, j, k = is_transitive(cut).witness or []
    return (
        f"{start} transitive: {_entry(relation, i, j)} and {_entry(relation, j, k)}, but "
        f"{_entry(relation, i, k)}. Take the transitive closure under max-min first (min-max for a distance)"
    )
