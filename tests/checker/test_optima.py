"""The checker of optima accepts no certificate of a wrong value, however it is forged."""

import copy
import json
import random
import shutil
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, optimum_checker
from fuzzyexact.optimum_checker import check_optimum
from fuzzyexact.reference import brute_force
from tests.boundaries import every_composition

TRIANGLE, ONES = [[1, 1, 0], [0, 1, 1], [1, 0, 1]], [1, 1, 1]
HALF = [[0, "1/2"], [1, "1/2"], [2, "1/2"]]
# Written by hand. Each unknown earns just its cost, so the bound is 3/2, and costs are whole numbers.
CERTIFICATE = {
    "format": "fuzzyexact-optimum",
    "version": 1,
    "composition": "max-min",
    "objective": "linear",
    "sense": "minimum",
    "value": "2",
    "x": ["1", "1", "0"],
    "approached": [],
    "parts": [{"rows": [0, 1, 2], "tree": [{"multipliers": HALF}]}],
}
DEARER = {"value": "3", "x": ["1", "1", "1"]}


def tree(*nodes, rows=(0, 1, 2)):
    return {"parts": [{"rows": list(rows), "tree": list(nodes)}]}


def test_a_certificate_written_by_hand_holds():
    assert check_optimum(TRIANGLE, ONES, ONES, ONES, CERTIFICATE, sense="minimum") == 2
    by_cases = tree(
        {"row": 0, "column": 0}, {"multipliers": [[1, "1"]]}, {"multipliers": [[0, "1"], [2, "1"]]}
    )
    assert check_optimum(TRIANGLE, ONES, None, ONES, CERTIFICATE | by_cases) == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"value": "1"}, "not that of x"),
        ({"value": "1", "x": ["1", "0", "0"]}, "does not meet row 1"),
        (DEARER, "bound is too low"),
        (DEARER | {"parts": []}, "nothing shows"),
        (DEARER | tree({"multipliers": [[0, "9"], [1, "9"], [2, "9"]]}), "bound is too low"),
        (DEARER | tree({"multipliers": [[0, "-1"]]}), "negative"),
        (DEARER | tree(), "leaves a case open"),
        (DEARER | tree({"row": 0, "column": 0}, {"multipliers": [[1, "1"]]}), "bound is too low"),
        (
            DEARER | {"parts": [{"rows": [i], "tree": [{"multipliers": [[i, "1"]]}]} for i in (0, 1)]},
            "too low|share",
        ),
        ({"value": "2.5", "x": ["1", "1", "0.5"]}, "not one of its column's needs"),
        (tree({"row": 0, "column": 0}, {"multipliers": [[1, "1"]]}), "leaves a case open"),
        (tree({"multipliers": HALF}, {"multipliers": HALF}), "more nodes than cases"),
        (tree({"row": 0, "column": 2}), "cannot serve"),
        (tree({"multipliers": [[2, "1"]]}, rows=[0, 1]), "not a row of its part"),
        (tree({"multipliers": "1"}), "a node must be"),
        ({"approached": [2]}, "not one of its column's needs"),
        ({"approached": [0]}, "past its limit"),
        ({"sense": "maximum"}, "at no cost"),
        ({"version": 2}, "reads version 1"),
        ({"note": ""}, "the fields must be"),
        ({"objective": ["linear"]}, "unknown objective"),
    ],
)
def test_forgeries_are_rejected(change, reason):
    with pytest.raises(ValueError, match=reason):
        check_optimum(TRIANGLE, ONES, ONES, ONES, CERTIFICATE | change)


def test_parts_may_not_share_a_column():
    path = [[1, 1, 0], [0, 1, 1]]
    parts = [{"rows": [i], "tree": [{"multipliers": [[i, "1"]]}]} for i in (0, 1)]
    forged = CERTIFICATE | {"x": ["1", "0", "1"], "parts": parts}
    with pytest.raises(ValueError, match="share a column"):
        check_optimum(path, [1, 1], None, ONES, forged)


@pytest.mark.parametrize(
    "problem",
    [
        (TRIANGLE, [1, 1, 0], None, ONES),
        (TRIANGLE, ONES, None, [1, 1, "0.999999999999999999999999999999"]),
        ([[1, 1, 1], *TRIANGLE[1:]], ONES, None, ONES),
        (TRIANGLE, ONES, [1, 0.5, 1], ONES),
    ],
)
def test_a_certificate_proves_nothing_about_another_problem(problem):
    with pytest.raises(ValueError, match=r"too low|asks for nothing|no x meets"):
        check_optimum(*problem, CERTIFICATE)


