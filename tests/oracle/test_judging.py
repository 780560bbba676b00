from decimal import Decimal
from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle import OPERATIONS, SOLVER_OPERATIONS, judge
from fuzzyexact.reference import brute_force
from fuzzyexact.sides import mirrored_name

EXAMPLE_4 = {"A": [[0.03, 0.38, 0.26], [0.98, 0.1, 0.03], [0.77, 0.15, 0.85]], "b": [0.54, 0.13, 0.87]}
EXAMPLE_7 = {"A": [[0.7, 0.4, 0.4], [1, 0.2, 0.5], [0.2, 0.3, 0.8]], "b": [0.7, 1, 0.3]}
EXAMPLE_8 = {"X": [[0.7, 0.4, 0.4], [1, 0.2, 0.5]], "Y": [[0.7, 0.1, 0.3], [1, 0.7, 0]]}
THIRD = {"A": [[0.9]], "b": [0.3]}


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((each, "exact") for each in (0.16, "0.160", "4/25", Decimal("1.6e-1"), F(4, 25), np.float32(0.16))),
        (0.16000000000000003, "approximate"),
        *(
            (each, "refuted")
            for each in (0.2, "0.2", 0.17, 0.15, 0.161, "0.1599", 0, "1/6", "0.16" + "0" * 20 + "1")
        ),
    ],
)
def test_precision_does_not_excuse_a_plain_error(answer, status):
    assert judge("distance", EXAMPLE_4, answer).status == status


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("1/3", "exact"),
        *((each, "approximate") for each in (0.33, 0.333, 0.3333, "3.333e-1", 1 / 3)),
        *((each, "refuted") for each in (0.3, "0.330", 0.34, 0.3334, "33/100", F(3333, 10000))),
    ],
)
@pytest.mark.parametrize("operation", ["greatest_solution", "minimal_solutions", "solution"])
def test_a_third_may_be_rounded(operation, answer, status):
    assert judge(operation, THIRD, [answer], "max-product").status == status


def test_rounding_needs_as_many_places_as_the_data_have():
    assert not judge("distance", {"A": [[1], [1]], "b": [0, 0.3]}, 0.2)
    assert judge("distance", {"A": [[1], [1]], "b": [0, 0.41]}, 0.21).status == "approximate"
    assert not judge("distance", {"A": [[1], [1]], "b": [0, 0.411]}, 0.21)


@pytest.mark.parametrize("zero", [0, 0.0, "0"])
def test_zero_does_not_stand_for_a_small_distance(zero):
    assert not judge("distance", {"A": [[1], [1]], "b": [0.5, 0.51]}, zero)


@pytest.mark.parametrize(
    ("error", "tolerance", "status"),
    [
        (0, 0, "exact"),
        (0, 1e-9, "exact"),
        (1e-12, 0, "refuted"),
        (9e-10, 1e-9, "approximate"),
        (2e-9, 1e-9, "refuted"),
    ],
)
def test_float_answers_at_a_tolerance(error, tolerance, status):
    def status_of(operation, inputs, answer):
        return judge(operation, inputs, np.array(answer) + error, tolerance=tolerance).status

    assert status_of("distance", EXAMPLE_4, 0.16) == status
    assert status_of("closure", EXAMPLE_7, EXAMPLE_7["b"]) == status
    assert status_of("compose", {"A": [[0.5], [1]], "B": [[0.3, 1]]}, [[0.3, 0.5], [0.3, 1]]) == status
    assert status_of("greatest_solution", EXAMPLE_7, [1, 1, 0.3]) == status
    assert status_of("solution", EXAMPLE_7, [1, 0.6, 0.3]) == status
    assert status_of("minimal_solutions", EXAMPLE_7, [[1, 0.3, 0], [1, 0, 0.3]]) == status
    assert status_of("solution_boxes", {"A": [[0.5]], "b": [0.5]}, [[[0.5], [1]]]) == status
    assert status_of("weights", EXAMPLE_8, [[1, 1, 1], [0.4, 1, 1], [0.3, 1, 0.3]]) == status


def box(lower, upper):
    return {"lower": lower, "upper": upper}


TOP = [1, 1, 0.3]


