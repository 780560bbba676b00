"""What data frames, spreadsheets and scripts hold beside their degrees is not taken for degrees, nor lost."""

import datetime
import json
import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xlsxwriter

import fuzzyexact as fx
from fuzzyexact.arrays.decimal_texts import are_printed_doubles

VALUES = [[0.1, 0.2], [0.3, 0.7]]
FRAME = pd.DataFrame(VALUES, columns=["hot", "wet"])
DAYS = [datetime.date(2024, 1, 2), datetime.date(2024, 1, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("patient,hot,wet\n0,0.1,0.2\n1,0.3,0.7\n", "row numbers from pandas"),
        ("1/2/2027,0.5\n1/3/2027,0.2\n", "turned into dates"),
        ("02-ene,0.5\n03-abr,0.2\n", "turned into dates"),
        ("1月2日,0.5\n1月3日,0.2\n", "turned into dates"),
        ("yes,0.5\nno,0.2\nyes,0.1\n", "if this column holds labels"),
        ("krank;x\nWAHR;0,5\nFALSCH;0,2\nWAHR;0,1\n", "if this column holds labels"),
        ("\\N,\\N\n0.5,0.2\n", "is not a number"),
        ("b ≈ 1, 0.45, 0.3", "data with a name before it"),
        ("b -> 1, 0.45, 0.3", "data with a name before it"),
    ],
)
def test_what_may_be_data_is_not_set_aside(read, text, message):
    with pytest.raises(fx.InputError, match=message) as refusal:
        read(text)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_an_export_does_not_look_like_a_named_index(read):
    data = fx.array([[0, 0.5], [1, 0.25]]).with_labels(None, ["hot", "wet"])
    found = read(fx.export(data, "csv"))
    assert (found.tolist(), found.labels) == (data.tolist(), data.labels)


@pytest.mark.parametrize(
    ("frame", "rows"),
    [
        (FRAME.reset_index(), None),
        (FRAME.reset_index(names="Unnamed: 0"), None),
        (pl.from_pandas(FRAME).with_row_index(), None),
        (pa.Table.from_pandas(FRAME.set_axis([1, 0]), preserve_index=True), ("1", "0")),
        (pl.from_pandas(FRAME).with_columns(date=pl.Series(DAYS)), ("2024-01-02", "2024-01-03")),
        (FRAME.assign(day=DAYS), ("2024-01-02", "2024-01-03")),
    ],
)
def test_a_column_that_names_the_rows_of_a_frame_is_no_data(frame, rows):
    assert fx.array(frame) == VALUES
    assert fx.array(frame).labels == (rows, ("hot", "wet"))


def test_row_numbers_beside_integers_are_no_data():
    assert fx.array(pd.DataFrame({"id": [0, 1], "x": [1, 1]})) == [[1], [1]]


@pytest.mark.parametrize("column", [["yes", "no", "yes"], [*DAYS, DAYS[0]]])
def test_a_frame_keeps_a_column_that_may_be_data(column):
    with pytest.raises(fx.InputError, match=r"array\[0, 0\]"):
        fx.array(pd.DataFrame({"x": column, "y": [0.1, 0.2, 0.3]}))


def test_json_from_pandas_keeps_its_index_apart(read):
    assert read(FRAME.reset_index().to_json(orient="records"), "A.json") == VALUES
    series = read(pd.Series([0.1, 0.3], ["u", "v"]).to_json(orient="split"), "b.json")
    assert (series.tolist(), series.labels) == ([F("0.1"), F("0.3")], (("u", "v"),))
    assert read(json.dumps([{"id": 7, "x": 0.5}]), "A.json").labels == (("7",), ("x",))


def test_sparse_rows_keep_their_width():
    assert fx.array([scipy.sparse.coo_array(row) for row in np.float32(VALUES)]) == VALUES


@pytest.mark.parametrize("is_array", [False, True])
def test_no_uncomputed_formula_passes_for_zero(tmp_path, is_array):
    with xlsxwriter.Workbook(tmp_path / "A.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [0.5, 0.2])
        if is_array:
            sheet.write_array_formula("A2:B2", "{=1-A1:B1}", None, 0.5)
        else:
            book.set_calc_mode("manual")
            sheet.write_row(1, 0, [0.5, "=1-B1"])
    with pytest.raises(fx.InputError, match=r"cell B2\): the formula has no saved value"):
        fx.read(tmp_path / "A.xlsx")


@pytest.mark.parametrize(
    "rest", ["B = A\nB[0, 0] = 1", "B = A.T\nC = B[0]\nC *= 2", "for r in A:\n  r[0] = 1"]
)
def test_a_change_through_another_name_is_refused_in_python(read, rest):
    with pytest.raises(fx.InputError, match="may change A"):
        read(f"A = np.array({VALUES})\n{rest}\n", "script.py:A")


def test_matlab_copies_a_matrix_and_continues_a_line(read):
    assert read("A = [.1 .2; .3 .7];\nB = A;\nB(1) = 0;\n", "script.m:A") == VALUES
    with pytest.raises(fx.InputError, match="may change A"):
        read("A = [.1 .2; .3 .7];\nA(1) ...\n = 0;\n", "script.m:A")


def test_triples_give_each_label_one_place():
    numbered = fx.from_triples(np.array([[10, 2, 0.1], [1, 0, 0.5]]))
    assert numbered.labels == (("1", "10"), ("0", "2"))
    assert fx.from_triples([("é", "x", 1), ("e\u0301", "y", 1)]).shape == (1, 2)
    cycle = fx.from_triples([("a", "b", 0.5), ("b", "a", 0.25)])
    assert cycle.tolist() == [[0, 0.5], [0.25, 0]]
    with pytest.raises(fx.InputError, match=r"triples\[1\] lacks a label"):
        fx.from_triples([("a", "x", 1), (np.nan, "x", 1)])


def test_the_header_of_a_stacked_frame_is_no_triple(read):
    text = FRAME.stack().reset_index().to_csv(index=False)
    with pytest.raises(fx.InputError, match="header of a stacked pandas frame"):
        read(text, triples=True)
    assert read(text, triples=True, header=True) == VALUES


@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (" ", "\n"), ("\t", "\r\n")])
def test_the_last_number_of_a_long_file_decides_too(read, separator, end):
    tenth = "1.000000000000000056e-01"
    start = f"{tenth}{separator}{tenth}{end}" * 3000 + tenth + separator
    assert read(start + tenth) == [[0.1, 0.1]] * 3001
    assert read(start + "1.000000000000000057e-01")[0, 0] == F(tenth)


@pytest.mark.parametrize("digits", range(15, 20))
def test_a_last_digit_that_printf_would_not_give_is_noticed(digits):
    """Printing the double is the independent judge of the arithmetic that spares it."""
    form, rng = f"%.{digits}e", np.random.default_rng(digits)
    powers = 10.0 ** -np.arange(15)
    edges = [*powers, *np.nextafter(powers, 0), *(3 * 2.0 ** -np.arange(2, 40))]
    for value in [*edges, *(10 ** rng.uniform(-15, 0, 100))]:
        head, exponent = (form % value).split("e")
        for last in "0123456789":
            texts = [form % 0.5, f"{head[:-1]}{last}e{exponent}"]
            is_printed = form % float(texts[1]) == texts[1]
            assert are_printed_doubles(texts, np.array(texts, float)) == is_printed, texts
