"""`learn_sgd`, its history, and the SGD paper's data and metrics."""

from decimal import Decimal
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import floating, testing
from tests.small_cases import SMALL_TRAINING_SET

X, Y, TRUE_WEIGHTS = floating.random_samples(12, 3, 2, seed=0)
ANY_SIZE = st.floats(min_value=0, exclude_min=True, allow_infinity=False)


def printed_step(P, s, t, eta, tau):
    """Eq. 2, 9 and 20 as they stand, in Decimals, which do not overflow. P has an input in each row."""
    P, s, t = (np.vectorize(Decimal)(np.asarray(part)) for part in (P, s, t))
    eta, tau, inputs = Decimal(eta), Decimal(tau), range(len(s))
    new = np.empty(P.shape)
    for i, j in np.ndindex(P.shape):
        predicted = max(min(s[k], P[k, j]) for k in inputs)
        g = [(-s[k] / tau).exp() + (-P[k, j] / tau).exp() for k in inputs]
        gradient = (predicted - t[j]) * (-P[i, j] / tau).exp() / (g[i] ** 2 * sum(1 / g[k] for k in inputs))
        new[i, j] = max(0, min(1, P[i, j] - eta * gradient))
    return new


def printed_epoch(W, X, Y, eta=0.1, tau=0.01):
    for s, t in zip(X, Y, strict=True):
        W = printed_step(W.T, s, t, eta, tau).T
    return W


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-10)


@given(
    testing.training_sets(**SMALL_TRAINING_SET),
    st.sampled_from([0.1, 5]),
    st.sampled_from([0.01, 1, 0.001, 1e-5]),
    st.data(),
)
def test_each_step_is_the_printed_one(kernel_mode, case, eta, tau, data):
    W = data.draw(testing.arrays((case.Y.shape[1], case.X.shape[1]))).to_numpy()
    for s, t in zip(case.X.to_numpy(), case.Y.to_numpy(), strict=True):
        expected = printed_step(W.T, s, t, eta, tau).T
        W = floating.learn_sgd([s], [t], 1, eta, tau, initial=W).weights
        assert_close(W, expected)


def test_the_defaults_run_the_printed_steps_in_order_from_one_half(kernel_mode):
    fit, W = floating.learn_sgd(X, Y), np.full((2, 3), 0.5)
    assert (fit.epochs, fit.converged, fit.history.epochs.tolist()) == (50, False, list(range(1, 51)))
    for recorded in fit.history.weights:
        W = printed_epoch(W, X, Y)
        assert_close(recorded, W)
    assert_close(fit.weights, W)


@given(testing.training_sets(**SMALL_TRAINING_SET), ANY_SIZE, ANY_SIZE, st.integers(0, 9))
def test_weights_stay_degrees_and_never_beat_the_optimum(kernel_mode, case, rate, tau, seed):
    fit = floating.learn_sgd(case.X, case.Y, 3, rate, tau, "random", shuffle=True, seed=seed)
    assert ((fit.history.weights >= 0) & (fit.history.weights <= 1)).all()
    exact = fx.learn(*case)
    assert all(exact.error_of(W) >= exact.error for W in fit.history.weights)


def test_shuffling_takes_each_sample_once_in_a_new_order_each_epoch():
    orders = [list(order) for order in permutations(range(3))]
    few_X, few_Y = X[:3], np.array([[0.0], [0.3], [0.9]])
    fit, W, used = (
        floating.learn_sgd(few_X, few_Y, 8, tau=1, shuffle=True, seed=1),
        np.full((1, 3), 0.5),
        set(),
    )
    for recorded in fit.history.weights:
        outcomes = [printed_epoch(W, few_X[order], few_Y[order], tau=1) for order in orders]
        (match,) = [k for k, outcome in enumerate(outcomes) if abs(outcome - recorded).max() < 1e-10]
        W = recorded
        used.add(match)
    assert len(used) > 1


@pytest.mark.parametrize("options", [{"shuffle": True}, {"initial": "random"}])
def test_the_seed_fixes_the_run(options):
    first, again, other, unseeded = (
        floating.learn_sgd(X, Y, 2, seed=seed, **options).weights.tolist() for seed in (0, 0, 1, None)
    )
    assert first == again
    assert first not in (other, unseeded)


@pytest.mark.parametrize("initial", [0.25, "1/4", np.float32(0.25), [[0.25] * 3] * 2])
def test_a_given_start(initial):
    assert_close(
        floating.learn_sgd(X, Y, 1, initial=initial).weights, printed_epoch(np.full((2, 3), 0.25), X, Y)
    )