@pytest.mark.parametrize(
    ("operation", "inputs", "answer", "reason", "witness"),
    [
        (
            "solution",
            EXAMPLE_7,
            [1, 1, 0.4],
            "not a solution",
            "row 3 of A∘x is max(0.2, 0.3, 0.4) = 0.4, not 0.3",
        ),
        ("solution", EXAMPLE_7, None, "there is a solution", "x = [1, 1, 0.3] gives A∘x = [0.7, 1, 0.3]"),
        ("solution", EXAMPLE_7, [1, 1.1, 0.3], "entry 2 of [1, 1.1, 0.3] is outside [0, 1]", ""),
        (
            "greatest_solution",
            EXAMPLE_7,
            [1, 0.7, 0.3],
            "not the greatest: entry 2 is 1, not 0.7",
            "x = [1, 1, 0.3]",
        ),
        ("greatest_solution", EXAMPLE_7, [1, 1], "has 2 entries, where 3 would be right", ""),
        ("greatest_solution", EXAMPLE_7, [1, np.nan, 1], "nan", ""),
        ("is_consistent", EXAMPLE_4, True, "no solution", "is [0.13, 1, 1], and even there row 1"),
        ("distance", EXAMPLE_4, 0.1, "is 0.16, not 0.1", "max(0.03, 0.38, 0.26) = 0.38, below 0.44"),
        ("distance", EXAMPLE_4, 0.2, "is 0.16, not 0.2", "x = [0.29, 1, 1] gives A∘x = [0.38, 0.29, 0.85]"),
        ("row_distances", EXAMPLE_4, [0.16, 0, 0.01], "entry 3 is 0.02", "row 3 of A∘x"),
        ("closure", EXAMPLE_4, [0.38, 0.13, 0.87], "entry 3 is 0.85", "max(0.13, 0.15, 0.85) = 0.85"),
        (
            "compose",
            {"A": [0.8, 0.5], "B": [[0.7, 0.4], [0.5, 0.6]]},
            [0.7, 0.6],
            "entry 2",
            "max(0.4, 0.5) = 0.5",
        ),
        ("compose", {"A": [[0.8]], "B": [[0.7, 0.4]]}, [[0.7], [0.4]], "is 2×1, where 1×2", ""),
        (
            "greatest_approximation",
            EXAMPLE_4,
            [0.7, 0.29, 1],
            "not a Chebyshev approximation",
            "no x gives it",
        ),
        (
            "greatest_approximation",
            EXAMPLE_4,
            [0.38, 0.3, 0.85],
            "not a Chebyshev",
            "entry 2 is 0.3, above 0.29",
        ),
        ("greatest_approximation", EXAMPLE_4, [0.38, 0.1, 0.71], "not the greatest", "[0.38, 0.29, 0.85]"),
        (
            "minimal_solutions",
            EXAMPLE_7,
            [[1, 0.3, 0]],
            "1 of 2 and misses [1, 0, 0.3]",
            "x = [1, 0, 0.3] gives",
        ),
        ("minimal_solutions", EXAMPLE_7, [[1, 0.3, 0], [1, 0, 0.3], [1, 0.3, 0]], "more than once", ""),
        (
            "minimal_solutions",
            EXAMPLE_7,
            [[1, 0.5, 0], [1, 0, 0.3]],
            "not minimal: [1, 0.3, 0] lies below",
            "gives",
        ),
        ("minimal_solutions", EXAMPLE_7, [[1, 0, 0]], "not a solution", "row 3"),
        ("minimal_solutions", EXAMPLE_4, [[1, 0, 0]], "not a solution", "row 2"),
        (
            "solution_boxes",
            EXAMPLE_7,
            [box([1, 0, 0], TOP)],
            "holds [1, 0, 0], which is not a solution",
            "row 3",
        ),
        ("solution_boxes", EXAMPLE_7, box([1, 0.3, 0], TOP), "misses the solution [1, 0, 0.3]", "gives"),
        ("solution_boxes", EXAMPLE_7, [box(TOP, [1, 0.3, 0])], "not in order", ""),
        ("learning_error", EXAMPLE_8, 0.15, "is 0.3", "for output 2, no x has so small an error"),
        ("learning_error", EXAMPLE_8, 0.4, "is 0.3", "have the error 0.3"),
        ("weights", EXAMPLE_8, [[1, 1, 1], [0.5, 1, 1], [0, 0, 0]], "for output 2", "0.5, above 0.4"),
        (
            "solutions_of_minimal_approximations",
            {"A": [[0.5, 0.5], [0.5, 0]], "b": [1, 0]},
            [[0, 0.5], [0.5, 0]],
            "[0.5, 0] is not a solution of a minimal approximation",
            "it gives [0.5, 0.5], but x = [0, 1] gives A∘x = [0.5, 0]",
        ),
    ],
)
def test_a_refutation_says_why(operation, inputs, answer, reason, witness):
    verdict = judge(operation, inputs, answer)
    assert verdict.status == "refuted"
    assert reason in verdict.reason
    assert witness in verdict.witness


