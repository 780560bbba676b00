"""Labels, huge powers, long paths, and what is refused."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import floating, reference, relations, symbolic
from fuzzyexact.reference import relations as definitions

SHUFFLED = pd.DataFrame([[0, 0, 0.8], [0.5, 0, 0], [0, 0, 0]], index=list("abc"), columns=list("cab"))


def test_columns_are_matched_to_rows_by_label():
    closure = relations.transitive_closure(SHUFFLED)
    assert closure.labels == (tuple("abc"),) * 2
    assert closure == [[0, 0.8, 0.5], [0, 0, 0.5], [0, 0, 0]]
    assert relations.power(SHUFFLED, 2)["a", "c"] == Fraction(1, 2)
    assert relations.is_transitive(SHUFFLED).witness.labels == ["a", "b", "c"]
    assert relations.is_symmetric(SHUFFLED).reason == "R(a, b) = 0.8, but R(b, a) = 0"
    assert relations.greatest_eigen_set(SHUFFLED).labels == (tuple("abc"),)


def test_labels_on_one_axis_name_both():
    R = fx.array([[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1]]).with_labels(None, list("xyz"))
    assert [members.labels for members in relations.classes(R, 0.5)] == [["x", "y"], ["z"]]


def test_an_edge_list_is_made_square_only_on_request():
    edges = fx.from_triples([("a", "b", 0.8), ("b", "c", 0.5)])
    with pytest.raises(fx.InputError, match="on_one_set"):
        relations.transitive_closure(edges)
    assert relations.transitive_closure(relations.on_one_set(edges))["a", "c"] == Fraction(1, 2)


def test_union_and_intersection_pair_by_label():
    R = fx.array([0.2, "2/3"]).with_labels(["hot", "wet"])
    S = fx.array([0.1, 0.9]).with_labels(["wet", "hot"])
    assert str(R | S) == "[hot: 0.9  wet: 2/3]"
    assert str(R & S) == "[hot: 0.2  wet: 0.1]"
    assert str([0.5, 0.5] | R) == str(fx.array([0.5, 0.5]) | R) == "[hot: 0.5  wet: 2/3]"
    assert str(R.cut("2/3")) == "[hot: 0  wet: 1]"
    with pytest.raises(fx.InputError, match="do not match"):
        R | S.with_labels(["dry", "hot"])
    with pytest.raises(fx.InputError, match="cannot combine arrays of shapes"):
        R & [[0.5, 0.5]]


def test_bandler_kohout_products_keep_and_match_labels():
    A = fx.array([[0.8, 0.2]]).with_labels(["ann"], ["cough", "rash"])
    B = fx.array([[0.9], [0.4]]).with_labels(["rash", "cough"], ["flu"])
    assert relations.superproduct(A, B, "goguen")["ann", "flu"] == Fraction(2, 9)
    assert relations.square_product(A[0], B, "lukasiewicz")["flu"] == Fraction(3, 10)


@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
@pytest.mark.parametrize("weak", [0.3, 0.1 + 0.2])
def test_a_huge_power_follows_the_period(composition, weak):
    R = np.zeros((4, 4))
    R[[0, 1, 2, 3], [1, 2, 0, 0]] = 1, 1, 1, weak
    for k in (10**30, 10**30 + 1):
        assert relations.power(R, k, composition) == relations.power(R, 3 + k % 3, composition)
    assert relations.power(R, 10**30, composition) == R


def test_a_power_too_long_to_write_is_refused():
    assert relations.power([[0.3]], 5000, "max-product")[0, 0] == Fraction(3, 10) ** 5000
    for entry, k in ((0.3, 10**9), (1 - 2**-53, 10**6)):
        with pytest.raises(fx.InputError, match="limit of 20,000 digits"):
            relations.power([[entry]], k, "max-product")


def test_a_path_far_below_the_smallest_double_stays_exact():
    steps = np.exp(-np.random.default_rng(0).uniform(1, 100, 59))
    closure = relations.transitive_closure(np.diag(steps, 1), "max-product")
    assert closure[0, 59] == math.prod(fx.array(steps)) > 0
    assert closure[0, 59] < closure[1, 59]
    assert closure.cut(0, strict=True) == np.triu(np.ones((60, 60)), 1)


def test_paths_that_floats_cannot_tell_apart():
    points = np.random.default_rng(0).random(12)
    R = np.exp(-abs(points[:, None] - points))  # Transitive, but for the rounding of its entries.
    assert not relations.is_transitive(R, "max-product")
    assert relations.transitive_closure(R, "max-product") == definitions.transitive_closure(R, "max-product")


def test_a_late_failure_of_transitivity_is_found():
    R = np.eye(8)
    R[5, 6] = R[6, 7] = 0.5
    assert relations.is_transitive(R).witness == [5, 6, 7]
    assert relations.is_transitive(R, "max-lukasiewicz")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: relations.transitive_closure([[0, 1]]), r"one set to itself.*\(1, 2\)"),
        (lambda: relations.transitive_closure([[1]], "min-godel"), "no meaning"),
        (lambda: relations.power([[1]], 2, "max-epsilon"), "no meaning"),
        (lambda: relations.power([[1]], -1), "whole number"),
        (lambda: relations.power([[1]], 2**512), "limit of 512 bits"),
        (lambda: relations.classes([[0.5]], 0.6), r"not reflexive: R\(1, 1\) = 0.5"),
        (lambda: relations.classes("1 1; 0 1", 0.6), "not symmetric"),
        (lambda: relations.classes("1 1 0; 1 1 1; 0 1 1", 0.6), "not transitive.*closure"),
        (lambda: relations.classes([[1]], 2), "level"),
        (lambda: relations.greatest_eigen_set([[1]], "min-max"), "1 throughout"),
        (lambda: relations.square_product([[1]], [[1]], "kleene"), "implication must be"),
        (lambda: relations.on_one_set([[1]]), "label"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()


@pytest.mark.parametrize("compose", [fx.compose, reference.compose, floating.compose, symbolic.compose])
def test_a_pasted_column_composes_with_a_pasted_row(compose):
    product = compose("0.2; 0.9", "0.5 0.7 0.1")
    assert np.array(product, float).tolist() == [[0.2, 0.2, 0.1], [0.5, 0.7, 0.1]]


def test_no_other_shape_is_guessed():
    assert fx.compose("0.2 0.9; 1 0", "0.5 0.7") == [0.7, 0.5]
    assert fx.compose("0.2; 0.9", "0.5") == [0.2, 0.5]
    for A, B in (("0.2 0.9", "0.5 0.7"), ("0.2; 0.9", "0.5; 0.7"), ([[0.2], [0.9]], [0.5, 0.7])):
        with pytest.raises(fx.InputError):
            fx.compose(A, B)
