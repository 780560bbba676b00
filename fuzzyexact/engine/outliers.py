"""The fewest rows to remove so that the others can be met within a tolerance.

A row is met if no unknown passes its cap there and some unknown reaches its need there. Only the
order of needs and caps matters, so this is MaxSAT with a variable for each "x_j is at least this need".
The solver sees only rows that earlier answers failed on. What is fewest for those is a lower bound for
all, so the first answer that the exact engine confirms on all rows is a smallest one.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from fuzzyexact.arrays.coded import constant, encode, unify
from fuzzyexact.arrays.rationals import Array, maximum, minimum, where
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.products import apply
from fuzzyexact.search.deadline import Deadline
from fuzzyexact.search.maxsat import fewest_false

_FIRST_ENTRIES = 3000  # How much of the matrix a round may add, until the solver's share is larger.


def outliers(equations: Sequence[Equation], tolerance: Fraction, timeout: float | None) -> Array:
    """For equations that share their matrix, and lose the same rows."""
    deadline = Deadline(timeout, "proving a set of outliers smallest")
    n, m = equations[0].matrix.shape
    generator = np.random.default_rng(0)
    seen = removed = np.empty(0, np.intp)
    while True:
        kept = np.delete(np.arange(n), removed)
        rest = [equation.restricted(kept) for equation in equations] if len(removed) else equations
        failing = [equation for equation in rest if len(kept) and len(equation.failing(tolerance))]
        if not failing:
            return removed
        deadline.check()
        trusted = np.searchsorted(kept, np.setdiff1d(seen, removed))
        missed = np.unique(np.concatenate([_missed(equation, trusted, tolerance) for equation in failing]))
        sample = generator.permutation(missed)[: max(len(seen), _FIRST_ENTRIES // m)]
        seen = np.union1d(seen, kept[np.union1d(sample, conflict(failing))])
        clauses = _clauses([equation.restricted(seen) for equation in equations], tolerance)
        removed = seen[deadline.run(partial(fewest_false, len(seen), clauses))]


def _missed(equation: Equation, trusted: Array, tolerance: Fraction) -> Array:
    """The rows that the greatest solution of the trusted rows does not meet."""
    if not len(trusted):
        return np.arange(len(equation.target))
    x = equation.restricted(trusted).greatest(tolerance)
    errors = apply(equation.tnorm, equation.matrix, x) - equation.target.exact()
    return np.flatnonzero((errors > tolerance) | (errors < -tolerance))


def _clauses(equations: Sequence[Equation], tolerance: Fraction) -> Iterator[list[int]]:
    """Variable i + 1 says that row i is kept."""
    n, m = equations[0].matrix.shape
    dropped, count = -np.arange(1, n + 1), n
    for equation in equations:
        a, b = equation.matrix.exact(), equation.exact_target[:, None]
        floor, ceiling = maximum(b - tolerance, 0), minimum(b + tolerance, 1)
        serves = (a >= floor) & (floor > 0)
        needs, caps, _ = unify(
            [
                encode(where(serves, equation.tnorm.least(a, floor), 0)),
                encode(equation.tnorm.residuum(a, ceiling)),
                constant(0, 1),
            ]
        )
        reached = np.zeros((n, m), np.intp)
        for j in range(m):
            # Needs that pass the same caps are alike: the unknown may as well take the highest.
            levels, passed = np.unique(caps.codes[:, j], return_inverse=True)
            steps, step = np.unique(
                np.searchsorted(levels, needs.codes[serves[:, j], j]), return_inverse=True
            )
            reached[serves[:, j], j] = count + 1 + step
            yield from ([-v - 1, v] for v in range(count + 1, count + len(steps)))
            first_above = np.searchsorted(steps, passed, side="right")
            yield from np.c_[dropped, -count - 1 - first_above][first_above < len(steps)].tolist()
            count += len(steps)
        for i in np.flatnonzero(floor > 0).tolist():
            yield [-i - 1, *reached[i, serves[i]].tolist()]
