"""Long integers in slices give what Python gives, and a deadline is heard between the slices."""

import operator
import random
from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.arrays import pacing
from fuzzyexact.arrays.coded import encode
from fuzzyexact.arrays.rationals import Rationals, ratio
from fuzzyexact.search.deadline import Deadline


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(pacing, "_SLICE", 4)
    monkeypatch.setattr(pacing, "_SORTED_AT_ONCE", 3)


def long_integers(count):
    generator = random.Random(count)
    return np.array([10**40 + generator.randrange(count // 2 + 1) for _ in range(count)], object)


@pytest.mark.parametrize("operation", [operator.mul, operator.lt, operator.truediv])
def test_slices_broadcast_as_numpy_does(operation):
    column, row = long_integers(5)[:, None], long_integers(3)
    for right in (row, 10**50):
        result, expected = pacing.in_slices(operation, column, right), operation(column, right)
        assert (result.tolist(), result.dtype) == (expected.tolist(), expected.dtype)


@pytest.mark.parametrize("count", [4, 9, 200])
def test_the_order_is_that_of_a_stable_sort(count):
    keys = long_integers(count)
    assert pacing.sorting_order(keys).tolist() == sorted(range(count), key=keys.__getitem__)


@pytest.mark.parametrize(
    "operation",
    [
        operator.add,
        operator.sub,
        operator.mul,
        operator.le,
        lambda left, _: left.floats(),
        lambda left, right: ratio(left, right).sort_keys(),
        lambda left, _: pacing.sorting_order(left.numerators),
    ],
)
def test_long_arithmetic_stops_at_a_deadline(operation):
    values, deadline = Rationals(long_integers(9), 10**41, 10**41), Deadline(60, "adding")
    deadline.expire()
    with pytest.raises(fx.TimeLimitError, match="adding"):
        deadline.run(lambda: operation(values, values))


@pytest.mark.parametrize("factor", [1, 7, 10**90])
def test_equal_values_share_a_code_whether_or_not_they_are_reduced(monkeypatch, factor):
    monkeypatch.setattr("fuzzyexact.arrays.coded._REDUCED_EAGERLY", 0)
    pairs = [(k * scale, 3**50 * scale) for k in (2, 1, 4) for scale in (factor, 5 * factor)]
    coded = encode(Rationals.from_pairs(pairs))
    assert coded.codes.tolist() == [1, 1, 0, 0, 2, 2]
    assert coded.exact().fractions() == [Fraction(*pair) for pair in pairs]
    assert coded.exact().bound < 3**100
