import re
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.arrays import as_degree, format_number


@pytest.mark.parametrize(
    ("given_as", "means"),
    [
        (0.1, F(1, 10)),
        (np.float32(0.1), F(1, 10)),
        (np.float16(0.1), F(1, 10)),
        (0.1 + 0.2, F(30000000000000004, 10**17)),
        (5e-324, F(5, 10**324)),
        (-0.0, 0),
        (True, 1),
        (np.True_, 1),
        (np.uint8(1), 1),
        ("2/3", F(2, 3)),
        (" 2 / 3 ", F(2, 3)),
        ("0.5/0.75", F(2, 3)),
        ("-1/-2", F(1, 2)),
        (".7", F(7, 10)),
        ("1.", 1),
        ("1e-3", F(1, 1000)),
        ("+25E−2", F(1, 4)),
        pytest.param("0." + "3" * 5000, F(10**5000 // 3, 10**5000), id="5000 digits"),
        (Decimal("0.10"), F(1, 10)),
        (Decimal("1E-30"), F(1, 10**30)),
        (F(np.int64(2**62), np.int64(2**62 + 1)), F(2**62, 2**62 + 1)),
        (sympy.Rational(19, 59), F(19, 59)),
    ],
)
def test_what_a_number_means(given_as, means):
    assert as_degree(given_as, "x") == means
    assert fx.array([given_as]).tolist() == [means]
    assert fx.array([[given_as, "1/7"]]).tolist() == [[means, F(1, 7)]]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (float("nan"), "nan is not a number"),
        (Decimal("NaN"), "NaN is not a number"),
        (float("inf"), "inf is outside [0, 1]"),
        (-1e-14, "-1e-14 is outside [0, 1]"),
        (1.00000000000001, "1.00000000000001 is outside [0, 1]"),
        ("1.00000000000000000001", "'1.00000000000000000001' is outside [0, 1]"),
        (F(3, 2), "3/2 is outside [0, 1]"),
        pytest.param(10**9000, "a long number is outside [0, 1]", id="long"),
        ("1/0", "'1/0' divides by zero"),
        ("0,5", "'0,5' is not a number"),
        ("0_1", "'0_1' is not a number"),
        ("50%", "'50%' is not a number: write a percentage as a decimal"),
        ("\x1b[2J", r"'\x1b[2J' is not a number"),
        ("", "'' is empty"),
        (None, "None is not a number"),
        (0.5j, "0.5j is a complex, not a rational number"),
        (sympy.sqrt(2) / 2, "sqrt(2)/2 is a Mul, not a rational number"),
        ("1e-999999999", "'1e-999999999' has an exponent beyond the limit of ±10,000"),
        (Decimal("1e-999999999"), "1E-999999999 has an exponent beyond the limit"),
    ],
)
def test_a_bad_number_is_named_with_its_argument_and_cell(value, message):
    with pytest.raises(fx.InputError, match=re.escape(f"A[1, 0] = {message}")):
        fx.MaxMinSystem([[0.5, 0.5], [value, 0.5]], [0, 0])
    with pytest.raises(fx.InputError, match=re.escape(f"tolerance = {message}")):
        as_degree(value, "tolerance")


@given(st.floats(0, 1))
def test_a_float_is_its_shortest_decimal_unless_asked(value):
    assert fx.array([value])[0] == F(repr(value))
    assert fx.array([value], floats="binary")[0] == F(value)


@given(st.fractions(0, 1) | st.floats(0, 1).map(F))
def test_a_number_prints_as_a_decimal_exactly_when_it_terminates(value):
    text = format_number(value)
    assert F(text) == value
    assert ("/" not in text) == (sympy.factorint(value.denominator, limit=5).keys() <= {2, 5})
    assert not re.search(r"\.\d*0$|\.$", text)
