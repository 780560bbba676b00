"""The kernel's bit masks against their definition, on tables whose choices fill several words."""

import numpy as np
import pytest

from fuzzyexact.search import covers
from fuzzyexact.search.cover_kernel import BITS


@pytest.mark.parametrize("even_only", [False, True])
@pytest.mark.parametrize("shape", [(200, 3), (40, 30), (3, 100)])
def test_a_bit_is_set_where_a_choice_serves_a_row(shape, even_only):
    rng = np.random.default_rng(0)
    needs = (rng.integers(1, 1000, shape) * (rng.random(shape) < 0.7)).astype(np.int16)
    needs[:, 1] = 0
    choices = covers._choices(needs, even_only)
    assert len(choices.columns) > BITS
    for k, (column, value) in enumerate(zip(choices.columns, choices.values, strict=True)):
        (word, bit), own = divmod(k, BITS), needs[:, column]
        assert np.array_equal(choices.masks[word] >> bit & 1, (own > 0) & (own <= value))
        assert np.array_equal(choices.tight[word] >> bit & 1, own == value)
    assert not (choices.masks[-1] >> bit + 1).any()
