"""Solver terms, and the `Algebra` that makes the reference's formulas build them.

Equal terms are one object. So a formula that is run twice gives the same term, and shared parts are sent to a
solver once. Users' conjectures and proofs/ both stand on this file.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import inf
from typing import Any
from weakref import WeakValueDictionary

from fuzzyexact.arrays.numbers import BadNumber, number_pair, quoted
from fuzzyexact.errors import InputError
from fuzzyexact.reference.algebra import Algebra

REAL, BOOL = "Real", "Bool"


@dataclass(frozen=True)
class Symbol:
    """An unknown constant or function, with values from `low` to `high`."""

    name: str
    low: Any = -inf
    high: Any = inf


class Term:
    """A number or a claim that depends on unknowns. `op` is an SMT-LIB operator, a `Symbol` or a Fraction."""

    low: Any
    high: Any

    def __init__(self, op: Any, sort: str, args: tuple[Term, ...]) -> None:
        self.op, self.sort, self.args, self.serial = op, sort, args, next(_SERIALS)
        self.low, self.high = _interval(op, args) if sort == REAL else (-inf, inf)

    def __bool__(self) -> bool:
        raise TypeError(
            "Python cannot branch on a solver term. For if, and, or, not, max, min, a < b < c and "
            "comparisons of arrays, use implies, &, |, ~, maximum, minimum, below and equal"
        )

    def __hash__(self) -> int:
        return self.serial

    def __repr__(self) -> str:
        return self.op.name if isinstance(self.op, Symbol) else f"<solver term {self.op}>"

    def __add__(self, other: Any) -> Term:
        return _on_reals("+", REAL, self, other)

    def __sub__(self, other: Any) -> Term:
        return _on_reals("-", REAL, self, other)

    def __rsub__(self, other: Any) -> Term:
        return _on_reals("-", REAL, other, self)

    def __mul__(self, other: Any) -> Term:
        return _on_reals("*", REAL, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Term:
        divisor = real(other)
        if not isinstance(divisor.op, Fraction):
            return _on_reals("/", REAL, self, divisor)
        if not divisor.op:
            raise InputError("the claim divides by zero")
        return self * (1 / divisor.op)

    def __rtruediv__(self, other: Any) -> Term:
        return real(other) / self

    def __neg__(self) -> Term:
        return 0 - self

    def __abs__(self) -> Term:
        return alg.max(alg.positive(self), -self)

    def __le__(self, other: Any) -> Term:
        return _on_reals("<=", BOOL, self, other)

    def __ge__(self, other: Any) -> Term:
        return _on_reals("<=", BOOL, other, self)

    def __lt__(self, other: Any) -> Term:
        return ~(self >= other)

    def __gt__(self, other: Any) -> Term:
        return ~(self <= other)

    def __eq__(self, other: Any) -> Term:  # type: ignore[override]
        return iff(self, other) if self.sort == BOOL else _on_reals("=", BOOL, self, other)

    def __ne__(self, other: Any) -> Term:  # type: ignore[override]
        return ~(self == other)

    def __invert__(self) -> Term:
        return _on_claims("not", self)

    def __and__(self, other: Term) -> Term:
        return all_of(self, other)

    def __or__(self, other: Term) -> Term:
        return any_of(self, other)


_TERMS: WeakValueDictionary[Any, Term] = WeakValueDictionary()
_SERIALS = count()


def node(op: Any, sort: str, *args: Term) -> Term:
    key = (op, sort, *(arg.serial for arg in args))
    term = _TERMS.get(key)
    if term is None:
        term = _TERMS[key] = Term(op, sort, args)
    return term


def real(value: Any) -> Term:
    """A numeric term, or a number read by the package's rules."""
    if isinstance(value, Term):
        if value.sort != REAL:
            raise InputError("a claim stands where a number is needed; put each comparison in parentheses")
        return value
    try:
        return node(Fraction(*number_pair(value)), REAL)
    except BadNumber as problem:
        raise InputError(f"{quoted(value)} {problem}") from None


def claim(value: Any) -> Term:
    """Python's own True and False are refused: they come from comparing something other than terms."""
    if not (isinstance(value, Term) and value.sort == BOOL):
        found = "a number" if isinstance(value, Term) else f"of type {type(value).__name__}"
        raise InputError(
            f"a claim about the unknowns is needed, such as (x <= y) & (y < 1), but this is {found}"
        )
    return value


def _on_reals(op: str, sort: str, *args: Any) -> Term:
    return node(op, sort, *map(real, args))


def _on_claims(op: str, *args: Any) -> Term:
    return node(op, BOOL, *map(claim, args))


def _interval(op: Any, args: tuple[Term, ...]) -> tuple[Any, Any]:
    """Bounds that can be read off the term. They show, with no solver, that a degree stays in [0, 1]."""
    if isinstance(op, Fraction):
        return (op.numerator,) * 2 if op.denominator == 1 else (op, op)  # Integers add far faster.
    if isinstance(op, Symbol):
        return op.low, op.high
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


def unknown_degree(name: str, *args: Term) -> Term:
    return node(Symbol(name, 0, 1), REAL, *args)


def is_degree(term: Term) -> bool:
    """Whether the term's form alone keeps it in [0, 1]."""
    return bool(term.low >= 0 and term.high <= 1)


def all_of(*claims: Term) -> Term:
    """Every one of the claims holds. `p & q` is the same."""
    if len(claims) == 1:
        return claim(claims[0])
    return _on_claims("and" if claims else "true", *claims)


def any_of(*claims: Term) -> Term:
    """At least one of the claims holds. `p | q` is the same."""
    return ~all_of(*(~claim(each) for each in claims))


def implies(premise: Term, conclusion: Term) -> Term:
    """The conclusion holds wherever the premise does."""
    return _on_claims("=>", premise, conclusion)


def iff(p: Term, q: Term) -> Term:
    """Both claims hold, or neither."""
    return implies(p, q) & implies(q, p)


def subterms(terms: Iterable[Term]) -> list[Term]:
    """Each part once, after its own parts."""
    found: dict[int, Term] = {}
    waiting = list(terms)
    while waiting:
        term = waiting.pop()
        if term.serial not in found:
            found[term.serial] = term
            waiting.extend(term.args)
    return [found[serial] for serial in sorted(found)]


_MEANINGS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "least": min,
    "greatest": max,
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
    "<=": operator.le,
    "=": operator.eq,
    "=>": operator.le,
    "not": operator.not_,
    "and": lambda *claims: all(claims),
    "true": lambda: True,
}


def evaluate(term: Term, values: Mapping[str, Fraction]) -> Any:
    """The Fraction or Boolean that a term comes to, by exact arithmetic and no solver."""
    results: dict[int, Any] = {}
    for part in subterms([term]):
        if isinstance(part.op, str):
            results[part.serial] = _MEANINGS[part.op](*(results[arg.serial] for arg in part.args))
        else:
            results[part.serial] = values[part.op.name] if isinstance(part.op, Symbol) else part.op
    return results[term.serial]


class Terms(Algebra):
    """It takes only terms, so a formula that brings a Python constant of its own fails at once."""

    zero, one = real(0), real(1)

    def if_le(self, x: Term, y: Term, then: Term, otherwise: Term) -> Term:
        return node("ite", REAL, x <= y, then, otherwise)

    def min(self, x: Term, y: Term) -> Term:
        return node("least", REAL, x, y)

    def max(self, x: Term, y: Term) -> Term:
        return node("greatest", REAL, x, y)


alg = Terms()
