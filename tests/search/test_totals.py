"""What a search adds up over many steps, where it gives up, and its lowest rank."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.search import counting
from fuzzyexact.search.least_cost.choices import Choices


def test_a_count_by_search_adds_up_its_batches():
    needs = np.kron(np.eye(8, dtype=np.int8), np.ones((1, 3), np.int8))
    *_, total = counting.searching(needs)
    assert total == 3**8


def test_a_bound_is_rounded_up_to_a_whole_step():
    choices = Choices.__new__(Choices)
    choices.step, choices.scale, choices._steps_apart = 5, Fraction(1, 100), 1
    assert [choices.without_extras(bound) for bound in (10, 11)] == [Fraction(1, 10), Fraction(3, 20)]


def test_too_many_rows_times_ways_to_satisfy_them_are_refused(monkeypatch):
    # The last row can be served in two ways, and each lifts a row of its own.
    system = fx.system([[0.8, 0], [0, 0.8], [1, 1], [0, 0]], [0.4, 0.4, 0.9, 0.4], "max-product")
    assert len(list(system.minimal_approximations())) == 2
    monkeypatch.setattr("fuzzyexact.engine.band.MAX_GENERATOR_ENTRIES", 3)
    with pytest.raises(fx.InputError, match="too large to search"):
        list(system.minimal_approximations())


def test_a_need_of_the_lowest_rank_is_a_way_to_an_image_past_a_jump():
    # Δ = 1/4. The third row needs 1/4 from either unknown, and each then lifts a row of its own to that.
    system = fx.system([[0, 1], [1, 0], [0, 0], [1, 1]], [0, 0, 0.5, 0.25], "max-epsilon")
    assert sorted(c.tolist() for c in system.minimal_approximations()) == [
        [0, 0.25, 0.25, 0],
        [0.25, 0, 0.25, 0],
    ]
