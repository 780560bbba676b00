"""`fuzzyexact learn` and `fuzzyexact predict`."""

import json
from fractions import Fraction

import pytest

import fuzzyexact as fx
from fuzzyexact import checker, reference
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


@pytest.mark.parametrize("composition", ["max-min", "min-max", "max-product", "max-lukasiewicz"])
def test_saved_weights_predict_exactly_and_the_certificate_checks(run, files, tmp_path, composition):
    inputs, targets = files(X, Y)
    saved, proof = tmp_path / "w.json", tmp_path / "proof.json"
    run("learn", inputs, targets, "--composition", composition, "--save", saved, "--certificate", proof)
    problem = fx.read(inputs), fx.read(targets), composition
    [reordered] = files(",c,a,b\nwed,0.9,1/7,0.3\n")
    predicted = fx.array(run("predict", saved, reordered).stdout)
    assert predicted == [brute_force.compose(reference.weights(*problem), ["1/7", 0.3, 0.9], composition)]
    assert predicted.labels == (("wed",), ("u", "v", "w"))
    assert checker.check(*problem[:2], json.loads(proof.read_text())) == reference.learning_error(*problem)


def test_weights_stored_by_the_first_release_still_open(run, files, tmp_path):
    (saved := tmp_path / "w.json").write_text(VERSION_1)
    assert run("predict", saved, *files(X)).stdout == ",u\nmon,0.4\ntue,1/3\n"
    refusal = run("predict", saved, *files(X), "--composition", "max-min", code=2)
    assert "learned for min-max" in refusal.stderr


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
