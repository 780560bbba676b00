"""A user's claim about all systems of one shape, proved or refuted by Z3."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from numbers import Integral
from time import monotonic
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline
from fuzzyexact.symbolic.entrywise import TermArray
from fuzzyexact.symbolic.refutation import Values, counterexample, definedness
from fuzzyexact.symbolic.smt import UndecidedError
from fuzzyexact.symbolic.terms import REAL, Symbol, Term, Unknown, claim, node, subterms

MAX_UNKNOWNS = 200


@dataclass(frozen=True)
class Verdict:
    """The answer of `prove`. It is true if the conjecture is proved.

    Attributes:
        counterexample: An exact value for each argument at which the claim is false, or None if it is proved.

    >>> verdict = prove(lambda x: x > 0, x=())
    >>> verdict.holds, verdict.counterexample
    (False, {'x': Fraction(0, 1)})
    """

    counterexample: dict[str, FuzzyArray | Fraction] | None

    @property
    def holds(self) -> bool:
        """Whether the conjecture is proved."""
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "Verdict(proved)" if self.holds else f"Verdict(counterexample={self.counterexample})"


def _shape(name: str, given: Any) -> tuple[int, ...]:
    sizes = given if isinstance(given, tuple | list) else (given,)
    if len(sizes) > 2 or not all(isinstance(size, Integral) and int(size) > 0 for size in sizes):
        raise InputError(
            f"{name} = {given!r} is not a shape: write (rows, columns), a length, or () for one number"
        )
    return tuple(map(int, sizes))


def _unknowns(shapes: Mapping[str, Any], owner: object) -> dict[str, TermArray]:
    """Object arrays of unknown degrees. They are numbered, so that no user's text reaches the solver."""
    checked = {name: _shape(name, given) for name, given in shapes.items()}
    total = sum(map(prod, checked.values()))
    if total > MAX_UNKNOWNS:
        raise InputError(f"the shapes give {total:,} unknowns, beyond the limit of {MAX_UNKNOWNS}")
    degrees = (node(Unknown(f"x{k}", 0, 1, owner=owner), REAL) for k in range(total))
    return {name: np.fromiter(degrees, object, prod(shape)).reshape(shape) for name, shape in checked.items()}


def _assigned(unknowns: Mapping[str, TermArray], values: Values) -> dict[str, FuzzyArray | Fraction]:
    """The values of the numbered unknowns, under the user's names and in the user's shapes."""

    def filled(terms: TermArray) -> FuzzyArray | Fraction:
        numbers = [values[term.op.name] for term in terms.flat]
        return array(np.array(numbers, object).reshape(terms.shape)) if terms.shape else numbers[0]

    return {name: filled(terms) for name, terms in unknowns.items()}


def _stated(conjecture: Callable[..., Term], unknowns: Mapping[str, TermArray], owner: object) -> Term:
    try:
        inspect.signature(conjecture).bind(**unknowns)
    except TypeError as problem:
        raise InputError(f"give a function, and a shape for each of its arguments: {problem}") from None
    stated = claim(conjecture(**{name: terms.copy()[()] for name, terms in unknowns.items()}))
    symbols = (part.op for part in subterms([stated]) if isinstance(part.op, Symbol))
    if not all(isinstance(symbol, Unknown) and symbol.owner is owner for symbol in symbols):
        raise InputError(
            "the claim holds an unknown of another call of prove; make it an argument of this one"
        )
    return stated


def prove(
    conjecture: Callable[..., Term], /, *, timeout: float | None = DEFAULT_TIMEOUT, **shapes: object
) -> Verdict:
    """Decide whether a claim holds for all degrees in [0, 1], in arrays of the given shapes.

    A proof is Z3's, and a counterexample is confirmed by exact arithmetic. The time can be exponential in the
    number of unknowns.

    Args:
        conjecture: A function that gets arrays of solver terms, and returns a claim about them.
        timeout: The seconds allowed, or None for no limit.
        **shapes: The shape of each argument of `conjecture`: (rows, columns), a length, or () for one number.

    Returns:
        The verdict, with a counterexample if the claim is false.

    Raises:
        InputError: If a shape or the claim is malformed, or there are more than 200 unknowns.
        UndecidedError: If the claim has no value somewhere, as when it can divide by zero, or if it has only
            irrational counterexamples, or Z3 gives up.
        TimeLimitError: If the time runs out.
        MissingExtraError: If Z3 is needed, and the `proofs` extra is not installed.

    >>> from fuzzyexact.symbolic import distance, maximum
    >>> prove(lambda A, b: distance(A, b) <= maximum(b), A=(2, 2), b=2)
    Verdict(proved)
    >>> prove(lambda A, b: distance(A, b) < 1, A=(1, 1), b=1)
    Verdict(counterexample={'A': FuzzyArray([[0]]), 'b': FuzzyArray([1])})
    """
    deadline, start, owner = Deadline(timeout, "deciding the conjecture"), monotonic(), object()
    unknowns = _unknowns(shapes, owner)
    stated = _stated(conjecture, unknowns, owner)

    def refuted(question: Term) -> dict[str, FuzzyArray | Fraction] | None:
        try:
            values = counterexample(question, timeout and max(start + timeout - monotonic(), 0))
        except UndecidedError:
            deadline.check()
            raise
        return None if values is None else _assigned(unknowns, values)

    is_defined = definedness(stated)
    try:
        gap = None if is_defined is None else refuted(is_defined)
    except UndecidedError as problem:
        raise UndecidedError(f"cannot rule out that the claim divides by zero: {problem}") from None
    if gap is not None:
        raise UndecidedError(
            f"the claim has no value at {gap}: it divides by zero there, or takes an extreme element where Δ "
            "is not attained. Guard that part with implies or if_then_else"
        )
    return Verdict(refuted(stated))
