"""The formulas against brute force, which shares none of their mathematics."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import MinMax
from tests.boundaries import holds

OPERATIONS = [
    "is_consistent",
    "closure",
    "distance",
    "distance_is_attained",
    "row_distances",
    "greatest_solution",
    "greatest_approximation",
    "greatest_approximate_solution",
    "minimal_solutions",
    "minimal_approximations",
    "minimal_approximate_solutions",
    "solutions_of_minimal_approximations",
]
every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)
# Each of these tests runs ten times, once for each composition.
fewer = settings(max_examples=settings().max_examples // 2)


def named(operation, composition):
    if composition.startswith("min-"):
        return operation.replace("greatest", "lowest").replace("minimal", "maximal")
    return operation


@st.composite
def systems(draw, composition):
    """A, b and a trial x, from a few values so that ties are common; b = A∘x one time in three."""
    values = draw(st.lists(st.fractions(0, 1, max_denominator=30), min_size=2, max_size=6, unique=True))
    degrees = st.sampled_from([*values, Fraction(0), Fraction(1)])
    n, m = draw(st.sampled_from([3, 2, 4, 1])), draw(st.sampled_from([3, 2, 1]))
    A = [[draw(degrees) for _ in range(m)] for _ in range(n)]
    x = [draw(degrees) for _ in range(m)]
    planted = draw(st.sampled_from([False, False, True]))
    return A, brute_force.compose(A, x, composition) if planted else [draw(degrees) for _ in range(n)], x


def middle(x, y):
    return [(p + q) / 2 for p, q in zip(x, y, strict=True)]


def error(A, b, x, composition="max-min"):
    return max(abs(p - q) for p, q in zip(brute_force.compose(A, x, composition), b, strict=True))


@every_composition
@fewer
@given(data=st.data())
def test_every_operation_agrees(composition, data):
    A, b, x = data.draw(systems(composition))
    assert reference.compose(A, x, composition) == brute_force.compose(A, x, composition)
    for operation in OPERATIONS:
        name = named(operation, composition)
        assert getattr(reference, name)(A, b, composition) == getattr(brute_force, name)(A, b, composition), (
            name
        )


@every_composition
@fewer
@given(data=st.data())
def test_theorem_3_recognises_the_approximations(composition, data):
    A, b, x = data.draw(systems(composition))
    distance = brute_force.distance(A, b, composition)
    band = [max(value - distance, 0) for value in b], [min(value + distance, 1) for value in b]
    trials = [x]
    for box in brute_force.boxes_between(A, *band, composition)[:2]:
        trials += [box.lower, box.upper, middle(box.lower, box.upper)]
    images = [brute_force.compose(A, trial, composition) for trial in trials]
    for c in (b, *images, middle(images[-1], images[len(images) // 2])):
        is_near = max(abs(p - q) for p, q in zip(b, c, strict=True)) == distance
        expected = is_near and brute_force.is_consistent(A, c, composition)
        assert reference.is_approximation(A, b, c, composition) == expected


@given(systems("min-max"))
def test_table_4_gives_the_min_max_answers_without_complements(system):
    G, d, _ = system
    table = MinMax(Exact(), range(len(G)), range(len(G[0])), lambda i, j: G[i][j], d.__getitem__)
    assert list(map(table.row_distance, table.rows)) == brute_force.row_distances(G, d, "min-max")
    lowest = list(map(table.extremal_approximate_solution(), table.columns))
    assert lowest == brute_force.lowest_approximate_solution(G, d)


@given(systems("max-min"))
def test_theorem_2_recognises_the_approximate_solutions(system):
    A, b, trial = system
    distance = brute_force.distance(A, b)
    lowest = brute_force.minimal_approximate_solutions(A, b)[0]
    for x in (trial, lowest, [value / 2 for value in lowest], list(map(max, lowest, trial))):
        assert reference.is_approximate_solution(A, b, x) == (error(A, b, x) == distance)


@every_composition
@fewer
@given(data=st.data())
def test_method_1_attains_the_least_error(composition, data):
    X, y, _ = data.draw(systems(composition))
    outputs = [y, y[::-1]]
    Y = list(zip(*outputs, strict=True))
    least = brute_force.learning_error(X, Y, composition)
    assert reference.learning_error(X, Y, composition) == least
    W = reference.weights(X, Y, composition)
    assert brute_force.weights(X, Y, composition) == W
    if W is not None:
        assert max(error(X, b, w, composition) for b, w in zip(outputs, W, strict=True)) == least


@every_composition
@fewer
@given(data=st.data())
def test_the_boxes_hold_the_members_of_a_set_and_nothing_else(composition, data):
    A, b, x = data.draw(systems(composition))
    image = brute_force.compose(A, x, composition)
    lower, upper = list(map(min, b, image)), list(map(max, b, image))
    band = A, lower, upper, composition
    boxes = brute_force.boxes_between(*band)
    assert any(holds(box, x) for box in boxes)

    hair = Fraction(1, 10**9)
    ends = [end for box in boxes[:3] for end in (box.lower, box.upper)]
    moved = [
        [*end[:j], end[j] + step, *end[j + 1 :]]
        for end in ends
        for j in range(len(x))
        for step in (hair, -hair)
    ]
    for trial in ends + [y for y in moved if min(y) >= 0 and max(y) <= 1]:
        values = brute_force.compose(A, trial, composition)
        is_member = all(low <= value <= high for low, value, high in zip(lower, values, upper, strict=True))
        assert any(holds(box, trial) for box in boxes) == is_member

    corner, extreme = ("upper", "lower") if composition.startswith("min-") else ("lower", "upper")
    closed = [getattr(box, corner) for box in boxes if not any(box.lower_open + box.upper_open)]
    assert getattr(brute_force, named("minimal_between", composition))(*band) == closed
    assert getattr(brute_force, named("greatest_between", composition))(*band) == getattr(boxes[0], extreme)
    values = list(zip(*(end for box in boxes for end in (box.lower, box.upper)), strict=True))
    assert brute_force.bounds_between(*band) == (list(map(min, values)), list(map(max, values)))
