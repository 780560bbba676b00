"""The bulk decimals of floats, against what Python and NumPy print."""

from fractions import Fraction

import numpy as np
import pytest

from fuzzyexact.arrays.shortest import shortest_decimals


def with_neighbours(values):
    one = values.dtype.type(1)
    return np.concatenate([values, np.nextafter(values, 0 * one), np.nextafter(values, one)])


FAMILIES = {
    "uniform": lambda rng, size: rng.random(size),
    "every magnitude": lambda rng, size: 10 ** rng.uniform(-325, 0, size),
    "every magnitude of a float32": lambda rng, size: 10 ** rng.uniform(-46, 0, size),
    "short decimals": lambda rng, size: [round(rng.random(), k % 17) for k in range(size)],
    "few bits": lambda rng, size: np.ldexp(rng.integers(0, 2**12, size), -rng.integers(12, 40, size)),
    "least subnormals": lambda rng, size: np.arange(size) * 5e-324,
    "least subnormals of a float32": lambda rng, size: np.arange(size) * 2.0**-149,
    "edges": lambda rng, size: [0, 5e-324, *(base**-k for base in (2.0, 10.0) for k in range(324))],
}


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16])
@pytest.mark.parametrize("family", FAMILIES)
def test_each_is_the_decimal_that_prints_it(family, dtype):
    values = with_neighbours(np.array(FAMILIES[family](np.random.default_rng(0), 4000), dtype))
    printed = map(repr, values.tolist()) if dtype is np.float64 else map(str, values)
    numerators, denominator = shortest_decimals(values)
    assert [Fraction(numerator, denominator) for numerator in numerators] == list(map(Fraction, printed))
