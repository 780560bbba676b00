"""What a conjecture uses in the place of Python's max, min, if and comparisons of arrays."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fuzzyexact.errors import InputError
from fuzzyexact.symbolic.terms import REAL, Term, alg, all_of, claim, node, real

TermArray: TypeAlias = NDArray[Any]  # NumPy's types cannot say that the entries are terms.


def broadcast(function: Callable[..., object], *arrays: NDArray[np.object_]) -> NDArray[np.object_]:
    """The function of each entry, with the arrays matched by NumPy's rules."""
    try:
        together = np.broadcast_arrays(*arrays)
    except ValueError:
        shapes = " and ".join(str(values.shape) for values in arrays)
        raise InputError(f"cannot match the entries of arrays of shapes {shapes}") from None
    results = map(function, *(values.flat for values in together))
    return np.fromiter(results, object, together[0].size).reshape(together[0].shape)


def _terms(values: object) -> TermArray:
    entries = np.array(values, object)
    if not entries.size:
        raise InputError("an array in the claim is empty, but at least one value is needed")
    return broadcast(real, entries)


def _combined(function: Callable[..., Term], *arrays: TermArray) -> Term | TermArray:
    # NumPy would pair every entry of a column with every entry of a vector, which no claim means.
    shapes = {values.shape for values in arrays}
    for length in {shape[0] for shape in shapes if len(shape) == 1 and shape[0] > 1}:
        if (length, 1) in shapes:
            raise InputError(
                f"a column of shape ({length}, 1) meets a vector of {length}. To pair their entries, flatten "
                "the column with .ravel(); for all pairs, make the vector a row with [None, :]"
            )
    result: Term | TermArray = broadcast(function, *arrays)[()]
    return result


def _extreme(pick: Callable[[Term, Term], Term], values: tuple[object, ...]) -> Term | TermArray:
    if len(values) > 1:
        return _combined(lambda *terms: reduce(pick, terms), *map(_terms, values))
    terms: list[Term] = list(_terms(values).flat)
    return reduce(pick, terms)


def maximum(*values: object) -> Term | TermArray:
    """In a conjecture, the entrywise maximum of several arguments, or the greatest entry of a single one.

    Args:
        *values: Numbers, terms and arrays of them. Several are broadcast, as by `numpy.maximum`.

    Returns:
        An array if there are several arguments and one of them is an array. Otherwise one term.

    Raises:
        InputError: If there is no value, an entry is no number, or the shapes do not fit.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x, y: maximum(x, y)[0] <= maximum(maximum(x), y[0]), x=2, y=2)
    Verdict(proved)
    """
    return _extreme(alg.max, values)


def minimum(*values: object) -> Term | TermArray:
    """In a conjecture, the entrywise minimum of several arguments, or the least entry of a single one.

    Args:
        *values: Numbers, terms and arrays of them. Several are broadcast, as by `numpy.minimum`.

    Returns:
        An array if there are several arguments and one of them is an array. Otherwise one term.

    Raises:
        InputError: If there is no value, an entry is no number, or the shapes do not fit.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: below(minimum(x, 0.5), x), x=3)
    Verdict(proved)
    """
    return _extreme(alg.min, values)


def if_then_else(condition: object, then: object, otherwise: object) -> Term | TermArray:
    """In a conjecture, one number or another, as a claim holds or not. It broadcasts, as `numpy.where` does.

    Args:
        condition: A claim, or an array or list of claims.
        then: The value where the claim holds. It needs to be defined only there.
        otherwise: The value where it does not.

    Returns:
        An array if an argument is one. Otherwise one term.

    Raises:
        InputError: If the condition is no claim, a value is no number, or the shapes do not fit.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda a, x: if_then_else(a <= x, 1, x / a) >= x, a=(), x=())
    Verdict(proved)
    """
    conditions = broadcast(claim, np.array(condition, object))
    return _combined(lambda *parts: node("ite", REAL, *parts), conditions, _terms(then), _terms(otherwise))


def below(x: object, y: object) -> Term:
    """In a conjecture, the claim that x ≤ y in every entry.

    Args:
        x: A number, a term or an array of them.
        y: Another, of the same shape.

    Returns:
        A claim.

    Raises:
        InputError: If the shapes differ, the arrays are empty, or an entry is no number.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda x: below(x * x, x), x=2)
    Verdict(proved)
    """
    left, right = _terms(x), _terms(y)
    if left.shape != right.shape:
        raise InputError(f"cannot compare arrays of shapes {left.shape} and {right.shape}")
    return all_of(*map(Term.__le__, left.flat, right.flat))


def equal(x: object, y: object) -> Term:
    """In a conjecture, the claim that x = y in every entry.

    Args:
        x: A number, a term or an array of them.
        y: Another, of the same shape.

    Returns:
        A claim.

    Raises:
        InputError: If the shapes differ, the arrays are empty, or an entry is no number.

    >>> from fuzzyexact.symbolic import prove
    >>> prove(lambda A: equal(A.T.T, A), A=(2, 3))
    Verdict(proved)
    """
    return below(x, y) & below(y, x)
