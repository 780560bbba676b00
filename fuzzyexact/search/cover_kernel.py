"""The inner loop of the search for minimal covers: Murakami and Uno's MMCS, made resumable.

The search adds one choice at a time, depth first. At each node it takes the uncovered row with the fewest
choices left, and tries each of them in turn. A choice is withheld from the branches tried before its own,
so no cover is reached twice.

A cover is minimal if each of its choices has a *critical* row: one that no other choice serves, and that
needs the whole of the choice's value. So each node keeps two shrinking lists, of the uncovered rows and of
the critical ones, and forbids any choice that would serve all the critical rows of an earlier one. Whatever
the search reaches is then minimal, and nothing has to be compared or remembered.

Where each row needs one level from all its columns, the rows come in *stages*, highest level first. A
choice made in a later stage is too low to serve a row of an earlier one, so each stage starts afresh.

All state is in arrays, so that Numba can compile the loop and the caller can pause it. A set of choices is
a row of words, in which bit k of word w stands for choice w·BITS + k.

    masks[w, i]     the choices that serve row i
    tight[w, i]     those among them whose value is exactly what row i needs
    stages[i]       row i's level, or 0 throughout if there are no stages
    columns[c]      the unknown that choice c sets, to the greater of `values[c]` and the stage
    base, x         the forced values, and those with the choices made so far
    pool            the nodes' lists, end to end: a row and, if it is critical, the depth of its choice
    nodes[d]        the fields named below, for the node at depth d
    sets[d]         the choices that node d may hand down, has yet to explore, and has yet to report
"""

from threading import Lock

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compiling import Kernel
from fuzzyexact.search.deadline import off_thread

BITS = 62  # Per word: clear of the sign, so that compiled and plain arithmetic agree.

# A node's fields: where its lists lie in the pool, its stage, and the choice now being explored.
START, CRITICAL, END, STAGE, CHOICE = range(5)
ALLOWED, TO_EXPLORE, TO_REPORT = range(3)
PAUSED, FINISHED, POOL_FULL = range(3)

# Work is counted in words read. A slice takes a few milliseconds in either mode.
_PLAIN_SLICE, _COMPILED_SLICE = 5000, 5_000_000
_PLAIN_WORK = 150_000  # About as long uncompiled as loading the compiled kernel takes.


def count_bits(word: int) -> int:
    """How many bits of a word from 0 up are set."""
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count


def _open_node(
    masks: Array, tight: Array, stages: Array, pool: Array, nodes: Array, sets: Array, depth: int
) -> None:
    """Pick the row to branch on, and split its choices into those that finish and those that go on."""
    start, critical, end = nodes[depth, START], nodes[depth, CRITICAL], nodes[depth, END]
    words = len(masks)
    for w in range(words):
        # The critical rows of one choice lie together. `shared` holds the choices that serve them all.
        forbidden, shared, owner = 0, 0, -1
        for at in range(critical, end):
            same = pool[at, 1] == owner
            forbidden |= 0 if same else shared
            shared = (shared if same else -1) & masks[w, pool[at, 0]]
            owner = pool[at, 1]
        # A choice can only get a critical row from the uncovered rows that it is tight for.
        useful, finishing = 0, -1
        for at in range(start, critical):
            useful |= tight[w, pool[at, 0]]
            finishing &= masks[w, pool[at, 0]]
        sets[depth, ALLOWED, w] &= useful & ~(forbidden | shared)
        sets[depth, TO_REPORT, w] = finishing
    branch, fewest = 0, words * BITS + 1
    for at in range(start, critical):
        row = pool[at, 0]
        if stages[row] != nodes[depth, STAGE]:
            break
        count = 0
        for w in range(words):
            count += count_bits(masks[w, row] & sets[depth, ALLOWED, w])
        branch = row if count < fewest else branch
        fewest = min(count, fewest)
    for w in range(words):
        choices = masks[w, branch] & sets[depth, ALLOWED, w]
        sets[depth, ALLOWED, w] &= ~choices
        sets[depth, TO_REPORT, w] &= choices
        sets[depth, TO_EXPLORE, w] = choices & ~sets[depth, TO_REPORT, w]


