"""The guards: what must not pass for a proof."""

import ast
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from fuzzyexact.reference.formulas import MaxT
from fuzzyexact.reference.tnorms import Product
from fuzzyexact.symbolic.smt import UndecidedError, script
from fuzzyexact.symbolic.terms import all_of, implies, unknown_degree
from proofs.logic import solvers
from proofs.logic.binders import COLUMNS, ROWS, alg, every, fresh_index, some
from proofs.logic.checking import NotProved, prove, refute
from proofs.logic.parameters import Degree, MaxTSystem, World
from proofs.logic.rules import Statement, Theorem, definition
from proofs.theorems.distance import lemma_3, theorem_1_the_error_is_attained
from proofs.theorems.laws import proposition_3

x, y = unknown_degree("x"), unknown_degree("y")
s = MaxTSystem.arbitrary(World(), "s")


@pytest.mark.parametrize("has_model", solvers.SOLVERS)
def test_a_time_out_is_not_an_answer(has_model, monkeypatch):
    monkeypatch.setattr(solvers, "SECONDS", 0.01)
    points = [unknown_degree(f"p{k}") for k in range(14)]  # They do not fit, which takes very long to see.
    crowded = all_of(*(abs(p - q) * 12 >= 1 for p, q in combinations(points, 2)))
    with pytest.raises(UndecidedError):
        has_model(script([crowded]))


def test_one_solver_is_not_enough(monkeypatch):
    monkeypatch.setattr(solvers, "SOLVERS", (solvers.z3_has_model, lambda text, seed: True))
    with pytest.raises(NotProved, match="disagree"):
        prove(proposition_3, World())


@pytest.mark.parametrize(
    "formula",
    [
        lambda: x if x <= y else y,
        lambda: x if x == y else y,
        lambda: x if x != y else y,
        lambda: max(x, y),
        lambda: x in [y],
        lambda: (x <= y) and (y <= x),
        lambda: sorted([x, y]),
    ],
)
def test_branching_on_a_term_raises(formula):
    with pytest.raises(TypeError, match="cannot branch"):
        formula()


def test_the_algebra_takes_no_python_constant():
    with pytest.raises(AttributeError):
        alg.max(x, 0)


@pytest.mark.parametrize(
    "falsehood",
    [
        implies(
            every(ROWS, lambda i: some(COLUMNS, lambda j: s.A(i, j) <= x)),
            some(COLUMNS, lambda j: every(ROWS, lambda i: s.A(i, j) <= x)),
        ),
        implies(some(ROWS, lambda i: s.b(i) <= x), every(ROWS, lambda i: s.b(i) <= x)),
        every(ROWS, lambda i: every(ROWS, lambda k: s.b(i) <= s.b(k))),
        every(ROWS, lambda i: some(ROWS, lambda k: s.b(i) > s.b(k))),
    ],
    ids=["exchanged quantifiers", "some for every", "captured variable", "no least row"],
)
def test_a_false_claim_about_indices_is_not_proved(falsehood):
    with pytest.raises(NotProved):
        refute([~falsehood])


def test_a_true_claim_needs_its_facts():
    highest, lowest = alg.sup(ROWS, s.b), alg.inf(ROWS, s.b)
    refute([lowest > highest, definition(highest - lowest).claim])
    with pytest.raises(NotProved):
        refute([lowest > highest])


def test_a_claim_cannot_be_assumed():
    def assumes(x: Degree):
        yield Statement(x == 0)
        yield x == 0

    with pytest.raises(TypeError, match="not a fact"):
        prove(Theorem(assumes), World())


def test_a_theorem_cannot_cite_itself():
    def circular(x: Degree):
        yield Statement(x == 0)
        yield itself(x)

    itself = Theorem(circular)
    with pytest.raises(TypeError, match="circular"):
        prove(itself, World())


def test_a_theorem_is_cited_only_within_its_scope():
    with pytest.raises(TypeError, match="a degree is needed"):
        proposition_3(x + y, x, y)
    with pytest.raises(TypeError, match="a degree is needed"):
        theorem_1_the_error_is_attained(replace(s, b=lambda i: s.b(i) + x))
    with pytest.raises(TypeError, match="wrong kind of system"):
        lemma_3(MaxT(*World().system_parts(), Product(alg)), x, fresh_index(ROWS))


def test_theorems_build_no_fact_or_raw_term_of_their_own():
    paths = list((Path(__file__).parent / "theorems").glob("*.py"))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    used = {getattr(node, field, None) for node in nodes for field in ("id", "name", "attr")}
    assert "Statement" in used
    assert not used & {"Fact", "Theorem", "Term", "Symbol", "node"}
