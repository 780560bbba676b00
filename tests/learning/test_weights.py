"""Learning weight matrices: Baaj's Examples 7–9, and his results as properties."""

import pickle
from fractions import Fraction
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, floats_of, training_cases

X8, Y8 = [[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]]


def error_by_definition(W, case):
    """Eq. 40, an output at a time."""
    return max(
        abs(y - predicted)
        for row, targets in zip(W, zip(*case.Y, strict=True), strict=True)
        for y, predicted in zip(targets, brute_force.compose(case.X, row, case.composition), strict=True)
    )


@pytest.mark.parametrize("shape", [(3,), (3, 1), (1, 3)])
def test_example_7(shape):
    X, y = [[0.7, 0.4, 0.4], [1, 0.2, 0.5], [0.2, 0.3, 0.8]], np.reshape([0.7, 1, 0.3], shape)
    fit = fx.learn(X, y)
    assert fit.error == 0
    assert fit.weights == [[1, 1, 0.3]]
    assert floats_of(fit.systems[0].solutions().minimal()) == [[1, 0, 0.3], [1, 0.3, 0]]
    assert [1, 0.7, 0.3] in fit.optimal_weights()
    assert fx.predict([[1, 0.7, 0.3]], X) == [[0.7], [1], [0.3]]
    assert fit.predict(X) == (y if shape == (3, 1) else y.ravel())


def test_example_8():
    fit = fx.learn(X8, Y8)
    first, second, third = fit.systems
    assert fit.output_errors == [0, 0.3, 0.15]
    assert fit.error == Fraction(3, 10)
    assert fit.weights == [[1, 1, 1], [0.4, 1, 1], [0.15, 0.15, 0.15]]
    assert floats_of(first.solutions().minimal()) == [[1, 0, 0]]
    assert second.greatest_approximation() == [0.4, 0.5]
    assert floats_of(second.approximate_solutions().minimal()) == [[0, 0, 0.4], [0.4, 0, 0]]
    assert floats_of(second.minimal_approximations()) == [[0.4, 0.4]]
    repaired = fx.MaxMinSystem(X8, [0.4, 0.5]).solutions()
    assert (repaired.greatest(), floats_of(repaired.minimal())) == ([0.4, 1, 1], [[0, 0, 0.5]])
    assert third.greatest_approximation() == [0.15, 0.15]
    repaired = fx.MaxMinSystem(X8, [0.15, 0.15]).solutions()
    assert repaired.greatest() == [0.15, 0.15, 0.15]
    assert floats_of(repaired.minimal()) == [[0, 0, 0.15], [0, 0.15, 0], [0.15, 0, 0]]
    W = [[1, 0, 0.2], [0.2, 1, 0.5], [0.15, 0.15, 0]]
    assert fx.predict(W, X8) == [[0.7, 0.4, 0.15], [1, 0.5, 0.15]]
    assert fit.error_of(W) == fit.error
    assert fx.learn(X8[1:], Y8[1:]).error_of(W) == Fraction(1, 5)
    assert W in fit.optimal_weights()


def test_the_optimal_set_of_example_8_is_larger_than_method_1_reaches():
    fit = fx.learn(X8, Y8)
    greatest = fit.optimal_weights().greatest()
    assert greatest == [[1, 1, 1], [0.4, 1, 1], [0.3, 1, 0.3]]  # Rows Lᵗ→(b + μ), by hand.
    assert greatest[2] not in fit.systems[2].approximate_solutions()


def test_example_9():
    X = [[0.3, 1, 0.5, 0.2], [0.1, 1, 1, 0.5], [0.5, 0.7, 0.2, 1], [1, 0.7, 0.5, 0.3]]
    Y = [[0.7, 0.5, 0.6], [0.7, 1, 0.6], [0.7, 0.7, 0.6], [1, 0.5, 0.6]]
    lowest = [[1, 0.7, 0, 0], [0, 0, 1, 0.7], [0, 0.6, 0, 0]]
    greatest = [[1, 0.7, 0.7, 0.7], [0.5, 0.5, 1, 0.7], [0.6, 0.6, 0.6, 0.6]]
    fit = fx.learn(X, Y)
    assert (fit.error, fit.output_errors, fit.weights) == (0, [0, 0, 0], greatest)
    assert [floats_of(system.solutions().minimal()) for system in fit.systems] == [[row] for row in lowest]
    assert fit.optimal_weights().bounds() == (lowest, greatest)
    assert fit.optimal_weights().determined().tolist() == np.equal(lowest, greatest).tolist()
    W = [[1, 0.7, 0.3, 0.3], [0.4, 0.4, 1, 0.7], [0.1, 0.6, 0.2, 0.2]]
    assert W in fit.optimal_weights()
    assert fx.predict(W, X) == fit.predict(X) == Y


