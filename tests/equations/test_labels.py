"""Wherever two inputs share an axis, their labels pair them or the call is refused."""

import copy
import datetime
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import floating

X = pd.DataFrame([[0.9, 0.1], [0.2, 1], [0.6, 0.4]], index=["mon", "tue", "wed"], columns=["hot", "wet"])
W = pd.DataFrame([[0.7, 0.3], [0.1, 0.8]], index=["fan", "coat"], columns=X.columns)
Y = pd.DataFrame([[0.7, 0.1], [0.3, 0.8], [0.6, 0.4]], index=X.index, columns=W.index)
b, x = Y["fan"], W.loc["fan"]


def run():
    return floating.learn_sgd(X, Y, epochs=3)


# An argument, its shared axis, and a call whose answer must not depend on the order of that axis.
CALLS = {
    "b": (b, 0, lambda b: fx.system(X, b).distance()),
    "b on the left": (b, 0, lambda b: fx.system(X.T, b, unknown="left").distance()),
    "x": (x, 0, lambda x: fx.system(X, b).error_of(x)),
    "membership": (x, 0, lambda x: x in fx.system(X, b).solutions()),
    "c": (b, 0, lambda c: fx.system(X, b).closure(c)),
    "c against b": (b, 0, lambda c: fx.system(X.to_numpy(), b).is_approximation(c)),
    "upper against lower": (b, 0, lambda upper: fx.solve_inequalities(X.to_numpy(), b, upper).is_empty()),
    "compose": (W.T, 0, lambda B: fx.compose(X, B)),
    "residual": (b, 0, lambda b: fx.godel_product(X.T, b)),
    "matrix equation": (Y, 0, lambda B: fx.MatrixSystem(X, B).distance()),
    "matrix equation on the left": (Y.T, 1, lambda B: fx.MatrixSystem(X.T, B, unknown="left").distance()),
    "targets": (Y, 0, lambda Y: fx.learn(X, Y).weights),
    "predict": (X, 1, lambda X: fx.predict(W, X)),
    "fit.predict": (X, 1, lambda samples: fx.learn(X, Y).predict(samples)),
    "inputs of W": (W, 1, lambda W: fx.learn(X, Y).error_of(W)),
    "outputs of W": (W, 0, lambda W: fx.learn(X, Y).error_of(W)),
    "set of weights": (W, 1, lambda W: W in fx.learn(X, Y).optimal_weights()),
    "later Γ": (X, 1, lambda G: fx.learn_rule_parameters([([[1, 1]], [1]), (X, b), (G, b)]).error),
    "comparison": (W, 1, lambda other: fx.array(W) <= fx.array(other)),
    "comparison with a series": (b, 0, lambda other: fx.array(b) >= other),
    "SGD's targets": (Y, 0, lambda Y: floating.learn_sgd(X, Y, epochs=1).weights),
    "SGD's start": (W, 1, lambda W: floating.learn_sgd(X, Y, epochs=1, initial=W).weights),
    "SGD's weights": (X, 1, lambda X: fx.predict(run().weights, X)),
    "SGD's weights in floats": (X, 1, lambda X: floating.compose(X, run().weights.T)),
    "SGD's history": (X, 1, lambda X: fx.predict(run().history.weights[1], X)),
    "smooth_predict": (X, 1, lambda X: floating.smooth_predict(run().weights, X)),
    "noisy inputs": (X, 1, lambda X: fx.predict(W, floating.add_noise(X, 0))),
    "gradient": (x, 0, lambda x: floating.sgd_gradient(W, x, Y.loc["mon"])),
    "mse by sample": (Y, 0, lambda Y: floating.mse(floating.smooth_predict(W, X), Y)),
    "mse by output": (Y, 1, lambda Y: floating.mse(fx.predict(W, X), Y)),
    "mre": (W, 1, lambda W: floating.mre(run().weights, W)),
    "history.mre": (W, 0, lambda W: run().history.mre(W)),
}


@pytest.mark.parametrize(("data", "axis", "call"), CALLS.values(), ids=CALLS)
def test_order_does_not_matter_and_other_labels_are_refused(data, axis, call):
    backwards = data.take(range(data.shape[axis])[::-1], axis=axis)
    assert np.asarray(call(backwards)).tolist() == np.asarray(call(data)).tolist()
    with pytest.raises(fx.InputError, match="none in common"):
        call(data.set_axis(["age", "zip", "pay"][: data.shape[axis]], axis=axis))


