"""Thirty more copies of the sound solver with one fault each.

They were written without sight of the cases that `check` asks, to measure how it fares on faults that
nobody planned for. Each is a shortcut or a slip of the kind that real solvers have.
"""

# Each fault is named after the method that it replaces, so names repeat.
# ruff: noqa: F811

import numpy as np

from .float_solver import Sound

MAX_MIN, PRODUCT, LUKASIEWICZ = "max-min", "max-product", "max-lukasiewicz"
UNSEEN = {}


def fault(operation, composition=MAX_MIN):
    """Register a function that takes the place of the sound solver's method of the same name."""

    def register(method):
        solver = type("Faulty", (Sound,), {method.__name__: method})(composition)
        UNSEEN[method.__doc__] = (operation, composition, getattr(solver, operation))

    return register


@fault("is_consistent")
def equal(s, a, b):
    """compares with allclose"""
    return bool(np.allclose(a, b))


@fault("is_consistent", PRODUCT)
def equal(s, a, b):
    """compares after rounding to six decimals"""
    return bool(np.all(abs(a - b).round(6) == 0))


@fault("is_consistent")
def equal(s, a, b):
    """compares the mean error with a threshold"""
    return bool(((a - b) ** 2).mean() < 1e-10)


@fault("is_consistent")
def is_consistent(s, A, b):
    """only asks that each row reaches its target"""
    return bool(np.all(A.max(axis=1) >= b))


@fault("is_consistent")
def is_consistent(s, A, b):
    """drops repeated rows of A without looking at b"""
    rows = np.unique(A, axis=0, return_index=True)[1]
    return Sound.is_consistent(s, A[rows], b[rows])


@fault("is_consistent")
def is_consistent(s, A, b):
    """drops rows of zeros"""
    rows = A.any(axis=1)
    return not rows.any() or Sound.is_consistent(s, A[rows], b[rows])


@fault("is_consistent")
def is_consistent(s, A, b):
    """counts the rows that hold in a byte"""
    return int((abs(s.closure(A, b) - b) <= s.eps).sum(dtype=np.uint8)) == len(b)


@fault("closure")
def closure(s, A, b):
    """ranks the values in a signed byte"""
    values = np.unique(np.concatenate([A.ravel(), b, [0, 1]]))
    a, c = (np.searchsorted(values, each).astype(np.int8) for each in (A, b))
    top = np.where(a <= c[:, None], np.int8(min(len(values) - 1, 127)), c[:, None]).min(axis=0)
    return values[np.minimum(a, top).max(axis=1)]


@fault("compose")
def compose(s, A, B):
    """loses the last partial block of 128"""
    inner = len(B) if len(B) <= 128 else len(B) // 128 * 128
    return Sound.compose(s, A[:, :inner], B[:inner])


@fault("compose", PRODUCT)
def compose(s, A, B):
    """multiplies the pair that has the greatest minimum"""
    best = np.minimum(A[:, :, None], B[None]).argmax(axis=1)
    return np.take_along_axis(A[:, :, None] * B[None], best[:, None], axis=1)[:, 0]


@fault("compose", PRODUCT)
def t(s, a, x):
    """flushes small products to zero"""
    return np.where(a * x < 1e-6, 0, a * x)


@fault("greatest_solution", PRODUCT)
def level(s, a, c):
    """adds an epsilon to the divisor"""
    return c / (a + 1e-12)


@fault("greatest_solution", PRODUCT)
def top(s, A, c):
    """picks the least ratio in half precision"""
    ratios = s.implies(A, c[:, None])
    return ratios[ratios.astype(np.float16).argmin(axis=0), np.arange(A.shape[1])]


@fault("greatest_solution")
def top(s, A, c):
    """gives 0 to an unknown that no row uses"""
    return Sound.top(s, A, c) * A.any(axis=0)


@fault("greatest_solution", LUKASIEWICZ)
def top(s, A, c):
    """takes each bound from the row with the least target"""
    order = np.argsort(c, kind="stable")
    bounds = s.implies(A[order], c[order, None])
    return bounds[(bounds < 1).argmax(axis=0), np.arange(A.shape[1])]


@fault("distance")
def gaps(s, A, b):
    """swaps the maximum over rows with the minimum over columns"""
    clashes = s.sigma(A[:, None], b[:, None, None], A[None], b[None, :, None])
    return np.maximum((b[:, None] - A)[:, None], clashes).min(axis=2).max(axis=1)


@fault("distance")
def distance(s, A, b):
    """halves the error of the closure"""
    return max(abs(s.closure(A, b) - b).max() / 2, (b - A.max(axis=1)).max())


@fault("distance", PRODUCT)
def distance(s, A, b):
    """bisects twenty times"""
    return np.ceil(Sound.distance(s, A, b) * 2**20 - 1e-6) / 2**20


@fault("distance")
def gaps(s, A, b):
    """tries only the three largest entries of a row"""
    clashes = s.sigma(A[:, None], b[:, None, None], A[None], b[None, :, None]).max(axis=1)
    largest = np.argsort(-A, axis=1, kind="stable")[:, :3]
    return np.take_along_axis(np.maximum(b[:, None] - A, clashes), largest, axis=1).min(axis=1)


@fault("row_distances")
def row_distances(s, A, b):
    """sorts the rows and does not sort them back"""
    order = np.argsort(b, kind="stable")
    return Sound.row_distances(s, A[order], b[order])


@fault("row_distances", LUKASIEWICZ)
def sigma(s, u, x, y, z):
    """forgets that an error of b is always enough"""
    return (x - u + y - z) / 2


@fault("greatest_approximate_solution")
def greatest_approximate_solution(s, A, b):
    """widens each row by its own distance"""
    return s.top(A, b + s.row_distances(A, b))


@fault("minimal_solutions")
def rows_to_cover(s, lower):
    """covers one row for each distinct target"""
    return np.array([i for i in np.unique(lower, return_index=True)[1] if lower[i] > s.eps], int)


@fault("minimal_solutions")
def minimal(s, vectors):
    """compares a candidate only with earlier ones"""
    kept = []
    for x in vectors:
        if not any(s.drops(y, x) for y in kept):
            kept.append(x)
    return kept


@fault("minimal_solutions")
def minimal(s, vectors):
    """tells solutions apart by their sum"""
    return list({round(x.sum(), 12): x for x in Sound.minimal(s, vectors)}.values())


@fault("minimal_solutions", PRODUCT)
def drops(s, kept, x):
    """tests dominance without a tolerance"""
    return bool(np.all(kept <= x))


@fault("minimal_approximations")
def minimal_approximations(s, A, b):
    """does not filter the images"""
    return list(np.unique([s.image(A, x).round(12) for x in s.minimal_approximate_solutions(A, b)], axis=0))


@fault("minimal_between")
def minimal_between(s, A, lower, upper):
    """overwrites the lower limits"""
    answer = Sound.minimal_between(s, A, lower, upper)
    lower[:] = 0
    return answer


@fault("weights")
def weights(s, X, Y):
    """remembers the error for each shape"""
    error = vars(s).setdefault("errors", {}).setdefault((X.shape, Y.shape), s.learning_error(X, Y))
    return np.array([s.top(X, y + error) for y in Y.T])


@fault("learning_error")
def learning_error(s, X, Y):
    """averages the errors of the outputs"""
    return np.mean([s.distance(X, y) for y in Y.T])
