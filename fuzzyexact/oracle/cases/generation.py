"""Seeded inputs for `check`, rich in ties, zeros, ones and planted solutions."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import composition_named
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations import compose
from fuzzyexact.equations.complements import engine_vectors
from fuzzyexact.io import array
from fuzzyexact.oracle.cases.case import AXES, MOST_LISTED_COLUMNS, Case, posed
from fuzzyexact.oracle.judging.operations import (
    FACTORS,
    LIMITS,
    SAMPLES,
    SOLVER_OPERATIONS,
    SYSTEM,
    Operation,
)
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.reference.brute_force import DEFINITIONS

Sizes = dict[str, int]

UNIT = 10_000
"""Every generated value is a whole number of ten-thousandths."""
SMALL = 12
"""The most entries that a counterexample should have."""

# A sound solver may try every way to pick a column for each row.
_MOST_CHOICES = 1000
_LARGE = ((20, 21), (17, 17), (66, 3), (3, 66), (33, 9), (9, 33))
# The few pairs of hundredths for which b + (a − b) falls short of a in float64.
_INEXACT_GAPS = [
    (a, b)
    for a in range(0, UNIT, 100)
    for b in range(0, a, 100)
    if b / UNIT + (a / UNIT - b / UNIT) < a / UNIT
]


def _palette(random: Random, composition: str) -> list[int]:
    hundredths, near_one = range(0, UNIT + 1, 100), Fraction(UNIT - 1, UNIT)
    base = random.randrange(100, UNIT, 100)
    few = random.sample(hundredths, random.randint(2, 4))
    palettes = [
        few,
        [*few, 0, UNIT],
        [0, 0, UNIT, base],
        hundredths[::10],
        hundredths[::10],
        hundredths,
        hundredths,
    ]
    # Products of four-decimal values come closer to one another than any float solver's tolerance.
    if (DEFINITIONS[composition].term(near_one, near_one) * UNIT).denominator == 1:
        palettes.append([base - 1, base, base + 1, *few, random.randrange(UNIT)])
    return list(random.choice(palettes))


def _inputs(random: Random, names: tuple[str, ...], composition: str, sizes: Sizes) -> dict[str, Array]:
    palette = _palette(random, composition)
    n, m, p = sizes["n"], sizes["m"], sizes["p"] if names in (FACTORS, SAMPLES) else 1

    def drawn(*shape: int, among: list[int] = palette) -> Array:
        return np.reshape(random.choices(among, k=prod(shape)), shape)

    sparse = random.random() < (0.2 if m < 6 else 0.5)
    A, x = drawn(n, m) * drawn(n, m, among=[0, 0, 1] if sparse else [1]), drawn(m, p)
    if names != FACTORS and random.random() < 0.15:
        # Each row ties with its target in several columns, which makes for many minimal solutions.
        A, x = drawn(n, 1) * drawn(n, m, among=[0, 1]), np.full((m, p), UNIT)
    if max(n, m) > 5 and random.random() < 0.6:
        # In a large random matrix hardly any one row or column matters. Make a late one of each do so.
        i, j = (random.choice([-1, random.randrange(length)]) for length in (n, m))
        A[i], A[:, j], A[i, j], x[j] = 0, 0, UNIT, max(palette)
    if names == FACTORS:
        return {"A": A, "B": x}
    style = random.random()
    tied, free = random.randrange(n), random.randrange(m)
    if style > 0.8:
        x[free] = UNIT
    targets = np.rint(compose(A / UNIT, x / UNIT, composition).to_numpy() * UNIT).astype(int)
    if style < 0.25:
        targets = drawn(n, p)
    elif style < 0.5:
        targets = targets + drawn(n, p, among=[0, 0, 0, 0, 1, 100, -100, 300, -700, 1000, -2000])
    elif style < 0.6:
        targets[random.choice([0, -1, random.randrange(n)])] = drawn(p)
    elif style > 0.95 and n > 1:
        # Another row needs that unknown to be high, so a missed tie costs more than a rounding error.
        A[tied], A[tied - 1] = 0, 0
        A[tied, free], targets[tied] = random.choice(_INEXACT_GAPS)
        A[tied - 1, free], targets[tied - 1] = UNIT, UNIT
    elif style > 0.8:
        # With an unknown at 1, a lowered target tends to make some a_ij equal to b_i + Δ.
        targets[tied] -= random.randrange(100, 2500, 100)
    if names == SAMPLES:
        return {"X": A, "Y": targets}
    b = targets[:, 0]
    if names == SYSTEM:
        return {"A": A, "b": b}
    below, above = (drawn(n, among=random.choice([[0, 0, 500, 1000, 2000]] * 3 + [[UNIT]])) for _ in "lu")
    return {"A": A, "lower": b - below, "upper": b + above}


def _problem(random: Random, names: tuple[str, ...], composition: str, sizes: Sizes) -> Problem:
    plain = "max-min" if composition_named(composition).complements_vectors else composition
    inputs = _inputs(random, names, plain, sizes)
    return posed({name: array(values.clip(0, UNIT) / UNIT) for name, values in inputs.items()}, composition)


def _is_easy_to_list(problem: Problem) -> bool:
    """Whether even a naive search lists the problem's minimal elements quickly."""
    n, m = problem.map.matrix.shape
    if m > MOST_LISTED_COLUMNS:
        return False
    if m**n <= _MOST_CHOICES:
        return True
    region = problem.approximate_solutions if "b" in problem.inputs else problem.between
    near, far = problem.map.sided((region.lower, region.upper), (region.upper, region.lower))
    A, floor, top = (
        engine_vectors(problem.kind, array(values)).estimates()
        for values in (problem.map.matrix, near, problem.map.limit(far))
    )
    covering = FORMULAS[problem.kind.operator].combine(A, top) >= floor[:, None] - 1e-9
    return prod(max(int(count), 1) for count in covering[floor > 0].sum(axis=1)) <= _MOST_CHOICES


