import numpy as np
import pytest
from matplotlib.colors import LogNorm

import fuzzyexact as fx
from fuzzyexact import experiments, floating, plots


def test_the_learning_curves_follow_the_papers_definitions(drawn):
    run = experiments.trial(3, 20, epochs=4)
    ax = plots.learning_curves(run)
    x = run.X[:, None, :]
    for epoch in range(1, 5):
        W = floating.learn_sgd(run.X, run.Y, epochs=epoch).weights
        smoothed = 0.01 * np.log((1 / (np.exp(-x / 0.01) + np.exp(-W / 0.01))).sum(axis=2))  # Its eq. 7.
        wanted = {
            "MSE of smoothed": np.mean((smoothed - run.Y) ** 2),
            "MSE of max-min": np.mean((np.minimum(x, W).max(axis=2) - run.Y) ** 2),
            "reconstruction": np.sqrt(np.sum((W - run.true_weights) ** 2)),
        }
        for name, value in wanted.items():
            assert drawn(ax, name)[epoch - 1] == pytest.approx([epoch, value])
    assert ax.get_yscale() == "log"


def test_an_error_of_zero_is_named_in_the_legend():
    fit = floating.learn_sgd([[1]], [0.5], epochs=1)  # It starts at the answer.
    labels = plots.learning_curves(fit).get_legend_handles_labels()[1]
    assert labels[1:] == ["MSE of max-min outputs (ends at 0)"]


def test_each_weight_runs_to_its_own_true_value(drawn):
    fit = floating.learn_sgd([[0.9, 0.1], [0.2, 1]], [0.7, 0.3], epochs=2000)
    ax = plots.weight_curves(fit, [[0.75, 0.25]])
    paths, links = ax.lines[:2], ax.lines[2:4]
    assert [(len(path.get_xdata()), *path.get_xdata()[[0, -1]]) for path in paths] == [(500, 1, 2000)] * 2
    assert np.allclose([link.get_ydata() for link in links], [[0.7, 0.75], [0.3, 0.25]])
    assert [y for _, y in drawn(ax, "true value")] == [0.75, 0.25]


def test_the_weights_called_determined_are_those_that_show_in_an_output():
    run = experiments.trial(4, 15, epochs=3)
    shows = (run.Y.T[:, None, :] == run.true_weights[:, :, None]).any(axis=2)
    ax = plots.weight_curves(run)
    colour = next(line.get_color() for line in ax.lines if line.get_label() == "determined")
    links = [line for line in ax.lines if line.get_linestyle() == ":"]
    assert 0 < shows.sum() < len(links) == 16
    assert {line.get_ydata()[1] for line in links if line.get_color() == colour} == set(
        run.true_weights[shows]
    )


def test_a_large_matrix_has_some_of_its_weights_drawn():
    X, Y, _ = floating.random_samples(2, 40, seed=0)
    ax = plots.weight_curves(floating.learn_sgd(X, Y, epochs=2))
    assert (len(ax.lines), ax.get_title()) == (50, "Weights shown: 50 of 1,600")


def test_the_grid_has_a_median_for_each_size_and_number_of_samples():
    sizes, counts = [2, 3], [4, 8, 12]
    ax = plots.grid(experiments.grid(sizes, counts, seeds=3, epochs=2), sizes, counts)
    for (i, j), shown in np.ndenumerate(ax.images[0].get_array()):
        runs = [experiments.trial(sizes[i], counts[j], seed=seed, epochs=2) for seed in range(3)]
        errors = sorted(np.linalg.norm(run.sgd.weights - run.true_weights) for run in runs)
        assert shown == pytest.approx(errors[1])
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["2", "3"]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["4", "8", "12"]


@pytest.mark.parametrize("score", experiments.Scores._fields)
def test_each_score_is_drawn_and_only_squared_errors_are_logarithmic(score):
    zeros = experiments.Scores(*[np.zeros((1, 2, 1))] * len(experiments.Scores._fields))
    squared = score in ("mse", "hard_mse")
    ax = plots.grid(zeros._replace(**{score: np.array([[[0.02], [250]]])}), [3], [10, 50], score)
    assert [text.get_text() for text in ax.texts] == (["2.0e-02", "2.5e+02"] if squared else ["0.02", "250"])
    assert isinstance(ax.images[0].norm, LogNorm) == squared
    assert not isinstance(plots.grid(zeros, [3], [10, 50], score).images[0].norm, LogNorm)


def test_true_weights_are_matched_by_name(drawn):
    X = fx.array([[0.9, 0.1], [0.2, 1]]).with_labels(None, ["hot", "wet"])
    truth = fx.array([[0.3, 0.7]]).with_labels(None, ["wet", "hot"])
    ax = plots.weight_curves(floating.learn_sgd(X, [0.7, 0.3]), truth)
    assert [y for _, y in drawn(ax, "true value")] == [0.7, 0.3]


def test_the_smoothed_outputs_follow_eq_7(drawn):
    W, x = np.array([[0.7, 0.5], [0.4, 0.6]]), np.array([0.8, 0.5])
    ax = plots.smoothing(W, x, [0.1])
    assert drawn(ax, "max-min") == [[0, 0.7], [1, 0.5]]
    printed = 0.1 * np.log((1 / (np.exp(-x / 0.1) + np.exp(-W / 0.1))).sum(axis=1))
    assert [y for _, y in drawn(ax, "τ = 0.1")] == pytest.approx(printed)


def test_noise_shows_the_median_and_the_quartiles_in_order_of_level(drawn):
    scores = experiments.Scores(*[np.array([[5, 9, 6, 8, 7], [0, 1, 2, 3, 4]])] * 9)
    ax = plots.noise(scores, ["1/10", 0])
    assert drawn(ax, "median of 5 seeds") == [[0, 2], [0.1, 7]]
    assert set(map(tuple, ax.collections[0].get_paths()[0].vertices)) == {(0, 1), (0, 3), (0.1, 6), (0.1, 8)}


def test_gaps_are_in_percent_of_an_optimum_that_is_not_zero(drawn):
    optimum, sgd = np.array([[[0], [2]]]), np.array([[[1], [3]]])
    ax = plots.gaps(experiments.Gaps((4,), (0, 0.1), optimum, sgd, descent=optimum))
    assert (drawn(ax, "SGD, 4×4"), drawn(ax, "descent, 4×4")) == ([[0.1, 50]], [[0.1, 0]])
