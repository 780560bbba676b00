"""What a pipeline needs of `check`: no pass that means less than it seems, and failures that replay."""

import json
import os
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import check
from fuzzyexact.oracle.checking import examiner, runner, snapshots
from tests.oracle.float_solver import FAULTS, Sound
from tests.oracle.unseen_faults import UNSEEN

STORED = Path(__file__).parent / "stored"
QUICK = {"cases": 0, "max_size": 9}
SOUND = Sound()
strict = FAULTS["< for ≤"]["function"]

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="a closure is retried only on Linux")


def faults_of(report):
    return sorted(failure.fault for failure in report.failures)


@pytest.mark.parametrize(
    ("options", "declined"),
    [
        ({"operations": ["distance", "closure"]}, "closure, which"),
        ({"operations": "distance", "compositions": ["max-min", "min-max"]}, "distance under min-max"),
        ({"compositions": ["max-min", "max-product"]}, "max-product, which"),
    ],
)
def test_to_decline_what_was_named_is_a_failure(options, declined):
    (failure,) = check({"distance": SOUND.distance}, **options, **QUICK).failures
    assert failure.symptom == "declined"
    assert declined in failure.message


@pytest.mark.parametrize("options", [{}, {"operations": "distance"}, {"compositions": "max-min"}])
def test_what_was_not_named_may_be_declined(options):
    assert check({"distance": SOUND.distance}, **options, **QUICK)


def test_a_named_operation_may_not_pick_its_cases():
    def distance(A, b):
        if len(A) > 2:
            raise NotImplementedError
        return SOUND.distance(A, b)

    assert "declined some cases" in check(distance, operations="distance", **QUICK).failures[0].message
    assert check(distance, operations="distance", cases=0, max_size=2)


def test_a_named_operation_that_is_never_asked_does_not_pass():
    report = check(SOUND, operations=["distance", "compose"], cases=0, max_size=1)
    assert not report
    assert "no case to ask of compose" in str(report)


def test_the_limits_hold_while_shrinking_too_and_a_pass_states_them():
    seen = []

    def greatest_solution(A, b, solve=strict):
        seen.append(max(A.shape) <= 3 and (A.round(1) == A).all() and (b.round(1) == b).all())
        return solve(A, b)

    assert not check(greatest_solution, cases=20, max_size=3, decimals=1)
    assert all(seen)
    report = check({"distance": SOUND.distance}, cases=20, max_size=3, decimals=2)
    assert "Covered up to 3 rows, 3 columns and 2 decimals." in str(report)
    assert report.to_json()["coverage"]["distance"]["rows"] == 3


def remembering():
    """A distance that keeps its first answer for each shape."""
    memory = {}
    return {"distance": lambda A, b: memory.setdefault(A.shape, SOUND.distance(A, b))}


@needs_fork
def test_a_failure_that_needs_an_earlier_request_replays_with_it():
    (failure,) = check(remembering(), **QUICK).failures
    assert len(failure.earlier) == 1
    assert "passes alone, and fails after 1 earlier request," in str(failure)
    assert check(remembering(), replay=failure.case.request())
    assert not eval(failure.replay, {"check": check, "solver": remembering()})


IMPORTABLE = """
from tests.oracle.float_solver import Sound
calls = []

def distance(A, b):
    print("thinking")
    calls.append(A)
    return Sound().distance(A, b) + (len(calls) > 1)
"""


def test_without_fork_an_importable_function_is_retried_in_a_new_python(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "_CAN_FORK", False)
    (tmp_path / "tiring_solver.py").write_text(IMPORTABLE)
    monkeypatch.syspath_prepend(tmp_path)
    solver = import_module("tiring_solver")
    (failure,) = check(solver, operations="distance", compositions="max-min", **QUICK).failures
    assert "passes alone, and fails after 1 earlier request," in str(failure)


def test_without_fork_the_report_says_why_a_function_was_not_retried(monkeypatch):
    def distance(A, b):
        return 0.123

    monkeypatch.setattr(snapshots, "_CAN_FORK", False)
    (failure,) = check(distance, cases=0, max_size=1).failures
    assert failure.retry.startswith("not in a fresh process, since the solver cannot be pickled")

    distance.__module__, distance.__qualname__ = "__main__", "distance"
    monkeypatch.setattr("__main__.distance", distance, raising=False)
    (failure,) = check(distance, cases=0, max_size=1).failures
    assert failure.retry.startswith("not in a fresh process, since a new Python could not import")


@needs_fork
def test_a_failure_by_chance_gets_no_cause():
    first_process, chance = os.getpid(), random.Random(0)

    def distance(A, b):
        is_first = os.getpid() == first_process
        return SOUND.distance(A, b) + (is_first and chance.random() < 0.3) / 8

    (failure,) = check(distance, **QUICK).failures
    assert not failure.cause
    assert "even after the same requests" in str(failure)


@pytest.mark.parametrize("fractions", [False, True])
def test_a_function_that_changes_its_input_is_reported(fractions):
    def distance(A, b):
        answer = SOUND.distance(np.array(A, float), np.array(b, float))
        A[0][0] = 0
        return answer

    (failure,) = check(distance, fractions=fractions, **QUICK).failures
    assert (failure.symptom, failure.message) == ("changed input", "it changed the caller's A")


def with_three_faults(A, b):
    if A.shape[1] == 3:
        raise KeyError("three")
    return strict(A[:6], b[:6])


def test_distinct_faults_of_one_operation_are_all_reported():
    report = check({"greatest_solution": with_three_faults}, cases=20, max_size=12)
    assert faults_of(report) == ["error: it raised KeyError three", "wrong answer: rows", "wrong answer: tie"]


