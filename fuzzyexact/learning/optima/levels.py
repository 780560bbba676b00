"""The levels that the best weights can have, and the exact search among them.

Under the absolute error, the loss is linear between two values of the data, so the weights can be such
values. If they are short decimals, one table of machine integers settles everything.

Under the squared error, inputs that share a weight inside a cell sit at the mean target of the outputs that
they make climb. That gives too many levels to try, and so do long numbers under either loss. Then a *rough*
search comes first, with the values rounded to machine integers. It rules out the sets and cells that only
chains dearer than a proved slack use. The exact search, in Python's integers, decides among the rest.

The slack has two parts. Rounding the values moves each error by less than one unit, which can make the best
chain look dearer and another look cheaper. And moving the best weights to the nearest values of the data adds
at most (h/2)² for each sample, where h is the widest cell: the terms that are linear in the move cancel,
because those weights are means.
"""

from fractions import Fraction
from math import isqrt

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.learning.optima.chains import cheapest_chain, promising_steps
from fuzzyexact.learning.optima.reduction import (
    MEMORY_LIMIT,
    RankedSamples,
    check_memory,
    check_table,
    reduce,
)
from fuzzyexact.learning.optima.tables import Pieces
from fuzzyexact.search.deadline import check_time

_ROUGH_TOTAL = 2**57  # The greatest rough loss. It leaves `promising_steps` the room that it asks for.
_ROUGH_CELL_BYTES = 21  # A loss, an outlook, a count and a flag.
_INTEGER_BYTES = 40  # What one of Python's integers takes in a table, besides its digits.

_FIRST_CELLS = 64  # Under the squared error, the span is cut into at least so many cells.


def optimal_row(X: Coded, y: Coded, power: int) -> Coded:
    """Weights w with the least Σ|y − X∘w|^power under max-min, for the power 1 or 2.

    Raises:
        SizeLimitError: The tables would be too large.
    """
    safe, groups = reduce(X, y)
    if not groups:
        return safe
    weights = safe.exact().fractions()
    for inputs, samples in groups:
        for position, weight in _best_weights(samples, power).items():
            weights[inputs[position]] = max(weight, weights[inputs[position]])
    return encode(Rationals.from_pairs([weight.as_integer_ratio() for weight in weights]))


def _best_weights(samples: RankedSamples, power: int) -> dict[int, Fraction]:
    count, inputs = samples.entries.shape
    greatest_sum = 4 * count * samples.span
    if power == 2 or greatest_sum >= _ROUGH_TOTAL:
        return _best_weights_in_two_stages(samples, power)
    values = samples.values.astype(np.promote_types(narrowest(greatest_sum), np.int32))
    check_table(inputs, len(values), values.itemsize)
    chain = cheapest_chain(Pieces(samples, power).losses(values), np.arange(2**inputs), inputs)
    return {j: samples.degree(samples.values[level]) for j, level in chain.items()}


