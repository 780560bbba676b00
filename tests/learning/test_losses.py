"""The least mean errors against brute force and a slow search, and the exact loss of any weights."""

import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.learning import best_constant, score
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, palettes, training_cases

POWERS = {"absolute": 1, "squared": 2}
each_mean_loss = pytest.mark.parametrize("loss", POWERS)
selecting = st.sampled_from(["max-min", "min-max"])


@pytest.fixture(params=["usual", "coarse", "fine"])
def search(request, monkeypatch):
    """Send small cases down the code for large ones. Very rough values test the slack that they are given."""
    if request.param == "coarse":
        monkeypatch.setattr("fuzzyexact.learning.optima.levels._ROUGH_TOTAL", 2**9)
        monkeypatch.setattr("fuzzyexact.learning.optima.levels._FIRST_CELLS", 1)
    if request.param == "fine":
        monkeypatch.setattr("fuzzyexact.learning.optima.levels._FIRST_CELLS", 1)
        monkeypatch.setattr("fuzzyexact.learning.optima.tables.BLOCK", 4)
        monkeypatch.setattr("fuzzyexact.learning.optima.chains.BLOCK", 4)
        monkeypatch.setattr("fuzzyexact.learning.optima.reduction._FIRST_SAMPLES", 1)


def loss_by_definition(outputs, targets, loss):
    distances = [abs(output - y) for output, y in zip(outputs, targets, strict=True)]
    return max(distances) if loss == "max" else sum(d ** POWERS[loss] for d in distances) / len(distances)


def assert_optimal(X, y, composition, loss, least):
    fit = fx.learn(X, y, composition, loss=loss)
    outputs = brute_force.compose(X, fit.weights[0], composition)
    assert fit.error == least == loss_by_definition(outputs, fx.array(y).tolist(), loss)
    return fit, outputs


@each_mean_loss
@given(palettes(), st.integers(1, 4), st.integers(1, 3), selecting, st.data())
def test_ties_at_every_kind_of_number_equal_brute_force(search, loss, palette, n, m, composition, data):
    X, y = data.draw(arrays(palette, n, m)), data.draw(arrays(data.draw(st.just(palette) | palettes()), n))
    [least] = brute_force.least_mean_errors(X.exact, y.exact, composition, loss=loss)
    fit, outputs = assert_optimal(X.raw, y.raw, composition, loss, least)
    extreme = brute_force.greatest_solution if composition == "max-min" else brute_force.lowest_solution
    assert fit.weights[0] == extreme(X.exact, outputs, composition)


def degrees(rng, unit, *shape):
    return rng.integers(0, unit + 1, shape) / unit if unit else rng.random(shape)


@each_mean_loss
@pytest.mark.parametrize("unit", [4, 0], ids=["quarters", "doubles"])
def test_random_data_equal_brute_force_in_both_kernel_modes(kernel_mode, loss, unit):
    rng = np.random.default_rng(unit)
    for (n, m), composition in product([(4, 3), (5, 2), (7, 1)], ["max-min", "min-max"]):
        X, y = degrees(rng, unit, n, m), degrees(rng, unit, n)
        assert_optimal(X, y, composition, loss, *brute_force.least_mean_errors(X, y, composition, loss=loss))


def least_by_blocks(X, y, power):
    """Every way to let blocks of inputs join at falling weights, on Fractions and with nothing ruled out.

    A block's weight is a value of the data, or the mean target of the samples that it lifts.
    """
    X, y = fx.array(X).tolist(), fx.array(y).tolist()
    sets = [frozenset(each) for k in range(len(X[0]) + 1) for each in combinations(range(len(X[0])), k)]
    reach = {each: [max((row[j] for j in each), default=0) for row in X] for each in sets}
    costs = {sets[0]: {1: sum(target**power for target in y)}}
    for larger in sets[1:]:
        found = costs[larger] = {}
        for smaller in (each for each in sets if each < larger):
            moved = [each for each in zip(reach[smaller], reach[larger], y, strict=True) if each[0] < each[1]]
            weights = {0}.union(*moved)
            for cut in list(weights) if power == 2 else []:
                if lifted := [target for low, high, target in moved if low < cut <= high]:
                    weights.add(sum(lifted) / len(lifted))
            for weight in weights:
                before = [cost for level, cost in costs[smaller].items() if level >= weight]
                step = sum(
                    abs(min(high, weight) - target) ** power - abs(min(low, weight) - target) ** power
                    for low, high, target in moved
                )
                if before:
                    found[weight] = min(min(before) + step, found.get(weight, len(y)))
    return min(min(each.values()) for each in costs.values()) / len(y)


@each_mean_loss
@pytest.mark.parametrize("unit", [5, 100, 0], ids=["fifths", "hundredths", "doubles"])
def test_larger_data_equal_the_slow_search(search, loss, unit, request):
    rng = np.random.default_rng(list(request.node.name.encode()))
    for density in (1, 0.5):
        X, y = degrees(rng, unit, 14, 4) * (rng.random((14, 4)) < density), degrees(rng, unit, 14)
        assert_optimal(X, y, "max-min", loss, least_by_blocks(X, y, POWERS[loss]))


