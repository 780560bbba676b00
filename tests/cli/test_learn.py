"""`fuzzyexact learn` and `fuzzyexact predict`."""

import json
from fractions import Fraction

import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force

# Baaj's Example 8, with labels.
X = ",a,b,c\nmon,0.7,0.4,0.4\ntue,1,0.2,0.5\n"
Y = ",u,v,w\nmon,0.7,0.1,0.3\ntue,1,0.7,0\n"
VERSION_1 = """{"composition": "min-max", "format": "fuzzyexact-array", "version": 1,
"labels": [["u"], ["a", "b", "c"]], "values": [["1", "1/3", "1"]]}"""


def test_example_8(run, files):
    answer = json.loads(run("learn", *files(X, Y), "--json").stdout)
    assert (answer["learning_error"], answer["output_errors"]) == ("0.3", ["0", "0.3", "0.15"])
    assert answer["weights"] == [["1", "1", "1"], ["0.4", "1", "1"], ["0.15", "0.15", "0.15"]]
    assert "rows 1 (mon), 2 (tue): enough to force μ" in run("learn", *files(X, Y)).stdout


def test_determined_weights_and_outliers_are_named(run, files):
    report = run("learn", *files(",a,b\nmon,1,0\ntue,0,0.2\n", ",u\nmon,0.6\ntue,0.2\n")).stdout
    assert "1 of 2: W[u, a]" in report
    answer = run("learn", *files("1\n1\n1\n", "0.6\n0.6\n0.1\n"), "--outliers", "0", "--json").stdout
    assert json.loads(answer)["outliers"] == [3]


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_saved_weights_predict_exactly_and_the_certificate_checks(run, files, tmp_path, composition):
    # With these targets μ is attained under every composition.
    inputs, targets = files(X, ",u,v,w\nmon,0.6,0.5,0.55\ntue,0.5,0.55,0.55\n")
    saved, proof = tmp_path / "w.json", tmp_path / "proof.json"
    run("learn", inputs, targets, "--composition", composition, "--save", saved, "--certificate", proof)
    problem = fx.read(inputs), fx.read(targets), composition
    [reordered] = files(",c,a,b\nwed,0.9,1/7,0.3\n")
    predicted = fx.array(run("predict", saved, reordered).stdout)
    outputs = [
        brute_force.compose([["1/7", 0.3, 0.9]], row, composition) for row in reference.weights(*problem)
    ]
    assert outputs == predicted.T
    assert predicted.labels == (("wed",), ("u", "v", "w"))
    assert checker.check(*problem[:2], json.loads(proof.read_text())) == reference.learning_error(*problem)


def test_weights_stored_by_the_first_release_still_open(run, files, tmp_path):
    (saved := tmp_path / "w.json").write_text(VERSION_1)
    assert run("predict", saved, *files(X)).stdout == ",u\nmon,0.4\ntue,1/3\n"
    refusal = run("predict", saved, *files(X), "--composition", "max-min", code=2)
    assert "learned for min-max" in refusal.stderr


def test_weights_keep_their_composition_through_a_pipe_or_under_another_name(run, files, tmp_path):
    fx.save_weights([[0.5, 0.4]], saved := tmp_path / "W.json", "max-product")
    [inputs] = files("0.5,0.5\n")
    assert run("predict", "-", inputs, input=saved.read_text()).stdout == "0.25\n"  # Max-min gives 0.5.
    renamed = saved.rename(tmp_path / "W.json.bak")
    assert run("predict", renamed, inputs).stdout == "0.25\n"
    assert fx.read_weights(renamed).composition == "max-product"


def test_predict_pairs_numbered_inputs_by_their_numbers(run, files, tmp_path):
    fx.save_weights(pd.DataFrame([[1, 0, 0]]), saved := tmp_path / "W.json")
    [inputs] = files("2,1,0\n0.9,0.5,0.1\n")
    assert run("predict", saved, inputs, "--header").stdout.endswith("0.1\n")