def _best_weights_in_two_stages(data: RankedSamples, power: int) -> dict[int, Fraction]:
    inputs, parts = data.entries.shape[1], max(_FIRST_CELLS, len(data.values) // 8)
    sets_before = 2 ** (inputs + 1)
    while True:
        samples = data.refined(parts) if power == 2 else data
        check_table(inputs, len(samples.values), _ROUGH_CELL_BYTES)
        pieces = Pieces(samples, power)
        values, rounding_slack, cell_slack = _rough_values(samples, power)
        slack, climbers = rounding_slack + cell_slack, pieces.climbers(len(values))
        sets, has_step = promising_steps(pieces.losses(values), climbers, slack, is_rounded=power == 2)
        # Narrower cells rule out more, unless the sets truly tie. They pay while the exact search would
        # cost more than the rough one.
        size, parts = len(values) << inputs, 3 * len(values)  # That gives at most four times the cells.
        would_help = cell_slack > rounding_slack and len(sets) * has_step.sum() > size
        if not would_help or len(sets) >= sets_before or 4 * size * _ROUGH_CELL_BYTES > MEMORY_LIMIT:
            break
        sets_before = len(sets)
    if not has_step.any():
        return {}
    table, levels = _exact_table(samples, pieces, sets, has_step, power)
    return {j: samples.degree(levels[level]) for j, level in cheapest_chain(table, sets, inputs).items()}


def _rough_values(samples: RankedSamples, power: int) -> tuple[Array, int, int]:
    """The values as machine integers, the slack for rounding them, and the slack for the width of cells."""
    count = len(samples.targets)
    span = min(samples.span, _ROUGH_TOTAL // count if power == 1 else isqrt(_ROUGH_TOTAL // count))
    values = (samples.values * span // samples.span).astype(np.int64)
    is_exact = span == samples.span
    if power == 1:
        return values, 0 if is_exact else 2 * count, 0
    cell_slack = count * (int(np.diff(values).max()) + 1) ** 2 // 4 + 1
    # Rounding moves the vector of errors by less than √count in length, and so its squared length by less
    # than 2·√count·length + count. The errors of the floors bound the length of the two that matter.
    floor_errors = values[samples.targets] - values[samples.floors]
    length = sum(isqrt(square) + 1 for square in (int(floor_errors @ floor_errors), count, cell_slack))
    return values, 0 if is_exact else 2 * (2 * (isqrt(count) + 1) * length + count), cell_slack


def _exact_table(
    samples: RankedSamples, pieces: Pieces, sets: Array, has_step: Array, power: int
) -> tuple[Array, list[Fraction | int]]:
    """Integers that order the chains as G does, at every level where a step can be, and those levels."""
    cells = np.flatnonzero(has_step.any(axis=0))
    _check_exact_table(max(len(sets), pieces.mask_count) * len(cells), samples.span**power)
    integers = np.promote_types(narrowest(8 * len(samples.targets) * samples.span**power), np.int64)
    coefficients = pieces.polynomials(samples.values.astype(integers), sets, cells)
    levels: list[Fraction | int] = []
    columns: list[int] = []
    for column, cell in enumerate(cells):
        bottom, top = samples.values[cell - 1 : cell + 1]
        if power == 2:
            rows = has_step[:, cell]
            _, linear, square = (part[rows, column] for part in coefficients)
            levels += sorted(_means_between(bottom, top, sets[rows], linear, square))
        levels.append(top)
        columns += [column] * (len(levels) - len(columns))
    # A common denominator of all the means could be huge. But a chain has at most m levels, so two costs that
    # differ do so by at least 1/q^(4m), for the greatest denominator q. Rounding each G down moves a cost
    # by less than m units, and at this scale that cannot turn their order.
    inputs = samples.entries.shape[1]
    scale = 2 * inputs * max(level.denominator for level in levels) ** (4 * inputs)
    _check_exact_table(len(sets) * len(levels), samples.span**power * scale)
    table = np.empty((len(sets), len(levels)), object)
    for place, (level, column) in enumerate(zip(levels, columns, strict=True)):
        check_time()
        above, below = level.as_integer_ratio()
        terms = (part[:, column] * (above**k * below ** (power - k)) for k, part in enumerate(coefficients))
        table[:, place] = sum(terms) * scale // below**power
    return table, levels


def _check_exact_table(cells: int, greatest: int) -> None:
    size = cells * (_INTEGER_BYTES + greatest.bit_length() // 8)
    check_memory(size, "very many choices of weights are nearly as good as the best")


def _means_between(bottom: int, top: int, sets: Array, linear: Array, square: Array) -> set[Fraction]:
    """The t inside a cell at which going from one of the sets to a larger one costs least."""
    # Sets that tie often share a parabola. Each parabola keeps the inputs in all of its sets, and in any.
    shared: dict[tuple[int, int], tuple[int, int]] = {}
    for members, parabola in zip(sets.tolist(), zip(linear, square, strict=True), strict=True):
        in_all, in_any = shared.get(parabola, (members, members))
        shared[parabola] = in_all & members, in_any | members
    (linear, square), (cores, unions) = np.array(list(shared), object).T, np.array(list(shared.values())).T
    means: set[Fraction] = set()
    for row, core in enumerate(cores):
        check_time()
        larger = unions & core == core
        steps = zip(linear[row] - linear[larger], 2 * (square[larger] - square[row]), strict=True)
        means.update(Fraction(above, below) for above, below in steps if bottom * below < above < top * below)
    return means
