"""What holds for every picture: `ax`, labels as text, errors, and the missing extra."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import pytest
import sympy
from matplotlib import pyplot
from matplotlib.figure import Figure

import fuzzyexact as fx
from fuzzyexact import experiments, plots, symbolic

ROWS, COLUMNS = ["$5 or $6", r"$\nonsense{$"], ["$x_1^2$", "<b>&_%"]
A = fx.array([[0.7, 0.4], [0.2, 0.9]]).with_labels(ROWS, COLUMNS)
SYSTEM = fx.MaxMinSystem(A, [0.8, 0.3])
RUN = experiments.trial(2, 5, epochs=2)
SCORES = experiments.grid([2], [3, 4], seeds=1, epochs=1)

ARGUMENTS = {
    "matrix": (A,),
    "approximations": (SYSTEM,),
    "solution_set": (SYSTEM.approximate_solutions(),),
    "determined_weights": (fx.learn(A, fx.array([[0.5], [0.6]]).with_labels(ROWS, ["$y$"])),),
    "distance_curve": (symbolic.distance_curve([[0.5]], [sympy.Symbol(r"$\t{$")]),),
    "learning_curves": (RUN,),
    "weight_curves": (RUN,),
    "dendrogram": ([[1, 0.4], [0.4, 1]],),
    "smoothing": (A, [0.5, 0.6]),
    "noise": (experiments.noise_trials([0, 0.1], seeds=2, epochs=1), [0, 0.1]),
    "gaps": (experiments.gaps([2], [0.1], seeds=1, epochs=1),),
    "grid": (SCORES, [2], [3, 4]),
}


@pytest.mark.parametrize("name", plots.__all__)
def test_a_given_ax_is_drawn_on_and_no_figure_is_opened(name):
    figure = Figure()
    mine, other = figure.subfigures(1, 1).subplots(1, 2)
    assert getattr(plots, name)(*ARGUMENTS[name], ax=mine) is mine
    figure.savefig(io.BytesIO())
    assert (mine.has_data(), other.has_data(), pyplot.get_fignums()) == (True, False, [])


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("matrix", ROWS + COLUMNS),
        ("approximations", ROWS),
        ("smoothing", ROWS),
        ("solution_set", COLUMNS),
        ("determined_weights", [*COLUMNS, "$y$"]),
        ("distance_curve", [r"$\t{$"]),
    ],
)
def test_labels_are_written_letter_for_letter(name, labels):
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        getattr(plots, name)(*ARGUMENTS[name]).figure.savefig(svg, format="svg")
    assert set(labels) <= set(ElementTree.fromstring(svg.getvalue()).itertext())


def test_a_label_is_one_short_line():
    ax = plots.matrix(fx.array([0, 1]).with_labels(["two\nlines", "start" + "-" * 1000 + "end"]))
    assert [tick.get_text() for tick in ax.get_xticklabels()] == [
        r"two\nlines",
        f"start{'-' * 8}…{'-' * 11}end",
    ]


@pytest.mark.parametrize("name", plots.__all__)
def test_arguments_of_the_wrong_type_are_refused(name):
    draw, (first, *rest) = getattr(plots, name), ARGUMENTS[name]
    with pytest.raises(fx.InputError, match="ax must be one matplotlib Axes, not ndarray"):
        draw(first, *rest, ax=Figure().subplots(2))
    with pytest.raises(fx.InputError, match="None"):
        draw(None, *rest)
    assert not pyplot.get_fignums()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.matrix([[0.5, 1.5]]), r"A\[0, 1\] = 1.5 is outside"),
        (lambda: plots.approximations(SYSTEM, limit=0), "limit must be"),
        (lambda: plots.approximations(SYSTEM, timeout="long"), "timeout must be"),
        (lambda: plots.solution_set(SYSTEM), r"approximate_solutions\(\), not MaxMinSystem"),
        (lambda: plots.solution_set(fx.solve_inequalities([[1, 1, 1]])), "2 unknowns to be drawn, but has 3"),
        (lambda: plots.learning_curves(RUN, [[0.5]]), r"true_weights has shape \(1, 1\)"),
        (lambda: plots.weight_curves(RUN.sgd, [[2, 0], [0, 0]]), r"true_weights\[0, 0\] = 2"),
        (lambda: plots.grid(SCORES, [2], [3, 4], "loss"), "score must be one of 'mse'"),
        (lambda: plots.grid(SCORES, [3, 4], [2]), "sizes has 2 entries but the scores are for 1"),
        (lambda: plots.grid(SCORES, [2], 4), "sample_counts must be the list"),
        (lambda: plots.grid(RUN.scores(), [2], [5]), "axes for sizes, sample_counts and seeds"),
        (lambda: plots.noise(SCORES, [0]), "axes for levels and seeds"),
        (lambda: plots.gaps(experiments.gaps([2], [0], seeds=1)), "add some noise"),
        (lambda: plots.smoothing(A, [0.5, 0.6], [0]), "tau must be"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()
    assert not pyplot.get_fignums()


def test_without_matplotlib_the_import_says_how_to_install_it():
    code = "import sys; sys.modules['matplotlib'] = None; from fuzzyexact import plots"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert error.strip().endswith(
        'MissingExtraError: this needs matplotlib; in a checkout of fuzzyexact, run: pip install ".[plot]"'
    )
