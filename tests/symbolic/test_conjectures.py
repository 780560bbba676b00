"""Users' conjectures. Each counterexample is put to brute force."""

import gc
import signal
import subprocess
import sys
import time
from fractions import Fraction
from itertools import combinations

import pytest
import sympy

import fuzzyexact as fx
from fuzzyexact import symbolic
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force
from fuzzyexact.symbolic import below, closure, distance, equal, iff, implies, maximum, minimum, prove, terms

every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)


@every_composition
def test_true_claims_are_proved(composition):
    def closure_is_consistent(A, b):
        F = closure(A, b, composition)
        return equal(closure(A, F, composition), F)

    def zero_means_consistent(A, b):
        is_0 = (distance(A, b, composition) == 0) & symbolic.distance_is_attained(A, b, composition)
        return iff(is_0, equal(closure(A, b, composition), b))

    assert prove(closure_is_consistent, A=(2, 1), b=2)
    assert prove(zero_means_consistent, A=(2, 1), b=2).counterexample is None


@every_composition
def test_a_false_claim_gets_a_counterexample_that_brute_force_confirms(composition):
    def closure_is_nearest(A, b):
        return maximum(abs(b - closure(A, b, composition))) == distance(A, b, composition)

    verdict = prove(closure_is_nearest, A=(4, 3), b=4)
    assert not verdict
    A, b = verdict.counterexample.values()
    error = max(abs(p - q) for p, q in zip(b, brute_force.closure(A, b, composition), strict=True))
    assert error > brute_force.distance(A, b, composition)


def test_the_answer_can_depend_on_the_shape():
    def one_row_decides(A, b):
        return distance(A, b) == maximum([distance(A[[i]], b[[i]]) for i in range(len(b))])

    assert prove(one_row_decides, A=(1, 3), b=1)
    assert not prove(one_row_decides, A=(2, 1), b=2)


def test_numbers_mix_with_unknowns():
    A = "0.03 0.38 0.26; 0.98 0.10 0.03; 0.77 0.15 0.85"
    assert prove(lambda t: distance(A, [t, 0.13, 0.87]) >= 0.02, t=())
    found = prove(lambda t: distance(A, [t, 0.13, 0.87]) > 0.02, t=()).counterexample["t"]
    assert Fraction(6, 25) <= found <= Fraction(2, 5)


@pytest.mark.parametrize(
    ("claim", "only"),
    [
        (lambda x: 3 * x != 1, Fraction(1, 3)),
        (lambda x: (x + 0.2 < 0.3) | (0.2 + x > 0.3), Fraction(1, 10)),
        (lambda x: ~((-x / 7 >= "-1/49") & (1 - x <= Fraction(6, 7))), Fraction(1, 7)),
        (lambda x: implies(x > 0, 1 / (1 + x) != 0.8), Fraction(1, 4)),
        (lambda x: (x >= 0.5) == (x > 0.5), Fraction(1, 2)),
        (lambda x: minimum(x, 1 - x) < 0.5, Fraction(1, 2)),
        (lambda x: x * 10**50 != 1, Fraction(1, 10**50)),
    ],
)
def test_the_one_counterexample_is_found_exactly(claim, only):
    assert prove(claim, x=()).counterexample == {"x": only}


def test_any_names_and_long_sums():
    assert prove(lambda δ, δ_0: δ.sum() + δ_0 <= 200, δ=199, δ_0=())


def test_changing_an_argument_does_not_change_the_counterexample():
    def overwrites(b):
        first, b[0] = b[0], 0
        return first < 1

    assert prove(overwrites, b=1).counterexample == {"b": fx.array([1])}


def test_no_exact_answer_is_an_error():
    with pytest.raises(symbolic.UndecidedError, match="irrational"):
        prove(lambda x: x * x != 0.5, x=())
    with pytest.raises(symbolic.UndecidedError, match="divides by zero"):
        prove(lambda x: x / x == 1, x=())


def crowded(x):
    """True, and very slow to prove."""
    return symbolic.any_of(*(abs(p - q) * (len(x) - 2) < 1 for p, q in combinations(x, 2)))


def test_a_time_out_is_not_a_verdict():
    with pytest.raises(fx.TimeLimitError):
        prove(crowded, x=14, timeout=0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_stops_the_solver():
    program = (
        f"import runpy, signal, z3; tests = runpy.run_path({__file__!r});"
        "signal.signal(signal.SIGINT, signal.default_int_handler); print(flush=True);"
        "tests['prove'](tests['crowded'], x=14, timeout=20)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=-1, stderr=-1, text=True) as process:
        process.stdout.readline()
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].endswith("KeyboardInterrupt\n")


def test_terms_are_freed():
    gc.collect()
    before = len(terms._TERMS)
    prove(lambda A, b: distance(A, b) >= 0, A=(3, 3), b=3)
    gc.collect()
    assert len(terms._TERMS) == before


def test_the_missing_solver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    with pytest.raises(fx.MissingExtraError, match="proofs"):
        prove(lambda x: x >= 0, x=())


@pytest.mark.parametrize(
    ("conjecture", "shapes", "message"),
    [
        (lambda x: True, {"x": 1}, "a claim about the unknowns is needed.* this is of type bool"),
        (lambda x: x[0], {"x": 1}, "this is a number"),
        (lambda x: None, {"x": 1}, "this is of type NoneType"),
        (lambda x: (x <= 1) + 1 >= 0, {"x": ()}, "a claim stands where a number is needed"),
        (lambda x: x <= float("nan"), {"x": ()}, "nan is not a number"),
        (lambda x: x / 0 <= 1, {"x": ()}, "divides by zero"),
        (lambda A, b: b[0] >= 0, {"A": (1, 1)}, "a shape for each of its arguments.*'b'"),
        ("x >= 0", {"x": ()}, "give a function"),
        (lambda x: x >= 0, {"x": 0}, "x = 0 is not a shape"),
        (lambda x: x >= 0, {"x": (1, 1, 1)}, "is not a shape"),
        (lambda x: x >= 0, {"x": (10**6, 10**6)}, "beyond the limit"),
        (lambda x: x >= 0, {"x": (), "timeout": -1}, "timeout must be"),
        (lambda x, y: below(x, y), {"x": 1, "y": 2}, "cannot compare arrays"),
        (lambda A, b: distance(A, b + b) >= 0, {"A": (1, 1), "b": 1}, r"b\[0\] may lie outside"),
        (lambda A: distance(A, [sympy.Symbol("t")]) >= 0, {"A": (1, 1)}, "SymPy symbols cannot"),
    ],
)
def test_bad_input_is_named(conjecture, shapes, message):
    with pytest.raises(fx.InputError, match=message):
        prove(conjecture, **shapes)


@pytest.mark.parametrize("conjecture", [lambda x: max(x) <= 1, lambda x: 0 <= x[0] <= 1, lambda x: x == x])
def test_python_logic_raises_instead_of_guessing(conjecture):
    with pytest.raises(TypeError, match="cannot branch"):
        prove(conjecture, x=2)
