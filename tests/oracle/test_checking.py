import signal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
import sympy

import fuzzyexact as fx
from fuzzyexact import floating, reference
from fuzzyexact.oracle import SOLVER_OPERATIONS, check
from fuzzyexact.reference import brute_force
from tests.oracle.float_solver import FAULTS, Sound


def test_the_float_path_passes():
    report = check(floating, cases=3, max_size=4)
    assert report.passed, report
    assert len(report.held) >= 150


@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
def test_a_sound_solver_passes(composition):
    report = check(Sound(composition), compositions=composition, cases=8, max_size=9)
    assert report.passed, report
    assert {name for name, _ in report.held} == SOLVER_OPERATIONS.keys() & dir(Sound)


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_one_fault_in_one_operation_is_caught_shrunk_and_explained(fault):
    solver = {fault["operation"]: fault["function"]}
    failure, *_ = check(solver, compositions=fault["composition"], cases=0 if fault["tag"] else 20).failures
    assert sum(values.size for values in failure.inputs.values()) <= fault["entries"]
    assert fault["cause"] in failure.cause if fault["cause"] else not failure.cause

    request = failure.case.request()
    assert check(solver, replay=request).failures[0].message == failure.message
    assert check(Sound(fault["composition"]), replay=request).passed


def test_a_small_counterexample_is_found_though_no_part_of_the_first_is_one():
    def distance(A, b):
        return Sound().distance(A, b) + 0.5 * (A.shape in ((9, 7), (1, 11)))

    (failure,) = check(distance, cases=0).failures
    assert "nine-by-seven" in failure.case.origin
    assert failure.inputs["A"].shape == (1, 11)


def test_exact_mode():
    options = {
        "operations": "distance",
        "compositions": "max-product",
        "tolerance": 0,
        "cases": 10,
        "max_size": 4,
    }
    assert check(reference, fractions=True, **options).passed
    assert "asks for exact answers" in check(floating, **options).failures[0].cause


def test_unsupported_cases_are_counted_and_shown():
    def distance(A, b, composition):
        if len(A) > 2 or composition != "min-max":
            raise NotImplementedError
        return brute_force.distance(A, b, composition)

    report = check(distance, cases=10, max_size=3)
    pair = ("distance", "min-max")
    assert report.passed
    assert f"{report.held[pair]} of {report.held[pair] + report.declined[pair]}" in str(report)
    assert ("distance", "max-min") in report.unsupported
    assert f"Unsupported operations ({len(SOLVER_OPERATIONS) - 1})" in str(report)


def test_a_solver_that_supports_nothing_does_not_pass():
    report = check(object())
    assert not report
    assert "supports none" in str(report)


def test_a_check_that_asks_nothing_does_not_pass():
    report = check(floating, operations="compose", max_size=1, cases=0)
    assert not report
    assert "no case to ask" in str(report)


def test_a_failure_that_does_not_repeat_is_not_blamed_on_its_input():
    calls = count()
    (failure,) = check(
        {"distance": lambda A, b: Sound().distance(A, b) + (next(calls) == 5) / 8}, cases=0
    ).failures
    assert (len(failure.earlier), failure.cause) == (5, "state kept from earlier requests")


@pytest.mark.parametrize("form", [sympy.Matrix, np.matrix, lambda rows: set(map(tuple, rows)), iter])
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_list_in_any_container(form):
    solver = {"minimal_solutions": lambda A, b: form(reference.minimal_solutions(A, b))}
    assert check(solver, cases=0, max_size=3)


def test_an_exception_is_shrunk_like_a_wrong_answer():
    def distance(A, b):
        return Sound().distance(A, b) + 0 / float(b.min() if len(b) > 1 else 1)

    (failure,) = check(distance, cases=0).failures
    assert (failure.symptom, failure.inputs["A"].shape) == ("error", (2, 1))
    assert "ZeroDivisionError" in failure.message
    assert failure.cause.startswith("a 0 in b is mishandled")


def test_a_function_that_hangs_is_interrupted():
    def distance(A, b):
        for _ in count():
            pass

    handler = signal.getsignal(signal.SIGALRM)
    report = check(distance, timeout=0.1)
    assert [failure.symptom for failure in report.failures] == ["hang"]
    assert signal.getsignal(signal.SIGALRM) == handler


@pytest.mark.parametrize(
    "answer",
    [None, "", "x", {}, {"a": 1}, [[[1]]], [None], [[1], 2], float("nan"), 10**5000, object(), 1j, b"1"],
    ids=lambda answer: type(answer).__name__,
)
def test_nonsense_is_a_failure_and_not_an_exception(answer):
    names = [
        "is_consistent",
        "distance",
        "compose",
        "greatest_solution",
        "minimal_solutions",
        "solution_boxes",
    ]
    report = check(
        dict.fromkeys(names, lambda A, b: answer),
        operations=names,
        compositions="max-min",
        max_size=1,
        cases=2,
    )
    assert {failure.operation for failure in report.failures} == set(names)
    assert f"FAILED: {len(report.failures)} failing" in str(report)
    assert len(report.to_json()["failures"]) == len(report.failures)


def test_the_report_gives_the_right_answer_and_a_replay():
    solver = {"greatest_solution": FAULTS["< for ≤"]["function"]}
    (failure,) = check(solver, tolerance=1e-6, cases=0).failures
    assert failure.expected == [Fraction(1)]
    assert "right answer: [1]" in str(failure)
    assert not eval(failure.replay, {"check": check, "solver": solver})


@pytest.mark.parametrize(
    ("solver", "options", "message"),
    [
        ({"distanse": max}, {}, "did you mean 'distance'"),
        ({"distance": 3}, {}, "not a function"),
        (lambda A, b: 0, {}, "which operation"),
        ("python adapter.py", {}, "list of its words"),
        ([], {}, "list of its words"),
        (floating, {"operations": ["lowest_solution"], "compositions": "max-min"}, "use greatest_solution"),
        (floating, {"compositions": "min"}, "composition must be"),
        (floating, {"tolerance": -1}, "tolerance"),
        (floating, {"timeout": float("nan")}, "timeout"),
        (floating, {"cases": -1}, "cases"),
        (floating, {"decimals": 8}, "decimals"),
        (floating, {"time_budget": 0}, "time_budget"),
        (floating, {"replay": []}, "must be a JSON object"),
        (floating, {"replay": {"operation": "distance", "A": [[1]]}}, "lacks b"),
        (floating, {"replay": {"operation": "distance", "A": [[1]], "b": [1, 1]}}, "b has 2 entries"),
    ],
)
def test_bad_input(solver, options, message):
    with pytest.raises(fx.InputError, match=message):
        check(solver, **options)