def test_a_format_that_forgets_the_composition_takes_max_min_only(run, files, tmp_path):
    saved = tmp_path / "w.csv"
    assert ".json" in run("learn", *files(X, Y), "--composition", "min-max", "--save", saved, code=2).stderr
    assert not saved.exists()
    run("learn", *files(X, Y), "--save", saved)
    assert run("predict", saved, *files(X)).stdout == ",u,v,w\nmon,0.7,0.4,0.15\ntue,1,0.5,0.15\n"


def test_an_interrupted_save_leaves_the_old_file_whole(run, files, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    paths = files(X, Y)
    (saved := tmp_path / "w.json").write_text(VERSION_1)
    monkeypatch.setattr("os.fsync", interrupt)
    run("learn", *paths, "--save", saved, code=130)
    assert saved.read_text() == VERSION_1
    assert set(tmp_path.iterdir()) == {*paths, saved}


def test_sgd_reports_its_exact_error_beside_the_optimum(run, files):
    paths = files(X, Y)
    answer = json.loads(run("learn", *paths, "--method", "sgd", "--epochs", "3", "--json").stdout)
    errors = [
        abs(y - predicted)
        for x, targets in zip(*map(fx.read, paths), strict=True)
        for y, predicted in zip(targets, brute_force.compose(answer["weights"], x), strict=True)
    ]
    assert Fraction(answer["error"]) == max(errors) > Fraction(answer["learning_error"]) == Fraction(3, 10)
    assert answer["epochs"] == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--learning-rate", "1"], "--learning-rate needs --method sgd"),
        (["--method", "sgd", "--composition", "min-max"], "SGD learns max-min weights"),
        (["--method", "sgd", "--loss", "absolute"], "--method sgd takes --loss squared, not absolute"),
        (["--method", "descent", "--loss", "max"], "takes --loss squared or absolute, not max"),
        (["--method", "descent", "--epochs", "3"], "--epochs needs --method sgd"),
        (["--method", "descent", "--outliers", "0"], "--outliers makes sense only for the worst error"),
        (["--loss", "squared", "--certificate", "proof.json"], "--certificate makes sense only"),
        (["--loss", "absolute", "--composition", "min-godel"], "under max-min and min-max, not min-godel"),
        (["--method", "sgd", "--tau", "0"], "tau"),
    ],
)
def test_bad_options_exit_2(run, files, options, message):
    assert message in run("learn", *files(X, Y), *options, code=2).stderr


def test_reading_options_reach_learn_and_predict(run, files):
    inputs, targets, weights = files("0,1\n0.9,0.2\n", "0\n0.5\n", "0,1\n0.3,1\n")
    assert "pandas" in run("learn", inputs, targets, code=2).stderr
    assert json.loads(run("learn", inputs, targets, "--header", "--json").stdout)["weights"] == [["0.5", "1"]]
    assert run("predict", weights, inputs, "--header", "--no-header-weights").stdout == "0.2,0.3\n"


# The first weight alone serves the targets 0.6, 0.7 and 0, whose median is 0.6 and whose mean is 13/30.
NOISY = "1,0\n1,0\n1,0\n0,1\n", "0.6\n0.7\n0\n0.2\n"
COMPLEMENTS = "0,1\n0,1\n0,1\n1,0\n", "0.4\n0.3\n1\n0.8\n"


@pytest.mark.parametrize("method", ["exact", "descent"])
@pytest.mark.parametrize(("composition", "data"), [("max-min", NOISY), ("min-max", COMPLEMENTS)])
@pytest.mark.parametrize(
    ("loss", "error", "constant"), [("absolute", "7/40", "11/40"), ("squared", "43/600", "131/1600")]
)
def test_a_mean_error_is_learned_and_predict_scores_it_alike(
    run, files, tmp_path, method, composition, data, loss, error, constant
):
    (inputs, targets), saved = files(*data), tmp_path / "w.json"
    options = "--loss", loss, "--method", method, "--composition", composition, "--save", saved, "--json"
    answer = json.loads(run("learn", inputs, targets, *options).stdout)
    assert 0 <= Fraction(answer["error"]) - Fraction(error) <= (1e-20 if method == "descent" else 0)
    assert (Fraction(answer["constant_error"]), answer["beats_constant"]) == (Fraction(constant), True)
    assert "advice" not in answer
    score = json.loads(run("predict", saved, inputs, "--targets", targets, "--json").stdout)["scores"][loss]
    assert score == {key: answer[key] for key in score}


