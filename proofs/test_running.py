"""Running the checker on terms means what running it on Fractions does."""

from fractions import Fraction
from random import Random

import pytest

from fuzzyexact import checker
from fuzzyexact.symbolic.terms import all_of, evaluate, real
from proofs.logic.running import AnyCertificate, Certified, run, run_check

HALVES = [Fraction(k, 2) for k in range(3)]


def drawn_problem(draw, composition):
    """A 2×1 system and a certificate that is well formed, but seldom true."""
    A, b = [[draw.choice(HALVES)] for _ in range(2)], draw.choices(HALVES, k=2)
    certificate = {
        "format": "fuzzyexact-certificate",
        "version": 1,
        "composition": composition,
        "distance": draw.choice(HALVES),
        "solutions": [[draw.choice(HALVES)]],
        "obstacle": {"output": 0, "row": draw.randrange(2), "blockers": [draw.choice([None, 0, 1])]},
    }
    if checker.COMPOSITIONS[composition][0] is checker.GODEL:
        certificate |= {"attained": draw.random() < 0.5, "approached": [draw.choice([[], [0]])]}
    if certificate.get("attained", True) and not certificate["distance"]:
        certificate["obstacle"] = None
    return A, b, certificate


def as_terms(A, b, certificate):
    """The problem and its certificate, without the checker's own reading."""

    def truth(value):
        return all_of() if value else ~all_of()

    obstacle = certificate["obstacle"] or {"row": 0, "blockers": [None]}
    return Certified(
        rows=range(2),
        columns=range(1),
        outputs=range(1),
        A=lambda i, j: real(A[i][j]),
        targets=lambda k, i: real(b[i]),
        distance=real(certificate["distance"]),
        is_attained=truth(certificate.get("attained", True)),
        solutions=lambda k, j: real(certificate["solutions"][k][j]),
        is_approached=lambda k, j: truth(j in certificate.get("approached", [[]])[k]),
        has_obstacle=truth(certificate["obstacle"]),
        output=0,
        row=obstacle["row"],
        has_blocker=lambda j: truth(obstacle["blockers"][j] is not None),
        blockers=lambda j: obstacle["blockers"][j] or 0,
    )


def accepts(A, b, certificate):
    try:
        return checker.check(A, b, certificate) == certificate["distance"]
    except ValueError:
        return False


@pytest.mark.parametrize("composition", checker.COMPOSITIONS)
def test_the_checker_accepts_exactly_where_its_condition_holds(composition):
    draw, verdicts = Random(0), set()
    for _ in range(60):
        problem = drawn_problem(draw, composition)
        verdicts.add(verdict := accepts(*problem))
        assert verdict == evaluate(run_check(composition, as_terms(*problem))[0], {})
    assert verdicts == {True, False}


def test_a_loop_that_is_left_early_is_not_taken_for_a_whole_one():
    def first_row_only(claim):
        for i in claim.rows:
            checker.require(claim.targets[claim.output][i] <= 0, "")
            break

    with pytest.raises(TypeError, match="leaves a loop early"):
        run(first_row_only, "max-min", AnyCertificate.arbitrary("given"))
