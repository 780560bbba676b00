"""Every theorem, for matrices of every size, in both solvers; and the checks that it says something."""

import os
from collections import defaultdict
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import proofs.theorems  # noqa: F401
from fuzzyexact.compositions import MIN_GODEL
from fuzzyexact.reference import formulas
from fuzzyexact.reference.tnorms import Godel, Product
from fuzzyexact.symbolic.refutation import counterexample
from fuzzyexact.symbolic.smt import UndecidedError, model_values, script, z3_model
from fuzzyexact.symbolic.terms import all_of, evaluate, unknown_degree
from proofs.logic.binders import alg
from proofs.logic.checking import question, refute, scripts
from proofs.logic.parameters import AnyComposition, Problem
from proofs.logic.rules import THEOREMS
from proofs.logic.solvers import SEARCH_SECONDS, z3_has_model
from proofs.small import TWO, cases_at_one_size, has_model_at_one_size, statement_at_one_size
from proofs.theorems.complements import reduced

SEEDS = range(3)
TRIALS = 4
IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"
LONG_SECONDS = 10
SQUARE, TALL, WIDE = (TWO, TWO), (TWO, range(1)), (range(1), TWO)
# These range over a grid of nine points or over two outputs, which at 2×2 takes Z3 too long for every run.
SLOW = {"proofs.theorems.minimal", "proofs.theorems.maximal"}
SLOW |= {"proposition_15", "proposition_16", "corollary_5", "optimal_weights_are_bands"}

every_theorem = pytest.mark.parametrize("theorem", THEOREMS.values(), ids=THEOREMS)


@every_theorem
def test_it_is_proved_from_facts_that_do_not_conflict(theorem):
    for case in theorem.cases():
        claims = question(theorem, case)
        depth = refute(claims, SEEDS)
        *_, assumed = islice(scripts([next(theorem.run(case)).premises, *claims[1:]]), depth)
        assert z3_has_model(assumed)


def drawn_values(count):
    draw = Random(0)
    return [defaultdict(lambda: Fraction(draw.randint(0, 4), 4)) for _ in range(count)]


def has_exact_model(claim):
    if any(evaluate(claim, values) for values in drawn_values(TRIALS)):
        return True
    if "QF_NRA" in (text := script([claim])):  # Here more guesses are far quicker than Z3.
        return counterexample(~claim, SEARCH_SECONDS) is not None
    model = z3_model(text, SEARCH_SECONDS)
    return model is not None and evaluate(claim, model_values(model))


@every_theorem
def test_its_premises_have_a_model(theorem):
    """A 2×2 system meets the premises, together with the premise of any one conclusion."""
    for case in cases_at_one_size(theorem):
        statement = statement_at_one_size(theorem, case)
        inner = [conclusion.args[0] for conclusion in statement.conclusions if conclusion.op == "=>"]
        for premise in inner or [all_of()]:
            assert has_exact_model(statement.premises & premise)


def negation(theorem, case, shape):
    return script([~statement_at_one_size(theorem, case, *shape).claim])


def shapes_decided(theorem, claim):
    """The shapes at which Z3 must decide a statement, given its claim at 2×2."""
    if "QF_NRA" in script([claim]):
        return [WIDE]
    return [TALL, WIDE] if SLOW & {theorem.text.__module__, theorem.text.__name__} else [SQUARE]


@every_theorem
def test_it_holds_at_one_size_without_the_rules(theorem):
    """With maxima written out, no lemma cited and parameters built apart, so that a faulty rule would show.

    Z3 decides every case. Each is also evaluated exactly at 2×2, on drawn values.
    """
    for case in cases_at_one_size(theorem):
        claim = statement_at_one_size(theorem, case).claim
        assert all(evaluate(claim, values) for values in drawn_values(TRIALS))
        for shape in shapes_decided(theorem, claim):
            assert not has_model_at_one_size(negation(theorem, case, shape))


@pytest.mark.parametrize("case", [Godel, Product])
def test_a_false_statement_has_a_model_at_one_size(case):
    system = formulas.max_of(case)(alg, *WIDE, lambda i, j: A[i][j], b.__getitem__)
    claim = system.error(system.compose(b.__getitem__)) == system.distance()  # That x need not be a best one.
    assert has_model_at_one_size(script([~claim]))


if IS_LONG:

    @every_theorem
    def test_it_holds_at_the_larger_sizes_that_z3_can_decide(theorem):
        """`pytest -rs` lists what is left."""
        left = []
        for case in cases_at_one_size(theorem):
            for name, shape in {"2×1": TALL, "2×2": SQUARE}.items():
                try:
                    assert z3_model(negation(theorem, case, shape), LONG_SECONDS) is None
                except UndecidedError:
                    left.append(f"{getattr(case, 'name', None) or case.__name__} from {name}")
                    break
        if left:
            pytest.skip(f"{theorem.text.__name__} is only evaluated for {', '.join(left)}")


A = [[unknown_degree(f"a{i}{j}") for j in TWO] for i in TWO]
b = [unknown_degree(f"b{i}") for i in TWO]


@pytest.mark.parametrize("composition", AnyComposition.cases, ids=lambda each: each.name)
def test_the_reference_takes_the_complements_that_are_proved_right(composition):
    proved = reduced(composition, Problem(TWO, TWO, lambda i, j: A[i][j], b.__getitem__))
    assert formulas.reduced(alg, A, b, composition).distance() is proved.distance()


def test_the_infimum_need_not_be_attained():
    s = formulas.reduced(alg, A, b, MIN_GODEL)
    assert counterexample(s.shortfall(s.distance()) == 0, SEARCH_SECONDS) is not None
