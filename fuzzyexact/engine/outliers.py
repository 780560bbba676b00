"""The fewest rows to remove so that the others can be met within a tolerance.

A row is met if some unknown reaches its need there and no unknown passes its cap there. Only the order of
needs and caps matters, so `search.dropping` can solve the problem on their ranks.

That search is too slow for many rows, and most rows add nothing to it. So it sees only a sample, at first
none. The engine checks its answer on all rows, exactly, and adds to the sample some rows that the answer
fails on. No fewer rows can mend the whole system than mend a part of it, so the first answer that passes
the check is a smallest one.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import constant, encode
from fuzzyexact.arrays.rationals import Array, minimum
from fuzzyexact.engine.band import abandonable
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.needs import floor_of, needs_of
from fuzzyexact.engine.products import apply, reaches
from fuzzyexact.engine.ranking import tabulated
from fuzzyexact.search.covering import Covering
from fuzzyexact.search.deadline import Deadline, check_time
from fuzzyexact.search.dropping import CappedCovering, fewest_to_drop

_FIRST_ENTRIES = 3000  # How much of the matrix a round may add, until the sample itself is larger.
_BLOCK = 20_000  # Exact values to work out between two looks at the clock.


def outliers(equations: Sequence[Equation], tolerance: Fraction, timeout: float | None) -> Array:
    """A smallest set of rows without which each equation has a solution within the tolerance.

    Args:
        equations: They share their matrix, and lose the same rows.
        tolerance: The greatest error allowed in the rows that stay.
        timeout: Seconds, or None for no limit.

    Returns:
        The rows' numbers, in rising order.

    Raises:
        TimeLimitError: If no set is proved smallest in time.
    """
    deadline = Deadline(timeout, "proving a set of outliers smallest")
    return deadline.run(lambda: abandonable(lambda: _outliers(equations, tolerance), equations[0].matrix))


def _outliers(equations: Sequence[Equation], tolerance: Fraction) -> Array:
    n, m = equations[0].matrix.shape
    generator = np.random.default_rng(0)
    sample = removed = np.empty(0, np.intp)
    while len(kept := np.delete(np.arange(n), removed)):
        rest = (equation.restricted(kept) for equation in equations) if len(removed) else equations
        failing = [equation for equation in rest if len(equation.failing(tolerance))]
        if not failing:
            break
        # The sample grows by a conflict, which rules out the last answer, and at most doubles besides.
        trusted, wanted = (
            np.searchsorted(kept, np.setdiff1d(sample, removed)),
            max(len(sample), _FIRST_ENTRIES // m, 1),
        )
        order = generator.permutation(len(kept))
        missed = [_missed(equation, trusted, tolerance, order, wanted) for equation in failing]
        added = generator.permutation(np.unique(np.concatenate(missed)))[:wanted]
        sample = np.union1d(sample, kept[np.union1d(added, conflict(failing))])
        removed = sample[fewest_to_drop([_problem(each.restricted(sample), tolerance) for each in equations])]
    return removed


def _missed(equation: Equation, trusted: Array, tolerance: Fraction, order: Array, wanted: int) -> Array:
    """Rows that the greatest solution of the trusted rows does not meet: the first `wanted` in some order."""
    check_time()
    if not len(trusted):
        return order[:wanted]
    x, missed = equation.restricted(trusted).greatest(tolerance), order[:0]
    for rows in np.split(order, range(_BLOCK, len(order), _BLOCK)):
        errors = apply(equation.formulas, equation.matrix[rows], x) - equation.target[rows].exact()
        missed = np.r_[missed, rows[(errors > tolerance) | (errors < -tolerance)]]
        if len(missed) >= wanted:
            break
        check_time()
    return missed[:wanted]


def _problem(equation: Equation, tolerance: Fraction) -> CappedCovering:
    """The ranks of every row's needs and caps. Any row may be dropped, so none limits another's needs."""
    formulas, (n, m) = equation.formulas, equation.matrix.shape
    floor = floor_of(equation.target, tolerance)
    ceiling = encode(minimum(equation.target.exact() + tolerance, 1))
    rows = np.flatnonzero(floor.codes)
    needs, caps = np.empty((len(rows), m), np.int64), np.empty((n, m), np.int64)
    strict = np.zeros(needs.shape, bool)
    # Ranks are compared only within a column, so each block of columns can have its own.
    step = max(1, _BLOCK // n)
    for start in range(0, m, step):
        columns = slice(start, start + step)
        matrix = equation.matrix[:, columns]
        ones = constant(1, matrix.shape[1])
        serves = reaches(formulas, matrix, ones, floor) & (floor.codes[:, None] > 0)
        capped = reaches(formulas, matrix, ones, ceiling)
        limits = tabulated(formulas.residuum, matrix, ceiling[:, None], capped)
        block = needs_of(formulas, matrix, floor, serves, limits, ones)
        needs[:, columns] = block.values.codes[rows]
        if block.strict is not None:
            strict[:, columns] = block.strict[rows]
        caps[:, columns] = np.where(capped, *(other.codes for other in block.others))
    return CappedCovering(Covering(needs, rows, strict), caps)
