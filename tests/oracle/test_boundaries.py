"""Answers on each side of every line that the judge draws, and on the line itself."""

from fractions import Fraction

import numpy as np
import pytest

from fuzzyexact.oracle import judge, verify
from fuzzyexact.oracle.judging.kinds import snapped
from fuzzyexact.oracle.judging.precision import Number, Precision, places_of

HAIR = Fraction(1, 10**30)
TOLERANCE = Fraction(1, 1000)


def status(operation, inputs, answer, composition=None, **options):
    return judge(operation, inputs, answer, composition, **options).status


@pytest.mark.parametrize(
    ("cell", "places", "slack"),
    [
        ("0.3", 2, "0.005"),
        ("0.333", 2, "0.0005"),
        ("0.333", 4, "0.00005"),
        ("1", 2, 0),
        ("1.0", 2, 0),
        ("1.00", 2, "0.005"),
        ("0.00", 2, "0.005"),
        ("0.00", 3, 0),
        ("1/3", 2, 0),
        (Fraction(3, 10), 2, 0),
        (np.float32(0.25), 2, "0.005"),
        ("0.3", None, 0),
        # Of 16 or 17 significant digits only 15 count, since that is how a float prints. More are meant.
        ("0." + "3" * 15, 2, "5e-16"),
        ("0." + "3" * 16, 2, "5e-16"),
        ("0." + "3" * 17, 2, "5e-16"),
        ("0." + "3" * 18, 2, "5e-19"),
        ("0.00" + "3" * 15, 2, "5e-18"),
        ("0.00" + "3" * 17, 2, "5e-18"),
        ("1." + "0" * 14 + "1", 2, "5e-16"),
        ("1." + "0" * 15 + "1", 2, "5e-15"),
    ],
)
def test_a_printed_number_stands_for_half_a_unit_of_its_last_place(cell, places, slack):
    assert Precision(places=places).read(cell).slack == Fraction(slack)


@pytest.mark.parametrize(
    ("data", "places"),
    [
        ("1", 2),
        ("0.5", 2),
        ("0.01", 2),
        ("0.125", 3),
        ("0.5 0.001", 3),
        ("1/16", 4),
        ("1e-9", 4),
        ("1/3000", 2),
    ],
)
def test_the_places_of_data(data, places):
    assert places_of(map(Fraction, data.split())) == places


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("operation", "inputs"),
    [
        ("distance", {"A": [[0]], "b": [0.5]}),
        ("closure", {"A": [[1]], "b": [0.5]}),
        ("greatest_solution", {"A": [[1]], "b": [0.5]}),
        ("minimal_solutions", {"A": [[1]], "b": [0.5]}),
        ("solution", {"A": [[1]], "b": [0.5]}),
        ("approximation", {"A": [[1]], "b": [0.5]}),
        ("weights", {"X": [[1]], "Y": [[0.5]]}),
        ("reconstruction_error", {"deviations": [0.3, 0.4]}),
    ],
)
def test_the_tolerance_is_allowed_and_no_more(operation, inputs, sign):
    errors = (0, HAIR, TOLERANCE, TOLERANCE + HAIR)
    found = [status(operation, inputs, [Fraction(1, 2) + sign * e], tolerance=TOLERANCE) for e in errors]
    assert found == ["exact", "approximate", "approximate", "refuted"]


@pytest.mark.parametrize("operation", ["solution", "approximation", "greatest_solution", "closure"])
@pytest.mark.parametrize(("end", "outward"), [(0, -1), (1, 1)])
def test_a_value_may_leave_the_unit_interval_by_the_tolerance(operation, end, outward):
    system, options = {"A": [[1]], "b": [end]}, {"tolerance": TOLERANCE}
    assert status(operation, system, [end + outward * TOLERANCE], **options) == "approximate"
    assert judge(operation, system, [end + outward * (TOLERANCE + HAIR)], **options).flaw == "range"


@pytest.mark.parametrize("end", [0, 1])
def test_a_wrong_end_of_the_unit_interval_is_still_a_degree(end):
    assert judge("distance", {"A": [[0]], "b": [0.5]}, end).flaw == "value"


@pytest.mark.parametrize(
    ("right", "answer", "tolerance", "expected"),
    [
        (0, 0.0, 1e-9, "exact"),
        (1, 1.0, 1e-9, "exact"),
        (0, -1e-12, 1e-9, "approximate"),
        (1, 1 + 1e-12, 1e-9, "approximate"),
        (0.5, 0.5 + 1e-12, 1e-9, "approximate"),
        (0.5, 0.75, 0.25, "approximate"),
        # In floats each of these answers is just within the tolerance, and in truth it is just past it.
        (0.1, 0.3, Fraction(1, 5) - HAIR, "refuted"),
        ("1/3", 1 / 3, 0, "refuted"),
        ("1/3", 1 / 3, HAIR, "refuted"),
    ],
)
def test_an_array_of_floats_is_judged_as_its_decimals_are(right, answer, tolerance, expected):
    system = {"A": [[1]], "b": [right]}
    assert status("closure", system, np.array([answer]), tolerance=tolerance) == expected


