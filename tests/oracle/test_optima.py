"""Optimisation in the reference, before the judge, and in `check`."""

from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import fuzzyexact as fx
from fuzzyexact import reference, testing
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle import check, judge, vectors
from fuzzyexact.oracle.cases.generation import generated_cases
from fuzzyexact.reference import brute_force

TWO_WAYS = {"A": [[0.7, 0.4]], "b": [0.4]}  # The minimal solutions are [0.4, 0] and [0, 0.4].
QUARTERS = [F(k, 4) for k in range(5)]


def value_at(x, costs, objective):
    pairs = list(zip(costs, x, strict=True))
    return sum(c * v for c, v in pairs) if objective == "linear" else max(map(min, pairs))


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_the_judge_the_reference_and_brute_force_agree(composition):
    random, seen = Random(composition), set()
    for _ in range(40):
        A = [random.choices(QUARTERS, k=2) for _ in range(2)]
        images = [brute_force.compose(A, random.choices(QUARTERS, k=2), composition) for _ in range(2)]
        lower, upper = (list(map(side, *images)) for side in (min, max))
        if random.random() < 0.5:
            lower = [min(random.choice(QUARTERS[:3]), high) for high in upper]
            upper = [max(random.choice(QUARTERS[2:]), low) for low in lower]
        costs, objective = (
            [F(random.randint(-4, 8), 7) for _ in range(2)],
            random.choice(["linear", "max-min"]),
        )
        inputs = {"A": A, "lower": lower, "upper": upper, "costs": costs, "objective": objective}
        sense = random.choice(["minim", "maxim"])

        def is_member(x, A=A, lower=lower, upper=upper):
            rows = zip(lower, brute_force.compose(A, x, composition), upper, strict=True)
            return all(low <= value <= high for low, value, high in rows)

        right, found = (
            getattr(module, f"{sense}ize")(**inputs, composition=composition)
            for module in (brute_force, reference)
        )
        assert (right is None) == (found is None)
        value, point = right or (None, None)
        assert not found or (found[0], found[1] is None) == (value, point is None)
        assert judge(f"{sense}um_between", inputs, value, composition).status == "exact"
        for x in (point, found and found[1]):
            assert judge(f"{sense}izer_between", inputs, x, composition).status == "exact"
        x = random.choices(QUARTERS, k=2)
        verdict = judge(f"{sense}izer_between", inputs, x, composition)
        assert verdict.holds == (is_member(x) and value_at(x, costs, objective) == value)
        if verdict.flaw == "not extreme":
            gain = value_at(x, costs, objective) - value_at(verdict.vector, costs, objective)
            assert is_member(verdict.vector)
            assert gain > 0 if sense == "minim" else gain < 0
        seen |= {verdict.flaw, "open" if right and point is None else "closed"}
    assert seen >= {"outside", "not extreme"}
    assert ("open" in seen) != COMPOSITIONS[composition].operator.is_continuous


@pytest.mark.parametrize(
    ("operation", "inputs", "answer", "status", "words"),
    [
        ("minimizer", TWO_WAYS | {"costs": [1, 1]}, [0.4, 0], "exact", ""),
        ("minimizer", TWO_WAYS | {"costs": [1, 1]}, [0, 0.4], "exact", ""),
        (
            "minimizer",
            TWO_WAYS | {"costs": [3, 2]},
            [0.4, 0],
            "refuted",
            "x = [0, 0.4] gives A∘x = [0.4], and has the value 0.8",
        ),
        ("minimizer", TWO_WAYS | {"costs": [3, 2]}, [0, 0], "refuted", "not a solution"),
        ("minimizer", TWO_WAYS | {"costs": [3, 2]}, "none", "refuted", "there is an optimal point"),
        ("minimizer", TWO_WAYS | {"costs": [1000, 1]}, [0, 0.5], "refuted", "the minimum is 0.4"),
        ("minimizer", TWO_WAYS | {"costs": [1, 1 + F(1, 10**30)]}, [0, 0.4], "refuted", "not optimal"),
        ("minimum", TWO_WAYS | {"costs": [3, -2]}, "−2", "exact", ""),
        ("minimum", TWO_WAYS | {"costs": [3, -2]}, -0.8, "refuted", "x = [0, 1] gives"),
        ("minimum", TWO_WAYS | {"costs": [3, -2]}, -3, "refuted", "no solution reaches -3"),
        ("minimum", TWO_WAYS | {"costs": [0.3, 0.9], "objective": "max-min"}, 0.3, "exact", ""),
        ("maximum", {"A": [[0.5]], "b": [0.9], "costs": [2]}, "none", "exact", ""),
        ("maximum", {"A": [[0.5]], "b": [0.9], "costs": [2]}, 2, "refuted", "there is no solution"),
        ("approximate_minimum", {"A": [[0.5]], "b": [0.9], "costs": [2]}, 1, "exact", ""),
    ],
)
def test_verdicts(operation, inputs, answer, status, words):
    verdict = judge(operation, inputs, answer)
    assert verdict.status == status
    assert words in str(verdict)


def test_any_optimal_point_may_be_rounded():
    inputs = {"A": [[0.9, 0.9]], "b": [0.3], "costs": [1, 1]}
    answers = [[0.33, 0], [0, 0.33], [0.33, 0.01], [0.33, 0.33]]
    statuses = [judge("minimizer", inputs, x, "max-product").status for x in answers]
    assert statuses == ["approximate", "approximate", "refuted", "refuted"]


