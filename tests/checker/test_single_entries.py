"""A vector of one entry is both a row and a column, and must not lose its label to a transposition."""

import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact.checker import check
from fuzzyexact.optimum_checker import check_optimum

A = pd.DataFrame([[1, 0]], index=["p"], columns=["hot", "wet"])
RIGHT, WRONG = pd.Series({"p": 1}), pd.Series({"q": 1})


def test_the_label_of_a_lone_target_is_checked():
    proof = fx.system(A, RIGHT).certificate()
    assert check(A, RIGHT, proof) == 0
    with pytest.raises(ValueError, match="labels of b do not match"):
        check(A, WRONG, proof)


def test_the_label_of_a_lone_limit_is_checked():
    proof = fx.solve_inequalities(A, RIGHT).minimize([3, 2]).certificate()
    assert check_optimum(A, RIGHT, None, [3, 2], proof) == 3
    with pytest.raises(ValueError, match="labels of lower do not match"):
        check_optimum(A, WRONG, None, [3, 2], proof)
