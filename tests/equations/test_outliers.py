"""Smallest sets of rows to remove."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from benchmarks import baselines, families
from fuzzyexact.compositions import COMPOSITIONS
from tests.boundaries import training_cases


@pytest.mark.parametrize("entries", [0, 3000], ids=["rows on demand", "all rows at once"])
@given(training_cases(samples=6, outputs=2), st.data())
def test_no_smaller_set_is_enough(monkeypatch, entries, case, data):
    monkeypatch.setattr("fuzzyexact.engine.outliers._FIRST_ENTRIES", entries)
    samples = set(range(len(case.X)))
    # The error of some subset as the tolerance, so that it lands on a tie.
    tolerance = case.error_on(sorted(data.draw(st.sets(st.sampled_from(sorted(samples)), max_size=3))))
    found = case.fit.outliers(tolerance)
    assert found == sorted(set(found))
    assert case.error_and_miss(sorted(samples - set(found))) <= (tolerance, False)
    if found:
        for smaller in combinations(samples, len(found) - 1):
            assert case.error_and_miss(sorted(samples - set(smaller))) > (tolerance, False)


@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
@pytest.mark.parametrize("samples", [200, 20_000])
def test_one_corrupted_sample_is_named(composition, samples):
    rng = np.random.default_rng(samples)
    X, W = rng.integers(0, 11, (samples, 6)) / 10, rng.integers(3, 11, (3, 6)) / 10
    Y = baselines.OPERATORS[COMPOSITIONS[composition].operator][0](X[:, None, :], W).max(axis=2).round(2)
    corrupted = int(Y[:, 1].argmax())
    Y[corrupted, 1] = 0.05
    fit = fx.learn(X, Y, composition)
    assert fit.outliers() == fit.systems[1].outliers() == [corrupted]
    assert corrupted in fit.conflict()
    assert fit.outliers(tolerance=fit.error) == []
    assert fit.outliers(tolerance=fit.error - Fraction(1, 10**30)) != []


def test_an_unproven_set_is_never_returned():
    system = fx.MaxMinSystem(*families.random(np.random.default_rng(0), 600, 30))
    with pytest.raises(fx.TimeLimitError, match="proving a set of outliers smallest"):
        system.outliers(timeout=0.2)
