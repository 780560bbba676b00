from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgba

import fuzzyexact as fx
from fuzzyexact import plots
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.plots.canvas import BLUE
from fuzzyexact.reference import brute_force


def cell_texts(ax):
    return {text.get_position()[::-1]: text.get_text() for text in ax.texts}


def pixel(ax, row, column):
    ax.figure.canvas.draw()
    x, y = ax.transData.transform((column, row))
    return np.asarray(ax.figure.canvas.buffer_rgba())[-round(y), round(x)] / 255


def test_a_matrix_shows_each_value_in_its_place():
    ax = plots.matrix([[0.25, "2/3", 0.5], [0.123456789, 0.75, 0.1]])
    assert ax.images[0].get_array().tolist() == [[0.25, 2 / 3, 0.5], [0.123456789, 0.75, 0.1]]
    assert ax.images[0].get_clim() == (0, 1)
    assert ax.yaxis_inverted()
    assert cell_texts(ax) == {
        (0, 0): "0.25",
        (0, 1): "2/3",
        (0, 2): "0.5",
        (1, 0): "≈0.123",
        (1, 1): "0.75",
        (1, 2): "0.1",
    }


def test_a_vector_is_one_row():
    ax = plots.matrix(fx.array([0, 1]).with_labels(["dry", "wet"]))
    assert cell_texts(ax) == {(0, 0): "0", (0, 1): "1"}
    assert [text.get_color() for text in ax.texts] == ["black", "white"]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["dry", "wet"]


def test_a_tall_matrix_is_shown_by_block_means():
    A = np.random.default_rng(0).integers(0, 101, (10_007, 3)) / 100
    ax = plots.matrix(A)
    image = ax.images[0]
    step = round((image.get_extent()[2] + 0.5) / len(image.get_array()))
    assert f"mean of {step}×1 blocks" in image.colorbar.ax.get_ylabel()
    assert np.allclose(image.get_array(), [A[i : i + step].mean(axis=0) for i in range(0, len(A), step)])
    assert len(image.get_array()) <= ax.bbox.height
    assert (ax.get_ylim(), len(ax.texts)) == ((10_006.5, -0.5), 0)


@pytest.mark.parametrize("shape", [(3, 3), (8, 9), (12, 14), (30, 4), (500, 500)])
def test_no_text_overlaps_and_each_label_is_at_its_index(shape):
    names = [[f"quite a long label, no. {i}" for i in range(length)] for length in shape]
    ax = plots.matrix(fx.array(np.full(shape, 0.125)).with_labels(*names))
    ax.figure.canvas.draw()
    for texts in (ax.texts, ax.get_yticklabels()):
        assert not any(p.overlaps(q) for p, q in combinations([t.get_window_extent() for t in texts], 2))
    for axis, labels in zip((ax.yaxis, ax.xaxis), names, strict=True):
        assert 3 <= len(axis.get_ticklocs()) <= 50
        assert [tick.get_text() for tick in axis.get_ticklabels()] == [labels[i] for i in axis.get_ticklocs()]


def test_the_weights_of_example_9_have_the_printed_ranges():
    X = [[0.3, 1.0, 0.5, 0.2], [0.1, 1.0, 1.0, 0.5], [0.5, 0.7, 0.2, 1.0], [1.0, 0.7, 0.5, 0.3]]
    Y = [[0.7, 0.5, 0.6], [0.7, 1.0, 0.6], [0.7, 0.7, 0.6], [1.0, 0.5, 0.6]]
    printed = [
        ["1", "0.7", "0–0.7", "0–0.7"],
        ["0–0.5", "0–0.5", "1", "0.7"],
        ["0–0.6", "0.6", "0–0.6", "0–0.6"],
    ]
    ax = plots.determined_weights(fx.learn(X, Y))
    assert cell_texts(ax) == dict(np.ndenumerate(printed))
    assert ax.get_title() == "Determined (blue): 5 of 12"
    for (i, j), text in np.ndenumerate(printed):
        assert np.allclose(pixel(ax, i + 0.4, j + 0.4), to_rgba(BLUE), atol=0.01) == ("–" not in text)


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_the_colours_are_the_widths_that_brute_force_finds(composition):
    X = fx.array([[0.9, 0.1, 0.4], [0.2, 0.8, 0.4], [0.3, 0.3, 0.6]])
    Y = brute_force.compose(X.tolist(), [[0.7, 0.3], [0.5, 0.6], [0.1, 0.9]], composition)
    bounds = [brute_force.bounds_between(X.tolist(), y, y, composition) for y in zip(*Y, strict=True)]
    widths = np.array([np.subtract(high, low) for low, high in bounds], float)
    shown = plots.determined_weights(fx.learn(X, Y, composition)).images[0].get_array()
    assert np.allclose(shown.filled(0), widths)
    assert np.array_equal(np.ma.getmaskarray(shown), widths == 0)


def test_a_range_too_narrow_for_floats_is_not_determined():
    solutions = fx.MatrixSystem([[1]], [[0.5]]).solutions(Fraction(1, 10**25))
    ax = plots.determined_weights(solutions)
    assert ax.get_title() == "Determined (blue): 0 of 1"
    assert not np.ma.is_masked(ax.images[0].get_array())
    assert cell_texts(ax) == {(0, 0): "≈0.5–0.5"}


def test_an_empty_set_has_no_ranges():
    with pytest.raises(fx.EmptySetError):
        plots.determined_weights(fx.MatrixSystem([[0.2]], [[0.5]]).solutions())