@pytest.mark.parametrize(
    ("data", "options", "verdict", "advice"),
    [
        (NOISY, [], "worst error 0.35: the fit is no better", "--loss squared --method descent, since"),
        (NOISY, ["--composition", "max-product"], "no better", "descent --composition max-min"),
        (NOISY, ["--method", "sgd", "--epochs", "1", "--initial", "0"], "no better", "--method descent"),
        (("0.1\n0.9\n", "0.9\n0.1\n"), ["--method", "descent"], "0.16: the fit is no better", "complement"),
        (NOISY, ["--loss", "absolute"], "0.275: the fit is 36% better", None),
        (("0.9\n0.8\n", "0.5\n0.5\n"), [], "the targets never vary", None),
    ],
)
def test_a_fit_that_is_no_better_than_a_constant_gets_advice(run, files, data, options, verdict, advice):
    report = run("learn", *files(*data), *options).stdout
    assert verdict in report
    assert advice in report.split("\nTry ")[1] if advice else "Try" not in report


def test_long_numbers_are_rounded_for_people_only(run, files):
    paths = files(",a\nmon,1\ntue,1\nwed,1\n", ",u\nmon,0.1234567\ntue,0\nwed,0\n")
    report = run("learn", *paths, "--loss", "squared").stdout
    assert "≈0.00338701\n" in report
    assert "0.0411522" in report.split("Weights, rounded")[1]
    answer = json.loads(run("learn", *paths, "--loss", "squared", "--json").stdout)
    assert Fraction(answer["weights"][0][0]) == Fraction("0.1234567") / 3


def test_a_least_error_that_is_not_attained_is_explained_and_saves_nothing(run, files, tmp_path):
    # 0.75 → w is w below 0.75, and 1 from there on.
    arguments = "learn", *files("0.75\n", "0.75\n"), "--composition", "min-godel"
    saved, proof = tmp_path / "w.json", tmp_path / "proof.json"
    assert "there are no best weights" in run(*arguments).stdout
    assert "nothing was saved" in run(*arguments, "--save", saved, "--certificate", proof, code=2).stderr
    assert not saved.exists()
    assert not proof.exists()
    answer = json.loads(run(*arguments, "--json", "--certificate", proof).stdout)
    assert (answer["learning_error"], answer["distance_is_attained"], answer["weights"]) == ("0", False, None)
    assert checker.check([[0.75]], [[0.75]], json.loads(proof.read_text())) == 0


def test_predict_scores_against_targets_that_are_matched_by_name(run, files):
    # The outputs are u = (0.7, 1) and v = (0.4, 0.5), so only v errs: by 0.3 and 0.2.
    weights, inputs, targets = files(",a,b,c\nu,1,1,1\nv,0,1,1\n", X, ",v,u\ntue,0.7,1\nmon,0.1,0.7\n")
    report = run("predict", weights, inputs, "--targets", targets).stdout
    assert report.splitlines()[-3:] == [
        "Worst error          0.3 (no better than the best constant's 0.3)",
        "Mean absolute error  0.125 (44% better than the best constant's 0.225)",
        "Mean squared error   0.0325 (42% better than the best constant's 0.05625)",
    ]
    [other] = files(",u,z\nmon,0,0\ntue,0,0\n")
    assert (
        "do not match the columns of Y" in run("predict", weights, inputs, "--targets", other, code=2).stderr
    )


def test_stored_weights_that_start_like_row_numbers_predict(run, files):
    weights, X = files("0,1,0.5\n", "0.9,0.2,0.7\n")
    assert run("predict", weights, X).output.split() == ["0.5"]
