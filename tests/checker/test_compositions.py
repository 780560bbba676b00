"""Under all ten compositions the truth has a certificate, and no obstacle certifies anything else."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from fuzzyexact import checker, reference
from fuzzyexact.compositions import COMPOSITIONS, TURNED
from fuzzyexact.reference.reduction import Reduction
from tests.checker.search import QUARTERS, TINY, certificate_by_search, error, obstacles

JUMPING = [name for name, each in COMPOSITIONS.items() if not each.operator.is_continuous]
RELEASED = json.loads((Path(__file__).parent / "released" / "certificates.json").read_text())
# 3/4 → x is x below 3/4 and 1 from there on, so it comes as near to 3/4 as one likes and never meets it.
INFIMUM = {
    "format": "fuzzyexact-certificate",
    "version": 1,
    "composition": "min-godel",
    "distance": "0",
    "attained": False,
    "solutions": [["0.75"]],
    "approached": [[0]],
    "obstacle": {"output": 0, "row": 0, "blockers": [0]},
}


def problems(count, outputs=1):
    draw = random.Random(count)
    for _ in range(count):
        rows, columns = draw.randint(1, 3), draw.randint(1, 2)
        A = [draw.choices(QUARTERS, k=columns) for _ in range(rows)]
        yield A, [draw.choices(QUARTERS, k=rows) for _ in range(outputs)]


def some_obstacle_certifies(A, targets, certificate):
    for obstacle in obstacles(len(A), len(A[0]), len(targets)):
        try:
            checker.check(A, list(zip(*targets, strict=True)), certificate | {"obstacle": obstacle})
        except ValueError:
            continue
        return True
    return False


def test_the_checker_knows_every_composition():
    assert set(checker.COMPOSITIONS) == {*COMPOSITIONS, *(each.name for each in TURNED.values())}


@pytest.mark.parametrize("stored", RELEASED)
def test_certificates_of_the_first_release_still_check(stored):
    assert checker.check(**stored) == Fraction(stored["certificate"]["distance"])


@pytest.mark.parametrize("composition", [name for name in COMPOSITIONS if name not in JUMPING])
def test_only_the_distance_is_certified(composition):
    for A, [b] in problems(15):
        reduction = Reduction(A, b, COMPOSITIONS[composition])
        system = reduction.system
        x = reduction.vector(system.potential_solution(system.upper(system.distance())), system.columns)
        distance = error(A, b, x, composition)
        known = {key: INFIMUM[key] for key in ("format", "version")} | {"composition": composition}
        for claimed in (distance - TINY, distance, distance + TINY):
            certificate = known | {"distance": str(claimed), "solutions": [list(map(str, x))]}
            assert some_obstacle_certifies(A, [b], certificate) == (claimed == distance)


@pytest.mark.parametrize("outputs", [1, 2])
@pytest.mark.parametrize("composition", JUMPING)
def test_only_the_infimum_is_certified_and_only_as_attained_as_it_is(composition, outputs):
    seen = set()
    for A, targets in problems(30 // outputs, outputs):
        honest = certificate_by_search(A, targets, composition)
        distance = Fraction(honest["distance"])
        seen.add(honest["attained"])
        assert distance == max(reference.distance(A, b, composition) for b in targets)
        assert some_obstacle_certifies(A, targets, honest)
        for forgery in (
            {"attained": not honest["attained"]},
            {"attained": not honest["attained"], "approached": [[]] * outputs},
            {"distance": str(distance + TINY)},
            {"distance": str(distance - TINY)},
        ):
            assert not some_obstacle_certifies(A, targets, honest | forgery)
    assert seen == {True, False}


def test_an_infimum_of_zero_is_certified():
    assert checker.check([[0.75]], [0.75], INFIMUM) == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"attained": True, "obstacle": None}, "cannot be approached"),
        ({"attained": True, "obstacle": None, "approached": [[]]}, "errs by 1/4"),
        ({"attained": True}, "has no obstacle"),
        ({"attained": 0}, "true or false"),
        ({"obstacle": None}, "needs an obstacle"),
        ({"obstacle": {"output": 0, "row": 0, "blockers": [None]}}, "has no blocker"),
        ({"obstacle": []}, "must have output, row and blockers"),
        ({"solutions": [["0"]]}, "cannot be approached"),
        ({"solutions": [["0.76"]]}, "errs by 1/4"),
        ({"distance": "0.1"}, "does not block"),
        ({"distance": "0.25"}, "without any column"),
        ({"approached": [[1]]}, "an approached column must be"),
        ({"approached": [0]}, "a list of columns for each output"),
        ({"approached": []}, "a list of columns for each output"),
        ({"composition": "min-goguen"}, "the fields must be"),
        ({"version": True}, "reads version 1"),
    ],
)
def test_a_forged_infimum_is_rejected(change, reason):
    with pytest.raises(ValueError, match=reason):
        checker.check([[0.75]], [0.75], INFIMUM | change)
