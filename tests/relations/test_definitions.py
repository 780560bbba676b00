"""`fuzzyexact.relations` against the definitions in `reference.relations`."""

import pickle
from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference, relations
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import relations as definitions

CHAINING = [name for name, each in COMPOSITIONS.items() if each.is_commutative]
NEIGHBOURS = [
    0,
    5e-324,
    1e-323,
    1e-200,
    1e-17,
    0.25,
    0.49999999999999994,
    0.5,
    0.5000000000000001,
    1 - 2**-53,
    1,
]
FAMILIES = {
    "tenths": lambda rng, shape: rng.integers(0, 11, shape) / 10,
    "sparse": lambda rng, shape: rng.random(shape).round(2) * (rng.random(shape) < 0.4),
    "doubles": lambda rng, shape: rng.random(shape),
    "single precision": lambda rng, shape: rng.random(shape, np.float32),
    "gaussian": lambda rng, shape: np.exp(-(rng.normal(0, 6, shape) ** 2)),
    "neighbours": lambda rng, shape: rng.choice(NEIGHBOURS, shape),
    "thirds": lambda rng, shape: rng.choice(
        [Fraction(k, 3**40) for k in (0, 1, 3**39, 3**40 - 1, 3**40)], shape
    ),
}


def samples(family, count=6):
    rng = np.random.default_rng(list(FAMILIES).index(family))
    for number in range(count):
        R = FAMILIES[family](rng, (size := 1 + number % 6, size))
        if rng.random() < 0.4:
            R = np.maximum(R, R.T)
        if rng.random() < 0.3:
            np.fill_diagonal(R, rng.integers(2).item())
        yield fx.array(R).complement() if rng.random() < 0.3 else fx.array(R)


def assert_same(ours, expected):
    """The values agree, and the codes are in the order of the values, as all later steps suppose."""
    assert ours.tolist() == expected
    values = np.array(expected, object).ravel()
    codes = ours.coded.codes.ravel()
    assert ((codes[:, None] < codes) == (values[:, None] < values)).all()
    ends, estimates = ours.coded.intervals(), ours.coded.estimates()
    for value, low, high, estimate in zip(values, ends.low.flat, ends.high.flat, estimates.flat, strict=True):
        assert Fraction(low) <= value <= Fraction(high)
        assert abs(value - Fraction(estimate)) <= ours.coded.scale.error


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("composition", CHAINING)
def test_closures_and_powers_are_repeated_composition(family, composition):
    for number, R in enumerate(samples(family)):
        closure = relations.transitive_closure(R, composition)
        assert_same(closure, definitions.transitive_closure(R, composition))
        assert relations.is_transitive(closure, composition)
        assert pickle.loads(pickle.dumps(closure)) == closure
        k = (0, 1, 2, 9, 3, 5)[number % 6]
        assert_same(relations.power(R, k, composition), definitions.power(R, k, composition))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("composition", CHAINING)
def test_properties_and_their_witnesses(family, composition):
    for R in samples(family):
        assert bool(relations.is_reflexive(R, composition)) == definitions.is_reflexive(R, composition)
        assert bool(relations.is_symmetric(R)) == definitions.is_symmetric(R)
        check = relations.is_transitive(R, composition)
        assert bool(check) == definitions.is_transitive(R, composition)
        if not check:
            i, j, k = check.witness
            [path] = reference.compose([[R[i, j]]], [R[j, k]], composition)
            assert path < R[i, k] if composition.startswith("min") else path > R[i, k]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
def test_eigen_sets(family, composition):
    for R in samples(family):
        x = relations.greatest_eigen_set(R, composition)
        assert x.tolist() == definitions.greatest_eigen_set(R, composition)
        assert fx.compose(x, R, composition) == x
        assert relations.greatest_eigen_set(R.T, composition, unknown="right") == x


@pytest.mark.parametrize("composition", ["max-min", "min-max"])
def test_classes_are_given_exactly_when_the_cut_is_an_equivalence(composition):
    rng, outcomes = np.random.default_rng(1), set()
    for _ in range(150):
        R = rng.integers(0, 3, (4, 4)) / 2
        if rng.random() < 0.8:
            R = np.maximum(R, R.T)
            np.fill_diagonal(R, composition == "max-min")
        level = rng.choice([0, 0.5, 0.7, 1])
        expected = definitions.classes(R, level, composition)
        outcomes.add(expected and len(expected))
        if expected is None:
            with pytest.raises(fx.InputError, match="no classes at level"):
                relations.classes(R, level, composition)
        else:
            assert relations.classes(R, level, composition) == expected
    assert {None, 1, 2, 3} <= outcomes


@pytest.mark.parametrize("family", FAMILIES)
def test_products_unions_and_cuts(family):
    rng = np.random.default_rng(2)
    A, other = (fx.array(FAMILIES[family](rng, (3, 4))) for _ in range(2))
    for B in (other.T, other[0], fx.array(FAMILIES["tenths"](rng, (4, 2)))):
        for name in ("subproduct", "superproduct", "square_product"):
            for implication in ("godel", "goguen", "lukasiewicz"):
                ours, theirs = (getattr(each, name)(A, B, implication) for each in (relations, definitions))
                assert ours.tolist() == theirs
    assert (A | other.complement()).tolist() == definitions.union(A, other.complement())
    assert (A & other).tolist() == definitions.intersection(A, other)
    for strict in (False, True):
        assert A.cut(A[1, 1], strict=strict).tolist() == definitions.cut(A, A[1, 1], strict=strict)


@pytest.mark.parametrize("density", [0.02, 0.06, 1])
@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
def test_larger_closures_are_the_limit_of_squaring(composition, density):
    rng = np.random.default_rng(3)
    values = rng.choice([0.2, 0.4, 0.5, 0.8, 0.9, 0.95, 1], (40, 40)) * (rng.random((40, 40)) < density)
    for R in map(
        fx.array, (values, values * rng.random((40, 40)), np.triu(values, 1), np.maximum(values, values.T))
    ):
        closure = R
        while (wider := closure | fx.compose(closure, closure, composition)) != closure:
            closure = wider
        assert relations.transitive_closure(R, composition) == closure