@every_composition
@pytest.mark.parametrize("objective", ["linear", "max-min"])
def test_no_other_point_can_borrow_the_proof(composition, objective):
    rng, grid = random.Random(composition), [Fraction(k, 4) for k in range(5)]
    for _ in range(6):
        A, costs = [rng.choices(grid, k=2) for _ in range(3)], rng.choices([*grid, -1, 3], k=2)
        image = brute_force.compose(A, rng.choices(grid, k=2), composition)
        lower, upper = rng.choice([(image, None), (None, image)])
        solutions = fx.solve_inequalities(A, lower, upper, composition)
        best = rng.choice([solutions.minimize, solutions.maximize])(costs, objective=objective)
        for x, approached in product(product(grid, repeat=2), [[], [0], [1]]):
            value = sum(map(Fraction.__mul__, x, costs)) if objective == "linear" else max(map(min, x, costs))
            if (value, not approached) != (best.value, best.is_attained()):
                forged = best.certificate() | {
                    "x": list(map(str, x)),
                    "value": str(value),
                    "approached": approached,
                }
                with pytest.raises(ValueError, match=r"\w"):
                    check_optimum(A, lower, upper, costs, forged)


def test_limits_in_rows_are_matched_by_label_even_if_the_matrix_has_none():
    A, costs = [[1, 0], [0, 1]], [1, 0]
    lower, upper = pd.DataFrame({"p": [0.2], "q": [0.1]}), pd.DataFrame({"q": [0.9], "p": [0.5]})
    proof = fx.solve_inequalities(A, lower, upper).maximize(costs).certificate()
    assert check_optimum(A, lower, upper, costs, proof) == Fraction("0.5")  # The upper limit of p.
    by_position = fx.solve_inequalities(A, [0.2, 0.1], [0.9, 0.5]).maximize(costs).certificate()
    with pytest.raises(ValueError, match="past its limit"):
        check_optimum(A, lower, upper, costs, by_position)


def test_costs_and_limits_are_matched_by_label():
    A = pd.DataFrame([[0.7, 0.4], [0.1, 0.9]], index=["p", "q"], columns=["hot", "wet"])
    lower, costs = pd.Series({"q": 0.2, "p": 0.4}), pd.Series({"wet": 5, "hot": 1})
    proof = fx.solve_inequalities(A, lower).minimize(costs).certificate()
    assert check_optimum(A, lower, None, costs, proof) == Fraction("1.4")
    with pytest.raises(ValueError, match="labels of costs"):
        check_optimum(A, lower, None, costs.rename({"wet": "dry"}), proof)


def test_the_two_files_run_alone(tmp_path):
    for module in (checker, optimum_checker):
        shutil.copy(module.__file__, tmp_path)
    forged = copy.deepcopy(CERTIFICATE) | DEARER
    texts = {
        "A": "1,1,0\n0,1,1\n1,0,1",
        "ones": "1\n1\n1",
        "good": json.dumps(CERTIFICATE),
        "bad": json.dumps(forged),
    }
    for name, text in texts.items():
        Path(tmp_path, name).write_text(text)

    def run(name):
        command = [sys.executable, "-I", "-S", "optimum_checker.py", "A", "ones", "none", "ones", name]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return result.returncode, (result.stdout + result.stderr).split(":")[0]

    assert [run(name) for name in ("good", "bad", "absent")] == [
        (0, "Certified"),
        (1, "Rejected"),
        (2, "Error"),
    ]


@pytest.mark.parametrize(
    ("A", "limit", "costs", "cause"),
    [
        ("0,1\n0.5,0.2", "0\n0.5", "1,1", "pandas' header"),
        ("0.5,0.2", "1.5", "1,1", "not a number in [0, 1]"),
        ("0.5,0.2", "0.5", "1,cheap", "a cost in"),
    ],
)
def test_files_that_could_be_misread_are_bad_input(tmp_path, capsys, A, limit, costs, cause):
    texts = A, limit, limit, costs, json.dumps(CERTIFICATE)
    for name, text in enumerate(texts):
        Path(tmp_path, str(name)).write_text(text)
    assert optimum_checker.main([str(tmp_path / str(name)) for name in range(5)]) == 2
    assert cause in capsys.readouterr().err