def _suited(operations: list[Operation], problem: Problem) -> list[Operation]:
    direct = [each for each in operations if not each.kind.lists]
    return operations if len(direct) < len(operations) and _is_easy_to_list(problem) else direct


def _sizes(random: Random, number: int, max_size: int | None) -> Sizes:
    """Mostly tiny, since those are quick and tie most often; larger ones come at fixed turns."""
    turn, rest = divmod(number + 1, 15 if number < 100 else 100)
    if rest == 0:
        (n, m), p = _LARGE[turn % len(_LARGE)], 2
    elif rest % 5 == 4:
        n, m, p = random.randint(3, 12), random.randint(3, 12), random.choice([1, 2, 5, 9])
    else:
        (n, m), p = random.choices([1, 2, 3, 4, 5], [2, 4, 4, 3, 2], k=2), random.randint(1, 3)
    return {axis: min(size, max_size or size) for axis, size in zip("nmp", (n, m, p), strict=True)}


def _entries(names: tuple[str, ...], sizes: Sizes) -> int:
    return sum(prod(sizes[axis] for axis in AXES[name]) for name in names)


def generated_cases(
    pairs: list[tuple[str, str]], count: int, seed: int, max_size: int | None
) -> Iterator[Case]:
    """Up to `count` cases for each pair, in rounds. Operations with the same inputs share each problem."""
    groups: dict[tuple[tuple[str, ...], str], list[Operation]] = {}
    for name, composition in pairs:
        groups.setdefault((SOLVER_OPERATIONS[name].inputs, composition), []).append(SOLVER_OPERATIONS[name])
    for number in range(count):
        for (names, composition), operations in groups.items():
            random = Random(f"{seed} {number} {names} {composition}")
            problem = _problem(random, names, composition, _sizes(random, number, max_size))
            for operation in _suited(operations, problem):
                yield Case(operation, problem, f"generated case {number + 1} of seed {seed}")


def small_cases(like: Case, count: int) -> Iterator[Case]:
    """Cases of the same operation in every shape that has few enough entries."""
    names, random = like.operation.inputs, Random(str(like.pair))
    lengths = range(1, SMALL)
    shapes = (
        dict(zip("nmp", s, strict=True))
        for s in product(lengths, lengths, [1] if names in (SYSTEM, LIMITS) else lengths)
    )
    small = [sizes for sizes in shapes if _entries(names, sizes) <= SMALL]
    for sizes in random.choices(small, [_entries(names, sizes) for sizes in small], k=count):
        yield like._replace(problem=_problem(random, names, like.problem.composition, sizes))
