"""The steps by which the search for a cheapest cover gets its bounds, each against plain arithmetic.

A fault in one of them seldom shows in an optimum, because the search makes up for a weak bound by splitting.
"""

import random
from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.arrays.rationals import Rationals
from fuzzyexact.optimum_checker import check_optimum
from fuzzyexact.search.least_cost.choices import NONE, Choices
from fuzzyexact.search.least_cost.programs import LinearProgram
from fuzzyexact.search.least_cost.refinement import _solved
from fuzzyexact.search.least_cost.rounding import RoundedCosts


def choices_of(needs, price_of_rank):
    def pricing(columns, ranks):
        pairs = np.array([price_of_rank(rank).as_integer_ratio() for rank in ranks.tolist()], object)
        return Rationals(*pairs.T, pairs.max()), np.zeros(len(ranks), int)

    return Choices(np.array(needs), pricing)


@pytest.mark.parametrize("price_of_rank", [lambda k: 7**20 * k + 1, lambda k: Fraction(k, k + 10)])
def test_rounding_never_overstates_what_a_choice_adds(price_of_rank):
    choices = choices_of([[rank] for rank in range(1, 9)], price_of_rank)
    costs = choices.costs.tolist()
    rounded = RoundedCosts(choices, costs[-1])
    for taken, paid in [(NONE, 0), *enumerate(costs)]:
        extras = rounded.extra(choices.everything()._replace(lowest=np.array([taken]))).tolist()
        for cost, extra in list(zip(costs, extras, strict=True))[taken + 1 :]:
            assert 0 <= cost - paid - extra * rounded.unit < 2 * rounded.unit


def test_no_unknown_of_a_first_cover_can_be_lowered():
    rng = np.random.default_rng(0)
    for _ in range(30):
        needs = rng.integers(0, 4, (6, 4))
        needs[:, 0] += needs.max(axis=1) == 0
        choices = choices_of(needs, lambda rank: rank)
        levels = choices.cover_from(rng.permutation(len(choices)).tolist())
        x = np.where(levels == NONE, 0, choices.ranks[levels])
        candidates = np.r_[[x], x - np.eye(4, dtype=int)[x > 0]]
        is_cover = ((needs > 0) & (needs <= candidates[:, None])).any(axis=2).all(axis=1)
        assert np.flatnonzero(is_cover).tolist() == [0]


def test_elimination_gives_every_list_of_rows_its_sum():
    rng = random.Random(0)
    for _ in range(30):
        planted = [Fraction(rng.randrange(1, 50), 7) for _ in range(7)]
        lists = [rng.sample(range(7), rng.randint(2, 5)) for _ in range(6)]
        sums = [(rows, sum(planted[row] for row in rows)) for rows in lists]
        values = _solved(sums, {0: planted[0]})
        assert values[0] == planted[0]
        assert [(rows, sum(values.get(row, 0) for row in rows)) for rows in lists] == sums


def overlapping_program(*, exactly):
    """Two cheap variables that both serve the middle one of three rows, and a dear one for the last row."""
    program = LinearProgram(3, exactly=exactly)
    program.add(np.array([1.0, 1.0, 5.0]), [np.array([0, 1]), np.array([1, 2]), np.array([2])])
    return program


def test_a_row_that_is_served_twice_is_basic():
    program = overlapping_program(exactly=False)
    assert program.solve()[0].tolist() == pytest.approx([1, 1, 0])
    assert [sorted(each) for each in program.basis()] == [[0, 1], [1]]


def test_an_exact_program_serves_each_row_once():
    assert overlapping_program(exactly=True).solve()[0].tolist() == pytest.approx([1, 0, 1])


def test_a_part_in_which_only_open_ends_cost_anything_has_a_proof():
    # The first two rows force both unknowns to 1/2, and the third needs one of them to pass 1/2.
    A, lower, costs = [[0, 1], [1, 0], [0.5, 0.5]], [0.5] * 3, [1, 1]
    best = fx.solve_inequalities(A, lower, None, "max-epsilon").minimize(costs)
    assert (best.value, best.is_attained()) == (1, False)
    assert check_optimum(A, lower, None, costs, best.certificate()) == 1


@pytest.mark.parametrize("composition", ["max-product", "min-goguen"])
def test_costs_with_no_step_worth_finding_have_the_reference_optimum(monkeypatch, composition):
    monkeypatch.setattr("fuzzyexact.search.least_cost.choices._LONGEST_STEP", 0)
    monkeypatch.setattr("fuzzyexact.search.least_cost.relaxation._MANY_ENTRIES", 0)
    for seed in range(8):
        monkeypatch.setattr("fuzzyexact.search.least_cost.tree._SMALL", 1000 * (seed % 2))
        rng = np.random.default_rng(seed)
        A = fx.array(0.5 + rng.random((6, 4)) / 2).tolist()
        levels = fx.array(rng.random(6) / 2).tolist()
        sides, sign = ((levels, None), 1) if composition == "max-product" else ((None, levels), -1)
        costs = (sign * rng.integers(1, 4, 4)).tolist()
        best = fx.solve_inequalities(A, *sides, composition).minimize(costs)
        assert best.value == reference.minimize(A, *sides, costs, composition)[0]
        assert check_optimum(A, *sides, costs, best.certificate()) == best.value
