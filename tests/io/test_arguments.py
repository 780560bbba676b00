from fractions import Fraction as F

import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact.io import as_matrix, as_vector, vector_for

A = fx.array(pd.DataFrame([[0.1], [0.2], [0.3]], index=["é", "b", "c"], columns=["x"]))


def lined_up(labels, matrix=A):
    return vector_for(pd.Series([0, 0.5, 1], labels), "b", matrix, "A", 0).tolist()


@pytest.mark.parametrize("data", [[0, 1], [[0, 1]], [[0], [1]], "0 1", "[0; 1]"])
def test_a_right_hand_side_is_a_vector_a_row_or_a_column(data):
    assert as_vector(data, "b").tolist() == [0, 1]


def test_nothing_is_broadcast():
    with pytest.raises(fx.InputError, match="b has 1 entry but A has 3 rows"):
        vector_for([0.5], "b", A, "A", 0)
    with pytest.raises(fx.InputError, match=r"b must be a vector, a row or a column, but has shape \(2, 2\)"):
        as_vector([[0, 1], [1, 0]], "b")
    with pytest.raises(fx.InputError, match="A must be a matrix"):
        as_matrix([0, 1], "A")


def test_one_pasted_row_serves_as_a_matrix():
    assert as_matrix("[0.2 0.5]", "A").shape == (1, 2)


@pytest.mark.parametrize("labels", [["c", "é", "b"], ["C", "e\u0301", " b"]])
def test_the_same_labels_in_another_order_are_aligned(labels):
    assert lined_up(labels) == [F(1, 2), 1, 0]


def test_unrelated_labels_are_refused():
    with pytest.raises(fx.InputError, match=r"none in common.*take the labels off"):
        lined_up(["p", "q", "r"])


@pytest.mark.parametrize(("labels", "cause"), [("cbz", "only b has 'z'"), ("bcc", "b repeats 'c'")])
def test_labels_that_partly_agree_are_refused(labels, cause):
    with pytest.raises(
        fx.InputError, match=f"the labels of b do not match the rows of A one to one: {cause}"
    ):
        lined_up(list(labels))


def test_a_shuffled_frame_is_aligned_with_one_that_kept_its_default_index():
    frame = pd.DataFrame([[0.1], [0.2], [0.3]])
    assert fx.array(frame).labels == (None, None)
    assert lined_up([2, 0, 1], fx.array(frame)) == [F(1, 2), 1, 0]
    assert lined_up(None, fx.array(frame.iloc[[2, 0, 1]])) == [1, 0, F(1, 2)]
    assert lined_up([2, 0, 1], fx.array(frame.to_numpy())) == [0, F(1, 2), 1]


def test_rows_given_as_series_are_aligned():
    rows = fx.array([pd.Series({"x": 0, "y": 1}), pd.Series({"y": 1, "x": 0.5})])
    assert (rows.tolist(), rows.labels) == ([[0, 1], [F(1, 2), 1]], (None, ("x", "y")))


def test_labels_reach_the_results():
    system = fx.MaxMinSystem(A, pd.Series({"c": 0.3, "b": 0.2, "é": 0.1}))
    assert system.solutions().greatest().labels == (("x",),)
    assert system.greatest_approximation()["c"] == F(3, 10)
