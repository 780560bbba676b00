"""Optima against enumeration and a MILP, each with its certificate checked."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from benchmarks import families
from benchmarks.optimization import milp
from fuzzyexact.optimum_checker import check_optimum
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, cases, every_composition

TINY = Fraction(1, 10**30)
COSTS = st.sampled_from([0, 1, 1, 1 + TINY, 2, -1, -1 - TINY, Fraction(1, 2), Fraction(1, 4), TINY, 10**30])


@pytest.fixture(params=["without HiGHS", "with HiGHS"])
def solver(request, monkeypatch):
    if request.param == "with HiGHS":
        monkeypatch.setattr("fuzzyexact.search.least_cost.tree._PLAIN_NODES", 0)


@st.composite
def bands(draw, composition):
    """A problem for brute force whose limits lie around some image, so that its set has members."""
    case = draw(cases(rows=4, columns=3, composition=st.just(composition)))
    image = brute_force.compose(case.A, draw(arrays(case.palette, len(case.A[0]))).exact, composition)
    lower = draw(st.sampled_from([None, image, list(map(min, image, case.b))]))
    upper = draw(st.sampled_from([None, image, list(map(max, image, case.b))]))
    return case.A, lower, upper, composition


def enumerated(problem, costs, objective, sense):
    """The optimum over brute force's boxes, and whether it is attained."""
    sign, results = 1 if sense == "minimum" else -1, []
    for box in brute_force.boxes_between(*problem):
        ends = [
            (box.lower[j], box.lower_open[j])
            if sign * (1 if objective == "max-min" else cost) > 0
            else (box.upper[j], box.upper_open[j])
            for j, cost in enumerate(costs)
        ]
        if objective == "linear":
            value = sum(cost * x for cost, (x, _) in zip(costs, ends, strict=True))
            is_open = any(cost and is_open for cost, (_, is_open) in zip(costs, ends, strict=True))
        else:
            # An open end is a value an infinitesimal step inside the box.
            value, step = max(
                min((c, 0), (x, sign * is_open)) for c, (x, is_open) in zip(costs, ends, strict=True)
            )
            is_open = step != 0
        results.append((sign * value, bool(is_open)))
    value, is_open = min(results)
    return sign * value, not is_open


def certified(A, lower, upper, costs, best):
    return check_optimum(A, lower, upper, costs, json.loads(json.dumps(best.certificate())))


@every_composition
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_optima_equal_enumeration(composition, solver, data):
    A, lower, upper, _ = problem = data.draw(bands(composition))
    costs = data.draw(st.lists(COSTS, min_size=len(A[0]), max_size=len(A[0])))
    solutions = fx.solve_inequalities(*problem)
    for objective in ("linear", "max-min"):
        for sense, optimize in (("minimum", solutions.minimize), ("maximum", solutions.maximize)):
            best = optimize(costs, objective=objective)
            assert (best.value, best.is_attained()) == enumerated(problem, costs, objective, sense)
            assert best.x is None or best.x in solutions
            assert certified(A, lower, upper, costs, best) == best.value


@every_composition
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_sparsest_and_lexicographic_equal_enumeration(composition, data):
    problem = data.draw(bands(composition))
    solutions, boxes = fx.solve_inequalities(*problem), brute_force.boxes_between(*problem)
    sparsest = solutions.sparsest()
    assert sparsest in solutions
    assert np.count_nonzero(sparsest.tolist()) == min(np.count_nonzero(box.lower) for box in boxes)
    order = data.draw(st.permutations(range(len(sparsest))))
    first = min(boxes, key=lambda box: [(box.lower[j], box.lower_open[j]) for j in order])
    if any(first.lower_open):
        with pytest.raises(fx.EmptySetError, match="no lexicographic minimum"):
            solutions.lexicographic_minimum(order)
    else:
        assert solutions.lexicographic_minimum(order).tolist() == list(first.lower)


def test_the_published_optimum():
    """Peeva and Zahariev 2026, Information 17(3):256, doi:10.3390/info17030256, appendix A.6."""
    A = fx.array(
        "[0 .2 .05 0 .4 0; .1 .6 .3 0 .2 .2; .8 .48 .24 .48 0 0; .3 0 0 .4 .8 .15; 0 0 .12 .2 .48 .1;"
        " .5 .3 0 .1 .6 0]"
    )
    b, costs = [0.1, 0.3, 0.24, 0.2, 0.12, 0.15], [5, -4, 8, 2, -3, 7]
    best = fx.system(A, b, "max-product").solutions().minimize(costs)
    assert (best.value, best.x) == (Fraction("-2.75"), [0, 0.5, 0, 0, 0.25, 0])
    assert certified(A, b, b, costs, best) == best.value


def all_subsets_least(A, costs):
    subsets = np.arange(2 ** A.shape[1])[:, None] >> np.arange(A.shape[1]) & 1
    return min(subsets[(subsets @ A.T > 0).all(axis=1)].astype(object) @ np.array(costs, object))