@pytest.mark.parametrize("rows", [None, ["fan", "coat"]])
def test_b_labelled_by_the_columns_is_never_matched_to_the_rows(rows):
    A = fx.array(W).with_labels(rows, ["hot", "wet"])
    for call in (lambda: fx.system(A, x), lambda: fx.solve_inequalities(A, upper=x)):
        with pytest.raises(fx.InputError, match=r'labelled like the columns of A.*unknown="left"'):
            call()
    assert fx.system(A, x, unknown="left").row_labels == ("hot", "wet")


def test_transposed_weights_and_samples_are_refused():
    rows_only = fx.array(W.T).with_labels(["hot", "wet"], None)
    for weights, samples in ((W.T, X), (rows_only, X[:2].reset_index(drop=True)), (W, rows_only)):
        with pytest.raises(fx.InputError, match="W needs an output in each row"):
            fx.predict(weights, samples)


def test_a_relation_with_only_a_header_composes_with_itself():
    relation = fx.array([[1, 0.5], [0, 1]]).with_labels(None, ["a", "b"])
    assert fx.compose(relation, relation) == [[1, 0.5], [0, 1]]
    assert fx.learn(relation, relation).error_of(relation) == Fraction(1, 2)


def test_a_default_index_counts_against_a_reordered_one(tmp_path):
    plain = pd.DataFrame(X.to_numpy())
    weights = fx.learn(plain, Y.to_numpy()).weights
    fx.save_weights(weights, tmp_path / "W.json")
    descended = floating.learn_sgd(plain, Y.to_numpy()).weights
    for each in (weights, fx.read_weights(tmp_path / "W.json").weights, descended):
        assert fx.predict(each, plain[[1, 0]]) == fx.predict(each, X.to_numpy())
    limits = pd.Series(b.to_numpy())
    assert fx.solve_inequalities(X.to_numpy(), limits, limits[::-1]).greatest() == x.tolist()
    assert fx.system(X.to_numpy(), limits[::-1].sort_index()).is_approximation(limits[::-1])
    with pytest.raises(fx.InputError, match="do not match"):
        fx.system(plain, limits.set_axis([3, 1, 2]))


def test_an_index_that_only_counts_or_comes_from_a_split_goes_by_position():
    assert fx.system(X, b.set_axis([1, 2, 3])).is_consistent()
    assert fx.system(X.reset_index(drop=True), b.set_axis([17, 4, 9])).is_consistent()
    assert fx.solve_inequalities(X.set_axis([1, 2, 3]), b, b[::-1])


@pytest.mark.parametrize("written", [str, datetime.date.fromisoformat, "{}T00:00:00".format])
def test_a_date_equals_its_text(written):
    days = ["2024-05-01", "2024-05-02", "2024-05-03"]
    system = fx.system(X.set_axis(pd.to_datetime(days)), b.set_axis(list(map(written, days)))[::-1])
    assert system.b.tolist() == [Fraction(7, 10), Fraction(3, 10), Fraction(3, 5)]


def test_equality_goes_by_label():
    assert fx.array(x) == fx.array(x[::-1])
    assert fx.array(x) != fx.array(x.set_axis(["wet", "hot"]))
    assert fx.array(x) != fx.array(x.set_axis(["age", "zip"]))
    assert fx.array(x) == [0.7, 0.3]


def test_sgd_weights_are_an_ndarray_whose_labels_never_name_the_wrong_entries():
    weights, names = run().weights, (("fan", "coat"), ("hot", "wet"))
    assert type(floating.learn_sgd(X.to_numpy(), Y.to_numpy()).weights) is np.ndarray
    assert isinstance(weights, np.ndarray)
    assert isinstance(weights.max(), float)
    kept = [weights.copy(), weights.round(2), weights.clip(0, 0.5), weights / 2, weights.astype("f4")]
    kept += [np.transpose(weights.T), copy.deepcopy(weights), pickle.loads(pickle.dumps(weights))]
    assert [fx.array(each).labels for each in kept] == [names] * len(kept)
    assert fx.array(weights[:, ::-1]).labels == (names[0], ("wet", "hot"))
    moved = [np.sort(weights), np.partition(weights, 0), np.roll(weights, 1), weights.swapaxes(0, 1)]
    moved += [weights * weights.T, np.take(weights, [1, 0], axis=1), weights.take([1, 0], axis=0)]
    assert {fx.array(each).labels for each in moved} == {(None, None)}