@pytest.mark.parametrize(
    ("loss", "total", "cells", "X", "y"),
    [
        (
            "absolute",
            2**4,
            1,
            [[0.83, 0.81], [0.07, 0.66], [0.34, 0.2], [0.14, 0.98], [0.4, 0.69]],
            [0.4, 0.94, 0.24, 0.89, 0.42],
        ),
        (
            "squared",
            2**9,
            64,
            [[0.62, 0.3], [0.06, 0.19], [0.8, 0.64], [0.96, 0.45], [0.98, 0.24]],
            [0.18, 0.84, 0.97, 0.62, 0.68],
        ),
        ("squared", 2**57, 1, [[1, 0], [0.75, 0.25], [0.25, 1], [0, 0.75]], [1, 0.75, 1, 0]),
    ],
    ids=["rounded values", "rounded squares", "wide cells"],
)
def test_the_slack_keeps_an_optimum_that_the_rough_search_ranks_lower(monkeypatch, loss, total, cells, X, y):
    monkeypatch.setattr("fuzzyexact.learning.optima.levels._ROUGH_TOTAL", total)
    monkeypatch.setattr("fuzzyexact.learning.optima.levels._FIRST_CELLS", cells)
    assert_optimal(X, y, "max-min", loss, *brute_force.least_mean_errors(X, y, loss=loss))


def test_hundreds_of_samples_equal_a_search_of_the_whole_grid():
    rng = np.random.default_rng(1)
    X, w = rng.integers(0, 6, (300, 5)) * (rng.random((300, 5)) < 0.5), rng.integers(0, 6, 5)
    y = (np.minimum(X, w).max(axis=1) + rng.integers(-2, 3, 300)).clip(0, 5)
    outputs = np.minimum(X.astype(np.int8), np.array(list(product(range(6), repeat=5)), np.int8)[:, None])
    least = np.abs(outputs.max(axis=2) - y).sum(axis=1).min()
    assert fx.learn(X / 5, y / 5, loss="absolute").error == Fraction(int(least), 5 * 300)


@each_mean_loss
@pytest.mark.parametrize("favoured", [0, 1])
def test_choices_that_floats_cannot_tell_apart(loss, favoured):
    # The two inputs are alike but for a difference in their targets that no float holds.
    X = [[1, 0], [0, 1], [1, 1], [1, 1]]
    y = [Fraction(1, 2), Fraction(1, 2), 0, 1]
    y[favoured] += Fraction(1, 10**40)
    fit, _ = assert_optimal(X, y, "max-min", loss, *brute_force.least_mean_errors(X, y, loss=loss))
    assert fit.weights[0, favoured] > fit.weights[0, 1 - favoured]


@each_mean_loss
def test_inputs_that_cannot_matter_do_not_count_towards_the_limit(loss):
    rng = np.random.default_rng(2)
    X, y = degrees(rng, 100, 60, 4), degrees(rng, 100, 60)
    harmful = np.where(y == y.min(), 1, 0)[:, None] * degrees(rng, 100, 60, 40)
    wide = np.hstack([np.tile(X, 10), np.zeros((60, 40)), np.minimum(harmful, y.min())])
    floor = np.minimum(harmful, y.min()).max(axis=1, keepdims=True)
    assert fx.learn(wide, y, loss=loss).error == fx.learn(np.hstack([X, floor]), y, loss=loss).error
    X = rng.random((300, 200))
    assert fx.learn(X, fx.compose(X, rng.random(200)), loss=loss).error == 0


@each_mean_loss
def test_inputs_that_share_no_sample_are_learned_apart(loss):
    rng = np.random.default_rng(4)
    blocks, y = degrees(rng, 10, 30, 4, 2), degrees(rng, 10, 30, 4)
    least = [brute_force.least_mean_errors(*each, loss=loss)[0] for each in zip(blocks, y, strict=True)]
    X = np.einsum("gij,gh->gihj", blocks, np.eye(30)).reshape(120, 60)[:, rng.permutation(60)]
    assert fx.learn(X, y.ravel(), loss=loss).error == sum(least) / 30


def test_thousands_of_sets_that_tie():
    # Each input has targets of 0, 0 and 1 to itself, and all share one sample whose target is their mean.
    X, y = np.vstack([np.eye(12)] * 3 + [np.ones(12)]), [0] * 24 + [1] * 12 + ["1/3"]
    assert fx.learn(X, y, loss="squared").weights == [["1/3"] * 12]


