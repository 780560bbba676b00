"""The SGD paper's experiments."""

import numpy as np
import pytest

import fuzzyexact as fx
from benchmarks import sgd_experiments
from fuzzyexact import experiments, floating, reference


@pytest.fixture(scope="module")
def five_by_five():
    return experiments.trials(5, 50, seeds=200, epochs=100)


def test_the_median_error_of_the_5_by_5_trial_is_near_the_printed_one(five_by_five):
    assert five_by_five.mre.shape == (200,)
    assert 0.39 <= np.median(five_by_five.mre) <= 0.58


def test_the_exact_learner_fits_all_noise_free_data(five_by_five):
    assert (five_by_five.optimum == 0).all()


def test_sgd_mostly_misses_what_the_data_do_not_determine(five_by_five):
    assert 0 < five_by_five.missed_determined.sum() < 0.1 * five_by_five.missed.sum()


def test_no_more_is_determined_than_is_revealed(five_by_five):
    assert five_by_five.determined.mean() < experiments.revealed_share(5, 50)


def predictions(W, X):
    return np.minimum(X[:, None], W).max(axis=2)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_scores_follow_their_definitions(noise):
    run = experiments.trial(3, 8, seed=1, noise=noise, epochs=20)
    scores, W = run.scores(), run.sgd.weights
    errors = predictions(W, run.X) - run.Y
    assert scores.worst_error == pytest.approx(abs(errors).max())
    assert scores.hard_mse == pytest.approx((errors**2).mean())
    assert scores.mse == pytest.approx(run.sgd.history.mse[-1])
    assert scores.mre == pytest.approx(np.linalg.norm(W - run.true_weights))
    assert scores.missed == (abs(W - run.true_weights) > 0.05).sum()
    best = np.array(reference.weights(run.X.tolist(), run.Y.tolist()), float)
    assert scores.optimum == pytest.approx(abs(predictions(best, run.X) - run.Y).max())
    assert scores.exact_mre == pytest.approx(np.linalg.norm(best - run.true_weights))
    assert 0 <= scores.optimum <= noise


def test_an_entry_is_determined_when_all_corners_of_the_solution_set_agree_on_it():
    run, agreed = experiments.trial(3, 8, seed=1, epochs=1), []
    for targets in run.Y.T.tolist():
        system = run.X.tolist(), targets
        corners = [reference.greatest_solution(*system), *reference.minimal_solutions(*system)]
        agreed += [len(set(values)) == 1 for values in zip(*corners, strict=True)]
    assert 0 < np.mean(agreed) == run.scores().determined < 1


def test_noise_is_added_to_the_inputs_only():
    clean, noisy = (experiments.trial(noise=level, epochs=1) for level in (0, 0.1))
    assert (clean.Y == noisy.Y).all()
    assert 0 <= (noisy.X - clean.X).min() < 0.05 < (noisy.X - clean.X).max() <= 0.1


def test_each_cell_of_the_grid_and_the_noise_test_is_its_own_trial():
    grid = experiments.grid([2, 3], [4, 6, 9], seeds=2, epochs=3, initial=1)
    assert grid.mre[1, 2, 1] == experiments.trial(3, 9, seed=1, epochs=3, initial=1).scores().mre
    noise = experiments.noise_trials([0, 0.05], seeds=3, epochs=2)
    assert noise.mre[1, 2] == experiments.trial(seed=2, noise=0.05, epochs=2).scores().mre


def test_gaps_hold_the_errors_of_their_own_trials_and_none_beats_the_optimum():
    found = experiments.gaps([2, 4], [0, 0.1], seeds=3, samples=20, epochs=10)
    assert (found.optimum <= np.minimum(found.sgd, found.descent)).all()
    assert (found.optimum[:, 0] == 0).all()
    assert (found.optimum[:, 1] > 0).all()
    run = experiments.trial(4, 20, seed=2, noise=0.1, epochs=10)
    for errors, fit in ((found.sgd, run.sgd), (found.descent, floating.learn_descent(run.X, run.Y))):
        assert errors[1, 1, 2] == pytest.approx(((predictions(fit.weights, run.X) - run.Y) ** 2).mean())


@pytest.mark.parametrize(("size", "samples"), [(2, 3), (5, 50), (12, 200)])
def test_the_revealed_share_equals_a_simulation(size, samples):
    data = (floating.random_samples(samples, size, seed=seed) for seed in range(4000 // size**2))
    shares = [np.isin(true_weights, Y).mean() for _, Y, true_weights in data]
    assert experiments.revealed_share(size, samples) == pytest.approx(np.mean(shares), abs=0.025)


def test_samples_needed():
    # One weight w stays hidden from R samples with probability wᴿ, whose mean is 1/(R + 1).
    assert [experiments.samples_needed(1, share) for share in (0.49, 0.89, 0.985)] == [1, 9, 66]
    enough = experiments.samples_needed(10, 0.9)
    assert experiments.revealed_share(10, int(0.99 * enough)) < 0.9 <= experiments.revealed_share(10, enough)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: experiments.trial(0), "size must be"),
        (lambda: experiments.trial(noise=2), "noise"),
        (lambda: experiments.trials(seeds=0), "seeds must be"),
        (lambda: experiments.gaps(levels=[]), "levels is empty"),
        (lambda: experiments.grid([]), "sizes is empty"),
        (lambda: experiments.revealed_share(101, 5), "size must be a whole number from 1 to 100"),
        (lambda: experiments.samples_needed(3, 1), "share must be at most 0.99"),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()


def test_one_command_prints_every_experiment(capsys):
    sgd_experiments.main(["--seeds", "3", "--grid-seeds", "1"])
    printed = capsys.readouterr().out
    for title in (
        "3×3, 50 samples",
        "5×5, 50 samples",
        "Share determined (",
        "Noise of 0.1",
        "SGD: gap to the optimum",
        "Samples needed",
    ):
        assert f"### {title}" in printed
    errors = experiments.trials(5, 50, seeds=3, epochs=100).mre
    row = f"| {np.median(errors):.3g} | {np.quantile(errors, 0.75):.3g} | 0.507827, above"
    assert f"{row} {np.mean(errors < 0.507827):.0%} of seeds |" in printed