def test_one_fault_is_reported_once():
    assert faults_of(check({"greatest_solution": strict}, cases=40)) == ["wrong answer: tie"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ranks the values in a signed byte", "distinct values"),
        ("multiplies the pair that has the greatest minimum", ""),
        ("picks the least ratio in half precision", "tolerance"),
        ("widens each row by its own distance", ""),
        ("tests dominance without a tolerance", "rounding"),
    ],
)
def test_a_fault_that_shows_in_several_ways_is_reported_once(name, cause):
    operation, composition, function = UNSEEN[name]
    failures = check({operation: function}, compositions=composition, cases=60, max_size=20).failures
    assert [failure.cause_name for failure in failures] == [cause]


def test_known_failures_pass_until_there_is_a_new_one(tmp_path):
    path = tmp_path / "known.json"
    check({"greatest_solution": strict}, **QUICK).write_known_failures(path)
    report = check({"greatest_solution": strict}, known_failures=path, cases=20, seed=5)
    assert report.passed
    assert "Known: greatest_solution (max-min): wrong answer: tie" in str(report)

    report = check({"greatest_solution": with_three_faults}, known_failures=path, cases=20, max_size=12)
    assert faults_of(report) == ["error: it raised KeyError three", "wrong answer: rows"]

    report = check({"greatest_solution": SOUND.greatest_solution}, known_failures=path, **QUICK)
    assert report.passed
    assert "No longer fails" in str(report)
    report.write_known_failures(path)
    assert json.loads(path.read_text())["failures"] == []


def test_a_mended_entry_excuses_nothing(tmp_path):
    def wrong_with(rows):
        return {"distance": lambda A, b: abs(SOUND.distance(A, b) - 0.3 * (len(A) == rows))}

    path = tmp_path / "known.json"
    first = check(wrong_with(1), **QUICK)
    first.write_known_failures(path)
    assert faults_of(check(wrong_with(2), known_failures=path, **QUICK)) == faults_of(first) != []


def test_version_1_of_the_known_failures_opens_and_keeps_its_notes(tmp_path):
    report = check({"greatest_solution": strict}, known_failures=STORED / "known_failures_1.json", **QUICK)
    assert report.passed
    report.write_known_failures(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_text() == (STORED / "known_failures_1.json").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "reads version 1, not '2'"),
        ("known-failures", "array", "not a file of known failures"),
        ('"failures"', '"faults"', "needs a list"),
        ('"note"', '"notes"', "failure 1: unknown key 'notes'; did you mean 'note'"),
        ("greatest_solution", "greatest", "failure 1: unknown operation"),
        ('"b": [0.5]', '"b": [0.5, 1]', "failure 1: b has 2 entries"),
        ("]}\n", "", "not valid JSON"),
    ],
)
def test_a_bad_file_of_known_failures_is_refused(tmp_path, old, new, message):
    path = tmp_path / "known.json"
    path.write_text((STORED / "known_failures_1.json").read_text().replace(old, new))
    with pytest.raises(fx.InputError, match=message):
        check(SOUND, known_failures=path)


@pytest.mark.parametrize(("budget", "opening"), [(5, "INCOMPLETE"), (300, "PASSED IN PART")])
def test_a_time_budget_gives_a_partial_report(monkeypatch, budget, opening):
    calls = []
    for module in (examiner, runner):
        monkeypatch.setattr(module, "monotonic", lambda: len(calls))  # Each answer takes a second.

    def distance(A, b):
        calls.append(1)
        return SOUND.distance(A, b)

    report = check(distance, time_budget=budget, max_size=4)
    assert 0 < report.held.total() <= len(calls) <= budget
    assert report.summary().startswith(opening)
    assert report.passed == (opening != "INCOMPLETE")
    assert "Covered up to" in str(report)


def test_junit_has_a_test_for_each_fault_and_keeps_text_as_text(tmp_path):
    def closure(A, b):
        raise ValueError("<a> & \x1b\x00")

    solver = {"closure": closure, "distance": SOUND.distance, "greatest_solution": strict}
    report = check(solver, compositions="max-min", known_failures=STORED / "known_failures_1.json", **QUICK)
    report.write_junit(tmp_path / "report.xml")
    (suite,) = ElementTree.parse(tmp_path / "report.xml").getroot()
    outcomes = {test.get("name").partition(":")[0]: list(test) for test in suite.iter("testcase")}
    assert (suite.get("failures"), suite.get("tests")) == ("1", str(len(outcomes)))
    assert r"<a> & \x1b\x00" in outcomes["closure"][0].text
    assert outcomes["distance"] == []
    assert outcomes["greatest_solution"][0].get("message").startswith("known failure")


def test_junit_is_not_green_when_nothing_was_answered(tmp_path):
    check(object(), **QUICK).write_junit(tmp_path / "report.xml")
    assert "supports none" in ElementTree.parse(tmp_path / "report.xml").find(".//failure").get("message")


def test_progress_names_each_stage():
    lines = []
    check({"greatest_solution": strict}, cases=2, max_size=2, on_progress=lines.append)
    assert all(any(stage in line for line in lines) for stage in ("fixed", "generated", "shrinking"))


def test_pytest_shows_the_whole_report(tmp_path):
    solver = "{'is_consistent': lambda A, b: True}"
    (tmp_path / "test_mine.py").write_text(
        f"from fuzzyexact.oracle import check\ndef test():\n    assert check({solver}, cases=0, max_size=2)"
    )
    shown = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert str(check(eval(solver), cases=0, max_size=2)) in shown.stdout
