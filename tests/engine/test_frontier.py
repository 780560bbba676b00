"""The frontier against a plain walk down each column."""

import numpy as np
import pytest

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.engine.frontier import Frontier


def walked(codes, order):
    records = []
    for column, entries in enumerate(codes.T.tolist()):
        top = -1
        for row in order.tolist():
            if entries[row] > top:
                top = entries[row]
                records.append((column, row, top))
    return records


@pytest.mark.parametrize(
    "shape", [(1, 1), (7, 3), (1296, 8), (1297, 8), (1300, 8), (3, 4000), (101, 101), (5003, 2)]
)
@pytest.mark.parametrize("trend", [0, 1], ids=["random", "rising"])
@pytest.mark.parametrize("layout", "CF")
def test_the_records_are_those_of_a_plain_walk(shape, trend, layout):
    rng = np.random.default_rng(0)
    order = rng.permutation(shape[0])
    codes = rng.integers(0, 200, shape) + trend * np.argsort(order)[:, None]
    frontier = Frontier.of(Coded(np.array(codes, order=layout), Grid(2000)), order)
    found = zip(
        frontier.columns.tolist(), frontier.rows.tolist(), frontier.entries.codes.tolist(), strict=True
    )
    assert list(found) == walked(codes, order)
    assert frontier.starts.tolist() == np.searchsorted(frontier.columns, range(shape[1] + 1)).tolist()
