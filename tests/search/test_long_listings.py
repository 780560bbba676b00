"""Listings that outlast the search's first batch, or are too large to start."""

from itertools import product

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.search.covers import minimal_covers


def test_boxes_go_on_after_the_search_has_paused():
    # One row that any of 40 columns serves, and one that either of 2 others does.
    A = np.repeat(np.eye(2), [40, 2], axis=1)
    corners = [
        tuple(np.flatnonzero(box.lower.to_numpy())) for box in fx.system(A, [1, 1]).solutions().boxes()
    ]
    assert sorted(corners) == list(product(range(40), (40, 41)))


def test_a_table_whose_masks_would_take_gigabytes_is_refused():
    ranks = np.arange(1, 70_001)
    with pytest.raises(fx.InputError, match="too large to list: 70,000 rows times 140,000 ways"):
        next(batch for batch in minimal_covers(np.c_[ranks, ranks[::-1]]) if batch is not None)
