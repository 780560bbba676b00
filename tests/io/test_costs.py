import re
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy

import fuzzyexact as fx
from fuzzyexact.io import as_costs, read_costs, vector_for
from fuzzyexact.io.readers.options import ReadOptions

VALUES, NAMES = [F("-2.1"), 30, F("0.1")], ("a", "b", "c")
FLOATS = np.array([-2.1, 30, 0.1], np.float32)


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        ([-2.1, "30", F(1, 10)], None),
        (FLOATS, None),
        (FLOATS[:, None], None),
        (pl.Series(FLOATS), None),
        (sympy.Matrix(VALUES), None),
        ("[-2.1 30 1/10]", None),
        ("-2.1 30 0.1", None),
        ("c(a = -2.1, b = 30, c = 0.1)", NAMES),
        (dict(zip(NAMES, FLOATS, strict=True)), NAMES),
        (pd.Series(FLOATS, NAMES), NAMES),
        (pd.DataFrame(FLOATS[None], columns=NAMES), NAMES),
        (pl.DataFrame({"cost": FLOATS, "who": NAMES}), NAMES),
    ],
)
def test_every_container_gives_the_costs(data, labels):
    costs = as_costs(data)
    assert (costs.values, costs.positions.labels) == (VALUES, (labels,))


def saved(folder, text, name="costs.csv", **options):
    (folder / name).write_text(text)
    return read_costs(folder / name, ReadOptions(**options))


@pytest.mark.parametrize(
    ("text", "options", "labels"),
    [
        ("-2.1,30,0.1\n", {}, None),
        ("cost,who\n-2.1,a\n30,b\n0.1,c\n", {}, NAMES),
        ("id,cost\n7,-2.1\n8,30\n9,0.1\n", {}, ("7", "8", "9")),
        ("cost\n-2.1\n30\n0.1\n", {}, None),
        ("a;b;c\n-2,1;30;0,1\n", {}, NAMES),
        ("a\t-2.1\nb\t30\nc\t0.1\n", {}, NAMES),
        (",0\na,-2.1\nb,30\nc,0.1\n", {}, NAMES),
        (",0\n0,-2.1\n1,30\n2,0.1\n", {}, None),
        ("-2.1000000000000001\n30\n0.10000000000000001\n", {}, None),
        ("0\n-2.1\n30\n0.1\n", {"header": True}, None),
        ("1,-2.1\n2,30\n3,0.1\n", {"index": True}, ("1", "2", "3")),
        ("who,kg,cost\na,1,-2.14\nb,1,30\nc,1,0.1\n", {"columns": ["cost"], "decimals": 1}, NAMES),
        ('{"a": -2.1, "b": 30, "c": 0.1}', {"name": "costs.json"}, NAMES),
    ],
)
def test_a_file_gives_the_costs(tmp_path, text, options, labels):
    costs = saved(tmp_path, text, **options)
    assert (costs.values, costs.positions.labels) == (VALUES, (labels,))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0\n5\n7\n", "may be data, or column numbers from pandas"),
        ("1,5\n2,7\n3,9\n", "as labels only with index=True"),
        ("0,1,2\n5,7,9\n", "header only with header=True"),
        ("5\n\n7\n", "the cell is empty"),
        ("NA\n5\n", "'NA' is not a number"),
        ("a,b,c\n,3,40\n", "empty"),
        ("a,b,c\n12x0.5,3,40\n12,3,40\n", "one row or one column"),
        ('a,b,c\n"1,250",3,40\n', "may mark decimals or thousands"),
    ],
)
def test_an_unclear_file_is_refused(tmp_path, text, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        saved(tmp_path, text)


@pytest.mark.parametrize("values", [[0, 5, 7], [5, 7]])
def test_the_number_of_unknowns_settles_a_first_line_of_0(tmp_path, values):
    (tmp_path / "costs.csv").write_text("0\n5\n7\n")
    assert read_costs(tmp_path / "costs.csv", count=len(values)).values == values


def test_aligning_the_positions_gives_the_order():
    A = fx.array([[0, 0.5, 1]]).with_labels(None, ["c", "a", "b"])
    assert vector_for(as_costs("a,b,c\n5,6,7").positions, "costs", A, "A", 1).coded.codes.tolist() == [
        2,
        0,
        1,
    ]


@pytest.mark.parametrize(("count", "values"), [(3, [0, 3, 5]), (2, [3, 5])])
def test_the_number_of_unknowns_settles_whether_a_row_starts_with_its_number(tmp_path, count, values):
    (tmp_path / "costs.csv").write_text("0,3,5\n")
    assert read_costs(tmp_path / "costs.csv", count=count).values == values