def test_a_witness_blames_the_entry_that_rounding_does_not_explain():
    inputs = {"A": [[0.9, 0.6], [0.3, 0.7]], "b": [0.3, 0.2]}
    witness = judge("solution", inputs, [0.33, 0.28], "max-product").witness
    assert witness == "row 2 of A∘x is max(0.1, 0.196) = 0.196, not 0.2"


def test_a_missing_solution_is_named_in_full():
    verdict = judge("minimal_solutions", {"A": [[0] * 29 + [1]], "b": [0.5]}, "∅")
    assert verdict.reason.endswith(f"misses {[0] * 29 + [0.5]}")


def test_an_approximation_may_be_rounded():
    inputs = {"A": [[0.6], [0.3]], "b": [0.1, 0.3]}  # Both rows err by 1/6 at x = 4/9, and only there.
    answers = [["4/15", "2/15"], [0.27, 0.13], [0.27, 0.14], [0.26, 0.13]]
    statuses = [judge("approximation", inputs, c, "max-product").status for c in answers]
    assert statuses == ["exact", "approximate", "refuted", "refuted"]


def test_any_optimal_weights_hold_not_only_those_of_method_1():
    assert judge("weights", EXAMPLE_8, [[0.7, 0, 0], [0.4, 0, 0], [0, 0, 0]]).status == "exact"


def test_boxes_may_divide_the_set_in_any_way():
    pieces = [box([1, 0.3, 0], [1, 0.6, 0.3]), box([1, 0.6, 0], TOP), box([1, 0, 0.3], [1, 0.3, 0.3])]
    assert judge("solution_boxes", EXAMPLE_7, pieces).status == "exact"
    pieces[1] = box([1, 0.61, 0], TOP)
    assert F("0.6") < judge("solution_boxes", EXAMPLE_7, pieces).vector[1] < F("0.61")


def test_two_solutions_that_round_alike_are_no_duplicate():
    inputs = {"A": [[1, 1]], "b": [0.001]}
    assert judge("minimal_solutions", inputs, [[0.0005, 0.0005], [0, 0.0015]], tolerance=0.0005)
    assert not judge("minimal_solutions", inputs, [[0, 0.0015], [0, 0.0015]], tolerance=0.0005)


def test_a_short_list_for_a_vast_set_is_refuted_without_listing_it():
    inputs = {"A": np.kron(np.eye(60), [1, 1]), "b": np.ones(60)}  # 2⁶⁰ minimal solutions.
    verdict = judge("minimal_solutions", inputs, [[1, 0] * 60])
    assert "1 of at least 1,000" in verdict.reason
    assert sum(verdict.vector) == 60


@pytest.mark.parametrize(
    "answer",
    ["1 1 0.3", "[1; 1; .3]", r"\begin{bmatrix}1\\1\\\frac{3}{10}\end{bmatrix}", [TOP], fx.array(TOP)],
)
def test_an_answer_in_any_form(answer):
    assert judge("greatest_solution", EXAMPLE_7, answer).status == "exact"


@pytest.mark.parametrize(
    ("operation", "inputs", "answer", "message"),
    [
        ("distanse", EXAMPLE_4, 0, "did you mean 'distance'"),
        ("distance", {"a": [[1]]}, 0, "did you mean 'A'"),
        ("distance", {"A": [[1]]}, 0, "distance needs b"),
        ("distance", {"A": [[1]], "b": [1, 1]}, 0, "b has 2 entries but A has 1 row"),
        ("distance", EXAMPLE_4, "small", "'small'"),
        ("distance", EXAMPLE_4, True, "true where a number belongs"),
        ("is_consistent", EXAMPLE_4, "no", "true or false"),
        ("minimal_between", {"A": [[1]]}, [], "needs lower or upper"),
        ("solution_boxes", EXAMPLE_7, [{"low": TOP}], '"lower" and an "upper"'),
    ],
)
def test_bad_input(operation, inputs, answer, message):
    with pytest.raises(fx.InputError, match=message):
        judge(operation, inputs, answer)


