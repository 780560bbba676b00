import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzyexact.arrays.coded import concatenate, encode
from fuzzyexact.arrays.rationals import Rationals
from fuzzyexact.io import array
from tests.boundaries import arrays, palettes

vectors = palettes().flatmap(lambda palette: arrays(palette, 5))


@pytest.mark.usefixtures("route")
@given(st.lists(vectors, min_size=3, max_size=3))
def test_joined_arrays_keep_their_values_and_their_codes_keep_order(parts):
    first, second, third = (array(part.raw).coded for part in parts)
    joined = concatenate([concatenate([first, second]).complement(), third])
    expected = [1 - value for value in parts[0].exact + parts[1].exact] + parts[2].exact
    assert joined.exact().fractions() == expected
    assert joined.scale.floats(joined.codes).tolist() == list(map(float, expected))
    assert (joined.codes[:, None] < joined.codes).tolist() == [[p < q for q in expected] for p in expected]


def test_an_interrupt_while_reducing_long_fractions_is_not_swallowed():
    class Interrupting:
        def __index__(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        encode(Rationals(np.array([Interrupting()]), 10**30, 10**30))
