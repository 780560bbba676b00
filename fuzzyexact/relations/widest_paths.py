"""The max-min closure, on codes alone. A path is as wide as its weakest step, and the widest one counts.

A symmetric relation takes O(n²). Prim's method lists the elements so that each is the one most strongly
linked to those before it. The closure between two elements is then the weakest link listed between them.

Any other relation takes Warshall's loop, O(n³), after a head start: the paths through one well-linked hub
are entered first. A path through k that is no wider than the round trip from k to the hub can go through
the hub as well, so pivot k needs only the rows and columns that are wider than that.
"""

import numpy as np

from fuzzyexact.arrays.rationals import Array, narrowest


def widest_paths(codes: Array) -> Array:
    """For each pair, the width of the widest path of one step or more."""
    codes = np.ascontiguousarray(codes)
    # The first row tells most relations apart from their transposes, without a pass down all columns.
    if np.array_equal(codes[0], codes[:, 0]) and np.array_equal(codes, codes.T):
        return _symmetric(codes)
    return _directed(codes)


def linkage(codes: Array) -> tuple[Array, Array]:
    """The elements of a symmetric relation in Prim's order, and the link of each but the first."""
    count, below_all = len(codes), codes.min() - 1
    order, links = np.zeros(count, np.intp), np.empty(count - 1, codes.dtype)
    best = np.full(count, below_all)
    caps = np.full(count, codes.max())  # An element that is listed gets a cap that it cannot win with.
    latest = 0
    for place in range(1, count):
        caps[latest] = below_all
        np.maximum(best, codes[latest], out=best)
        np.minimum(best, caps, out=best)
        latest = order[place] = int(best.argmax())
        links[place - 1] = best[latest]
    return order, links


def _symmetric(codes: Array) -> Array:
    order, links = linkage(codes)
    closure = np.full_like(codes, codes.min())
    listed = order.tolist()
    for previous, element, link in zip(listed, listed[1:], links, strict=False):
        row = closure[element]
        np.minimum(closure[previous], link, out=row)
        row[previous] = link
    closure = np.maximum(closure, closure.T)
    # The widest way back to an element is its own loop, or there and back along its strongest link.
    np.fill_diagonal(closure, codes.max(axis=1))
    return closure


def _widths_from(codes: Array, source: int) -> Array:
    """The widest path from one element to each, by Dijkstra's method, a whole level at a time."""
    widths, below_all = codes[source].copy(), codes.min() - 1
    caps = np.full(len(codes), codes.max())
    while (level := (waiting := np.minimum(widths, caps)).max()) > below_all:
        reached = (waiting == level).nonzero()[0]
        caps[reached] = below_all
        np.maximum(widths, np.minimum(codes[reached].max(axis=0), level), out=widths)
    return widths


def _directed(codes: Array) -> Array:
    steps = codes.copy()
    np.fill_diagonal(steps, codes.min())
    hub = int(np.minimum(steps.max(axis=0), steps.max(axis=1)).argmax())
    to_hub, from_hub = _widths_from(np.ascontiguousarray(codes.T), hub), _widths_from(codes, hub)
    if codes.itemsize <= 2:
        return _pivoted(np.maximum(_through(hub, to_hub, from_hub), codes), np.minimum(to_hub, from_hub))
    # Only the entries that beat the paths through the hub matter, and their ranks are narrower than they are.
    is_wider = codes > _through(hub, to_hub, from_hub)
    values, ranks = np.unique(np.concatenate([to_hub, from_hub, codes[is_wider]]), return_inverse=True)
    to_hub, from_hub, wider = np.split(ranks.astype(narrowest(len(values))), [len(codes), 2 * len(codes)])
    closure = _through(hub, to_hub, from_hub)
    closure[is_wider] = wider
    return values[_pivoted(closure, np.minimum(to_hub, from_hub))]


def _through(hub: int, to_hub: Array, from_hub: Array) -> Array:
    """The widest paths that start at the hub, end at it or pass through it."""
    widths = np.minimum(to_hub[:, None], from_hub)
    widths[hub], widths[:, hub] = from_hub, to_hub
    return widths


def _pivoted(closure: Array, round_trips: Array) -> Array:
    """Warshall's loop, in place, on a matrix that holds the paths through the hub already."""
    for pivot, round_trip in enumerate(round_trips):
        onward = closure[pivot]
        is_wider = onward > round_trip
        is_wider[pivot] = False
        if is_wider.any():
            rows = (closure[:, pivot] > round_trip).nonzero()[0]
            block = closure[rows]
            closure[rows] = np.maximum(block, np.minimum(block[:, pivot, None], onward), out=block)
    return closure
