import operator
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from fuzzyexact.arrays.rationals import maximum, minimum, ratio
from fuzzyexact.io import array
from tests.boundaries import arrays, palettes

OPERATIONS = [
    (operator.add, operator.add),
    (operator.sub, operator.sub),
    (operator.mul, operator.mul),
    (minimum, min),
    (maximum, max),
    (lambda a, b: (a - b) / 2, lambda a, b: (a - b) / 2),
    (lambda a, b: ratio(a, maximum(b, 0)), lambda a, b: a / b if b > 0 else Fraction(0)),
]
vectors = palettes().flatmap(lambda palette: arrays(palette, 4))


@given(
    vectors, st.lists(st.tuples(st.sampled_from(OPERATIONS), vectors, st.booleans()), min_size=1, max_size=4)
)
def test_any_chain_of_operations_equals_fraction_arithmetic(start, steps):
    values, expected = array(start.raw).coded.exact(), start.exact
    for (vectorised, scalar), operand, swap in steps:
        order = -1 if swap else 1
        other = array(operand.raw).coded.exact()
        assert (values < other).tolist() == list(map(operator.lt, expected, operand.exact))
        assert (values <= other).tolist() == list(map(operator.le, expected, operand.exact))
        values = vectorised(*(values, other)[::order])
        expected = list(map(scalar, *(expected, operand.exact)[::order]))
        assert values.fractions() == expected
