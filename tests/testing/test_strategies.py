"""Each strategy gives what it promises, by the reference's formulas, and reaches the hard cases."""

from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import reference, testing
from fuzzyexact.compositions import COMPOSITIONS
from tests.boundaries import named

SHRINKING = settings(phases=[Phase.generate, Phase.shrink])
DECIMALS = st.sampled_from([2, 7, 0, 1, 3, 9, None])


def plain(case):
    return case[0].tolist(), case[1].tolist(), case.composition


def values_of(*arrays):
    return [value for each in arrays for row in each for value in (row if each.ndim == 2 else [row])]


def draw_system(data, strategy):
    decimals = data.draw(DECIMALS)
    rows, columns = (data.draw(st.sampled_from([*range(least, least + 4), 14])) for least in (2, 1))
    case = data.draw(strategy(None, decimals=decimals, max_rows=rows, max_columns=columns))
    assert len(case.b) == len(case.A) <= rows
    assert case.A.shape[1] <= columns
    assert decimals is None or all((10**decimals * v).denominator == 1 for v in values_of(case.A, case.b))
    return case


@given(st.data())
def test_a_case_prints_as_code_that_builds_it(data):
    for case in (draw_system(data, testing.systems), data.draw(testing.training_sets(None, decimals=None))):
        assert plain(eval(repr(case), {"fx": fx, **vars(testing)})) == plain(case)


@given(st.data())
def test_consistent_systems(data):
    assert reference.is_consistent(*plain(draw_system(data, testing.consistent_systems)))


@given(st.data())
def test_inconsistent_systems(data):
    assert not reference.is_consistent(*plain(draw_system(data, testing.inconsistent_systems)))


@settings(max_examples=2 * settings().max_examples)
@given(st.data())
def test_tied_systems(data):
    A, b, composition = problem = plain(draw_system(data, testing.tied_systems))
    distance = reference.distance(*problem)
    meaning = COMPOSITIONS[composition]
    shift, free = (-distance, 0) if meaning.complements_vectors else (distance, 1)
    ties = [1 - y - shift if composition == "min-lukasiewicz" else y + shift for y in b]
    tied = [j for row, tie in zip(A, ties, strict=True) for j, entry in enumerate(row) if entry == tie]
    assert distance > 0
    assert tied
    if meaning.operator.is_commutative:
        extreme = named(reference, "greatest_approximate_solution", composition)(*problem)
        assert any(extreme[j] == free for j in tied)


@given(testing.training_sets(None, max_samples=3, max_inputs=2, max_outputs=4, noise_free=True))
def test_noise_free_training_sets(case):
    assert reference.learning_error(*plain(case)) == 0
    assert len(case.X) == len(case.Y) <= 3
    assert case.X.shape[1] <= 2
    assert case.Y.shape[1] <= 4


@given(testing.degrees(decimals=3), testing.arrays(3), testing.arrays((range(2, 4), range(3, 6)), decimals=1))
def test_degrees_and_arrays(degree, vector, matrix):
    assert 1000 * degree in range(1001)
    assert vector.shape == (3,)
    assert matrix.shape in {(n, m) for n in (2, 3) for m in (3, 4, 5)}
    assert all(10 * value in range(11) for value in values_of(matrix))


REACHED = {
    "a fraction": (testing.degrees(decimals=None), lambda d: d.denominator % 3 == 0),
    "nine decimals": (testing.systems(decimals=9), lambda c: any(v.denominator == 10**9 for v in c.b)),
    "the largest shape": (testing.systems(), lambda c: c.A.shape == (5, 4)),
    "257 rows": (testing.tied_systems(), lambda c: len(c.A) > 256),
    "257 columns": (testing.inconsistent_systems(), lambda c: c.A.shape[1] > 256),
    "257 values": (testing.consistent_systems(), lambda c: len(set(values_of(c.A))) > 256),
    "257 costs": (testing.optimization_problems(), lambda c: len(c.costs) == c.A.shape[1] > 256),
    "257 samples": (testing.training_sets(), lambda c: len(c.X) > 256),
    "257 outputs": (testing.training_sets(max_outputs=300), lambda c: c.Y.shape[1] > 256),
    "near ratios in seven decimals": (
        testing.systems("max-product"),
        lambda c: 0 < fx.system(*c).distance() < 1e-8 and any(v.denominator == 10**7 for v in values_of(c.A)),
    ),
    "near ratios": (
        testing.systems("max-product", decimals=3),
        lambda c: 0 < fx.system(*c).distance() < 2e-6,
    ),
    "a single row": (testing.systems(), lambda c: len(c.A) == 1),
    "a halved step": (testing.systems(), lambda c: fx.system(*c).distance().denominator % 8 == 0),
    "many solutions": (
        testing.consistent_systems(max_rows=5, max_columns=4),
        lambda c: len(reference.minimal_solutions(*plain(c))) > 2,
    ),
    "noisy samples": (testing.training_sets(), lambda c: fx.learn(*c).error > 0),
    **{name: (testing.systems(None), lambda c, name=name: c.composition == name) for name in COMPOSITIONS},
}


@pytest.mark.parametrize("name", REACHED)
def test_reaches(name):
    strategy, condition = REACHED[name]
    assert condition(find(strategy, condition, settings=settings(max_examples=1000, phases=[Phase.generate])))


@pytest.mark.parametrize(
    ("strategy", "shape"),
    [
        (testing.systems, (1, 1)),
        (testing.consistent_systems, (1, 1)),
        (testing.inconsistent_systems, (1, 1)),
        (testing.tied_systems, (2, 1)),
        (testing.training_sets, (1, 1)),
    ],
)
def test_cases_shrink_to_the_least_shape(strategy, shape):
    case = find(strategy(None), lambda c: max(values_of(*c[:2])) > Fraction(1, 2), settings=SHRINKING)
    assert case[0].shape == shape


def test_a_large_case_shrinks_to_the_least_size_that_fails():
    case = find(testing.systems(max_rows=40, max_columns=2), lambda c: len(c.A) > 32, settings=SHRINKING)
    assert case.A.shape == (33, 1)


def test_arrays_shrink_to_the_one_entry_that_matters():
    assert find(
        testing.arrays(), lambda A: any(0.5 < v < 1 for v in values_of(A)), settings=SHRINKING
    ).shape == (1, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: testing.systems("maxmin"), "composition must be"),
        (lambda: testing.systems(decimals=-1), "decimals must be a whole number"),
        (lambda: testing.systems(decimals=[2]), "decimals must be a whole number"),
        (lambda: testing.tied_systems(max_rows=1), "max_rows must be a whole number of at least 2"),
        (lambda: testing.training_sets(max_outputs=0), "max_outputs must be"),
        (lambda: testing.arrays((2, 2, 2)), "one or two axes"),
        (lambda: testing.arrays(range(3)), "each length in shape must be"),
        (lambda: testing.arrays(range(1, 9, 2)), "step 1"),
    ],
)
def test_bad_options_are_refused_at_once(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()