@given(training_cases(), st.data())
def test_lemma_6_and_proposition_14_any_weights_err_by_at_least_mu(case, data):
    W = data.draw(arrays(case.palette, len(case.Y[0]), len(case.X[0])))
    error = error_by_definition(W.exact, case)
    assert case.fit.error_of(W.raw) == error >= case.fit.error
    assert (W.raw in case.fit.optimal_weights()) == (error == case.fit.error)


@given(training_cases())
def test_proposition_15_mu_is_zero_iff_some_weights_fit(case):
    fits = all(brute_force.is_consistent(case.X, b, case.composition) for b in zip(*case.Y, strict=True))
    is_attained = case.fit.distance_is_attained()
    assert (
        (is_attained and case.fit.error == 0) == fits == (is_attained and case.fit.predict(case.X) == case.Y)
    )


@given(training_cases())
def test_proposition_16_and_corollary_5_method_1_attains_the_least_error(case):
    weights = brute_force.weights(*case.problem)
    assert weights == reference.weights(*case.problem)
    assert case.fit.error == brute_force.learning_error(*case.problem)
    assert case.fit.distance_is_attained() == bool(case.fit.optimal_weights()) == (weights is not None)
    if weights is None:
        with pytest.raises(fx.EmptySetError, match="no best weights"):
            case.fit.predict(case.X)
        tolerance = case.fit.error + (1 - case.fit.error) / 10**9
        assert error_by_definition(case.fit.weights_within(tolerance).extreme().tolist(), case) <= tolerance
        return
    assert case.fit.weights == weights
    assert error_by_definition(weights, case) == case.fit.error
    chosen = [list(islice(system.approximate_solutions().corners(), 1)) for system in case.fit.systems]
    rows = [corners[0].tolist() if corners else row for corners, row in zip(chosen, weights, strict=True)]
    assert error_by_definition(rows, case) == case.fit.error


def test_an_error_that_is_not_attained_is_explained():
    # 3/4 → w is w below 3/4, and 1 from there on. So it comes as near to 3/4 as one likes, but never to it.
    fit = fx.learn([[0.75]], pd.DataFrame({"wet": [0.5], "cold": [0.75]}), "min-godel")
    for request in (lambda: fit.weights, fit.sparsest_weights):
        with pytest.raises(fx.EmptySetError, match=r"μ = 0 is an infimum .* 'cold', because min-godel jumps"):
            request()
    assert fit.weights_within(0.05).lowest() == [[0.45], [0.7]]


def test_a_row_that_misses_its_own_error_is_held_to_mu():
    fit = fx.learn([[0.75], [0.75]], [[0.75, 0.2], [0.75, 0.4]], "min-godel")
    assert (fit.output_errors, fit.weights) == ([0, 0.1], [[0.65], [0.3]])


def fewest_entries(case, targets, mu):
    """The smallest set of inputs with which an output stays within μ while the other weights are 0."""
    limits = [max(y - mu, 0) for y in targets], [min(y + mu, 1) for y in targets]
    boxes = brute_force.boxes_between(case.X, *limits, case.composition)
    return min(
        sum(low > 0 or is_open for low, is_open in zip(box.lower, box.lower_open, strict=True))
        for box in boxes
    )


@given(training_cases())
def test_the_sparsest_weights_are_optimal_and_have_the_fewest_entries(case):
    assume(case.fit.distance_is_attained())
    sparsest, mu = case.fit.sparsest_weights().tolist(), brute_force.learning_error(*case.problem)
    assert error_by_definition(sparsest, case) == mu
    for row, targets in zip(sparsest, zip(*case.Y, strict=True), strict=True):
        assert np.count_nonzero(row) == fewest_entries(case, targets, mu)


def test_the_sparsest_weights_keep_labels_and_share_one_time_limit():
    fit = fx.learn(pd.DataFrame(X8, columns=["a", "b", "c"]), Y8)
    sparsest = fit.sparsest_weights(timeout=None)
    assert (np.count_nonzero(sparsest, axis=1).tolist(), sparsest.labels) == ([1, 1, 0], fit.weights.labels)
    hard = fx.learn(np.random.default_rng(0).random((400, 400)) < 0.05, np.ones(400))
    with pytest.raises(fx.TimeLimitError, match=r"weights sparsest took more than 0\.05 s"):
        hard.sparsest_weights(timeout=0.05)