def test_an_optimum_on_an_open_end_has_no_point():
    inputs = {"A": [[0.75]], "upper": [0.8], "costs": [2]}
    assert "supremum, which is not attained" in judge("maximum_between", inputs, 1.5, "min-godel").reason
    assert judge("maximizer_between", inputs, None, "min-godel")
    assert "open end" in judge("maximizer_between", inputs, [0.75], "min-godel").reason
    assert 0.7499 < judge("maximizer_between", inputs, [0.7499], "min-godel").vector[0] < 0.75
    assert not judge("maximizer_between", inputs, [0.75 - 1e-12], "min-godel", tolerance=1e-9)


def test_costs_align_by_label():
    A = fx.from_triples([("row", "oak", 0.7), ("row", "fern", 0.4)])
    costs = {"fern": 2, "oak": 3}
    assert judge("minimizer", {"A": A, "b": [0.4], "costs": costs}, [0, 0.4])
    assert reference.minimize(A, [0.4], [0.4], costs)[1] == [0, F("0.4")]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({}, "needs costs"),
        ({"costs": [1]}, "costs has 1 entry"),
        ({"costs": [1, 1], "objective": "sum"}, "linear"),
    ],
)
def test_bad_input(inputs, message):
    with pytest.raises(fx.InputError, match=message):
        judge("minimum", TWO_WAYS | inputs, 0)


def sound(A, b, costs):
    return (reference.minimize(A, b, b, costs) or (None, None))[1]


def minimal_only(A, b, costs):
    return min(reference.minimal_solutions(A, b), key=lambda x: np.dot(costs, x), default=None)


def greedy(A, b, costs):
    """Right on negative costs. It then buys, again and again, the unknown with the least price per row."""
    top = np.where(b[:, None] >= A, 1, b[:, None]).min(axis=0)
    x = np.where(costs <= 0, top, 0)
    while (unmet := np.minimum(A, x).max(axis=1) < b).any():
        offers = [
            (costs[j] * (level - x[j]) / (unmet & (np.minimum(A[:, j], level) >= b)).sum(), j, level)
            for i, j in np.argwhere(unmet[:, None] & (np.minimum(A, top) >= b[:, None]))
            for level in [b[i]]
        ]
        if not offers:
            return None
        _, j, x[j] = min(offers)
    return x


def with_pruning(solver):
    """Greedy, and then each unknown that is not needed is dropped."""

    def pruned(A, b, costs):
        x = solver(A, b, costs)
        for j in np.flatnonzero(costs > 0) if x is not None else ():
            if (np.minimum(A, x * (np.arange(len(x)) != j)).max(axis=1) == b).all():
                x[j] = 0
        return x

    return pruned


FAULTY = [minimal_only, greedy, with_pruning(greedy)]


def test_a_sound_solver_passes():
    assert check({"minimizer": sound}, operations="minimizer", cases=30)


@pytest.mark.parametrize("solver", FAULTY)
def test_check_refutes_a_faulty_solver_with_a_better_point(solver):
    failure = check({"minimizer": solver}, operations="minimizer", cases=0).failures[0]
    A, b, costs = failure.case.arguments().values()
    assert fx.compose(A, failure.verdict.vector) == fx.array(b)
    assert costs @ failure.verdict.vector < costs @ failure.answer
    assert not eval(failure.replay, {"check": check, "solver": {"minimizer": solver}})


@pytest.mark.parametrize("solver", FAULTY[:2])
def test_generated_cases_alone_expose_them(solver):
    cases = generated_cases([("minimizer", "max-min")], 300, seed=0)
    verdicts = (
        judge("minimizer", each.problem.inputs, solver(*each.arguments().values()), tolerance=1e-9)
        for each in cases
    )
    assert not all(verdicts)


@pytest.mark.parametrize(("solver", "tag"), [(minimal_only, "minimal-only"), (greedy, "greedy-cover")])
def test_the_tagged_vectors_expose_them(solver, tag):
    marked = [each for each in vectors("minimizer", "max-min")["vectors"] if tag in each["tags"]]
    answers = [solver(*(np.array(each[name]) for name in ("A", "b", "costs"))) for each in marked]
    excess = [
        np.dot(v["costs"], np.array(x, float) - v["expected_float"])
        for v, x in zip(marked, answers, strict=True)
    ]
    assert min(excess) > -1e-9
    assert max(excess) > 0.1


def test_the_vectors_at_an_open_end_have_a_value_but_no_point():
    suite = vectors(["minimum_between", "minimizer_between"], "max-epsilon")["vectors"]
    assert [each["expected"] for each in suite if each["id"].endswith("/priced-jump")] == ["0.5", None]


@settings(max_examples=30, derandomize=True)
@given(testing.optimization_problems(None))
def test_the_strategy_gives_solvable_cases_that_print_as_code(case):
    def maximum(A, b, costs, composition):
        return reference.maximize(A, b, b, costs, composition)[0]

    assert testing.assert_agrees(maximum, case) == ["maximum"]
    assert eval(repr(case), {"fx": fx, "OptimizationCase": testing.OptimizationCase}) == case
