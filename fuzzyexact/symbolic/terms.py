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


@dataclass(frozen=True, kw_only=True)
class Unknown(Symbol):
    """An unknown of a user's conjecture. `owner` stands for the one call of `prove` that made it."""

    owner: object


class Term:
    """A number or a claim that depends on unknowns. `op` is an SMT-LIB operator, a `Symbol` or a Fraction."""

    low: Any
    high: Any

    def __init__(self, op: Any, sort: str, args: tuple[Term, ...]) -> None:
        self.op, self.sort, self.args, self.serial = op, sort, args, next(_SERIALS)
        self.low, self.high = _interval(op, args) if sort == REAL else (-inf, inf)
        self.is_in_conjecture: bool = isinstance(op, Unknown) or any(arg.is_in_conjecture for arg in args)

    def __bool__(self) -> bool:
        raise TypeError(
            "Python cannot branch on a solver term. For if, and, or, not, max, min, a < b < c and "
            "comparisons of arrays, use if_then_else, implies, &, |, ~, maximum, minimum, below and equal"
        )

    def __hash__(self) -> int:
        # A set or a dict would decide by the hash alone that `x in {0, 1}` is false, whatever x is.
        if self.is_in_conjecture:
            raise TypeError("Python cannot branch on a solver term, as a set or dict does. Use any_of and ==")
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
_TYPED_DIGITS = 12  # A float with more digits than this was computed and rounded, not typed.


def node(op: Any, sort: str, *args: Term) -> Term:
    """The one term with this operator and these arguments."""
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
        number = Fraction(*number_pair(value))
    except BadNumber as problem:
        raise InputError(f"{quoted(value)} {problem}") from None
    if isinstance(value, float) and number != value and float(f"{value:.{_TYPED_DIGITS}g}") != value:
        raise InputError(
            f"the float {value} looks rounded, as 1/3 and 0.1 + 0.2 are, so the claim would be about another "
            f'number. Write it exactly, as a Fraction or as text such as "1/3" or "{value}"'
        )
    return node(number, REAL)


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
    """An unknown in [0, 1], or an unknown function of the arguments with values there."""
    return node(Symbol(name, 0, 1), REAL, *args)


def is_degree(term: Term) -> bool:
    """Whether the term's form alone keeps it in [0, 1]."""
    return bool(term.low >= 0 and term.high <= 1)


def all_of(*claims: Term) -> Term:
    """The claim that every one of the claims holds. `p & q` is the same.

    Args:
        *claims: Claims about a conjecture's unknowns.

    Returns:
        A claim, which is true if none is given.

    Raises:
        InputError: If an argument is not a claim about the unknowns.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: all_of(*(entry <= 1 for entry in x)), x=3)
    Verdict(proved)
    """
    if len(claims) == 1:
        return claim(claims[0])
    return _on_claims("and" if claims else "true", *claims)


def any_of(*claims: Term) -> Term:
    """The claim that at least one of the claims holds. `p | q` is the same.

    Args:
        *claims: Claims about a conjecture's unknowns.

    Returns:
        A claim, which is false if none is given.

    Raises:
        InputError: If an argument is not a claim about the unknowns.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: any_of(x > 0, x < 1), x=())
    Verdict(proved)
    """
    return ~all_of(*(~claim(each) for each in claims))


def implies(premise: Term, conclusion: Term) -> Term:
    """The claim that the conclusion holds wherever the premise does.

    Args:
        premise: A claim.
        conclusion: A claim, which needs to be defined only where the premise holds.

    Returns:
        A claim.

    Raises:
        InputError: If an argument is not a claim about the unknowns.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: implies(x > 0, 1 / x >= 1), x=())
    Verdict(proved)
    """
    return _on_claims("=>", premise, conclusion)


def iff(left: Term, right: Term, /) -> Term:
    """The claim that both claims hold, or neither.

    Args:
        left: A claim.
        right: Another claim.

    Returns:
        A claim.

    Raises:
        InputError: If an argument is not a claim about the unknowns.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: iff(x < 0.5, x < 1 - x), x=())
    Verdict(proved)
    """
    return implies(left, right) & implies(right, left)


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
    "/": lambda dividend, divisor: dividend / divisor if divisor else None,
    "least": min,
    "greatest": max,
    "<=": operator.le,
    "=": operator.eq,
    "not": operator.not_,
    "and": lambda *claims: all(claims),
    "true": lambda: True,
}


def _applied(op: str, values: list[Any]) -> Fraction | bool | None:
    """None stands for a division by zero. It spreads, except from a branch that is not taken."""
    if op in ("ite", "=>") and values[0] is not None:
        condition, then, otherwise = values if op == "ite" else (*values, True)
        chosen: Fraction | bool | None = then if condition else otherwise
        return chosen
    return None if any(value is None for value in values) else _MEANINGS[op](*values)


def evaluate(term: Term, values: Mapping[str, Fraction]) -> Fraction | bool:
    """A term's value, by exact arithmetic and no solver. Raises `ZeroDivisionError` if it has no value."""
    results: dict[int, Fraction | bool | None] = {}
    for part in subterms([term]):
        if isinstance(part.op, str):
            results[part.serial] = _applied(part.op, [results[arg.serial] for arg in part.args])
        else:
            results[part.serial] = values[part.op.name] if isinstance(part.op, Symbol) else part.op
    result = results[term.serial]
    if result is None:
        raise ZeroDivisionError
    return result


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
