"""Solver terms, and the `Algebra` that makes the reference's formulas build them.

Equal terms are one object, and bound variables have canonical names. So a formula that is run twice gives the
same term, which is how a proof and the lemmas it cites come to speak of the same maximum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count
from math import inf
from typing import Any

from fuzzyexact.reference.algebra import Algebra

REAL, BOOL = "Real", "Bool"
BINDERS = ("sup", "inf", "every")


@dataclass(frozen=True)
class IndexSet:
    """A finite, non-empty set of unknown size. A `range` takes its place in checks of one size."""

    name: str


@dataclass(frozen=True)
class Symbol:
    """An unknown function or constant. A degree is one whose values lie in [0, 1]."""

    name: str
    is_degree: bool = False


class Term:
    """`op` is an SMT-LIB operator, a binder, a `Symbol` or a Fraction. A binder's args are (variable, body)."""

    def __init__(self, op: Any, sort: Any, args: tuple["Term", ...]) -> None:
        self.op, self.sort, self.args, self.serial = op, sort, args, len(_TERMS)
        self.is_binder = op in BINDERS
        self.height = max((arg.height for arg in args), default=0) + self.is_binder
        itself = frozenset([self] if isinstance(sort, IndexSet) else [])
        self.indices = itself.union(*(arg.indices for arg in args))  # Those that are free.
        if self.is_binder:
            self.indices -= args[0].indices
        self.low, self.high = _interval(op, args) if sort == REAL else (-inf, inf)

    def __bool__(self) -> bool:
        raise TypeError("Python cannot branch on a solver term: use the algebra's if_le, min or max")

    def __hash__(self) -> int:
        return self.serial

    def __add__(self, other: Any) -> "Term":
        return _on_reals("+", REAL, self, other)

    def __sub__(self, other: Any) -> "Term":
        return _on_reals("-", REAL, self, other)

    def __rsub__(self, other: Any) -> "Term":
        return _on_reals("-", REAL, other, self)

    def __mul__(self, other: Any) -> "Term":
        return _on_reals("*", REAL, self, other)

    def __truediv__(self, other: Any) -> "Term":
        return self * Fraction(1, other) if isinstance(other, int) else _on_reals("/", REAL, self, other)

    def __le__(self, other: Any) -> "Term":
        return _on_reals("<=", BOOL, self, other)

    def __ge__(self, other: Any) -> "Term":
        return _on_reals("<=", BOOL, other, self)

    def __lt__(self, other: Any) -> "Term":
        return ~(self >= other)

    def __gt__(self, other: Any) -> "Term":
        return ~(self <= other)

    def __eq__(self, other: Any) -> "Term":  # type: ignore[override]
        return node("=", BOOL, self, other if isinstance(other, Term) else number(other))

    def __invert__(self) -> "Term":
        return node("not", BOOL, self)


_TERMS: dict[Any, Term] = {}
_FRESH = count()


def node(op: Any, sort: Any, *args: Term) -> Term:
    key = (op, sort, *(arg.serial for arg in args))
    if key not in _TERMS:
        _TERMS[key] = Term(op, sort, args)
    return _TERMS[key]


def number(value: int | Fraction) -> Term:
    if type(value) not in (int, Fraction):
        raise TypeError(f"{value!r} is not exact: take constants from the algebra")
    return node(Fraction(value), REAL)


def _on_reals(op: str, sort: str, *args: Any) -> Term:
    return node(op, sort, *(arg if isinstance(arg, Term) else number(arg) for arg in args))


def _interval(op: Any, args: tuple[Term, ...]) -> tuple[Any, Any]:
    """Bounds that can be read off the term. They spare each proof from showing that degrees stay in [0, 1]."""
    if isinstance(op, Fraction):
        return (op.numerator,) * 2 if op.denominator == 1 else (op, op)
    if isinstance(op, Symbol):
        return (0, 1) if op.is_degree else (-inf, inf)
    if op in BINDERS:
        return args[1].low, args[1].high
    x, y = args[-2:]
    match op:
        case "+":
            return x.low + y.low, x.high + y.high
        case "-":
            return x.low - y.high, x.high - y.low
        case "least":
            return min(x.low, y.low), min(x.high, y.high)
        case "greatest":
            return max(x.low, y.low), max(x.high, y.high)
        case "ite":
            return min(x.low, y.low), max(x.high, y.high)
        case "*" if min(x.low, y.low) >= 0 and max(x.high, y.high) < inf:
            return x.low * y.low, x.high * y.high
    return -inf, inf


def degree(term: Term) -> Term:
    if term.low < 0 or term.high > 1:
        raise TypeError(
            f"a degree is needed, but this term is only known to lie in [{term.low}, {term.high}]"
        )
    return term


def fresh_index(indices: IndexSet) -> Term:
    return node(Symbol(f"index{next(_FRESH)}"), indices)


@cache
def substitute(term: Term, old: Term, new: Term) -> Term:
    if old not in term.indices:
        return term
    return new if term is old else node(term.op, term.sort, *(substitute(arg, old, new) for arg in term.args))


def bind(binder: str, indices: IndexSet, body: Callable[[Term], Term]) -> Term:
    # The variable is named for the nesting below it, so no inner binder has the same one.
    placeholder = fresh_index(indices)
    term = body(placeholder)
    variable = node(Symbol(f"bound{term.height}"), indices)
    return node(binder, term.sort, variable, substitute(term, placeholder, variable))


def instance(binder: Term, index: Term) -> Term:
    variable, body = binder.args
    return substitute(body, variable, index)


def all_of(*claims: Term) -> Term:
    return node("and", BOOL, *claims) if len(claims) > 1 else claims[0] if claims else node("true", BOOL)


def any_of(*claims: Term) -> Term:
    return ~all_of(*(~claim for claim in claims))


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of(~premise, conclusion)


def iff(p: Term, q: Term) -> Term:
    return all_of(implies(p, q), implies(q, p))


def every(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    return all_of(*map(claim, indices)) if isinstance(indices, range) else bind("every", indices, claim)


def some(indices: IndexSet | range, claim: Callable[[Any], Term]) -> Term:
    return ~every(indices, lambda i: ~claim(i))


def if_same(i: Any, k: Any, then: Term, otherwise: Term) -> Term:
    """`then` if the two indices are the same, else `otherwise`."""
    if isinstance(i, int):
        return then if i == k else otherwise
    return node("ite", REAL, i == k, then, otherwise)


class Terms(Algebra):
    zero, one = number(0), number(1)

    def if_le(self, x: Term, y: Term, then: Term, otherwise: Term) -> Term:
        return node("ite", REAL, x <= y, then, otherwise)

    def min(self, x: Term, y: Term) -> Term:
        return node("least", REAL, x, y)

    def max(self, x: Term, y: Term) -> Term:
        return node("greatest", REAL, x, y)

    def sup(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().sup(indices, term) if isinstance(indices, range) else bind("sup", indices, term)

    def inf(self, indices: Any, term: Callable[[Any], Term]) -> Term:
        return super().inf(indices, term) if isinstance(indices, range) else bind("inf", indices, term)


alg = Terms()
