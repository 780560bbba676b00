"""The options of `read`, `decimals` on `array`, and triples."""

import re
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx

WIDE = "age,name,x,note,y\n31,ann,0.5,,0.25\n47,bob,1,late,0\n"
TRIPLES = [("oak", "sun", 0.8), ("fern", "shade", 0.95)]
RELATION = [[F("0.8"), 0], [0, F("0.95")]], (("oak", "fern"), ("sun", "shade"))


@pytest.mark.parametrize(
    ("text", "options", "values", "labels"),
    [
        ("0,1\n0.5,0.2\n", {"header": True}, [[0.5, 0.2]], (None, None)),
        ("0,1\n0.5,0.2\n", {"header": False}, [[0, 1], [0.5, 0.2]], (None, None)),
        ("A title\nx,0.1,0.5\nr,.3,.2\n", {"header": True}, [[0.3, 0.2]], (("r",), ("0.1", "0.5"))),
        ("no,yes\n1,0\n0,1\n", {"index": False}, [[1, 0], [0, 1]], (None, ("no", "yes"))),
        ("no,yes\n1,0\n0,1\n", {"index": True}, [[0], [1]], (("1", "0"), ("yes",))),
        ("x,t\n0.5,0.1\n1,0.2\n", {"index": 1}, [[0.5], [1]], (("0.1", "0.2"), ("x",))),
        (WIDE, {"columns": ["y", "x"]}, [[0.25, 0.5], [0, 1]], (("ann", "bob"), ("y", "x"))),
        (WIDE, {"columns": [2], "index": "age"}, [[0.5], [1]], (("31", "47"), ("x",))),
        ("2/3,1.004\n", {"decimals": 2}, [[0.67, 1]], (None, None)),
        ("é\n0.5\n".encode("cp1252"), {"encoding": "cp1252"}, [[0.5]], (None, ("é",))),
        ("é\t1\n".encode("utf-16"), {"encoding": "utf-16"}, [[1]], (("é",), None)),
        ("tree,place,degree\noak,sun,0.8\nfern,shade,0.95\n", {"triples": True}, *RELATION),
        ("2 1 0.5\n1 2 1\n", {"triples": True}, [[0, 1], [0.5, 0]], (("1", "2"), ("1", "2"))),
    ],
)
def test_an_option_settles_the_reading(read, text, options, values, labels):
    found = read(text, **options)
    assert (found, found.labels) == (fx.array(values), labels)


def test_options_hold_in_a_long_table(read):
    found = read(WIDE + "50,eve,0.1,,0.2\n" * 300, columns=["y", "x"], index="age")
    assert (found[-1], found.labels[0][-1], len(found)) == (fx.array([0.2, 0.1]), "50", 302)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (WIDE, {"columns": ["z"]}, "no column 'z', only 'age', 'name'"),
        (WIDE, {"columns": "x"}, "columns must be a list"),
        (WIDE, {"header": 0}, "header must be True, False or None"),
        (WIDE, {"decimals": -1}, "decimals must be a whole number"),
        (WIDE, {"encoding": "klingon"}, "not the name of a text encoding"),
        ("x\n0.5\n", {"header": False}, "line 1, column 1: 'x' is not a number"),
        ("[0.5 1]", {"header": True}, "is for tables"),
        ("a,b,1\na,b,0\n", {"triples": True}, "('a', 'b') is given more than once"),
        ("a,b,1\nc,d,7\n", {"triples": True}, "line 2, column 3: '7' is outside"),
        ("a,b,1\nc,d\n", {"triples": True}, "line 2, column 1: a triple is"),
    ],
)
def test_a_bad_option_is_refused(read, text, options, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        read(text, "A.txt", **options)


@given(
    st.lists(st.floats(0, 1) | st.integers(0, 2000).map(lambda k: k / 2000), min_size=1), st.integers(0, 25)
)
def test_rounding_is_that_of_the_decimals(values, places):
    expected = [F(round(Decimal(repr(value)), places)) for value in values]
    assert fx.array(values, decimals=places).tolist() == expected
    assert fx.array(fx.array(values), decimals=places).tolist() == expected


@pytest.mark.parametrize(
    "triples",
    [
        TRIPLES,
        iter(TRIPLES),
        pd.DataFrame(TRIPLES).astype({2: np.float32}),
        pl.DataFrame(TRIPLES, {"a": pl.String, "b": pl.String, "c": pl.Float32}, orient="row"),
    ],
)
def test_triples_give_a_labelled_matrix(triples):
    found = fx.from_triples(triples)
    assert (found.tolist(), found.labels) == RELATION


@pytest.mark.parametrize(
    ("triples", "message"),
    [
        ([], "is empty"),
        (["abc"], "is not a row, a column and a degree"),
        ([("a", "b", 2)], "triples[0, 2] = 2 is outside"),
        (TRIPLES * 2, "more than once"),
    ],
)
def test_bad_triples_are_refused(triples, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        fx.from_triples(triples)
