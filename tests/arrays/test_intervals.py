"""Intervals enclose what Fractions give."""

import operator
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from fuzzyexact.arrays.coded import Coded, at_least, concatenate, encode
from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import maximum, minimum, ratio, where
from fuzzyexact.arrays.scales import Floats

SIZES = np.array([0, 5e-324, 1e-320, 2.0**-1022, 1e-200, 1e-162, 1e-17, 0.1, 1 / 3, 0.5, 1 - 2.0**-53, 1])
OPERATIONS = {
    "sum": (operator.add, operator.add),
    "difference": (operator.sub, operator.sub),
    "product": (operator.mul, operator.mul),
    "half": (lambda p, q: p / 2, lambda p, q: p / 2),
    "complement": (lambda p, q: 1 - p, lambda p, q: 1 - p),
    "minimum": (minimum, min),
    "maximum": (maximum, max),
    "ratio": (lambda p, q: ratio(p, maximum(q, 0)), lambda p, q: p / q if q > 0 else 0),
    "complement of a sum": (lambda p, q: 1 - (p + q), lambda p, q: 1 - (p + q)),
    "complement of extremes": (
        lambda p, q: 1 - minimum(maximum(1 - p, q), 1),
        lambda p, q: 1 - min(max(1 - p, q), 1),
    ),
    "complement of a jump": (lambda p, q: 1 - where(p <= q, 1, q), lambda p, q: 0 if p <= q else 1 - q),
    "jump": (lambda p, q: where(p <= q, 1, q), lambda p, q: 1 if p <= q else q),
}


def assert_encloses(intervals, values):
    for low, value, high in zip(intervals.low.tolist(), values, intervals.high.tolist(), strict=True):
        assert not low > value
        assert not high < value


@pytest.mark.parametrize("name", OPERATIONS)
@pytest.mark.parametrize("signs", [(1,), (1, -1)], ids=["degrees", "signed"])
@pytest.mark.parametrize("is_wide", [False, True])
def test_each_operation_encloses_its_exact_result_at_every_corner(name, signs, is_wide):
    ends = np.unique(np.outer(signs, SIZES))
    spans = list(zip(ends, ends[int(is_wide) :], strict=False))
    left, right = np.array(list(product(spans, spans))).transpose(1, 2, 0)
    on_intervals, on_fractions = OPERATIONS[name]
    with np.errstate(all="ignore"):
        result = on_intervals(Intervals(*left), Intervals(*right))
    assert np.isfinite(result.high - result.low).mean() > 0.3
    for first, second in product(left, right):
        assert_encloses(result, map(on_fractions, map(Fraction, first), map(Fraction, second)))


def coded_forms(dtype):
    """Neighbouring floats of every size on each kind of scale, with the values that they stand for."""
    floats = SIZES.astype(dtype)
    floats = np.r_[floats, np.nextafter(floats, dtype(0)), np.nextafter(floats, dtype(1))]
    decimal, binary = (Coded(floats, Floats(floats.dtype, binary)) for binary in (False, True))
    decimals = [Fraction(str(value)) for value in floats]
    binaries = [Fraction(*value.as_integer_ratio()) for value in floats]
    forms = [(decimal, decimals), (binary, binaries), (encode(decimal.exact()), decimals)]
    forms.append((concatenate([decimal, binary]), decimals + binaries))
    return forms + [(coded.complement(), [1 - value for value in values]) for coded, values in forms]


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16])
def test_every_scale_encloses_and_orders_its_values(dtype):
    forms = coded_forms(dtype)
    for coded, values in forms:
        assert_encloses(coded.intervals(), values)
    for (left, first), (right, second) in product(forms, forms):
        ranks = {value: rank for rank, value in enumerate(sorted({*first, *second}))}
        expected = np.array([ranks[value] for value in first + second])
        assert (
            at_least(left[:, None], right) == (expected[: len(first), None] >= expected[len(first) :])
        ).all()
        assert (concatenate([left, right]).distinct()[1] == expected).all()


@pytest.mark.parametrize("is_complemented", [False, True])
def test_tiny_values_are_ordered_without_decoding(monkeypatch, is_complemented):
    tiny = 10.0 ** -np.arange(20, 300)
    left, right = Coded(tiny, Floats(tiny.dtype)), Coded(3 * tiny, Floats(tiny.dtype, binary=True))
    if is_complemented:
        left, right = right.complement(), left.complement()
    monkeypatch.delattr(Floats, "exact")
    assert at_least(right, left).all()
    assert len(concatenate([left, right]).distinct()[0]) == 2 * len(tiny)
