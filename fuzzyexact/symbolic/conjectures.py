"""A user's claim about all systems of one shape, proved or refuted by Z3."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import prod
from numbers import Integral
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline
from fuzzyexact.symbolic.refutation import counterexample
from fuzzyexact.symbolic.smt import UndecidedError
from fuzzyexact.symbolic.terms import (
    Term,
    alg,
    all_of,
    claim,
    real,
    unknown_degree,
)

MAX_UNKNOWNS = 200


@dataclass(frozen=True)
class Verdict:
    """True if the conjecture is proved. Otherwise `counterexample` gives each unknown an exact value."""

    counterexample: dict[str, FuzzyArray | Fraction] | None

    @property
    def holds(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "Verdict(proved)" if self.holds else f"Verdict(counterexample={self.counterexample})"


def _flat(values: Any) -> list[Term]:
    return [real(value) for value in np.array(values, object).flat]


def _extreme(pick: Callable[[Term, Term], Term], values: tuple[Any, ...]) -> Term:
    terms = [term for part in values for term in _flat(part)]
    if not terms:
        raise InputError("a maximum or minimum needs at least one value")
    return reduce(pick, terms)


def maximum(*values: Any) -> Term:
    """In a conjecture, the greatest of all the numbers and entries given."""
    return _extreme(alg.max, values)


def minimum(*values: Any) -> Term:
    """In a conjecture, the least of all the numbers and entries given."""
    return _extreme(alg.min, values)


def below(x: Any, y: Any) -> Term:
    """In a conjecture, x ≤ y in every entry. The shapes must be the same."""
    shapes = [np.array(values, object).shape for values in (x, y)]
    if shapes[0] != shapes[1]:
        raise InputError(f"cannot compare arrays of shapes {shapes[0]} and {shapes[1]}")
    return all_of(*map(Term.__le__, _flat(x), _flat(y)))


def equal(x: Any, y: Any) -> Term:
    """In a conjecture, x = y in every entry."""
    return below(x, y) & below(y, x)


def _shape(name: str, given: Any) -> tuple[int, ...]:
    sizes = given if isinstance(given, tuple | list) else (given,)
    if len(sizes) > 2 or not all(isinstance(size, Integral) and int(size) > 0 for size in sizes):
        raise InputError(
            f"{name} = {given!r} is not a shape: write (rows, columns), a length, or () for one number"
        )
    return tuple(map(int, sizes))


def _unknowns(shapes: Mapping[str, Any]) -> dict[str, Any]:
    """Object arrays of unknown degrees. They are numbered, so that no user's text reaches the solver."""
    checked = {name: _shape(name, given) for name, given in shapes.items()}
    total = sum(map(prod, checked.values()))
    if total > MAX_UNKNOWNS:
        raise InputError(f"the shapes give {total:,} unknowns, beyond the limit of {MAX_UNKNOWNS}")
    degrees = (unknown_degree(f"x{k}") for k in range(total))
    return {name: np.fromiter(degrees, object, prod(shape)).reshape(shape) for name, shape in checked.items()}


def prove(
    conjecture: Callable[..., Term], /, *, timeout: float | None = DEFAULT_TIMEOUT, **shapes: Any
) -> Verdict:
    """Decide whether a claim holds for all degrees in [0, 1], in arrays of the given shapes.

    Each keyword names an argument of `conjecture` and gives its shape: (rows, columns), a length, or () for
    one number. The conjecture gets arrays of solver terms, and returns a claim about them. A proof is Z3's;
    a counterexample is confirmed by exact arithmetic. The time can be exponential in the number of unknowns,
    and past `timeout` seconds this raises `TimeLimitError`. It needs the `proofs` extra.

    >>> from fuzzyexact.symbolic import distance
    >>> prove(lambda A, b: distance(A, b) <= maximum(b), A=(2, 2), b=2)
    Verdict(proved)
    >>> prove(lambda A, b: distance(A, b) < 1, A=(1, 1), b=1)
    Verdict(counterexample={'A': FuzzyArray([[0]]), 'b': FuzzyArray([1])})
    """
    deadline = Deadline(timeout, "deciding the conjecture")
    unknowns = _unknowns(shapes)
    try:
        inspect.signature(conjecture).bind(**unknowns)
    except TypeError as problem:
        raise InputError(f"give a function, and a shape for each of its arguments: {problem}") from None
    stated = claim(conjecture(**{name: terms.copy()[()] for name, terms in unknowns.items()}))
    try:
        values = counterexample(stated, timeout)
    except UndecidedError:
        deadline.check()
        raise
    if values is None:
        return Verdict(None)

    def solved(terms: Any) -> Any:
        numbers = np.array([values[term.op.name] for term in terms.flat], object).reshape(terms.shape)
        return array(numbers) if terms.shape else numbers.item()

    return Verdict({name: solved(terms) for name, terms in unknowns.items()})
