"""The guards: what must not pass for a proof."""

import ast
from copy import copy
from dataclasses import replace
from itertools import chain, combinations, repeat
from pathlib import Path

import pytest

from fuzzyexact.compositions import MIN_GODEL
from fuzzyexact.reference.implications import GodelImplication
from fuzzyexact.symbolic.smt import UndecidedError, script
from fuzzyexact.symbolic.terms import all_of, implies, unknown_degree
from proofs.logic import solvers
from proofs.logic.binders import COLUMNS, ROWS, alg, every, fresh_index, some
from proofs.logic.checking import NotProved, prove, refute
from proofs.logic.grids import Grid
from proofs.logic.parameters import (
    AnyProblem,
    AnyTNorm,
    Column,
    Degree,
    MaxFormSystem,
    MaxTSystem,
    PerCell,
    PerColumn,
    PerRow,
    Row,
)
from proofs.logic.rules import Fact, Statement, Theorem, definition, for_each, minimal_element
from proofs.theorems.complements import the_distance_is_attained
from proofs.theorems.distance import lemma_3, theorem_1_the_error_is_attained
from proofs.theorems.laws import proposition_3

x, y = unknown_degree("x"), unknown_degree("y")
ABSURD = alg.zero == alg.one
s = MaxTSystem.arbitrary("s")


@pytest.mark.parametrize("has_model", solvers.SOLVERS)
def test_running_out_of_steps_is_not_an_answer(has_model, monkeypatch):
    monkeypatch.setattr(solvers, "Z3_STEPS", 1000)
    monkeypatch.setattr(solvers, "CVC5_STEPS", 1000)
    points = [unknown_degree(f"p{k}") for k in range(14)]  # They do not fit, which takes very long to see.
    crowded = all_of(*(abs(p - q) * 12 >= 1 for p, q in combinations(points, 2)))
    with pytest.raises(UndecidedError):
        has_model(script([crowded]))


def test_one_solver_is_not_enough(monkeypatch):
    monkeypatch.setattr(solvers, "SOLVERS", (solvers.z3_has_model, lambda text, seed: True))
    with pytest.raises(NotProved, match="disagree"):
        prove(proposition_3)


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
        prove(Theorem(assumes))


def test_a_theorem_cannot_cite_itself():
    def circular(x: Degree):
        yield Statement(x == 0)
        yield itself(x)

    itself = Theorem(circular)
    with pytest.raises(TypeError, match="circular"):
        prove(itself)


def test_a_theorem_is_cited_only_within_its_scope():
    with pytest.raises(TypeError, match="a degree is needed"):
        proposition_3(x + y, x, y)
    with pytest.raises(TypeError, match="a degree is needed"):
        theorem_1_the_error_is_attained(replace(s, b=lambda i: s.b(i) + x))
    with pytest.raises(TypeError, match="not for this operator"):
        theorem_1_the_error_is_attained(replace(s, T=GodelImplication(alg)))
    with pytest.raises(TypeError, match="not for this operator"):
        theorem_1_the_error_is_attained(MaxFormSystem.arbitrary("any"))
    with pytest.raises(TypeError, match="not for this case"):
        the_distance_is_attained(MIN_GODEL, AnyProblem.arbitrary("problem"))
    with pytest.raises(TypeError, match="sort Row is needed"):
        lemma_3(s, x, fresh_index(COLUMNS))
    with pytest.raises(TypeError, match="another set"):
        theorem_1_the_error_is_attained(replace(s, A=lambda i, j: s.A(j, i)))


def any_two_systems_have_one_distance(s: MaxTSystem, t: MaxTSystem):
    yield Statement(s.distance() == t.distance())


def any_two_systems_have_one_operator(s: MaxTSystem, t: MaxTSystem, x: Degree):
    yield Statement(s.T(x, x) == t.T(x, x))


def a_vector_named_b_is_the_right_hand_side(s: MaxTSystem, b: PerRow, i: Row):
    yield Statement(s.b(i) == b(i))


def a_matrix_named_a_is_the_matrix(s: MaxTSystem, A: PerCell, i: Row, j: Column):
    yield Statement(s.A(i, j) == A(i, j))


def an_index_named_like_a_bound_one_is_every_index(s: MaxTSystem, bound0: Row):
    yield Statement(every(s.rows, lambda i: s.b(i) == s.b(bound0)))


