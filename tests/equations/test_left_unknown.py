"""x∘A = b, judged by composing on the left. A is as the user gives it, with an equation in each column."""

import json
import random
from fractions import Fraction
from itertools import combinations, pairwise, product
from operator import ge, le

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, optimum_checker
from fuzzyexact.compositions import COMPOSITIONS, TURNED
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import reduced

ZERO, ONE, TINY = Fraction(0), Fraction(1), Fraction(1, 10**9)
A = [[Fraction(k, 4) for k in row] for row in ([4, 1, 2], [0, 3, 4])]
DEFINITIONS = {
    "max-min": (max, min),
    "min-max": (min, max),
    "max-product": (max, lambda x, a: x * a),
    "max-lukasiewicz": (max, lambda x, a: max(x + a - 1, ZERO)),
    "min-probabilistic-sum": (min, lambda x, a: x + a - x * a),
    "min-bounded-sum": (min, lambda x, a: min(x + a, ONE)),
    "min-godel": (min, lambda x, a: ONE if x <= a else a),
    "min-goguen": (min, lambda x, a: ONE if x <= a else a / x),
    "min-lukasiewicz": (min, lambda x, a: min(1 - x + a, ONE)),
    "max-epsilon": (max, lambda x, a: a if x < a else ZERO),
}
every_turned = pytest.mark.parametrize("name", [each.name for each in TURNED])


def image(name, x, A):
    outer, term = DEFINITIONS[name]
    return [outer(map(term, x, column)) for column in zip(*A, strict=True)]


def points(A, lower, upper):
    """For each unknown, every value at which a turned composition's term can meet a limit, and between."""
    for row in A:
        found = {ZERO, ONE, *row}
        for a, limit in [*zip(row, lower, strict=True), *zip(row, upper, strict=True)]:
            found |= {1 + a - limit, a / limit if limit > 0 else ONE}
        ends = sorted(x for x in found if 0 <= x <= 1)
        yield ends + [(low + high) / 2 for low, high in pairwise(ends)]


def members(name, A, lower, upper):
    """Each of those points, with its image if that is within the limits and else None."""
    for x in product(*points(A, lower, upper)):
        c = image(name, x, A)
        yield x, c if all(map(le, lower, c)) and all(map(le, c, upper)) else None


def around(b, tolerance):
    return [value - tolerance for value in b], [value + tolerance for value in b]


def is_within(name, A, b, tolerance):
    return any(c for _, c in members(name, A, *around(b, tolerance)))


def has_distance(name, A, b, distance):
    return is_within(name, A, b, distance) and not is_within(name, A, b, distance - TINY)


def problems(name, count, unknowns=2, equations=4):
    draw = random.Random(name)
    for trial in range(count):
        steps, m, n = draw.choice([2, 4, 5, 10]), draw.randint(1, unknowns), draw.randint(1, equations)
        *A, b = ([Fraction(draw.randint(0, steps), steps) for _ in range(n)] for _ in range(m + 1))
        yield A, b if trial % 4 else image(name, [Fraction(draw.randint(0, steps), steps) for _ in A], A)


def columns(A, kept):
    return [[row[i] for i in kept] for row in A]


def is_in(box, x):
    ends = zip(box.lower_open, box.lower, x, box.upper, box.upper_open, strict=True)
    return all(
        (low < value if above else low <= value) and (value < high if below else value <= high)
        for above, low, value, high, below in ends
    )


@pytest.mark.parametrize("name", COMPOSITIONS)
def test_the_solutions_are_the_vectors_whose_left_product_is_b(name):
    grid = list(map(list, product([Fraction(k, 4) for k in range(5)], repeat=2)))
    b = image(name, grid[13], A)
    solutions = fx.system(A, b, name, unknown="left").solutions()
    below = fx.solve_inequalities(A, upper=b, composition=name, unknown="left")
    for x in grid:
        assert fx.compose(x, A, name) == image(name, x, A)
        assert (x in solutions) == (image(name, x, A) == b)
        assert (x in below) == all(map(le, image(name, x, A), b))


@every_turned
def test_the_nearest_solutions_and_approximations_are_those_of_brute_force(name, route):
    outer = DEFINITIONS[name][0]
    inner, beats = (min, le) if outer is max else (max, ge)
    for A, b in problems(name, 60):
        system = fx.system(A, b, name, unknown="left")
        distance, solutions = system.distance(), system.approximate_solutions()
        assert has_distance(name, A, b, distance)
        assert (system.distance_is_attained(), system.is_consistent()) == (True, not distance)
        tried, boxes = dict(members(name, A, *around(b, distance))), list(solutions.boxes())
        for x, c in tried.items():
            assert any(is_in(box, x) for box in boxes) == bool(c)
        inside, images = [x for x, c in tried.items() if c], {tuple(c) for c in tried.values() if c}
        assert solutions.extreme() == list(map(inner, zip(*inside, strict=True)))
        assert system.error_of(solutions.extreme()) == distance
        closed = [box.upper if outer is max else box.lower for box in boxes if box.is_closed()]
        assert (list(solutions.corners()), solutions.count_corners()) == (closed, len(closed))
        assert system.extreme_approximation() == list(map(outer, zip(*images, strict=True)))
        corners = [c for c in images if not any(d != c and all(map(beats, d, c)) for d in images)]
        assert sorted(map(tuple, system.corner_approximations())) == sorted(corners)
        assert all(map(system.is_approximation, corners))


