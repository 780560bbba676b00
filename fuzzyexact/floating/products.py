"""Composition on working values, in blocks that stay in the cache."""

from collections.abc import Iterator

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.tnorms import Composition

_BLOCK = 2**15


def blocks(count: int, entries_each: int) -> Iterator[slice]:
    step = max(1, _BLOCK // entries_each)
    return (slice(start, start + step) for start in range(0, count, step))


def apply(kind: Composition, A: Array, x: Array) -> Array:
    """A∘x."""
    image = np.empty(len(A))
    for rows in blocks(*A.shape):
        kind.combine(A[rows], x).max(axis=1, out=image[rows])
    return image


def multiply(kind: Composition, A: Array, B: Array) -> Array:
    """A∘B, with the longest of the three axes innermost."""
    (n, m), p = A.shape, B.shape[1]
    if n > p:
        return multiply(kind, B.T, A.T).T
    if m > p:
        columns = np.ascontiguousarray(B.T)
        return np.array([apply(kind, columns, row) for row in np.ascontiguousarray(A)])
    product, B = np.full((n, p), kind.bottom), np.ascontiguousarray(B)
    for rows in blocks(n, p):
        part = product[rows]
        for j in range(m):
            np.maximum(part, kind.combine(A[rows, j, None], B[j]), out=part)
    return product