def test_one_wrong_entry_spoils_an_array_of_floats():
    system = {"A": [[1, 0], [0, 1]], "b": [0.5, 0.25]}
    assert status("closure", system, np.array([0.5, 0.3]), tolerance=1e-9) == "refuted"
    assert (
        judge("closure", {"A": [[1], [1]], "b": [0.5, 0.5]}, np.array([0.5]), tolerance=1e-9).flaw == "shape"
    )


@pytest.mark.parametrize("operation", ["solution", "approximation", "greatest_solution"])
@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("99/200", "approximate"),
        ("101/200", "approximate"),
        ("1484/3000", "refuted"),
        ("1516/3000", "refuted"),
    ],
)
def test_a_printed_vector_holds_if_a_member_rounds_to_it(operation, target, expected):
    example = {"A": [[1]], "b": [target], "decimals": 2, "claims": {operation: ["0.50"]}}
    assert verify({"example": [example]}).findings[0].verdict.status == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [(0, "approximate"), ("1/4", "approximate"), (Fraction(1, 4) + HAIR, "refuted"), (-HAIR, "refuted")],
)
def test_a_bounded_figure_may_reach_its_bounds(claim, expected):
    assert status("mean_squared_error", {"deviations": [0.5]}, claim) == expected


def test_four_differences_are_listed_in_full():
    def reason(size):
        return judge("closure", {"A": np.eye(size), "b": [0.5] * size}, [0] * size).reason

    assert reason(4).endswith("entry 4 is 0.5, not 0")
    assert reason(5).endswith("entry 4 is 0.5, not 0; …")


def test_weights_are_exact_only_if_each_output_is():
    samples = {"X": [[1]], "Y": [[0.5, 0.25]]}
    assert status("weights", samples, [[0.5], [0.2501]], tolerance=TOLERANCE) == "approximate"


OFF = 0.3 + 1e-12


@pytest.mark.parametrize(
    ("operation", "answer"),
    [
        ("greatest_solution", [OFF, 1]),
        ("solution", [OFF, 1]),
        ("minimal_solutions", [[OFF, 1]]),
        ("solution_boxes", [{"lower": [OFF, 1], "upper": [OFF, 1]}]),
    ],
)
def test_the_witness_is_the_row_that_breaks_the_tolerance(operation, answer):
    verdict = judge(operation, {"A": [[1, 0], [0, 0.5]], "b": [0.3, 0.8]}, answer, tolerance=1e-9)
    assert verdict.witness.startswith("row 2 of A∘x")


def test_rounding_is_not_blamed_for_a_vector_that_is_not_minimal():
    system = {"A": [[0.8, 0.4]], "b": [0.2]}
    verdict = judge("minimal_solutions", system, [[0.25, 0.1]], "max-product", tolerance=1e-9)
    assert verdict.flaw == "not extreme"
    system = {"A": [[0.8, 0.4]], "lower": [0.1], "upper": [0.2]}
    verdict = judge("minimal_between", system, [[0.25 + 1e-12, 0]], "max-product", tolerance=1e-9)
    assert verdict.flaw == "not extreme"


def test_an_array_of_floats_with_the_wrong_sign_is_refuted():
    assert status("closure", {"A": [[1]], "b": [0.5]}, np.array([-0.5]), tolerance=1e-9) == "refuted"


def test_single_precision_means_its_own_shortest_decimal():
    # The float32 nearest to 0.1 lies 1.5e-9 above it, but stands for 0.1 and not for that.
    answer = np.array([0.1], np.float32)
    assert status("closure", {"A": [[1]], "b": [float(answer[0])]}, answer, tolerance=1e-10) == "refuted"


@pytest.mark.parametrize(("value", "meant"), [("0.51", "0.5"), ("0.52", "0.53"), ("0.6", "0.6")])
def test_a_number_is_taken_for_the_nearest_value_that_it_can_stand_for(value, meant):
    number = Number(Fraction(value), Fraction("0.05"))
    assert snapped([number], [{Fraction("0.5"), Fraction("0.53")}]) == [Fraction(meant)]


def test_an_approximation_is_not_blamed_for_rounding():
    system = {"A": [[1, 0], [0, 1], [0, 1]], "b": [0.2, 0.4, 0.6]}
    verdict = judge("approximation", system, [OFF, 0.5, 0.55], tolerance=1e-9)
    assert verdict.witness.startswith("no x gives it")