@each_mean_loss
def test_outputs_are_learned_apart_and_keep_their_labels(loss):
    X = pd.DataFrame([[1, 0.2], [0.9, 0.4], [0.3, 1]], index=["mon", "tue", "wed"], columns=["hot", "wet"])
    Y = pd.DataFrame([[0.2, 1], [0.7, 0], [0.4, 0.6]], index=X.index, columns=["u", "v"])
    fit, least = fx.learn(X, Y[::-1], loss=loss), brute_force.least_mean_errors(X, Y, loss=loss)
    assert (fit.output_errors, fit.error, fit.loss) == (least, sum(least) / 2, loss)
    assert (fit.weights.labels, fit.output_errors.labels) == ((("u", "v"), ("hot", "wet")), (("u", "v"),))
    assert fit.sample_labels == fit.predict(X[["wet", "hot"]]).labels[0] == ("mon", "tue", "wed")
    assert fit.predict(X[["wet", "hot"]]) == fx.predict(fit.weights, X.to_numpy())
    assert fit.distance_is_attained()
    assert fit.error_of(fit.weights[::-1, ::-1]) == fit.error
    assert pickle.loads(pickle.dumps(fit)).error_of(fit.weights) == fit.error
    assert isinstance(fx.learn(X, Y["u"], loss=loss).predict([1, 1]), Fraction)


@pytest.mark.parametrize(
    "name", ["optimal_weights", "weights_within", "sparsest_weights", "conflict", "outliers", "certificate"]
)
def test_methods_for_the_worst_error_say_so(name):
    with pytest.raises(fx.InputError, match=f'{name}.* only for the worst error.*loss="max"'):
        getattr(fx.learn([[1]], [0.5], loss="squared"), name)()


def noise(samples, inputs, outputs=1):
    rng = np.random.default_rng(3)
    return degrees(rng, 100, samples, inputs), degrees(rng, 100, samples, outputs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fx.learn([[1]], [1], loss="mse"), "loss must be one of 'max', 'absolute', 'squared'"),
        (lambda: fx.learn([[1]], [1], "max-product", loss="squared"), "max-min and min-max only"),
        (lambda: fx.learn([[1]], [1], loss="squared", timeout=-1), "timeout must be"),
        (lambda: fx.learn([[1]], [1], loss="squared").systems, "only for the worst error"),
        (lambda: fx.learn(*noise(200, 22), loss="absolute"), "22 inputs and .* 1 GiB.*learn_descent"),
        (lambda: fx.learn(*noise(200, 19), loss="squared"), "19 inputs and .* 1 GiB.*learn_descent"),
        (lambda: fx.learn(*noise(200, 900, 2), loss="squared"), r"Y\[:, 0\] .* more than 26 .*learn_descent"),
        (lambda: score([[1, 1]], [[1]], [1]), r"W must have shape \(1, 1\)"),
        (lambda: best_constant([2]), r"Y\[0\] = 2"),
    ],
)
def test_bad_and_oversized_input_is_named(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()


@each_mean_loss
def test_running_out_of_time_points_to_the_descent(loss):
    with pytest.raises(fx.TimeLimitError, match=r"more than 0\.01 s.*learn_descent"):
        fx.learn(*noise(200, 18), loss=loss, timeout=0.01)


def test_learning_does_not_wait_for_a_compiler():
    program = (
        "import sys, numpy, fuzzyexact as fx; X = numpy.random.default_rng(0).random((50, 6));"
        "[fx.learn(X[:, 1:], X[:, 0], loss=loss) for loss in ('absolute', 'squared')];"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@given(training_cases(), st.sampled_from(["max", *POWERS]), st.data())
def test_the_score_of_any_weights_follows_the_definition(case, loss, data):
    W = data.draw(arrays(data.draw(palettes()), len(case.Y[0]), len(case.X[0])))
    errors = [
        loss_by_definition(brute_force.compose(case.X, row, case.composition), targets, loss)
        for row, targets in zip(W.exact, zip(*case.Y, strict=True), strict=True)
    ]
    overall = max(errors) if loss == "max" else sum(errors) / len(errors)
    assert score(W.raw, *case.problem, loss=loss) == (overall, errors)


@given(palettes(), st.integers(1, 5), st.sampled_from(["max", *POWERS]), st.data())
def test_the_best_constant_is_the_best_weight_of_an_input_that_is_always_1(palette, n, loss, data):
    Y, ones = data.draw(arrays(palette, n, 2)), [[1]] * n
    constant, columns = best_constant(Y.raw, loss=loss), list(zip(*Y.exact, strict=True))
    if loss == "max":
        least = [brute_force.distance(ones, targets) for targets in columns]
    else:
        least = brute_force.least_mean_errors(ones, Y.exact, loss=loss)
    assert constant.output_errors == least
    assert constant.error == (max(least) if loss == "max" else sum(least) / 2)
    for value, targets, error in zip(constant.outputs, columns, least, strict=True):
        assert loss_by_definition([value] * n, targets, loss) == error


def test_an_error_too_long_for_the_repr_of_a_fraction_still_prints():
    tiny, square = Fraction(1, 10**2500), "1" + "0" * 5000
    assert f"error=Fraction(1, {square})," in repr(fx.score([[1]], [[0]], [tiny], loss="squared"))
    assert f"error=Fraction(1, {square})," in repr(fx.best_constant([0, 2 * tiny], loss="squared"))
