"""Every theorem, for matrices of every size, in both solvers; and the checks that it says something."""

from itertools import islice

import pytest

import proofs.theorems  # noqa: F401
from fuzzyexact.symbolic.refutation import counterexample
from fuzzyexact.symbolic.smt import script
from fuzzyexact.symbolic.terms import all_of
from proofs.logic.checking import prove, small_world
from proofs.logic.rules import THEOREMS, rounds
from proofs.logic.solvers import SECONDS, z3_has_model

SEEDS = range(3)

every_theorem = pytest.mark.parametrize("theorem", THEOREMS.values(), ids=THEOREMS)


@every_theorem
def test_it_is_proved_from_facts_that_do_not_conflict(theorem):
    for world in theorem.worlds():
        depth = prove(theorem, world, SEEDS)
        assumed = [theorem.statement(world).premises, *(fact.claim for fact in theorem.facts(world))]
        assert z3_has_model(script(next(islice(rounds(assumed), depth - 1, None))))


@every_theorem
def test_its_premises_have_a_model(theorem):
    """A 2×2 system meets the premises, together with the premise of any one conclusion."""
    for tnorm in theorem.tnorms():
        statement = theorem.statement(small_world(tnorm))
        inner = [conclusion.args[0] for conclusion in statement.conclusions if conclusion.op == "=>"]
        for premise in inner or [all_of()]:
            assert counterexample(~(statement.premises & premise), SECONDS) is not None


@every_theorem
def test_it_holds_at_one_size_without_the_rules(theorem):
    """With maxima written out and no lemma cited, so that a fault in the rules would show."""
    assert not z3_has_model(script([~theorem.statement(small_world()).claim]))
