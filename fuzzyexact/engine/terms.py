"""The greatest term in each row of A∘x, for numbers that have no small common denominator.

Exact arithmetic is spent on about one term of a row. If O is Lipschitz, one pass in plain floats shows which
it is, in all rows but the close ones. Any other row is cut down to its frontier in the falling order of x,
and a contest finds the maximum among those few entries. The minimum and Gödel's operator only return values
that they were given, so under them nothing is decoded at all.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, concatenate, constant
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.compositions import GODEL, MINIMUM, TURNED_GODEL
from fuzzyexact.engine.crowds import without_outdone
from fuzzyexact.engine.filtering import ROUNDING, contenders, enclosed, exactly, group_maxima, is_cheap
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.operators import OperatorFormulas

_BLOCK = 2**15  # Floats at a time, so that temporaries stay in the cache.
_MANY = 2000  # From so many entries, a pass in floats is worth setting up.


def row_blocks(shape: tuple[int, ...], entries: int) -> Iterator[slice]:
    """Slices that cut a matrix into blocks of whole rows, with about so many entries in each."""
    height, width = shape
    step = max(1, entries // max(width, 1))
    return (slice(start, start + step) for start in range(0, height, step))


def float_error(*arrays: Coded) -> float:
    """How far O(a, x) − b in plain floats can be from its exact value, if O is Lipschitz."""
    return sum(array.scale.error for array in arrays) + ROUNDING


def estimated_image(formulas: OperatorFormulas, matrix: Coded, x: Array) -> Array:
    """A∘x in plain floats."""
    blocks = (matrix[rows].estimates() for rows in row_blocks(matrix.shape, _BLOCK))
    return np.concatenate([formulas.combine(block, x).max(axis=1) for block in blocks])


def row_frontier(matrix: Coded, x: Coded) -> Frontier:
    """The entries of each row that can give its maximum. They rise as their x falls."""
    return Frontier.of(matrix.T, rising(x)[::-1]).without_ties(x.codes)


class RowValues(NamedTuple):
    """Row i has `values[places[i]]`. Rows that are known to be equal share a place."""

    values: Rationals
    places: Array


def greatest_terms(formulas: OperatorFormulas, matrix: Coded, x: Coded, *, near_one: bool) -> RowValues:
    """A∘x. Terms that may crowd `near_one` are compared by what they leave of 1, which floats can see."""
    if not formulas.operator.is_lipschitz or matrix.codes.size < _MANY:
        return RowValues(_by_contest(formulas, matrix, x, near_one), np.arange(len(matrix)))
    columns, tops, seconds = _two_greatest(formulas, matrix, x)
    is_clear = (tops - seconds > 4 * float_error(matrix, x)) | (seconds == 0)
    zero = np.flatnonzero(tops == 0)
    clear, close = np.r_[zero[:1], np.flatnonzero(is_clear & (tops > 0))], np.flatnonzero(~is_clear)
    parts = []
    if len(clear):
        unknowns, index = x[columns[clear]].distinct()
        parts.append(formulas.combine(matrix[clear, columns[clear]].exact(), unknowns.exact()[index]))
    if len(close):
        parts.append(_by_contest(formulas, matrix[close], x, near_one))
    places = np.zeros(len(matrix), np.intp)  # The first row that is 0 stands for all such.
    places[np.r_[clear, close]] = np.arange(len(clear) + len(close))
    return RowValues(Rationals.concatenate(parts), places)


def _two_greatest(formulas: OperatorFormulas, matrix: Coded, x: Coded) -> tuple[Array, Array, Array]:
    """The column of each row's greatest term in floats, that term, and the next.

    Both arguments are raised by more than floats can err. So a term that comes out as 0 is exactly 0, and
    no term is off by over twice `float_error`.
    """
    columns, (tops, seconds) = np.empty(len(matrix), np.intp), np.empty((2, len(matrix)))
    unknowns = x.estimates() + (x.scale.error + ROUNDING / 2)
    for rows in row_blocks(matrix.shape, _BLOCK):
        terms = formulas.combine(matrix[rows].estimates() + (matrix.scale.error + ROUNDING / 2), unknowns)
        each = np.arange(len(terms))
        columns[rows] = best = terms.argmax(axis=1)
        tops[rows], terms[each, best] = terms[each, best], 0
        seconds[rows] = terms[each, terms.argmax(axis=1)]
    return columns, tops, seconds


def _by_contest(formulas: OperatorFormulas, matrix: Coded, x: Coded, near_one: bool) -> Rationals:
    frontier = row_frontier(matrix, x)
    operands = [frontier.entries, x[frontier.rows]]
    if not is_cheap(formulas.combine, operands):
        terms = -enclosed(formulas.remainder, operands) if near_one else enclosed(formulas.combine, operands)
        frontier = without_outdone(formulas, frontier.only(contenders(terms, frontier.starts)), x)
    return group_maxima(exactly(formulas.combine, [frontier.entries, x[frontier.rows]]), frontier.starts)


def by_order(formulas: OperatorFormulas) -> Callable[[Coded, Coded], Coded] | None:
    """How to find A∘x by order alone, if O allows it."""
    return {MINIMUM: _selected, GODEL: _past_jumps, TURNED_GODEL: _passed_entries}.get(formulas.operator)


def _selected(matrix: Coded, x: Coded) -> Coded:
    """A∘x under the minimum.

    Along a row's frontier the entries rise and x falls. The maximum is where they cross: it is the last entry
    that is below its x, or the first x that is not above its entry.
    """
    frontier = row_frontier(matrix, x)
    starts, ends = frontier.starts[:-1], frontier.starts[1:]
    crossings = starts + np.add.reduceat(~at_least(frontier.entries, x[frontier.rows]), starts)
    entries, picks = frontier.entries[crossings - 1], frontier.rows[np.minimum(crossings, ends - 1)]
    entry_wins = (crossings == ends) | ((crossings > starts) & ~at_least(x[picks], entries))
    picks[entry_wins] = len(x) + np.arange(entry_wins.sum())
    return concatenate([x, entries[entry_wins]])[picks]


def _past_jumps(matrix: Coded, x: Coded) -> Coded:
    """A∘x under Gödel's operator: in each row, the greatest x_j that is past its jump, or else 0."""
    order = rising(x)[::-1]
    rests, picks = x.complement(), np.empty(len(matrix), np.intp)
    for rows in row_blocks(matrix.shape, _BLOCK):
        stays_at_zero = at_least(rests, matrix[rows]).take(order, 1)
        firsts = stays_at_zero.argmin(axis=1)
        picks[rows] = np.where(stays_at_zero[np.arange(len(firsts)), firsts], len(x), order[firsts])
    used, places = np.unique(picks, return_inverse=True)
    if used[-1] < len(x):
        return x[picks]
    return concatenate([rests[used[:-1]], constant(1, 1)]).complement()[places]


def _passed_entries(matrix: Coded, x: Coded) -> Coded:
    """A∘x under Gödel's operator turned: in each row, the greatest entry whose jump x is past, or else 0."""
    is_passed = ~at_least(x.complement(), matrix)
    greatest = matrix.codes.max(axis=1, where=is_passed, initial=matrix.codes.min())
    rows = np.flatnonzero(is_passed.any(axis=1))
    places = np.zeros(len(matrix), np.intp)
    places[rows] = 1 + np.arange(len(rows))
    return concatenate([constant(0, 1), Coded(greatest[rows], matrix.scale)])[places]