def test_the_wrong_side_names_the_right_one():
    with pytest.raises(fx.InputError, match="use lowest_solution"):
        judge("greatest_solution", EXAMPLE_7, TOP, "min-max")
    assert all(mirrored_name(name) in OPERATIONS for name in OPERATIONS if "eigen" not in name)


def random_system(random, composition):
    n, m, values = random.randint(1, 3), random.randint(1, 3), [F(k, 4) for k in range(5)]
    A = [random.choices(values, k=m) for _ in range(n)]
    planted = brute_force.compose(A, random.choices(values, k=m), composition)
    return A, planted if random.random() < 0.6 else random.choices(values, k=n)


def altered(random, answer):
    """An answer with one entry changed, or one vector of a list dropped or repeated."""
    if isinstance(answer, bool):
        return not answer
    if not isinstance(answer, list):
        return F(random.randrange(9), 8)
    k = random.randrange(len(answer))
    if isinstance(answer[k], list) and random.random() < 0.4:
        return answer[:k] + answer[k + 1 :] + [answer[k]] * random.choice([0, 2])
    return [*answer[:k], altered(random, answer[k]), *answer[k + 1 :]]


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_unique_answers_hold_if_and_only_if_brute_force_gives_them(composition):
    random = Random(composition)
    operations = [
        each
        for each in SOLVER_OPERATIONS.values()
        if each.inputs == ("A", "b") and composition in each.compositions and hasattr(brute_force, each.name)
    ]
    assert len(operations) == 11
    for _ in range(8):
        A, b = random_system(random, composition)
        for operation in operations:
            right = getattr(brute_force, operation.name)(A, b, composition)
            assert judge(operation.name, {"A": A, "b": b}, right, composition).status == "exact"
            size = len(A) if "approximation" in operation.name else len(A[0])
            wrong = altered(random, right) if right not in (None, []) else [F(1, 2)] * size
            verdict = judge(operation.name, {"A": A, "b": b}, wrong, composition)
            assert verdict.holds == (wrong == right)
            assert verdict.expected == right
            assert verdict.holds or verdict.witness or verdict.flaw == "duplicate"


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_members_are_judged_by_the_definition(composition):
    random, seen = Random(composition), set()
    for _ in range(40):
        A, b = random_system(random, composition)
        x = [F(random.randrange(5), 4) for _ in A[0]]
        error = max(abs(c - v) for c, v in zip(brute_force.compose(A, x, composition), b, strict=True))
        is_best = error == brute_force.distance(A, b, composition)
        assert judge("solution", {"A": A, "b": b}, x, composition).holds == (error == 0)
        assert judge("approximate_solution", {"A": A, "b": b}, x, composition).holds == is_best
        assert judge("weights", {"X": A, "Y": b}, [x], composition).holds == is_best
        image = brute_force.compose(A, x, composition)
        assert judge("approximation", {"A": A, "b": b}, image, composition).holds == is_best
        seen.add((error == 0, is_best))
    assert len(seen) == 3


@pytest.mark.parametrize("composition", ["max-min", "min-max", "max-lukasiewicz"])
def test_boxes_are_judged_as_a_finer_grid_judges_them(composition):
    random, outcomes = Random(composition), set()
    points = [list(x) for x in product([F(k, 8) for k in range(9)], repeat=2)]
    cells = [
        box([F(i, 4), F(j, 4)], [F(i + h, 4), F(j + w, 4)])
        for i, j, h, w in product(range(5), range(5), (0, 1), (0, 1))
    ]
    for _ in range(25):
        A = [[F(random.randrange(5), 4) for _ in range(2)]]
        b = brute_force.compose(A, [F(random.randrange(5), 4) for _ in range(2)], composition)
        members = [x for x in points if brute_force.compose(A, x, composition) == b]
        inside = [cell for cell in cells if cell["lower"] in members and cell["upper"] in members]
        boxes = random.sample(inside, max(len(inside) - random.randrange(4), 0))
        boxes += random.sample(cells[:60], random.random() < 0.2)
        covered = [
            x
            for x in points
            if any(all(c["lower"][j] <= x[j] <= c["upper"][j] for j in range(2)) for c in boxes)
        ]
        verdict = judge("solution_boxes", {"A": A, "b": b}, boxes, composition)
        assert verdict.holds == (covered == members and all(max(c["upper"]) <= 1 for c in boxes))
        if verdict.vector:
            assert (brute_force.compose(A, verdict.vector, composition) == b) == (verdict.flaw == "missing")
        outcomes.add(verdict.flaw)
    assert outcomes >= {None, "missing", "outside"}
