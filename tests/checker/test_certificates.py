"""The checker accepts every true certificate, and rejects each false one for the right reason."""

import json
import shutil
import subprocess
import sys
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import checker, reference
from tests.boundaries import cases, training_cases

A = [[0.9, 0.1, 0.2], [0.2, 0.1, 0.9], [0.8, 0.3, 0.7]]
B = [0.2, 0.3, 0.9]
# Worked by hand. Row 2 needs 0.6: column 1 is too low, and rows 0 and 1 hold back the other two.
VERSION_1 = {
    "format": "fuzzyexact-certificate",
    "version": 1,
    "composition": "max-min",
    "distance": "0.3",
    "solutions": [["0.5", "1", "0.6"]],
    "obstacle": {"output": 0, "row": 2, "blockers": [0, None, 1]},
}


def through_json(certificate):
    return json.loads(json.dumps(certificate))


def changed(path, value):
    certificate = place = deepcopy(VERSION_1)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return certificate


def test_a_stored_certificate_still_checks_and_is_what_we_write():
    assert checker.check(A, B, VERSION_1) == Fraction(3, 10)
    assert fx.MaxMinSystem(A, B).certificate() == VERSION_1


@given(cases(rows=6, columns=4))
def test_every_distance_is_certified(route, case):
    certificate = through_json(case.system.certificate())
    assert checker.check(case.A, case.b, certificate, case.composition) == reference.distance(*case.problem)


@given(training_cases())
def test_every_learning_error_is_certified(case):
    certificate = through_json(case.fit.certificate())
    assert checker.check(case.X, case.Y, certificate) == reference.learning_error(*case.problem)


@given(cases(), st.data())
def test_no_obstacle_proves_more_than_the_distance(case, data):
    claimed = min(
        case.system.distance() + data.draw(st.sampled_from([Fraction(1, 10**40), Fraction(1, 4)])), 1
    )
    rows, width = st.integers(0, len(case.b) - 1), len(case.A[0])
    blockers = st.lists(st.none() | rows, min_size=width, max_size=width)
    honest = case.system.certificate()
    forged = st.fixed_dictionaries({"output": st.just(0), "row": rows, "blockers": blockers})
    obstacle = data.draw(st.just(honest["obstacle"]) | forged)
    if claimed > case.system.distance():
        with pytest.raises(ValueError, match=r"obstacle|block|without any column"):
            checker.check(case.A, case.b, honest | {"distance": str(claimed), "obstacle": obstacle})


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["format"], "other", "format is not"),
        (["version"], 2, "reads version 1, not 2"),
        (["extra"], 0, "the fields must be"),
        (["composition"], "sum-product", "unknown composition"),
        (["composition"], "max-product", "errs by 12/25 in row 2"),
        (["composition"], "min-max", "errs by"),
        (["distance"], "0.29", "errs by 3/10 in row 0"),
        (["distance"], "0.31", "row 1 does not block column 2"),
        (["distance"], "0.95", "row 2 is met within less"),
        (["distance"], "-0.3", "distance.* is not a number in"),
        (["distance"], "1e-999999999", "distance.* is not a number in"),
        (["solutions", 0, 0], "0.51", "errs by 31/100 in row 0"),
        (["solutions", 0, 2], "0.61", "errs by 31/100 in row 1"),
        (["solutions", 0, 2], "0.59", "errs by 31/100 in row 2"),
        (["solutions", 0, 1], "1.5", r"solutions\[0, 1\] = '1.5' is not a number"),
        (["solutions", 0], ["0.5", "1"], "solutions must be 1×3"),
        (["solutions"], [], "solutions must be a list with entries"),
        (["obstacle"], None, "needs an obstacle"),
        (["obstacle", "output"], 1, "output must be from 0 to 0"),
        (["obstacle", "row"], 3, "row must be from 0 to 2"),
        (["obstacle", "row"], -1, "row must be from 0 to 2"),
        (["obstacle", "row"], 1, "column 1 can serve row 1|does not block column 0"),
        (["obstacle", "blockers"], [0, None], "blockers must have 3 entries"),
        (["obstacle", "blockers", 0], 1, "row 1 does not block column 0"),
        (["obstacle", "blockers", 0], None, "column 0 can serve row 2"),
        (["obstacle", "blockers", 1], 0, "row 0 does not block column 1"),
        (["obstacle", "blockers", 2], 2, "row 2 does not block column 2"),
        (["obstacle", "blockers", 2], None, "column 2 can serve row 2"),
        (["obstacle", "blockers", 2], True, "the blocker of column 2 must be"),
        (["obstacle", "blockers", 2], -2, "the blocker of column 2 must be"),
    ],
)
def test_each_corrupted_field_is_rejected(path, value, reason):
    with pytest.raises(ValueError, match=reason):
        checker.check(A, B, changed(path, value))


@pytest.mark.parametrize(
    ("matrix", "target", "reason"),
    [
        (A, [0.2, 0.3, 1], "errs by 2/5 in row 2"),
        (A, [0.2, 0.4, 0.9], "row 1 does not block column 2"),
        ([*A, [0, 0, 0]], [*B, 1], "errs by 1 in row 3"),
        ([*A[:2], [0.8, 0.7, 0.7]], B, "column 1 can serve row 2"),
        ([[*row, 1] for row in A], B, "solutions must be 1×4"),
        (A, B[:2], "A has 3 rows but b has 2"),
        ([*A[:2], [0.8]], B, "A is ragged or empty at row 2"),
        (A, [0.2, 0.3, float("nan")], r"b\[2, 0\] = nan"),
    ],
)
def test_another_systems_certificate_is_rejected(matrix, target, reason):
    with pytest.raises(ValueError, match=reason):
        checker.check(matrix, target, VERSION_1)


def test_the_caller_can_insist_on_a_composition():
    with pytest.raises(ValueError, match="is for max-min, not max-product"):
        checker.check(A, B, VERSION_1, "max-product")


def test_the_last_output_of_training_data_is_checked():
    Y = np.c_[B, B]
    certificate = fx.learn(A, Y).certificate()
    Y[2, 1] = 1
    with pytest.raises(ValueError, match="solution 1 errs by 2/5 in row 2"):
        checker.check(A, Y, certificate)


@pytest.mark.parametrize("form", [np.array, np.float32, fx.array])
def test_arrays_mean_what_they_mean_to_the_library(form):
    assert checker.check(form(A), form([B]), VERSION_1) == Fraction(3, 10)


@pytest.mark.parametrize(
    ("target", "code", "message"),
    [
        ("0.2\n0.3\n0.9\n", 0, "error is 3/10"),
        ("0,2;0,3;0,9\n", 0, "error is 3/10"),
        ("0.2\t0.3\t0.9\n", 0, "error is 3/10"),
        ("0.2,0.3,1", 1, "Rejected"),
        ("b\n", 2, "b.csv[0, 0] = 'b'"),
    ],
)
def test_it_runs_as_a_lone_file(tmp_path, target, code, message):
    shutil.copy(checker.__file__, tmp_path)
    np.savetxt(tmp_path / "A.csv", A, "%g", ",")
    Path(tmp_path, "b.csv").write_text(target)
    Path(tmp_path, "c.json").write_text(json.dumps(VERSION_1))
    command = [sys.executable, "-I", "-S", "checker.py", "A.csv", "b.csv", "c.json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == code
    assert message in result.stdout + result.stderr