def test_arguments_are_left_as_they_were():
    arguments = X.copy(), Y[:, :1].copy(), np.full((1, 3), 0.5)
    floating.learn_sgd(*arguments[:2], 2, initial=arguments[2])
    floating.sgd_gradient(arguments[2], arguments[0][0], arguments[1][0])
    assert [part.tolist() for part in arguments] == [X.tolist(), Y[:, :1].tolist(), [[0.5] * 3]]


def test_a_run_stops_at_the_first_epoch_within_the_tolerance():
    whole = floating.learn_sgd(X, Y, 100).history.weights
    moves = np.abs(np.diff(whole, axis=0)).max(axis=(1, 2))
    last = 2 + np.flatnonzero(moves <= 1e-3)[0]
    fit = floating.learn_sgd(X, Y, 10**9, tolerance=1e-3)
    assert (fit.converged, fit.epochs, fit.history.epochs[-1]) == (True, last, last)
    assert_close(fit.weights, whole[last - 1])
    assert not floating.learn_sgd(X, Y, last - 1, tolerance=1e-3).converged


@pytest.mark.parametrize("updates", [1, 30, 200])
def test_pausing_for_progress_changes_nothing(monkeypatch, updates):
    options = {"epochs": 7, "shuffle": True, "seed": 0}
    whole, calls = floating.learn_sgd(X, Y, **options), []
    monkeypatch.setattr("fuzzyexact.sgd.learner._SLICE", updates)
    paused = floating.learn_sgd(X, Y, progress=lambda *call: calls.append(call), **options)
    assert_close(paused.history.weights, whole.history.weights)
    assert len(calls) >= 7 * len(X) * 6 // max(updates, 6)
    assert calls == sorted(calls)
    assert calls[-1] == (7, 7)


@pytest.mark.parametrize("updates", [72, 500, 10**6])
@pytest.mark.parametrize(("epochs", "kept"), [(4, [1, 2, 3, 4]), (16, [4, 8, 12, 16]), (21, [8, 16, 21])])
def test_a_long_history_is_thinned_evenly(monkeypatch, updates, epochs, kept):
    whole = floating.learn_sgd(X, Y, epochs).history.weights
    monkeypatch.setattr("fuzzyexact.sgd.learner._SLICE", updates)
    monkeypatch.setattr("fuzzyexact.sgd.history.MAX_RECORDED", 4 * 6)
    history = floating.learn_sgd(X, Y, epochs).history
    assert history.epochs.tolist() == kept
    assert_close(history.weights, whole[np.array(kept) - 1])


def test_the_curves_follow_equations_7_22_and_23():
    history = floating.learn_sgd(X, Y, 5, tau=0.05).history
    W, x = history.weights[:, None], X[:, None]
    smooth = 0.05 * np.log((1 / (np.exp(-x / 0.05) + np.exp(-W / 0.05))).sum(axis=3))
    assert_close(history.mse, ((smooth - Y) ** 2).mean(axis=(1, 2)))
    assert_close(history.hard_mse, ((np.minimum(W, x).max(axis=3) - Y) ** 2).mean(axis=(1, 2)))
    assert_close(history.mre(TRUE_WEIGHTS), np.linalg.norm(history.weights - TRUE_WEIGHTS, axis=(1, 2)))


def test_the_history_outlives_changes_to_the_data():
    inputs, targets = X.copy(), Y.copy()
    fit = floating.learn_sgd(inputs, targets, 2)
    inputs[:], targets[:], fit.weights[:] = 0, 0, 0
    assert_close(fit.history.mse, floating.learn_sgd(X, Y, 2).history.mse)


def test_the_reconstruction_error_of_equation_25_is_the_printed_one():
    deviations = np.array([[0, 0.4183, 0], [0, -0.2355, 0], [0, 0.0001, 0]]) / 1000
    assert floating.mre(0.5 + deviations, np.full((3, 3), 0.5)) == pytest.approx(4.8001e-4, abs=1e-7)


def test_random_samples_are_uniform_and_follow_equation_21():
    many = floating.random_samples(2000, 3, 2, seed=0)
    assert (np.minimum(many.X[:, None], many.true_weights).max(axis=2) == many.Y).all()
    assert np.quantile(many.X, [0.1, 0.5, 0.9]) == pytest.approx([0.1, 0.5, 0.9], abs=0.02)
    assert (many.X[:12] == X).all()
    assert (many.true_weights == TRUE_WEIGHTS).all()


def test_noise_is_uniform_up_to_its_level_and_cut_off_at_1():
    noisy = floating.add_noise(np.tile([0.2, 0.95], (2000, 1)), 0.1, seed=0)
    assert np.quantile(noisy[:, 0], [0, 0.5, 1]) == pytest.approx([0.2, 0.25, 0.3], abs=0.005)
    assert noisy.max() == 1
    assert np.mean(noisy[:, 1] == 1) == pytest.approx(0.5, abs=0.05)
    assert (floating.add_noise(X, 0) == X).all()
