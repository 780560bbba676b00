"""`learn_descent`, against a search of each weight in exact arithmetic."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import floating

POWERS = {"squared": 2, "absolute": 1}
each_loss = pytest.mark.parametrize("loss", POWERS)
each_composition = pytest.mark.parametrize("composition", ["max-min", "min-max"])


def problems(count, samples=7, inputs=3):
    """Data rich in ties, with two decimals, and of doubles, in turn."""
    for seed in range(count):
        random = np.random.default_rng(seed)
        data = random.random((random.integers(1, samples + 1), random.integers(1, inputs + 1) + 1))
        data = ((data * 4).round() / 4, data.round(2), data)[seed % 3]
        yield data[:, 1:], data[:, 0]


def mean_error(X, y, weights, loss, composition):
    inner, outer = (np.minimum, np.max) if composition == "max-min" else (np.maximum, np.min)
    return (abs(outer(inner(X, weights), axis=1) - y) ** POWERS[loss]).sum() / len(y)


def least_by_one_weight(X, y, weights, j, loss, composition):
    """Between neighbouring values of the data the error is a parabola or a line, which three points fix."""
    X, y, weights = (np.vectorize(Fraction, otypes=[object])(part) for part in (X, y, weights))

    def error_at(value):
        weights[j] = value
        return mean_error(X, y, weights, loss, composition)

    errors = []
    for low, high in pairwise(sorted({Fraction(0), Fraction(1), *X.ravel(), *y, *weights})):
        left, middle, right = error_at(low), error_at((low + high) / 2), error_at(high)
        errors += [left, right]
        if (bend := left - 2 * middle + right) > 0:
            vertex = (low + high) / 2 + (high - low) * (left - right) / (4 * bend)
            errors.append(error_at(min(max(vertex, low), high)))
    return min(errors)


@each_loss
@each_composition
@pytest.mark.usefixtures("kernel_mode")
def test_no_single_weight_can_lower_the_error(loss, composition):
    for X, y in problems(24):
        fit = floating.learn_descent(X, y, composition, loss=loss)
        assert fit.error == pytest.approx(mean_error(X, y, fit.weights[0], loss, composition), abs=1e-15)
        for j in range(X.shape[1]):
            assert least_by_one_weight(X, y, fit.weights[0], j, loss, composition) > fit.error - 1e-12


@each_loss
@each_composition
def test_the_descent_never_beats_the_exact_optimum_and_mostly_reaches_it(loss, composition):
    gaps = []
    for X, y in problems(45, samples=20, inputs=5):
        best = fx.learn(X, y, composition, loss=loss)
        gaps.append(best.error_of(floating.learn_descent(X, y, composition, loss=loss).weights) - best.error)
    assert min(gaps) >= 0
    assert np.median(np.array(gaps, float)) < 1e-15


@pytest.mark.parametrize("initial", [0.5, 1, "random"])
def test_sgd_never_beats_the_exact_optimum(initial):
    for X, y in problems(30, samples=20, inputs=5):
        best = fx.learn(X, y, loss="squared")
        errors = floating.learn_sgd(X, y, 30, initial=initial, seed=0).history.hard_mse
        assert errors.min() >= best.error - 1e-15


@each_loss
@pytest.mark.usefixtures("kernel_mode")
def test_values_that_crowd_together_are_sorted_too(loss):
    random = np.random.default_rng(0)
    y = 0.5 + 1e-6 * random.random(301)
    X = 0.9 + 1e-6 * random.random((301, 1))
    best = y.mean() if loss == "squared" else np.median(y)
    assert floating.learn_descent(X, y, loss=loss).weights[0, 0] == pytest.approx(best, abs=1e-12)


@each_loss
@each_composition
def test_noise_free_data_are_fitted_without_error(loss, composition):
    X, _, W = floating.random_samples(200, 12, 3, seed=0)
    Y = floating.compose(X, W.T, composition)
    assert floating.learn_descent(X, Y, composition, loss=loss).error == 0


def test_it_does_no_worse_than_sgd_under_noise():
    wins = 0
    for seed in range(20):
        X, Y, _ = floating.random_samples(500, 20, 1, seed=seed)
        Y = np.clip(Y + np.random.default_rng(seed).normal(0, 0.1, Y.shape), 0, 1)
        wins += floating.learn_descent(X, Y).error <= floating.learn_sgd(X, Y, 100).history.hard_mse[-1]
    assert wins >= 19


def test_each_output_is_learned_alone_and_the_error_is_their_mean():
    X, Y = np.random.default_rng(0).random((2, 9, 3))
    calls = []
    fit = floating.learn_descent(X, Y, progress=lambda *call: calls.append(call))
    alone = [floating.learn_descent(X, y) for y in Y.T]
    assert fit.weights.tolist() == [each.weights[0].tolist() for each in alone]
    assert fit.output_errors.tolist() == [each.error for each in alone]
    assert fit.error == pytest.approx(floating.mse(floating.compose(X, fit.weights.T), Y))
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_weights_keep_the_names_of_a_frame():
    X = pd.DataFrame({"hot": [0.9, 0.2], "wet": [0.1, 1]}, ["may", "june"])
    fit = floating.learn_descent(X, pd.DataFrame({"storm": [0.3, 0.7]}, ["june", "may"]))
    assert (fit.weights.labels, fit.output_errors.labels) == ((("storm",), ("hot", "wet")), (("storm",),))
    assert fx.predict(fit.weights, X[["wet", "hot"]]).to_numpy().tolist() == [[0.7], [0.3]]


@pytest.mark.usefixtures("kernel_mode")
def test_tiny_values_neither_warn_nor_hang():
    fit = floating.learn_descent(np.array([[5e-324, 1e-310], [1e-320, 0]]), [1, 0])
    assert fit.error == 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"loss": "max"}, "must be 'squared' or 'absolute', not 'max'; `learn` finds"),
        ({"loss": []}, "must be 'squared' or 'absolute'"),
        ({"composition": "max-product"}, "max-min and min-max weights, not max-product"),
        ({"Y": [2]}, r"Y\[0\] = 2"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(fx.InputError, match=message):
        floating.learn_descent(**{"X": [[0.5]], "Y": [0.5]} | options)
