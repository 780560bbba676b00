"""The two kinds of symbolic number, SymPy expressions and solver terms, and the ways into and out of each."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import sympy

from fuzzyexact.errors import InputError
from fuzzyexact.reference.algebra import Algebra, Value
from fuzzyexact.symbolic.entries import Entries
from fuzzyexact.symbolic.entrywise import TermArray, broadcast
from fuzzyexact.symbolic.expressions import Expressions, IfAttained
from fuzzyexact.symbolic.terms import REAL, Term, alg, is_degree, node, real

SymbolicValue: TypeAlias = Term | sympy.Expr
SymbolicArray: TypeAlias = TermArray | sympy.Matrix


class NumberDomain(NamedTuple):
    """One kind of symbolic number."""

    algebra: Algebra
    entry: Callable[[object], Value]
    """A user's entry as a value of the algebra."""
    result: Callable[[Value], SymbolicValue]
    """A value of the algebra, known to be a degree, as users get it."""
    container: Callable[[Entries], SymbolicArray]
    if_attained: Callable[[Value, Value], Value]
    """Given a shortfall and a value, that value where the shortfall is 0. Elsewhere it has none."""

    def entries(self, values: Entries) -> Entries:
        """`entry` for a whole array."""
        return broadcast(self.entry, values)

    def array(self, values: Entries) -> SymbolicArray:
        """`result` for a whole array."""
        return self.container(broadcast(self.result, values))


def _shown_to_be_a_degree(term: Term) -> Term:
    """Every formula gives a degree, but a quotient's form does not show it. This changes no value."""
    return term if is_degree(term) else alg.min(alg.positive(term), alg.one)


def _term_if_attained(shortfall: Term, value: Term) -> Term:
    """A division by zero is how a term has no value, and `prove` decides no claim that can reach one."""
    return alg.if_le(shortfall, alg.zero, value, node("/", REAL, alg.one, alg.zero))


_SYMPY = NumberDomain(
    Expressions(),
    lambda value: sympy.sympify(value, strict=True),
    lambda value: value,
    lambda values: sympy.Matrix(values.tolist()),
    IfAttained,
)
_TERMS = NumberDomain(alg, real, _shown_to_be_a_degree, lambda terms: terms, _term_if_attained)


def domain_of(*arrays: Entries) -> NumberDomain:
    """Solver terms if any entry is one, and otherwise SymPy expressions."""
    symbolic = (entry for values in arrays for entry in values.flat if not isinstance(entry, Fraction))
    are_terms = {isinstance(entry, Term) for entry in symbolic}
    if len(are_terms) > 1:
        raise InputError("SymPy symbols cannot stand in a conjecture: give each unknown a shape in prove()")
    return _TERMS if True in are_terms else _SYMPY
