"""One sweep of the descent: each weight in turn moves to where the loss is least, with the others fixed.

Let the other weights give a sample the output r, and let a be its input for this weight. If a ≤ r, the
weight cannot change the output. Otherwise the output is the weight t, clipped to [r, a]. So the derivative
of the sample's loss is 0 outside that range, and inside it t − y for half the squared error, or ±1 for the
absolute error. The derivative of the whole loss is therefore `curvature`·t + `slope`, where both change only
at a few *bends* for each sample. Walking through the sorted bends and integrating finds the lowest point.
"""

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compiling import Kernel

_LEAST_GAIN = 1e-12  # A smaller share of the loss may be rounding, and chasing it need never end.
_PLAIN_WORK = 100_000  # Entries visited uncompiled in about the time that loading the compiled kernel takes.
_USUAL_SWEEPS = 20
_MOVES_PER_PLACE = 16


def _ascending(places: Array) -> Array:
    """`np.argsort`, in linear time if the places are spread out or tied: by buckets, then by insertion."""
    count, lowest = len(places), places.min()
    span = places.max() - lowest
    buckets, starts = np.empty(count, np.intp), np.zeros(count + 1, np.intp)
    for i in range(count):
        buckets[i] = int((places[i] - lowest) / span * (count - 1))
        starts[buckets[i] + 1] += 1
    starts, order = np.cumsum(starts), np.empty(count, np.intp)
    for i in range(count):
        order[starts[buckets[i]]] = i
        starts[buckets[i]] += 1
    moves_left = _MOVES_PER_PLACE * count
    for i in range(1, count):
        moving, k = order[i], i
        while k and places[order[k - 1]] > places[moving]:
            order[k] = order[k - 1]
            k -= 1
        order[k] = moving
        moves_left -= i - k
        if moves_left < 0:  # The places crowd into a few buckets, where insertion takes quadratic time.
            return np.argsort(places, kind="mergesort")
    return order


def _lowest_point(places: Array, curvatures: Array, slopes: Array) -> float:
    """Where the loss is least, given the place of each bend and what it adds to the derivative."""
    order = _ascending(places)
    best = here = places[order[0]]
    curvature = slope = loss = least = 0.0
    for bend in order:
        there = places[bend]
        rise, rise_there = curvature * here + slope, curvature * there + slope
        if rise < 0 < rise_there and loss - rise * rise / (2 * curvature) < least:
            best, least = min(max(-slope / curvature, here), there), loss - rise * rise / (2 * curvature)
        loss += (there - here) * (rise + rise_there) / 2
        if loss < least:
            best, least = there, loss
        here, curvature, slope = there, curvature + curvatures[bend], slope + slopes[bend]
    return best


def _best_weight(weight: float, ranges: Array, count: int, squared: bool, bends: Array) -> float:
    """The best value for one weight. The first `count` rows of `ranges` hold r, a and the target."""
    places, curvatures, slopes = bends[0], bends[1], bends[2]
    for i in range(count):
        low, high, target = ranges[i, 0], ranges[i, 1], ranges[i, 2]
        first, second, third = i, count + i, 2 * count + i
        places[first], places[second], places[third] = low, high, min(max(target, low), high)
        if squared:
            curvatures[first], curvatures[second], slopes[first], slopes[second] = 1, -1, -target, target
        else:
            slopes[first], slopes[second], slopes[third] = -1, -1, 2
    best = _lowest_point(places[: (2 if squared else 3) * count], curvatures, slopes)

    # The integral has gathered rounding errors, so the definition decides whether to move.
    before = after = 0.0
    for i in range(count):
        low, high, target = ranges[i, 0], ranges[i, 1], ranges[i, 2]
        old, new = abs(min(max(weight, low), high) - target), abs(min(max(best, low), high) - target)
        before += old * old if squared else old
        after += new * new if squared else new
    return best if after < before * (1 - _LEAST_GAIN) else weight


def _sweep(columns: Array, targets: Array, weights: Array, floor: float, squared: bool, settled: int) -> int:
    inputs, samples = columns.shape
    # The other weights' output is the greater of what the earlier ones and the later ones give.
    earlier, later = np.full(samples, floor), np.empty((inputs, samples))
    later[inputs - 1] = floor
    for j in range(inputs - 1, 0, -1):
        weight = weights[j]
        for i in range(samples):
            later[j - 1, i] = max(later[j, i], min(columns[j, i], weight))
    ranges, bends = np.empty((samples, 3)), np.zeros((3, 3 * samples))
    for j in range(inputs):
        count = 0
        for i in range(samples):
            others = max(earlier[i], later[j, i])
            # Writing every sample and keeping some is faster than a branch that cannot be predicted.
            ranges[count, 0], ranges[count, 1], ranges[count, 2] = others, columns[j, i], targets[i]
            count += 1 if columns[j, i] > others else 0
        weight = _best_weight(weights[j], ranges, count, squared, bends) if count else weights[j]
        settled = settled + 1 if weight == weights[j] else 1
        weights[j] = weight
        if settled >= inputs:
            break
        for i in range(samples):
            earlier[i] = max(earlier[i], min(columns[j, i], weight))
    return settled


_KERNEL = Kernel(_sweep, _best_weight, _lowest_point, _ascending)
_work_done = 0


def settle(columns: Array, targets: Array, weights: Array, floor: float, *, squared: bool) -> None:
    """Move one output's max-min weights, in place, until no single one can lower the loss.

    Args:
        columns: The inputs, with a sample in each column.
        targets: A target for each sample.
        weights: The start, a weight for each input.
        floor: The least value that a weight may take.
        squared: Whether the loss is the squared error, and not the absolute one.
    """
    global _work_done
    settled = 0  # How many weights in a row are known to be at their best.
    while settled < len(weights):
        # Many small jobs add up to one that is worth compiling for.
        sweep = _KERNEL.select(large=_work_done + _USUAL_SWEEPS * columns.size > _PLAIN_WORK)
        _work_done += columns.size
        with np.errstate(under="ignore"):
            settled = sweep(columns, targets, weights, floor, squared, settled)
