"""Matrix equations and approximate inverses."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.reference import brute_force
from tests.boundaries import training_cases


def gap(left, right):
    return np.abs(np.array(left) - np.array(right)).max()


@given(training_cases(), st.sampled_from(["right", "left"]))
def test_the_best_solution_attains_the_least_error(case, unknown):
    A, B = (np.array(m).T.tolist() if unknown == "left" else m for m in (case.X, case.Y))
    equation = fx.MatrixSystem(A, B, case.composition, unknown=unknown)
    distance = brute_force.learning_error(*case.problem)
    assert equation.distance() == distance
    assert equation.is_consistent() == bool(equation.solutions()) == (distance == 0)
    for X in (equation.best_solution(), equation.approximate_solutions().extreme()):
        factors = (X.tolist(), A) if unknown == "left" else (A, X.tolist())
        assert gap(brute_force.compose(*factors, case.composition), B) == distance
        assert X in equation.approximate_solutions()


@pytest.mark.parametrize("composition", ["max-min", "min-max"])
@pytest.mark.parametrize("seed", range(2))
def test_no_matrix_on_the_half_step_grid_is_a_better_inverse(composition, seed):
    A = np.random.default_rng(seed).integers(0, 5, (3, 2)) / 4
    inner, outer = (np.minimum, np.max) if composition == "max-min" else (np.maximum, np.min)
    every = np.reshape(list(product(np.arange(9) / 8, repeat=6)), (-1, 2, 3))  # Eighths are exact floats.

    def errors(left, right):
        result = outer(inner(left[..., None], right[..., None, :, :]), axis=-2)
        identity = np.eye(result.shape[-1]) if composition == "max-min" else 1 - np.eye(result.shape[-1])
        return np.abs(result - identity).max(axis=(-1, -2))

    post, pre = fx.post_inverse(A, composition), fx.pre_inverse(A, composition)
    assert post.error == errors(A, post.matrix.to_numpy()) == errors(A, every).min()
    assert pre.error == errors(pre.matrix.to_numpy(), A) == errors(every, A).min()


def test_bad_input_is_named():
    with pytest.raises(fx.InputError, match="B has 1 row but A has 2 rows"):
        fx.MatrixSystem([[1], [1]], [[1, 1]])
    with pytest.raises(fx.InputError, match="B has 2 columns but A has 1 column"):
        fx.MatrixSystem([[1], [1]], [[1, 1]], unknown="left")
    with pytest.raises(fx.InputError, match="unknown must be"):
        fx.MatrixSystem([[1]], [[1]], unknown="top")
    with pytest.raises(fx.EmptySetError):
        fx.MatrixSystem([[0.5]], [[0.2, 1]]).solutions().greatest()