@given(training_cases())
def test_bounds_of_the_optimal_set_equal_brute_force(case):
    mu = brute_force.learning_error(*case.problem)
    rows = [
        brute_force.bounds_between(
            case.X, [max(y - mu, 0) for y in b], [min(y + mu, 1) for y in b], case.composition
        )
        for b in zip(*case.Y, strict=True)
    ]
    optimal = case.fit.optimal_weights()
    assert optimal.is_empty() == (None in rows)
    assume(optimal)
    assert optimal.bounds() == tuple(map(list, zip(*rows, strict=True)))
    assert optimal.determined().tolist() == [np.equal(*row).tolist() for row in rows]


@given(training_cases(samples=6))
def test_a_conflict_forces_mu_and_needs_each_sample(case):
    rows, whole = case.fit.conflict(), case.error_and_miss(range(len(case.X)))
    assert case.error_and_miss(rows) == whole
    for dropped in rows:
        assert case.error_and_miss([i for i in rows if i != dropped]) < whole


def test_labels_stay_with_the_results_and_are_aligned():
    X = pd.DataFrame(X8, index=["mon", "tue"], columns=["a", "b", "c"])
    Y = pd.DataFrame(Y8, index=["mon", "tue"], columns=["u", "v", "w"])
    fit = fx.learn(X, Y[::-1])
    assert fit.weights == fx.learn(X8, Y8).weights
    assert fit.weights.labels == (("u", "v", "w"), ("a", "b", "c"))
    assert (fit.output_errors.labels, fit.sample_labels) == ((("u", "v", "w"),), ("mon", "tue"))
    predicted = fit.predict(X[["c", "a", "b"]])
    assert (predicted, predicted.labels) == (fit.predict(X8), (("mon", "tue"), ("u", "v", "w")))
    assert fit.error_of(fit.weights[::-1, ::-1]) == fit.error


@pytest.mark.parametrize("shuffled", ["X", "Y"])
@pytest.mark.parametrize("columns", [0, [0, 1]], ids=["scalar", "vector"])
def test_a_shuffled_frame_is_aligned_with_a_default_index(shuffled, columns):
    data = {"X": pd.DataFrame(np.eye(3)), "Y": pd.DataFrame([[0.1, 0.4], [0.2, 0.5], [0.3, 0.6]])[columns]}
    expected = np.atleast_2d(data["Y"].to_numpy().T)
    data[shuffled] = data[shuffled].iloc[[1, 2, 0]]
    assert fx.learn(**data).weights == expected


def test_one_sample_of_a_scalar_output_predicts_a_number():
    assert fx.learn([[0.9, 0.1], [0.2, 0.8]], [0.6, 0.2]).predict([0.5, 0.5]) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fx.learn(X8, [0.1, 0.2, 0.3]), "Y has 3 entries but X has 2 rows"),
        (lambda: fx.learn(X8, [[0.1], [2]]), r"Y\[1, 0\] = 2"),
        (lambda: fx.learn([0.1, 0.2], [0.1, 0.2]), "X must be a matrix"),
        (lambda: fx.learn(X8, Y8, "maxmin"), "composition must be one of"),
        (lambda: fx.learn(X8, Y8).predict([0.1, 0.2]), "inputs is 2 in X but 3 in W"),
        (lambda: fx.learn(X8, Y8).error_of([[0, 0, 0]]), "W must have shape \\(3, 3\\), not \\(1, 3\\)"),
        (lambda: fx.learn(X8, Y8).error_of([[0, 0]] * 3), "W must have shape \\(3, 3\\), not \\(3, 2\\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()


def test_conflicts_and_outliers_carry_the_samples_names():
    X = pd.DataFrame({"a": [1, 1, 1]}, index=["mon", "tue", "wed"])
    fit = fx.learn(X, pd.Series({"wed": 0.6, "tue": 0.1, "mon": 0.6}))
    assert (fit.outliers(), fit.outliers().labels) == ([1], ["tue"])
    assert fit.conflict().labels in (["mon", "tue"], ["tue", "wed"])
    assert pickle.loads(pickle.dumps(fit.outliers())).labels == ["tue"]
    assert fx.learn(X8, Y8).conflict().labels is None


@pytest.mark.parametrize(
    ("text", "option", "weights"),
    [("0,1\n0.3,0.5\n", "header", [[0, 1], [0.3, 0.5]]), ("0,0.2\n1,0.5\n", "index", [[0, 0.2], [1, 0.5]])],
)
def test_saved_weights_that_look_numbered_open_with_the_option_named(tmp_path, text, option, weights):
    path = tmp_path / "W.csv"
    path.write_text(text)  # As the first release's `save_weights` wrote them.
    with pytest.raises(fx.InputError, match=f"{option}=False"):
        fx.read_weights(path)
    assert fx.read_weights(path, **{option: False}) == (weights, None)