@every_turned
def test_conflicts_outliers_and_certificates_hold(name, route):
    for A, b in problems(name, 40):
        system = fx.system(A, b, name, unknown="left")
        distance, certificate = system.distance(), json.loads(json.dumps(system.certificate()))
        assert checker.check(system.A, b, certificate, f"left-{name}") == distance
        with pytest.raises(ValueError, match=f"is for left-{name}, not {name}"):
            checker.check(system.A, b, certificate, name)

        def fits(kept, tolerance, A=A, b=b):
            return not kept or is_within(name, columns(A, kept), [b[i] for i in kept], tolerance)

        conflict = set(system.conflict())
        assert not fits(conflict, distance - TINY) if distance else not conflict
        assert all(fits(conflict - {i}, distance - TINY) for i in conflict)
        kept = set(range(len(b))) - set(system.outliers())
        assert fits(kept, 0)
        assert not any(fits(more, 0) for more in combinations(range(len(b)), len(kept) + 1))


@every_turned
def test_optima_are_those_of_brute_force(name):
    draw = random.Random(0)
    for A, b in problems(name, 40):
        lower, upper = ([min(max(value, ZERO), ONE) for value in end] for end in around(b, Fraction(1, 4)))
        solutions = fx.solve_inequalities(A, lower, upper, name, unknown="left")
        inside = [x for x, c in members(name, A, lower, upper) if c]
        assert bool(solutions) == bool(inside)
        costs = [Fraction(draw.randint(-4, 4), 4) for _ in A]
        for objective, sense in product(["linear", "max-min"], [min, max]) if inside else ():
            best = getattr(solutions, f"{sense.__name__}imize")(costs, objective=objective)
            found = sense(
                np.dot(costs, x) if objective == "linear" else max(map(min, costs, x)) for x in inside
            )
            assert (sense(found, best.value), found == best.value) == (best.value, best.is_attained())
            assert (
                optimum_checker.check_optimum(solutions.A, lower, upper, costs, best.certificate())
                == best.value
            )
        if inside:
            assert np.count_nonzero(solutions.sparsest().tolist()) == min(map(np.count_nonzero, inside))


@every_turned
def test_the_engine_agrees_with_the_formulas_on_larger_systems_of_any_magnitude(name, route):
    generator = np.random.default_rng(3)
    for trial in range(24):
        values = generator.random((4, 12))
        if trial % 2:  # Rising columns have the most records.
            values.sort()
        kinds = [values.round(1), values, values**200, 1 - values**8, (values * 2 - 0.5).clip(0, 1)]
        *A, b = fx.array(kinds[trial % 5]).tolist()
        system = fx.system(A, b, name, unknown="left")
        form = reduced(Exact(), system.A.tolist(), b, TURNED[COMPOSITIONS[name]])
        assert system.row_distances() == list(map(form.row_distance, form.rows))
        assert checker.check(system.A, b, system.certificate()) == system.distance() == form.distance()
        assert system.extreme_approximation() == image(name, system.approximate_solutions().extreme(), A)
        assert system.is_approximation(system.corner_approximation())


@every_turned
def test_a_matrix_on_the_left_is_solved_row_by_row(name):
    B = [[0.5, 0.25, 1], [1, 0.75, 0.5]]
    equation, inverse = fx.MatrixSystem(A, B, name, unknown="left"), fx.pre_inverse(A, name)
    identity = np.eye(3) if name.startswith("max") else 1 - np.eye(3)
    for X, error, target in (equation.best_solution(), equation.distance(), B), (*inverse, identity):
        rows = fx.array(target).tolist()
        assert np.abs(np.subtract([image(name, x, A) for x in X], rows)).max() == error
        assert not all(is_within(name, A, b, error - TINY) for b in rows)
    assert equation.approximate_solutions().extreme() in equation.approximate_solutions()


def test_each_end_has_the_name_that_is_true_of_it():
    system = fx.system([[0.25, 0.5]], [0.25, 0.75], "min-godel", unknown="left")
    assert (system.composition, system.distance()) == ("left-min-godel", Fraction(1, 4))
    assert (system.lowest_approximation(), list(system.maximal_approximations())) == (
        [0.25, 0.5],
        [[0.25, 1]],
    )
    solutions = system.approximate_solutions()
    assert (solutions.greatest(), list(solutions.minimal())) == ([1], [])
    assert list(map(str, solutions.boxes())) == ["(0.25, 1]"]
    assert fx.system([[0.5]], [0.5], "max-epsilon", unknown="left").solutions().lowest() == [0]


def test_labels_and_messages_speak_of_the_matrix_as_given():
    relation = fx.array(A).with_labels(["flu", "cold"], ["fever", "cough", "ache"])
    system = fx.MaxMinSystem(relation, "c(ache = 0.5, fever = 0.25, cough = 0.5)", unknown="left")
    assert (system.unknown, system.row_labels) == ("left", ("fever", "cough", "ache"))
    assert str(system.solutions().greatest()) == "[flu: 0.25  cold: 0.5]"
    with pytest.raises(fx.InputError, match="b has 2 entries but A has 3 columns"):
        fx.system(A, [0, 1], unknown="left")
    with pytest.raises(fx.InputError, match='unknown must be "right"'):
        fx.system(A, [0, 1], unknown="Left")


@every_turned
def test_what_is_not_turned_is_refused_and_never_transposed(name):
    with pytest.raises(fx.InputError, match="does not commute"):
        fx.solve_intervals(A, A, [0, 0, 0], [1, 1, 1], name, unknown="left")
    left = fx.system(A, [0, 1, 1], name, unknown="left")
    with pytest.raises(fx.InputError, match="composition must be one of"):
        fx.system(left.A, left.b, left.composition)