def any_two_indices_are_the_same(s: MaxTSystem, i: Row, k: Row):
    yield Statement(s.b(i) == s.b(k))


@pytest.mark.parametrize(
    "falsehood",
    [
        any_two_systems_have_one_distance,
        any_two_systems_have_one_operator,
        a_vector_named_b_is_the_right_hand_side,
        a_matrix_named_a_is_the_matrix,
        an_index_named_like_a_bound_one_is_every_index,
        any_two_indices_are_the_same,
    ],
)
def test_parameters_share_no_unknown(falsehood):
    with pytest.raises(NotProved):
        prove(Theorem(falsehood))


def test_two_parameters_cannot_share_a_case():
    def any_two_tnorms_agree(T: AnyTNorm, S: AnyTNorm, x: Degree):
        yield Statement(T(x, x) == S(x, x))

    with pytest.raises(TypeError, match="only the first"):
        Theorem(any_two_tnorms_agree)


class Lookalike(Fact):
    claim, cites = ABSURD, frozenset()


def unchecked():
    yield Statement(ABSURD)


@pytest.mark.parametrize(
    "forge",
    [
        lambda fact: replace(fact, claim=ABSURD),
        lambda fact: type(fact)(ABSURD),
        lambda fact: type(fact)(),
        lambda fact: copy(fact),
        lambda fact: object.__setattr__(fact, "claim", ABSURD) or fact,
        lambda fact: Lookalike(),
        lambda fact: for_each(ROWS, lambda i: Lookalike()),
        lambda fact: Theorem(unchecked)(),
    ],
)
def test_a_fact_cannot_be_forged(forge):
    def zero_is_one(x: Degree):
        yield Statement(ABSURD)
        yield forge(proposition_3(x, x, x))

    with pytest.raises((TypeError, AttributeError)):
        prove(Theorem(zero_is_one))


def test_an_argument_cannot_change_what_a_theorem_says():
    honest = theorem_1_the_error_is_attained(s).claim
    doctored = replace(s, T=copy(s.T))
    doctored.distance = lambda: alg.one
    doctored.T.sigma = lambda *_: alg.one
    assert theorem_1_the_error_is_attained(doctored).claim is honest
    answers = chain([alg.zero], repeat(alg.one))
    fickle, steady = replace(s, b=lambda i: next(answers)), replace(s, b=lambda i: alg.zero)
    assert theorem_1_the_error_is_attained(fickle).claim is theorem_1_the_error_is_attained(steady).claim


def test_a_theorem_is_cited_as_it_was_proved():
    claims = iter([x == x, ABSURD, ABSURD])

    def fickle():
        yield Statement(next(claims))

    theorem = Theorem(fickle)
    prove(theorem)
    assert theorem().claim is Statement(x == x).claim


def test_a_bound_variable_cannot_escape():
    escaped = alg.sup(ROWS, s.b).op.variable
    with pytest.raises(TypeError, match="escaped"):
        every(ROWS, lambda i: s.b(i) == s.b(escaped))


def test_the_rule_for_finite_sets_needs_its_set_to_be_finite():
    """There is no least positive vector, so nothing may follow for a vector that is off the grid."""
    vector = PerColumn.arbitrary("vector")

    def is_positive(v):
        return every(COLUMNS, lambda j: v(j) > 0)

    grid = Grid(ROWS, COLUMNS, s.A)
    fact = minimal_element(s.A, vector, is_positive, COLUMNS, lambda v: v)
    assumed = [fact.claim, is_positive(vector), ~grid.some(is_positive)]
    refute([*assumed, grid.has(vector)])
    with pytest.raises(NotProved):
        refute(assumed)


def test_theorems_build_no_fact_or_raw_term_of_their_own():
    paths = list((Path(__file__).parent / "theorems").glob("*.py"))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    used = {getattr(node, field, None) for node in nodes for field in ("id", "name", "attr")}
    assert "Statement" in used
    assert not used & {"Fact", "Theorem", "Term", "Symbol", "node", "op", "low", "high"}
    assert not [
        name
        for name in used
        if isinstance(name, str) and name.startswith("_") and name not in ("_", "__init__", "__all__")
    ]
