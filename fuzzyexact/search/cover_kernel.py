"""The inner loop of the search for minimal covers: Murakami and Uno's MMCS, made resumable.

Each row has a bit mask of the choices that cover it. A node of the search keeps two shrinking lists
of rows: the uncovered ones, and the critical ones, which exactly one choice made so far needs. A
choice is forbidden if it covers all the critical rows of an earlier one. Rows come in stages; a
choice in a later stage covers no row of an earlier one, so each stage starts afresh.
"""

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compiling import Kernel

BITS = 62  # Per word: clear of the sign, so that compiled and plain arithmetic agree.

# A node's fields: where its lists lie in the pool, its stage, and the choice now being explored.
START, CRITICAL, END, STAGE, CHOICE = range(5)
PAUSED, FINISHED, POOL_FULL = range(3)


def count_bits(word: int) -> int:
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
        forbidden, shared, owner = 0, 0, -1
        for at in range(critical, end):
            same = pool[at, 1] == owner
            forbidden |= 0 if same else shared
            shared = (shared if same else -1) & masks[w, pool[at, 0]]
            owner = pool[at, 1]
        useful, finishing = 0, -1
        for at in range(start, critical):
            useful |= tight[w, pool[at, 0]]
            finishing &= masks[w, pool[at, 0]]
        sets[depth, 0, w] &= useful & ~(forbidden | shared)
        sets[depth, 2, w] = finishing
    branch, fewest = 0, words * BITS + 1
    for at in range(start, critical):
        row = pool[at, 0]
        if stages[row] != nodes[depth, STAGE]:
            break
        count = 0
        for w in range(words):
            count += count_bits(masks[w, row] & sets[depth, 0, w])
        branch = row if count < fewest else branch
        fewest = min(count, fewest)
    for w in range(words):
        choices = masks[w, branch] & sets[depth, 0, w]
        sets[depth, 0, w] &= ~choices
        sets[depth, 2, w] &= choices
        sets[depth, 1, w] = choices & ~sets[depth, 2, w]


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

    `sets[d]` holds the choices that node d may hand down, has yet to explore, and has yet to report.
    Choice c in stage s sets x[columns[c]] to the greater of s and values[c]. Returns the status, the
    depth and the number of rows written.
    """
    words, found = len(masks), 0
    if depth < 0:
        depth = 0
        _open_node(masks, tight, stages, pool, nodes, sets, 0)
    while budget > 0:
        for w in range(words):
            while sets[depth, 2, w]:
                if found == len(out):
                    return PAUSED, depth, found
                bit = sets[depth, 2, w] & -sets[depth, 2, w]
                sets[depth, 2, w] ^= bit
                if out.shape[1]:
                    choice = w * BITS + count_bits(bit - 1)
                    for j in range(len(x)):
                        out[found, j] = x[j]
                    out[found, columns[choice]] = max(nodes[depth, STAGE], values[choice])
                found += 1
                budget -= 1 + out.shape[1] // 8
        w = 0
        while w < words and not sets[depth, 1, w]:
            w += 1
        if w == words:
            if depth == 0:
                return FINISHED, depth, found
            depth -= 1
            column = columns[nodes[depth, CHOICE]]
            x[column] = base[column]
            continue
        size = nodes[depth, END] - nodes[depth, START]
        if nodes[depth, END] + size >= len(pool):
            return POOL_FULL, depth, found
        bit = sets[depth, 1, w] & -sets[depth, 1, w]
        choice = w * BITS + count_bits(bit - 1)
        nodes[depth, CHOICE] = choice
        x[columns[choice]] = max(nodes[depth, STAGE], values[choice])
        _split_lists(masks, tight, stages, pool, nodes, depth, w, bit)
        fresh = nodes[depth + 1, STAGE] != nodes[depth, STAGE]
        for v in range(words):
            sets[depth + 1, 0, v] = -1 if fresh else sets[depth, 0, v]
        sets[depth, 1, w] ^= bit
        sets[depth, 0, w] |= bit
        depth += 1
        _open_node(masks, tight, stages, pool, nodes, sets, depth)
        budget -= size * words
    return PAUSED, depth, found


SEARCH = Kernel(_search, count_bits, _open_node, _split_lists)
