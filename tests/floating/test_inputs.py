"""The float path reads and refuses input as the exact side does."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import floating, testing
from tests.small_cases import SMALL_SYSTEM

A, b = [[0.5], [0.21]], [0.58, 0.05]
X, Y = [[0.7, 0.4], [1, 0.2], [0, 1]], [[0.1], [0.7], [0.3]]
BAD_PAIRS = [
    ([[0.5], [float("nan")]], b),
    (np.array([[0.5], [np.nan]]), b),
    (np.array([[0.5], [1.1]], np.float32), b),
    (A, np.array([0.5, np.inf])),
    (A, np.array([-0.1, 0.5], np.float32)),
    (A, [0.5, "much"]),
    (A, [0.5, 0.5, 0.5]),
    (A, 0.5),
    (A, None),
    ([[0.5], [0.5, 0.5]], b),
    ([], []),
    (np.empty((0, 2), np.float32), []),
    (np.zeros((2, 1, 1)), b),
    (np.zeros((2, 1, 1), np.float32), b),
    (np.array([[0.5j], [0]]), b),
    (np.ma.array(A, mask=[[False], [True]]), b),
]


@pytest.mark.parametrize(
    ("ours", "exact"),
    [(floating.distance, fx.system), (floating.learn, fx.learn), (floating.learn_sgd, fx.learn)],
)
@pytest.mark.parametrize("pair", BAD_PAIRS)
def test_bad_data_gets_the_exact_message(ours, exact, pair):
    with pytest.raises(fx.InputError) as expected:
        exact(*pair)
    with pytest.raises(fx.InputError, match=f"^{re.escape(str(expected.value))}$"):
        ours(*pair)


@pytest.mark.parametrize(
    "form",
    [
        lambda v: np.array(v, np.float32),
        lambda v: np.array(v, ">f4"),
        lambda v: np.array(v, np.float16),
        lambda v: np.array(v).astype(str),
        lambda v: pd.DataFrame(v, dtype=np.float32),
        lambda v: np.array([Fraction(str(x)) for x in np.ravel(v)]).reshape(np.shape(v)),
        fx.array,
    ],
)
def test_a_tie_survives_every_form_of_input(form):
    for problem in ((form(A), form(b)), (form(A), b), (A, form([b]))):
        assert floating.distance(*problem) == 0.16
        assert floating.greatest_approximate_solution(*problem).tolist() == [1]


@given(st.lists(st.floats(0, 1, width=32), min_size=1))
def test_a_float32_means_the_decimal_that_prints_it(values):
    near_powers = [np.nextafter(np.float32(10.0**-k), np.float32(side)) for k in range(6) for side in (0, 1)]
    singles = np.array([*values, *near_powers, *0.5 ** np.arange(20)], np.float32)
    assert floating.compose(singles[:, None], [1]).tolist() == [float(str(value)) for value in singles]


@given(testing.systems(None, **SMALL_SYSTEM))
def test_float32_systems_get_the_answers_of_their_decimals(case):
    singles = (part.to_numpy().astype(np.float32) for part in (case.A, case.b))
    found = floating.approximate_solution(*singles, case.composition)
    assert np.array_equal(found, floating.approximate_solution(*case))


def test_labelled_rows_are_matched_by_name():
    matrix, target = pd.DataFrame(A, index=["p", "q"]), pd.Series({"q": 0.05, "p": 0.58})
    assert floating.row_distances(matrix, target).tolist() == [0.16, 0]


def test_results_keep_the_names_of_a_frame():
    frame = pd.DataFrame([[0.9, 0.1], [0.2, 1]], columns=["hot", "wet"])
    targets, swapped = [0.7, 0.3], frame[["wet", "hot"]]
    assert floating.compose(swapped, floating.weights(frame, targets).T).ravel().tolist() == targets
    assert floating.compose(swapped, floating.solution(frame, targets)).tolist() == targets
    assert floating.compose(swapped, floating.minimal_solutions(frame, targets)[0]).tolist() == targets


def test_results_belong_to_the_caller():
    matrix, target = np.array([[1.0]]), np.array([0.5])
    for function in (floating.compose, floating.closure, floating.solution, floating.minimal_solutions):
        function(matrix, target)[:] = 0
    assert (matrix.tolist(), target.tolist()) == ([[1]], [0.5])


TALL = np.ones((20_000, 1))
REFUSALS = [
    (lambda: floating.distance(A, b, "maxmin"), "composition must be one of 'max-min'"),
    (lambda: floating.greatest_solution(A, b, "min-max"), "use the functions named lowest_…"),
    (lambda: floating.maximal_solutions(A, b, "max-product"), "use the functions named greatest_…"),
    (lambda: floating.minimal_solutions(A, b, limit=0), "limit must be a whole number of at least 1"),
    (lambda: floating.minimal_solutions(A, b, timeout=-1), "timeout"),
    (lambda: floating.compose(A, b), "B has 2 entries"),
    (lambda: floating.compose(TALL, TALL.T), "A∘B, 20,000×20,000, is larger than the limit"),
    (lambda: floating.learn(TALL.T, TALL.T), "the weight matrix, 20,000×20,000, is larger"),
    (lambda: floating.smooth_predict(TALL, TALL), "the prediction, 20,000×20,000, is larger"),
    (lambda: floating.random_samples(10**12, 3), "X, 1,000,000,000,000×3, is larger"),
    (lambda: floating.random_samples(0, 3), "samples must be a whole number"),
    (lambda: floating.learn_sgd(X, Y, epochs=2.5), "epochs must be a whole number"),
    (lambda: floating.learn_sgd(X, Y, learning_rate=float("nan")), "learning_rate must be a finite number"),
    (lambda: floating.learn_sgd(X, Y, tau=0), "tau must be a finite number above 0, not 0"),
    (lambda: floating.learn_sgd(X, Y, tolerance=-1), "tolerance must be a finite number of at least 0"),
    (lambda: floating.learn_sgd(X, Y, initial="rand"), 'give a degree, a matrix or "random"'),
    (lambda: floating.learn_sgd(X, Y, initial=2), "initial"),
    (lambda: floating.learn_sgd(X, Y, initial=[[0.5], [0.5]]), "initial has 2 rows"),
    (lambda: floating.learn_sgd(X, Y, seed=-1), "seed must be"),
    (lambda: floating.sgd_gradient([[1, 1]], [1, 1, 1], [1]), "x has 3 entries but W has 2 columns"),
    (lambda: floating.add_noise(X, 2), "level"),
    (lambda: floating.mse([0, 1], [[0], [1]]), "predicted has shape (2,) but targets has shape (2, 1)"),
    (lambda: floating.mse(np.array([np.nan]), [0]), "predicted"),
    (lambda: floating.mre(X, Y), "true_weights has shape (3, 1)"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_refusals_name_the_cause(call, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        call()


def test_a_list_too_long_to_hold_is_refused_or_cut_short(monkeypatch):
    pairs = np.eye(40).repeat(2, axis=1), np.ones(40)  # 2⁴⁰ minimal solutions.
    assert floating.minimal_solutions(*pairs, limit=5).shape == (5, 80)
    with pytest.raises(fx.TimeLimitError):
        floating.minimal_solutions(*pairs, timeout=1e-6)
    monkeypatch.setattr("fuzzyexact.floating.minimal.MAX_ENTRIES", 8000)
    with pytest.raises(fx.InputError, match="too many to list: over 100 vectors of 80"):
        floating.minimal_solutions(*pairs)
