"""Maxima, minima and quantifiers over index sets of unknown size, on top of the package's solver terms.

Bound variables have canonical names. So a formula that is run twice gives the same term, which is how a proof
and the lemmas it cites come to speak of the same maximum.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

from fuzzyexact.symbolic.terms import BOOL, REAL, Symbol, Term, Terms, all_of, node


class IndexSet(str):
    """The sort of a finite, non-empty set of unknown size. A `range` takes its place at one size."""


ROWS, COLUMNS, OUTPUTS = map(IndexSet, ["Row", "Column", "Output"])


def require(condition: bool, problem: str) -> None:
    """Stop a proof that breaks a rule."""
    if not condition:
        raise TypeError(problem)


@dataclass(frozen=True, kw_only=True)
class Binder(Symbol):
    """A sup, inf or every. To a solver it is an unknown constant, within the bounds of its body."""

    kind: str
    variable: Term = field(compare=False)
    body: Term = field(compare=False)


def kind_of(term: Term) -> str | None:
    """For a binder "sup", "inf" or "every", and for any other term None."""
    return term.op.kind if isinstance(term.op, Binder) else None


def _binder(kind: str, variable: Term, body: Term) -> Term:
    name = f"{kind}_{variable.serial}_{body.serial}"
    return node(Binder(name, body.low, body.high, kind=kind, variable=variable, body=body), body.sort)


@cache
def nesting(term: Term) -> int:
    """How deep the binders in a term go."""
    return nesting(term.op.body) + 1 if kind_of(term) else max(map(nesting, term.args), default=0)


@cache
def free_indices(term: Term) -> frozenset[Term]:
    """The indices in a term that depend on none of its bound variables."""
    if kind_of(term):
        return frozenset(i for i in free_indices(term.op.body) if term.op.variable not in free_indices(i))
    return frozenset([term] if isinstance(term.sort, IndexSet) else []).union(*map(free_indices, term.args))


@cache
def substitute(term: Term, old: Term, new: Term) -> Term:
    """The term with one index in the place of another."""
    if old not in free_indices(term):
        return term
    if kind_of(term):
        require(term.op.variable not in free_indices(new), "a bound variable has escaped")
        return _binder(term.op.kind, term.op.variable, substitute(term.op.body, old, new))
    return new if term is old else node(term.op, term.sort, *(substitute(a, old, new) for a in term.args))


_FRESH = count()


def fresh_index(indices: IndexSet) -> Term:
    """An index that no term has mentioned."""
    return node(Symbol(f"index{next(_FRESH)}"), indices)


def _bind(kind: str, indices: IndexSet, body: Callable[[Term], Term]) -> Term:
    # The variable is named for the nesting below it, so no inner binder has the same one.
    placeholder = fresh_index(indices)
    term = body(placeholder)
    variable = node(Symbol(f"bound{nesting(term)}"), indices)
    require(variable not in free_indices(term), "a bound variable has escaped")
    return _binder(kind, variable, substitute(term, placeholder, variable))


def instance(binder: Term, index: Term) -> Term:
    """What a binder ranges over, at one index."""
    require(index.sort == binder.op.variable.sort, "the index is from another set")
    return substitute(binder.op.body, binder.op.variable, index)


@cache
def _symbol_names(term: Term) -> frozenset[str]:
    if kind_of(term):
        return _symbol_names(term.op.body)
    return frozenset([term.op.name] if isinstance(term.op, Symbol) else []).union(
        *map(_symbol_names, term.args)
    )


def instantiate(term: Term, meanings: Mapping[str, Callable[..., Term]]) -> Term:
    """The term with each of the named unknowns replaced, all at once, by its meaning."""

    @cache
    def visit(part: Term) -> Term:
        if _symbol_names(part).isdisjoint(meanings):
            return part
        if kind_of(part):
            return _bind(part.op.kind, part.op.variable.sort, lambda index: visit(instance(part, index)))
        arguments = map(visit, part.args)
        if isinstance(part.op, Symbol) and part.op.name in meanings:
            return meanings[part.op.name](*arguments)
        return node(part.op, part.sort, *arguments)

    return visit(term)


def frozen(function: Callable[..., Term], *index_sets: IndexSet) -> Callable[..., Term]:
    """The function as one call at arbitrary indices shows it, so that it cannot answer differently later."""
    placeholders = list(map(fresh_index, index_sets))
    template = function(*placeholders)

    def entry(*indices: Term) -> Term:
        term = template
        for placeholder, index in zip(placeholders, indices, strict=True):
            require(index.sort == placeholder.sort, "the index is from another set")
            term = substitute(term, placeholder, index)
        return term

    return entry


def every(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    """The claim holds at each index."""
    return all_of(*map(claim, indices)) if isinstance(indices, range) else _bind("every", indices, claim)


def some(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    """The claim holds at one index or more."""
    return ~every(indices, lambda i: ~claim(i))


def if_same(i: Any, k: Any, then: Term, otherwise: Term) -> Term:
    """`then` if the two indices are the same, else `otherwise`."""
    if isinstance(i, int):
        return then if i == k else otherwise
    return node("ite", REAL, node("=", BOOL, i, k), then, otherwise)


class TermsOfAnySize(Terms):
    """The algebra that the reference's formulas run on. Over a `range`, it writes a maximum out."""

    def sup(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().sup(indices, term) if isinstance(indices, range) else _bind("sup", indices, term)

    def inf(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().inf(indices, term) if isinstance(indices, range) else _bind("inf", indices, term)


alg = TermsOfAnySize()
