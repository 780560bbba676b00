"""Seeded cases for `check`: a schedule of families and sizes, and the inputs that a draft becomes.

The seed changes the values and the small shapes, but not the start of the schedule. So even a short run meets
every family and every large size. To generate another kind of input, add a line to `RECIPES`.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.oracle.cases.case import Case, posed
from fuzzyexact.oracle.cases.choices import Lengths, as_degrees
from fuzzyexact.oracle.cases.drafts import TOLERANCE, Draft, draw_draft
from fuzzyexact.oracle.cases.families import DECIDED_LAST, MIXED, Family, structures
from fuzzyexact.oracle.cases.growth import (
    EDGES,
    GROWTHS,
    LONGEST,
    Large,
    Shape,
    distinct,
    flatten,
    repeated,
    single,
)
from fuzzyexact.oracle.cases.recipes import RECIPES, SMALL
from fuzzyexact.oracle.judging.inputs import INPUTS, Form
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation

DECIMALS = 7
"""The most decimal places of a generated value. One step is then well above the default tolerance."""
# Large cases cost most, so they take every third turn at first and fewer afterwards.
_EARLY_TURNS, _EARLY_PERIOD, _LATE_PERIOD = 120, 3, 12
_DRAWN_PLACES = (1, 1, 2, 2, 2, 2, 3, DECIMALS)


_FIRST_LARGE = [
    Large(structures.last_row_out_of_reach, repeated, "n", 256),
    Large(structures.last_entry_serves, repeated, "m", 256),
    Large(structures.last_row_blocks, distinct, "n", 256),
    Large(structures.last_entry_serves, single, "n", 256),
    Large(structures.last_column_serves, distinct, "m", 256),
    Large(structures.last_row_blocks, repeated, "p", 256),
    Large(structures.last_entry_serves, distinct, "nm", 32),
    Large(structures.last_entry_serves, repeated, "n", 256),
    Large(structures.last_row_blocks, repeated, "n", 32),
    Large(structures.last_column_serves, repeated, "m", 32),
    Large(structures.last_row_out_of_reach, single, "n", 64),
    Large(structures.last_entry_serves, distinct, "m", 64),
    Large(structures.last_entry_serves, single, "n", 128),
    Large(structures.last_column_serves, repeated, "m", 128),
    Large(structures.last_row_out_of_reach, distinct, "n", 32),
    Large(structures.blocked_columns, distinct, "n", 256),
    Large(structures.last_row_blocks, repeated, "nm", 64),
    Large(structures.many_solutions, single, "n", 64),
    Large(structures.last_entry_serves, repeated, "m", 64),
    Large(structures.noisy, distinct, "nm", 16),
]


def _large_plan(random: Random, turn: int) -> Large:
    if turn < len(_FIRST_LARGE):
        return _FIRST_LARGE[turn]
    axes = random.choice(["n", "n", "n", "m", "m", "p", "nm"])
    edge = random.choice([16, 32] if axes == "nm" else EDGES)
    return Large(random.choice(random.choice([DECIDED_LAST, MIXED])), random.choice(GROWTHS), axes, edge)


def _small_shape(random: Random, turn: int) -> Shape:
    """Mostly tiny, since those are quick and tie most often. Each family starts with room for its trap."""
    if turn < len(MIXED):
        return random.randint(3, 4), random.randint(2, 4), 2
    if random.random() < 0.2:
        return random.randint(3, 12), random.randint(3, 12), random.choice([1, 2, 5, 9])
    rows, columns = random.choices([1, 2, 3, 4, 5], [2, 4, 4, 3, 2], k=2)
    return rows, columns, random.randint(1, 3)


class _Maker(NamedTuple):
    """Makes problems of one kind."""

    form: Form
    composition: Composition
    decimals: int
    max_size: int | None = None
    tolerance: Fraction = TOLERANCE

    def _allowed(self, shape: Shape) -> Shape:
        limits = [limit for limit in (self.max_size, RECIPES[self.form].longest) if limit]
        rows, columns, outputs = (min([length, *limits]) for length in shape)
        return rows, columns, outputs if self.form.has_axis("p") else 1

    def _draft(self, random: Random, shape: Shape) -> Draft:
        decimals = min(self.decimals, DECIMALS)
        step = 10 ** max(decimals - random.choice(_DRAWN_PLACES), 0)
        lengths = tuple(Lengths(length, length) for length in self._allowed(shape))
        draft = draw_draft(random.randint, self.composition, 10**decimals, step, lengths)
        return replace(draft, tolerance=min(self.tolerance, TOLERANCE))

    def _problem(self, draft: Draft) -> Problem:
        inputs = RECIPES[self.form].make(draft)
        degrees = {
            name: as_degrees(inputs[name], draft.unit) for name in inputs if INPUTS[name].role != "other"
        }
        return posed(inputs | degrees, self.composition)

    def small(self, random: Random, family: Family, shape: Shape, is_tied: bool = False) -> Problem:
        draft = self._draft(random, shape)
        if is_tied:
            flatten(draft)
        family(draft)
        draft.rotate()
        return self._problem(draft)

    def large(self, random: Random, plan: Large) -> Problem:
        shape = (2, 2, 2) if plan.family in DECIDED_LAST else (3, random.randint(2, 3), 2)
        draft = self._draft(random, shape)
        axes = plan.axes if self.form.has_axis("p") else plan.axes.replace("p", "m")
        plan._replace(axes=axes).build(draft, random.randint(1, 2), self._allowed((LONGEST,) * 3))
        return self._problem(draft)

    def scheduled(self, seed: int, number: int) -> tuple[Problem, str]:
        """The problem of a turn, and the name of its family."""
        random = Random(f"{seed} {number} {self.form} {self.composition.name}")
        large_before = _large_turns(number)
        if _large_turns(number + 1) > large_before:
            plan = _large_plan(random, large_before)
            return self.large(random, plan), _name(plan.family)
        turn = number - large_before
        family = MIXED[turn % len(MIXED)]
        return self.small(random, family, _small_shape(random, turn)), _name(family)


def _large_turns(turns: int) -> int:
    """How many of the first turns are for large cases."""
    return min(turns, _EARLY_TURNS) // _EARLY_PERIOD + max(turns - _EARLY_TURNS, 0) // _LATE_PERIOD


def _name(family: Family) -> str:
    return family.__name__.replace("_", " ")


def _suited(operations: list[Operation], problem: Problem) -> list[Operation]:
    direct = [each for each in operations if not each.kind.needs_search]
    is_easy = RECIPES[operations[0].form].is_easy
    return operations if len(direct) < len(operations) and is_easy(problem) else direct


def generated_cases(
    pairs: list[tuple[str, str]],
    count: int,
    seed: int,
    max_size: int | None = None,
    decimals: int = DECIMALS,
    tolerance: Fraction = TOLERANCE,
) -> Iterator[Case]:
    """Hard cases, in rounds. The first 60 rounds hold every family and every large size.

    Args:
        pairs: The names of an operation and a composition, for each kind of question wanted.
        count: The number of rounds. Each has a case for each pair, but for lists that would be too long.
        seed: The same seed gives the same cases.
        max_size: The greatest length of any axis, if there is to be one.
        decimals: The most decimal places of any value. More than `DECIMALS` are never used.
        tolerance: What the solver is allowed. Below the default, near ratios come nearer.

    Returns:
        The cases. Operations that take the same inputs share each problem.

    >>> case = list(generated_cases([("distance", "max-min")], 3, seed=0))[-1]
    >>> case.family, case.problem["A"].shape
    ('last row out of reach', (257, 2))
    """
    groups: dict[_Maker, list[Operation]] = {}
    for name, composition in pairs:
        operation = SOLVER_OPERATIONS[name]
        maker = _Maker(operation.form, composition_named(composition), decimals, max_size, tolerance)
        groups.setdefault(maker, []).append(operation)
    for number in range(count):
        for maker, operations in groups.items():
            problem, family = maker.scheduled(seed, number)
            for operation in _suited(operations, problem):
                yield Case(operation, problem, f"generated case {number + 1} of seed {seed}", family=family)


@cache
def _small_shapes(form: Form) -> dict[Shape, int]:
    """Each shape that gives these inputs few enough entries, and that number of entries."""
    lengths = range(1, SMALL)
    entries = {
        shape: sum(prod(shape["nmp".index(axis)] for axis in axes) for axes in form.axes.values())
        for shape in product(lengths, lengths, lengths if form.has_axis("p") else [1])
        if form.has_axis("m") or shape[0] == shape[1]  # A relation on one set takes the longer of the two.
    }
    return {shape: count for shape, count in entries.items() if count <= SMALL}


def small_cases(like: Case, count: int, decimals: int = DECIMALS) -> Iterator[Case]:
    """Cases of at most `SMALL` entries, among which to look for a smaller counterexample.

    Args:
        like: A case with the operation and composition wanted.
        count: How many to make.
        decimals: The most decimal places of any value.

    Returns:
        The cases, of every family and shape.
    """
    form, random = like.operation.form, Random(str(like.pair))
    maker, shapes = _Maker(form, composition_named(like.problem.composition), decimals), _small_shapes(form)
    for shape in random.choices(list(shapes), list(shapes.values()), k=count):
        # Ties pack the most solutions into few entries.
        problem = maker.small(random, random.choice(MIXED), shape, is_tied=random.random() < 0.25)
        yield like._replace(problem=problem)