def _split_lists(
    masks: Array, tight: Array, stages: Array, pool: Array, nodes: Array, depth: int, w: int, bit: int
) -> None:
    """Write the child's lists. Every row is written and only some are kept, which avoids branches."""
    start, critical, end = nodes[depth, START], nodes[depth, CRITICAL], nodes[depth, END]
    stage, top = nodes[depth, STAGE], end
    for at in range(start, critical):
        pool[top, 0] = pool[at, 0]
        top += masks[w, pool[at, 0]] & bit == 0
    nodes[depth + 1, START], nodes[depth + 1, CRITICAL] = end, top
    nodes[depth + 1, STAGE] = stages[pool[end, 0]]
    if nodes[depth + 1, STAGE] == stage:
        for at in range(critical, end):
            pool[top, 0], pool[top, 1] = pool[at, 0], pool[at, 1]
            top += masks[w, pool[at, 0]] & bit == 0
        for at in range(start, critical):
            row = pool[at, 0]
            pool[top, 0], pool[top, 1] = row, depth
            top += (tight[w, row] & bit != 0) & (stages[row] == stage)
    nodes[depth + 1, END] = top


def _search(
    masks: Array,
    tight: Array,
    stages: Array,
    columns: Array,
    values: Array,
    base: Array,
    pool: Array,
    nodes: Array,
    sets: Array,
    x: Array,
    depth: int,
    out: Array,
    budget: int,
) -> tuple[int, int, int]:
    """Go on from `depth` (−1 at first) until `out` is full or the budget of work is spent.

    Returns the status, the depth to go on from, and the number of covers written to `out`.
    """
    words, found = len(masks), 0
    if depth < 0:
        depth = 0
        _open_node(masks, tight, stages, pool, nodes, sets, 0)
    while budget > 0:
        # Choices that serve every uncovered row complete a cover, and need no node of their own.
        for w in range(words):
            while sets[depth, TO_REPORT, w]:
                if found == len(out):
                    return PAUSED, depth, found
                bit = sets[depth, TO_REPORT, w] & -sets[depth, TO_REPORT, w]
                sets[depth, TO_REPORT, w] ^= bit
                if out.shape[1]:
                    choice = w * BITS + count_bits(bit - 1)
                    for j in range(len(x)):
                        out[found, j] = x[j]
                    out[found, columns[choice]] = max(nodes[depth, STAGE], values[choice])
                found += 1
                budget -= 1 + out.shape[1] // 8
        w = 0
        while w < words and not sets[depth, TO_EXPLORE, w]:
            w += 1
        if w == words:  # Nothing is left to explore here, so go back up.
            if depth == 0:
                return FINISHED, depth, found
            depth -= 1
            column = columns[nodes[depth, CHOICE]]
            x[column] = base[column]
            continue
        size = nodes[depth, END] - nodes[depth, START]
        if nodes[depth, END] + size >= len(pool):
            return POOL_FULL, depth, found
        bit = sets[depth, TO_EXPLORE, w] & -sets[depth, TO_EXPLORE, w]
        choice = w * BITS + count_bits(bit - 1)
        nodes[depth, CHOICE] = choice
        x[columns[choice]] = max(nodes[depth, STAGE], values[choice])
        _split_lists(masks, tight, stages, pool, nodes, depth, w, bit)
        fresh = nodes[depth + 1, STAGE] != nodes[depth, STAGE]
        for v in range(words):
            sets[depth + 1, ALLOWED, v] = -1 if fresh else sets[depth, ALLOWED, v]
        sets[depth, TO_EXPLORE, w] ^= bit
        sets[depth, ALLOWED, w] |= bit
        depth += 1
        _open_node(masks, tight, stages, pool, nodes, sets, depth)
        budget -= size * words
    return PAUSED, depth, found


class _Runner:
    """Runs the search uncompiled until that has cost as much time as loading the compiled one would."""

    def __init__(self) -> None:
        self._kernel = Kernel(_search, count_bits, _open_node, _split_lists)
        self._plain_work = 0  # Over all searches, since one listing can start thousands.
        self._loaded: set[np.dtype[np.generic]] = set()
        self._loading = Lock()  # A search that gave up waiting leaves its thread at work.

    def advance(self, state: tuple[Array, ...], depth: int, out: Array) -> tuple[int, int, int]:
        """One slice of `_search`, whose arguments before `depth` are in `state`."""
        large = self._plain_work + state[0].size > _PLAIN_WORK
        if out.dtype not in self._loaded and (large or self._kernel.select(large=False) is not _search):
            # Numba compiles at the first call with each type of rank, which can outlast a time limit.
            off_thread(lambda: self._load(state, out))
        search = self._kernel.select(large=large)
        status, depth, found = search(
            *state, depth, out, _PLAIN_SLICE if search is _search else _COMPILED_SLICE
        )
        if status != FINISHED and found < len(out):
            self._plain_work += _PLAIN_SLICE
        return status, depth, found

    def _load(self, state: tuple[Array, ...], out: Array) -> None:
        with self._loading:
            search = self._kernel.select(large=True)
            if search is not _search:
                search(*state, 0, out, 0)  # With no budget, the call changes nothing.
                self._loaded.add(out.dtype)


RUNNER = _Runner()
