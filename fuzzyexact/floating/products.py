"""Composition on working values, in blocks that stay in the cache."""

from collections.abc import Callable, Iterator

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.forms import FloatForm

Combine = Callable[[Array, Array], Array]

_BLOCK = 2**15
_NARROW = 64  # With fewer columns in the result, sorting a row of A costs more than it can save.
_STEPS_PER_CHECK = 16


def block_length(entries_each: int) -> int:
    """How many items of so many entries make one block."""
    return max(1, _BLOCK // entries_each)


def blocks(count: int, entries_each: int) -> Iterator[slice]:
    """Slices that cut `count` items into blocks."""
    step = block_length(entries_each)
    return (slice(start, start + step) for start in range(0, count, step))


def apply(combine: Combine, A: Array, x: Array) -> Array:
    """A∘x."""
    image = np.empty(len(A))
    for rows in blocks(*A.shape):
        combine(A[rows], x).max(axis=1, out=image[rows])
    return image


def multiply(form: FloatForm, A: Array, B: Array) -> Array:
    """A∘B, with a long axis innermost."""
    if len(A) > B.shape[1]:
        return _multiply(_swapped(form.combine), B.T, A.T).T
    return _multiply(form.combine, A, B)


def _swapped(combine: Combine) -> Combine:
    """The operator for the transposed product. An implication's two sides cannot change places."""
    return lambda first, second: combine(second, first)


def _multiply(combine: Combine, A: Array, B: Array) -> Array:
    (n, m), p = A.shape, B.shape[1]
    if p < min(m, _NARROW):
        columns = np.ascontiguousarray(B.T)
        return np.array([apply(_swapped(combine), columns, row) for row in np.ascontiguousarray(A)])
    B, highest = np.ascontiguousarray(B), B.max(axis=0)
    return np.concatenate([_highest_first(combine, A[rows], B, highest) for rows in blocks(n, p)])


def _highest_first(combine: Combine, A: Array, B: Array, highest: Array) -> Array:
    """A∘B from the highest entries of each row of A down, until the rest can raise nothing."""
    order = np.argsort(-A, axis=1).T
    falling = A[np.arange(len(A)), order][:, :, None]
    product = np.full((len(A), B.shape[1]), -np.inf)
    for step, (entries, columns) in enumerate(zip(falling, order, strict=True), 1):
        if step % _STEPS_PER_CHECK == 0 and (combine(entries, highest) <= product).all():
            break
        np.maximum(product, combine(entries, B.take(columns, axis=0)), out=product)
    return product
