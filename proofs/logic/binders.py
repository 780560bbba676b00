"""Maxima, minima and quantifiers over index sets of unknown size, on top of the package's solver terms.

Bound variables have canonical names. So a formula that is run twice gives the same term, which is how a proof
and the lemmas it cites come to speak of the same maximum.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

from fuzzyexact.symbolic.terms import BOOL, REAL, Symbol, Term, Terms, all_of, node


class IndexSet(str):
    """The sort of a finite, non-empty set of unknown size. A `range` takes its place at one size."""


ROWS, COLUMNS, OUTPUTS, POSITIONS = map(IndexSet, ["Row", "Column", "Output", "Position"])


@dataclass(frozen=True, kw_only=True)
class Binder(Symbol):
    """A sup, inf or every. To a solver it is an unknown constant, within the bounds of its body."""

    kind: str
    variable: Term = field(compare=False)
    body: Term = field(compare=False)


def kind_of(term: Term) -> str | None:
    return term.op.kind if isinstance(term.op, Binder) else None


def _binder(kind: str, variable: Term, body: Term) -> Term:
    name = f"{kind}_{variable.serial}_{body.serial}"
    return node(Binder(name, body.low, body.high, kind=kind, variable=variable, body=body), body.sort)


@cache
def nesting(term: Term) -> int:
    return nesting(term.op.body) + 1 if kind_of(term) else max(map(nesting, term.args), default=0)


@cache
def free_indices(term: Term) -> frozenset[Term]:
    if kind_of(term):
        return free_indices(term.op.body) - {term.op.variable}
    return frozenset([term] if isinstance(term.sort, IndexSet) else []).union(*map(free_indices, term.args))


@cache
def _substitute(term: Term, old: Term, new: Term) -> Term:
    if old not in free_indices(term):
        return term
    if kind_of(term):
        return _binder(term.op.kind, term.op.variable, _substitute(term.op.body, old, new))
    return new if term is old else node(term.op, term.sort, *(_substitute(a, old, new) for a in term.args))


_FRESH = count()


def fresh_index(indices: IndexSet) -> Term:
    return node(Symbol(f"index{next(_FRESH)}"), indices)


def _bind(kind: str, indices: IndexSet, body: Callable[[Term], Term]) -> Term:
    # The variable is named for the nesting below it, so no inner binder has the same one.
    placeholder = fresh_index(indices)
    term = body(placeholder)
    variable = node(Symbol(f"bound{nesting(term)}"), indices)
    return _binder(kind, variable, _substitute(term, placeholder, variable))


def instance(binder: Term, index: Term) -> Term:
    if index.sort != binder.op.variable.sort:
        raise TypeError("the index is from another set")
    return _substitute(binder.op.body, binder.op.variable, index)


def every(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    return all_of(*map(claim, indices)) if isinstance(indices, range) else _bind("every", indices, claim)


def some(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    return ~every(indices, lambda i: ~claim(i))


def if_same(i: Any, k: Any, then: Term, otherwise: Term) -> Term:
    """`then` if the two indices are the same, else `otherwise`."""
    if isinstance(i, int):
        return then if i == k else otherwise
    return node("ite", REAL, node("=", BOOL, i, k), then, otherwise)


class TermsOfAnySize(Terms):
    def sup(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().sup(indices, term) if isinstance(indices, range) else _bind("sup", indices, term)

    def inf(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().inf(indices, term) if isinstance(indices, range) else _bind("inf", indices, term)


alg = TermsOfAnySize()
