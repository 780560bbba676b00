"""The scikit-learn estimators."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import fuzzyexact as fx
from fuzzyexact import floating
from fuzzyexact.estimators import Fuzzifier, RelationClassifier, RelationRegressor

FLOWERS, SPECIES = load_iris(return_X_y=True, as_frame=True)
each_composition = pytest.mark.parametrize("composition", ["max-min", "min-max"])


@pytest.mark.parametrize("estimator", [Fuzzifier(), RelationClassifier(), RelationRegressor()], ids=repr)
def test_scikit_learns_own_checks_pass(estimator):
    check_estimator(estimator, on_skip=None)
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_the_defaults_classify_nine_in_ten(load):
    assert cross_val_score(RelationClassifier(), *load(return_X_y=True), cv=5).mean() >= 0.9


def test_a_pipeline_with_its_own_fuzzifier_equals_the_default_and_keeps_the_names():
    with sklearn.config_context(transform_output="pandas"):
        pipeline = make_pipeline(Fuzzifier(), RelationClassifier(terms=None)).fit(FLOWERS, SPECIES)
        default = RelationClassifier().fit(FLOWERS, SPECIES)
        assert (pipeline.predict(FLOWERS) == default.predict(FLOWERS)).all()
    assert pipeline[-1].rules() == default.rules()
    assert "if petal length (cm) is low, class 0 has degree at least " in default.rules()


def test_a_grid_search_finds_that_a_wave_needs_more_terms():
    X = np.random.default_rng(0).random((200, 1))
    search = GridSearchCV(RelationRegressor(), {"terms": [2, 12], "loss": ["squared", "absolute"]}, cv=2)
    assert search.fit(X, np.sin(9 * X[:, 0])).best_params_["terms"] == 12
    assert search.best_score_ > 0.8


@pytest.mark.parametrize("model", [RelationClassifier, RelationRegressor])
def test_a_pickle_holds_no_training_data(model):
    X = np.random.default_rng(0).random((5000, 2))
    fitted = model().fit(X, X[:, 0].round())
    stored = pickle.dumps(fitted)
    assert len(stored) < 2000
    assert (pickle.loads(stored).predict(X) == fitted.predict(X)).all()


@each_composition
def test_the_printed_rules_give_the_predictions(composition):
    X, y = FLOWERS.iloc[:, :3], FLOWERS.iloc[:, 3]
    model = RelationRegressor(composition=composition).fit(X, y)
    terms = Fuzzifier().set_output(transform="pandas").fit_transform(X)
    rules = re.findall(r"if (.+), petal width \(cm\) is at (least|most) (.+)", model.rules())
    assert len(rules) == len(model.rules().splitlines()) > 0
    reach = {name: 2 * terms[name] * np.ptp(y) for name in terms}
    if composition == "max-min":
        expected = np.max([np.minimum(y.min() + reach[name], float(value)) for name, _, value in rules], 0)
    else:
        expected = np.min([np.maximum(y.max() - reach[name], float(value)) for name, _, value in rules], 0)
    assert {bound for _, bound, _ in rules} == {"least" if composition == "max-min" else "most"}
    assert model.predict(X) == pytest.approx(expected, abs=1e-4)
    assert model.score(X, y) > 0.8


@each_composition
def test_degrees_are_taken_as_they_are(composition):
    X = np.random.default_rng(0).random((40, 2))
    Y = floating.compose(X, [[0.7, 0.2], [0.4, 0.6]], composition)
    model = RelationRegressor(terms=None, composition=composition).fit(X, Y)
    assert model.predict(X) == pytest.approx(Y)
    rule = "if x0, y0 is at least 0.7" if composition == "max-min" else "unless x0, y1 is at most 0.2"
    assert rule in model.rules(0.65).splitlines()
    assert len(model.rules(0.65).splitlines()) == 1


@pytest.mark.parametrize("method", ["descent", "exact"])
@pytest.mark.parametrize(("loss", "centre"), [("squared", 3), ("absolute", 1), ("max", 4)])
def test_a_constant_feature_gives_the_centre_of_the_loss(method, loss, centre):
    model = RelationRegressor(loss=loss, method=method).fit([[5]] * 3, [1, 1, 7])
    assert model.predict([[5], [-40]]) == pytest.approx([centre, centre])


def test_a_rare_value_is_not_lost_between_the_quantiles():
    X = np.array([[0]] * 99 + [[8]])
    assert Fuzzifier().fit(X).transform([[0], [2], [8]]).tolist() == [[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1]]
    assert RelationClassifier().fit(X, X[:, 0]).predict([[0], [8]]).tolist() == [0, 8]


def test_many_terms_are_numbered():
    names = Fuzzifier(6).fit(pd.DataFrame({"age": [1, 2]})).get_feature_names_out()
    assert names[[0, -1]].tolist() == ["age is level 1 of 6", "age is level 6 of 6"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"terms": 1}, "terms must be"),
        ({"terms": None}, r"X\[0, 0\] = 5.1 is outside"),
        ({"loss": "hinge"}, "loss must be one of 'max', 'absolute', 'squared'"),
        ({"method": "sgd"}, "method must be 'descent' or 'exact'"),
        ({"composition": "max-product"}, "must be 'max-min' or 'min-max'"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(fx.InputError, match=message):
        RelationClassifier(**options).fit(FLOWERS, SPECIES)


def test_without_scikit_learn_the_import_names_the_extra():
    code = "import sys; sys.modules['sklearn'] = None; import fuzzyexact.estimators"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert error.strip().endswith('pip install ".[estimators]"')
