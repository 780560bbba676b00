"""Possibilistic rules: Baaj's Example 12, and inference against brute force over input worlds."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from tests.boundaries import floats_of

GAMMA_1 = [[0.4, 1, 1, 1], [1, 1, 1, 1], [0.4, 1, 1, 0.8], [1, 1, 1, 0.8]]
GAMMA_2 = [[1, 1, 1, 1], [1, 0.7, 1, 1], [1, 1, 1, 0.1], [1, 0.7, 1, 0.1]]
Y_1, Y_2 = [0.3, 1, 0.3, 0.8], [1, 0.8, 0.3, 0.3]
BASE = fx.RuleBase([fx.Rule({"p": "yes"}, "a"), fx.Rule({"q": "yes"}, ["a", "b"])], outputs="abc")
INPUTS = {"p": {"yes": 1, "no": 0}, "q": {"yes": 1, "no": 0}}


def test_example_12():
    fit = fx.learn_rule_parameters([(GAMMA_1, Y_1), (GAMMA_2, Y_2)])
    lowest, maximal = [0.4, 1, 0.4, 0.8, 1, 0.7, 0.2, 0.2], [0.4, 1, 0.4, 0.8, 1, 0.9, 0.4, 0.4]
    assert (fit.system.A, fit.system.b) == (GAMMA_1 + GAMMA_2, Y_1 + Y_2)
    assert not fit.system.is_consistent()
    assert fit.error == Fraction(1, 10)
    assert fit.system.lowest_approximation() == lowest
    assert floats_of(fit.system.maximal_approximations()) == [maximal]
    assert fit.parameters == {"s_1": 0, "r_1": 0, "s_2": 0, "r_2": Fraction(1, 5)}
    assert fit.bounds()["r_2"] == (Fraction(1, 5), Fraction(2, 5))
    # The paper prints (0, 0.7, 0, 0.2) as the first lower corner, but r_1 = 0 gives the same image.
    boxes = [(lowest, [0, 0, 0, 0.2], [0.4, 0.7, 1, 0.2]), (maximal, [0, 0.9, 0, 0.4], [0.4, 0.9, 1, 0.4])]
    for target, bottom, top in boxes:
        solutions = fx.MinMaxSystem(fit.system.A, target).solutions()
        assert (solutions.lowest(), floats_of(solutions.maximal())) == (bottom, [top])


def test_rules_and_distributions_give_the_matrices_of_example_12():
    base = fx.RuleBase(
        [fx.Rule({"p": 1}, ["11", "10"]), fx.Rule({"q": 1}, ["11", "01"])], ["00", "01", "10", "11"]
    )
    assert base.cells == (("11",), ("01",), ("10",), ("00",))
    assert base.matrix({"p": {1: 0.4, 0: 1}, "q": {1: 1, 0: 0.8}}) == GAMMA_1
    assert base.matrix({"p": {1: 1, 0: 0.7}, "q": {1: 1, 0: 0.1}}) == GAMMA_2


DEGREES = st.integers(0, 5).map(lambda k: Fraction(k, 5))
VALUES = range(3)
SUBSETS = st.sets(st.sampled_from(VALUES))
RULES = st.lists(
    st.builds(fx.Rule, st.dictionaries(st.sampled_from("pq"), SUBSETS, min_size=1), SUBSETS),
    min_size=1,
    max_size=3,
)
NORMALISED = (
    st.tuples(DEGREES, DEGREES, st.just(1)).flatmap(st.permutations).map(lambda d: dict(enumerate(d)))
)
DISTRIBUTIONS = st.fixed_dictionaries({"p": NORMALISED, "q": NORMALISED})


def possibility_over_worlds(rules, parameters, inputs, output):
    """Each rule's conditional possibility, propagated from every joint input; then the rules' minimum."""

    def given_world(rule, s, r, world):
        holds = all(world[attribute] in values for attribute, values in rule.premise.items())
        return (1 if holds else s) if output in rule.conclusion else (r if holds else 1)

    worlds = [dict(zip("pq", values, strict=True)) for values in product(VALUES, repeat=2)]
    return min(
        max(min(*(inputs[a][world[a]] for a in "pq"), given_world(rule, s, r, world)) for world in worlds)
        for rule, s, r in zip(rules, parameters[::2], parameters[1::2], strict=True)
    )


@given(RULES, st.lists(DISTRIBUTIONS, min_size=1, max_size=3), st.data())
def test_inference_equals_brute_force_and_learning_reproduces_it(rules, inputs, data):
    base = fx.RuleBase(rules, VALUES)
    parameters = data.draw(st.lists(DEGREES, min_size=2 * len(rules), max_size=2 * len(rules)))
    outputs = [{u: possibility_over_worlds(rules, parameters, each, u) for u in VALUES} for each in inputs]
    assert [base.infer(parameters, each) for each in inputs] == outputs
    fit = base.learn(zip(inputs, outputs, strict=True))
    assert fit.error == 0
    assert [base.infer(fit.parameters, each) for each in inputs] == outputs
    for value, (lowest, highest) in zip(parameters, fit.bounds().values(), strict=True):
        assert lowest <= value <= highest


def test_a_cell_has_a_row_for_each_degree_observed_and_parameters_take_the_rules_names():
    base = fx.RuleBase([fx.Rule({"p": "yes"}, "a", name="first")], "abcd")
    observed = {"a": 1, "b": 0.2, "c": 0.6, "d": 0.2}
    assert base.target(observed) == [1, 0.6]
    fit = base.learn([(INPUTS, observed)])
    assert (fit.error, fit.parameters) == (Fraction(1, 5), {"s_first": 0, "r_first": Fraction(2, 5)})
    assert fit.system.row_labels == ("data[0]: {a}", "data[0]: {b, d}", "data[0]: {c}")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BASE.matrix(INPUTS | {"p": {"yes": 0.9, "no": 0}}), "'p' is not normalised"),
        (
            lambda: BASE.matrix(INPUTS | {"p": {"Yes": 1}}),
            "rule 1 names 'yes', which the distribution of 'p'",
        ),
        (lambda: BASE.matrix(INPUTS | {"p": {"yes": 2}}), r"π\('yes'\) of 'p'"),
        (lambda: BASE.matrix({"p": INPUTS["p"]}), "rule 2 reads 'q'"),
        (lambda: BASE.learn([(INPUTS, {"a": 1, "b": 0})]), r"data\[0\]: the outputs include 'c'"),
        (lambda: BASE.target({"a": 1, "b": 0, "c": 0, "d": 0}), "'d', which is not among the outputs"),
        (lambda: BASE.infer({"s_1": 0}, INPUTS), "the rules need 'r_1'"),
        (lambda: fx.RuleBase([fx.Rule({"p": 1}, "d")], "abc"), "rule 1 concludes 'd'"),
        (lambda: fx.RuleBase([fx.Rule({"p": 1}, "a", "x")] * 2, "abc"), "two rules have the name 'x'"),
        (lambda: fx.learn_rule_parameters([]), "one or more pairs"),
        (lambda: fx.learn_rule_parameters([([[1, 1, 1]], [1])]), "needs two"),
        (lambda: fx.learn_rule_parameters([(GAMMA_1, Y_1), ([[1, 1]], [1])]), r"data\[1\] has 2"),
        (lambda: fx.learn_rule_parameters([(GAMMA_1, [1])]), r"Y of data\[0\] has 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()


def error_of_inference(base, parameters, observations):
    return max(
        (
            abs(possibility_over_worlds(base.rules, parameters, inputs, value) - degree)
            for inputs, observed in observations
            for value, degree in observed.items()
        ),
        default=0,
    )


def least_error(base, observations):
    """For one rule, on data in fifths, where some optimum lies on the grid of tenths."""
    grid = [Fraction(k, 10) for k in range(11)]
    inside = base.rules[0].conclusion
    # s acts only on the values in the conclusion and r only on the others, so each is searched alone.
    parts = [
        [(inputs, {u: seen[u] for u in VALUES if (u in inside) == side}) for inputs, seen in observations]
        for side in (True, False)
    ]
    return max(min(error_of_inference(base, [value, value], part) for value in grid) for part in parts)


OBSERVATIONS = st.lists(
    st.tuples(DISTRIBUTIONS, st.fixed_dictionaries(dict.fromkeys(VALUES, DEGREES))), min_size=1, max_size=4
)


@settings(max_examples=25)
@given(RULES, OBSERVATIONS)
def test_the_error_is_that_of_inference_and_no_parameters_do_better(rules, observations):
    base = fx.RuleBase(rules, VALUES)
    fit = base.learn(observations)
    assert fit.error == error_of_inference(base, list(fit.parameters.values()), observations)
    alone = fx.RuleBase(rules[:1], VALUES)
    assert alone.learn(observations).error == least_error(alone, observations)


@settings(max_examples=40)
@given(RULES, OBSERVATIONS, DEGREES)
def test_conflicts_and_outliers_are_whole_observations(rules, observations, tolerance):
    base, everything = fx.RuleBase(rules, VALUES), range(len(observations))
    errors = {
        kept: base.learn([observations[k] for k in kept]).error if kept else 0
        for size in range(len(observations) + 1)
        for kept in combinations(everything, size)
    }
    fit = base.learn(observations)
    conflict, outliers = tuple(fit.conflict()), fit.outliers(tolerance)
    assert errors[conflict] == fit.error
    assert all(errors[tuple(k for k in conflict if k != left_out)] < fit.error for left_out in conflict)
    assert errors[tuple(k for k in everything if k not in outliers)] <= tolerance
    assert len(everything) - len(outliers) == max(len(kept) for kept in errors if errors[kept] <= tolerance)


def test_values_of_one_cell_that_were_observed_differently():
    base = fx.RuleBase([fx.Rule({"p": "yes"}, {"rain", "snow"})], ["rain", "snow", "dry"])
    fit = base.learn([(INPUTS, {"rain": 1, "snow": snow, "dry": 0}) for snow in (1, 0)])
    assert fit.error == 1
    assert fit.conflict().labels == fit.outliers().labels == ["data[1]"]
    assert fit.system.conflict().labels == ["data[1]: {snow}"]