@pytest.mark.parametrize("seed", range(12))
def test_costs_that_floats_cannot_tell_apart(solver, seed):
    rng = np.random.default_rng(seed)
    A = np.array([rng.permutation(13) < rng.integers(2, 5) for _ in range(24)])
    costs = [10**60 + int(k) * 10**30 + int(j) for k, j in rng.integers(0, 3, (13, 2))]
    best = fx.system(A, [1] * 24).solutions().minimize([Fraction(cost, 10**60) for cost in costs])
    assert best.value * 10**60 == all_subsets_least(A, costs)
    assert certified(A, [1] * 24, None, [Fraction(cost, 10**60) for cost in costs], best) == best.value


@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
@pytest.mark.parametrize("is_rounded", [True, False])
def test_larger_optima_equal_a_milp(composition, is_rounded):
    rng = np.random.default_rng(5)
    A, b = families.demands(rng, 70, 50, 0.15)
    b, costs = b if is_rounded else b * rng.uniform(0.9, 1, 70), families.costs(rng, 50)
    best = fx.solve_inequalities(A, b, composition=composition).minimize(costs)
    assert float(best.value) == pytest.approx(milp(A, b, None, costs, composition))
    assert certified(A, b, None, costs, best) == best.value


def test_independent_parts_add_up_and_do_not_multiply():
    triangles = np.kron(np.eye(60), 1 - np.eye(3))
    best = fx.system(triangles, np.ones(180)).solutions().minimize(np.ones(180))
    assert best.value == certified(triangles, np.ones(180), None, np.ones(180), best) == 120


def test_an_open_end_is_an_infimum_unless_a_closed_point_ties():
    solutions = fx.solve_inequalities([[0.5, 0.2]], lower=[0.4], composition="max-epsilon")
    best = solutions.minimize([4, 6])
    assert (best.value, best.x, repr(best)) == (2, None, "<minimum 2, not attained>")
    assert solutions.minimize([4, 5]).x == [0, 0.4]


def test_costs_follow_labels_and_the_number_rules():
    solutions = fx.system(pd.DataFrame([[0.7, 0.4]], columns=["hot", "wet"]), [0.4]).solutions()
    for costs in ({"wet": "1/3", "hot": 0.1}, pd.Series({"wet": 7, "hot": 0.1}, dtype="float32"), "[0.1 2]"):
        best = solutions.minimize(costs)
        assert (best.value, best.x["hot"]) == (Fraction(1, 25), Fraction(2, 5))
    assert solutions.lexicographic_minimum(["wet"]) == [0.4, 0]
    for call, message in [
        (lambda: solutions.minimize({"age": 1, "zip": 2}), "labels"),
        (lambda: solutions.minimize([1]), "costs has 1 entry but A has 2 columns"),
        (lambda: solutions.minimize([1, float("nan")]), r"costs\[1\]"),
        (lambda: solutions.minimize([1, 1], objective="square"), "objective must be"),
        (lambda: solutions.lexicographic_minimum([0, "hot"]), "twice"),
        (lambda: solutions.lexicographic_minimum([2]), "an index in order"),
        (lambda: solutions.lexicographic_minimum("wet"), "must be a list"),
    ]:
        with pytest.raises(fx.InputError, match=message):
            call()
    with pytest.raises(fx.EmptySetError):
        fx.system([[0.1]], [0.5]).solutions().minimize([1])


@pytest.mark.parametrize("composition", ["max-min", "min-max"])
@pytest.mark.parametrize("timeout", [0, 0.3])
def test_a_timeout_carries_a_member_and_a_bound(composition, timeout):
    # The lines of an affine space over three elements. At most 20 of its 81 points hold no whole line, so
    # meeting every line takes 61, of which the linear program proves only 27.
    points = np.array(list(np.ndindex(3, 3, 3, 3)))
    thirds = (-points[:, None] - points) % 3 @ [27, 9, 3, 1]
    A = np.array(
        [np.isin(range(81), [p, q, thirds[p, q]]) for p in range(81) for q in range(p) if thirds[p, q] < q]
    )
    is_min = composition == "min-max"
    solutions = fx.system(A ^ is_min, np.full(len(A), not is_min), composition).solutions()
    with pytest.raises(fx.TimeLimitError, match="best value found") as caught:
        (solutions.maximize if is_min else solutions.minimize)([1] * 81, timeout=timeout)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.x in solutions
    assert error.value == sum(error.x)
    assert error.value <= 20 <= error.bound if is_min else error.bound <= 61 <= error.value


def test_a_small_problem_loads_no_solver():
    program = (
        "import sys, fuzzyexact as fx\n"
        "print(fx.system('[1 1 0; 0 1 1; 1 0 1]', [1, 1, 1]).solutions().minimize([1, 1, 1]).value)\n"
        "print({'highspy', 'numba'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "2\nset()\n"
    )


@pytest.mark.parametrize(
    ("composition", "sense", "bound"), [("max-min", "minimize", 0), ("min-max", "maximize", 0.75)]
)
def test_the_max_min_objective_obeys_its_timeout(composition, sense, bound):
    solutions = fx.system(np.full((300, 300), 0.5), [0.5] * 300, composition).solutions()
    with pytest.raises(fx.OptimumTimeLimitError) as raised:
        getattr(solutions, sense)([0.75] * 300, objective="max-min", timeout=0)
    assert raised.value.x in solutions
    assert raised.value.bound == bound
