import csv
import io
import re
from fractions import Fraction as F
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.io.readers.options import UnclearLayout

MATRIX = [[F(1, 10), F(1, 2), 0], [1, F(1, 4), F(3, 4)]]
ROWS, COLUMNS = ("a", "b"), ("x", "y", "z")


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("0.1,0.5,0\n1,0.25,0.75", None, None),
        ("\ufeff0,1;0,5;0\r\n1;0,25;0,75\r\n", None, None),
        ("0.1\t1/2\tFALSE\rTRUE\t0.25\t7.5E-01\r", None, None),
        ("0.1, 0.5, 0, \r\r\n1, 0.25, 0.75, \r\r\n", None, None),
        ('"0,1","0,5","0"\n"1","0,25","0,75"\n"","",""\n', None, None),
        ("# x y z, 1\n  0.1  0.5   0\n  1    0.25  0.75\n", None, None),
        ("Results,,\n,,\n0.1,0.5,0\n\n1,0.25,0.75\n,,\n", None, None),
        (",,,\n,0.1,0.5,0\n,1,0.25,0.75\n", None, None),
        ("sep=;\n0.1;0.5;0\n1;0.25;0.75\n", None, None),
        (",0,1,2\n0,0.1,0.5,0.0\n1,1.0,0.25,0.75\n", None, None),
        ("0,1,2\n0.1,0.5,0.0\n1.0,0.25,0.75\n", None, None),
        ("x,y,z\n0.1,0.5,0\n1,0.25,0.75\n", None, COLUMNS),
        ("id,x,y,z\n0,0.1,0.5,0\n1,1,0.25,0.75\n", None, COLUMNS),
        ("a,0.1,0.5,0\nb,1,0.25,0.75\n", ROWS, None),
        ("Trial, 2024\nExported today\n\nwho,x,y,z\na,0.1,0.5,0\nb,1,0.25,0.75\n", ROWS, COLUMNS),
        ('"";"x";"y";"z"\n"1";0,1;0,5;0\n"2";1;0,25;0,75\n', ("1", "2"), COLUMNS),
        ('"x" "y" "z"\n"a 1" 0.1 0.5 0\n"b" 1 0.25 0.75\n', ("a 1", "b"), COLUMNS),
        (",2020,2021,2022\n1,0.1,0.5,0\n0,1,0.25,0.75\n", ("1", "0"), ("2020", "2021", "2022")),
        ("2024-01-02,0.1,0.5,0\n3.1.2024,1,0.25,0.75\n", ("2024-01-02", "3.1.2024"), None),
        ('5" pipe,0.1,0.5,0\n"b,\n""c""",1,0.25,0.75\n', ('5" pipe', 'b,\n"c"'), None),
        ("run 1\t0.1\t0.5\t0\nrun 0\t1\t0.25\t0.75\n", ("run 1", "run 0"), None),
        ('",a", 0.1, 0.5, 0\n ",b," , 1, 0.25, 0.75\n', (",a", ",b,"), None),
        (',x,y,z\n"low 0.1 0.3",0.1,0.5,0\nb,1,0.25,0.75\n', ("low 0.1 0.3", "b"), COLUMNS),
        ("x,who,y,z\n0.1,a,0.5,0\n1,b,0.25,0.75\n", ROWS, COLUMNS),
        (",x,y,z,who\n0,0.1,0.5,0,a\n1,1,0.25,0.75,b\n", ROWS, COLUMNS),
        ("0.1;0.5;0;a\n1;0.25;0.75;b\n", ROWS, None),
        ("a , 0.1 , 0.5 , 0\nb , 1 , 0.25 , 0.75 \n", ROWS, None),
        ("date,x,y,z\n02-Jan,0.1,0.5,0\n03-Jan,1,0.25,0.75\n", ("02-Jan", "03-Jan"), COLUMNS),
        ("a;b,0.1,0.5,0\nc;d,1,0.25,0.75\n", ("a;b", "c;d"), None),
        ("'0.1,'0.5,'1\n0.1,0.5,0\n1,0.25,0.75\n", None, ("0.1", "0.5", "1")),
    ],
)
def test_tables_as_programs_save_them(read, text, rows, columns):
    found = read(text)
    assert (found.tolist(), found.labels) == (MATRIX, (rows, columns))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,1\n0.5,0.25\n1,0\n", [[0, 1], [0.5, 0.25], [1, 0]]),
        ("0.0,1\n1,0\n", [[0, 1], [1, 0]]),
        ("r1,0,1\nr2,1,0\n", [[0, 1], [1, 0]]),
        ("0,0.5\n1,0.25\n2,0.1\n", [[0.5], [0.25], [0.1]]),
        ("x,y\n0,0.5\n1,0.25\n", [[0, 0.5], [1, 0.25]]),
        ("index,y\n0.5,0.5\n1,0.25\n", [[0.5, 0.5], [1, 0.25]]),
        ("Title\n0,0.5\n1,0.25\n", [[0, 0.5], [1, 0.25]]),
        ('"A title"\n"1","0.5"\n"0","0.25"\n', [[1, 0.5], [0, 0.25]]),
        ("0\n0.5\n1\n\n", [[0], [0.5], [1]]),
        ("0,1\n0,25\n1\n", [[0.1], [0.25], [1]]),
        ("The targets\nb\n0.5\n", [[0.5]]),
        (",0\n0,0.5\n1,0.25\n", [[0.5], [0.25]]),
        (' "x 1"\n0 0.5\n', [[0.5]]),
        ('"x"\n"1" 0.5\n"2" 0.25\n', [[0.5], [0.25]]),
        ("0.5,0.25\n", [[0.5, 0.25]]),
    ],
)
def test_narrow_tables_keep_all_their_data(read, text, values):
    assert read(text) == values


def test_a_line_that_names_the_separator_is_no_header(read):
    assert read("sep=,\r\n0.5\r\n0.25\r\n").labels == (None, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n \n", ": it is empty"),
        ("x,y\n", ", line 1, column 1: there are names, but no numbers"),
        ("0.1,O.2\n0.3,0.4\n", ", line 1, column 2: 'O.2' is not a number"),
        ("O.1,O.2\n0.3,0.4\n", ", line 1, column 1: 'O.1' is not a number"),
        ("NA,NA\n0.3,0.4\n", ", line 1, column 1: 'NA' is not a number"),
        ("5,7\n0.3,0.4\n", ", line 1, column 1: '5' is outside [0, 1]; if this row is a header"),
        ("a,5,7\nb,0.3,0.4\n", ", line 1, column 2: '5' is outside [0, 1]"),
        ("x,0.2\n0.3,0.4\n", ", line 1, column 1: 'x' is not a number; if this row is a header"),
        ("0.5x\n0.3\n", ", line 1, column 1: '0.5x' is not a number"),
        ("2-Jan\n0.3\n", ", line 1, column 1: '2-Jan' is not a number"),
        ("b\nNaN\n0.3\n", ", line 2, column 1: 'NaN' is not a number"),
        ("b\nlow\n0.3\n", ", line 2, column 1: 'low' is not a number"),
        ("x,y\nlow,high\n0.3,0.4\n", ", line 2, column 1: 'low' is not a number"),
        ("x,y\n5,0.1\n7,0.2\n", ", line 2, column 1: '5' is outside [0, 1]; if this column holds labels"),
        ("oak,sun,0.8\nfern,shade,0.9\n", ": columns 1 and 2 both hold labels"),
        ('"a,0.1,0.5\n"b",1,0.25\n', ", line 1: a quote or a line end is out of place"),
        ("x,level\n0.1,low\n0.2,low\n", ", line 2, column 2: 'low' is not a number; if this column holds"),
        ("0.5,abc\n", ", line 1, column 2: 'abc' is not a number"),
        ("50%,0.1\n20%,0.2\n", ", line 1, column 1: '50%' is not a number"),
        (',"x\ny",z\n\na,0.1,1.2\n', ", line 4, column 3: '1.2' is outside [0, 1]"),
        (",0.2\n0.3,0.4\n", ", line 1, column 1: the cell is empty"),
        (",x\n0.3,0.4\n", ", line 1, column 1: the cell is empty"),
        ("0.1,,0.2\n0.3,0.4,0.5\n", ", line 1, column 2: the cell is empty"),
        ("0.1\t\t0.2\n0.3\t\t0.5\n", ", line 1, column 2: the cell is empty"),
        ("0.1,0.2\n0.3,\n", ", line 2, column 2: the cell is empty"),
        ("0.1,0.2\n0.3,0.4,0.5\n", ", line 2, column 3: there is a cell too many"),
        ("0.1,0.2\n0.3,0.4,,,note\n", ", line 2, column 5: there is a cell too many"),
        ("1,1\n1\n", ", line 2, column 2: a cell is empty or missing"),
        ("x,y\n0,0.1,0.2\n1,0.3,0.4\n", ", line 1, column 3: the header lacks a name"),
        ("0.1\n\n0.3\n", ", line 2, column 1: the cell is empty"),
        ("b\n\n0.3\n", ", line 2, column 1: the cell is empty"),
        ('b\n0.3\n""\n', ", line 3, column 1: the cell is empty"),
        ("0,2\n1,0\n", ", line 2, column 1: 1,0 may be one number or two"),
        ("x,y\n0,1\n0,2\n", ", line 3, column 2: '2' is outside [0, 1]"),
        ("0,1\n0.5,1.0\n", ", line 1, column 1: this row may be data, or column numbers from pandas"),
        ("1e-999999999,0\n0,0\n", ", line 1, column 1: '1e-999999999' has an exponent beyond"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_place(read, text, message):
    with pytest.raises(fx.InputError, match=re.escape("A.csv" + message)):
        read(text)


degrees = st.sampled_from(["0", "1", "0.5", "0.25", "0.1", "1e-05", "2/3", "0.30000000000000004"])
names = st.text(st.sampled_from('ab1 ,;\t"\né'), max_size=4).map("n{}z".format)


@st.composite
def tables(draw):
    n, m = draw(st.integers(1, 4)), draw(st.integers(2, 4))
    values = draw(st.lists(st.lists(degrees, min_size=m, max_size=m), min_size=n, max_size=n))
    return values, *(draw(st.none() | st.tuples(*[names] * length)) for length in (n, m))


def saved(values, rows, columns, title=False, **dialect):
    lines = [[name, *row] for name, row in zip(rows, values, strict=True)] if rows else values
    header = [["", *columns] if rows else columns] if columns else []
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([["A title"], []] * title + header + lines)
    return text.getvalue()


@given(tables(), st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), st.booleans())
def test_what_the_csv_module_writes_reads_back(read, table, delimiter, quoting, title):
    values, rows, columns = table
    spelled = [[text.replace(".", ",") for text in row] for row in values] if delimiter == ";" else values
    try:
        found = read(saved(spelled, rows, columns, title, delimiter=delimiter, quoting=quoting))
    except UnclearLayout:
        assume(columns)  # Only a table without a header may read two ways.
        raise
    assert (found.tolist(), found.labels) == ([list(map(F, row)) for row in values], (rows, columns))


@given(tables(), st.sampled_from(["", "O.5", "0..5", "0.5x", "NaN", "-", "#N/A", "1.5", "-0.5"]), st.data())
def test_one_bad_cell_anywhere_is_never_passed_over(read, table, bad, data):
    values, rows, columns = table
    values, rows = [list(row) for row in values * 2], rows and rows * 2
    values[data.draw(st.integers(0, len(values) - 1))][data.draw(st.integers(0, len(values[0]) - 1))] = bad
    assume(values[0] not in (["", "0"], ["", "0", "1"]))  # This is how pandas starts a table.
    with pytest.raises(fx.InputError, match=r"line \d+, column \d+"):
        read(saved(values, rows, columns))


def test_a_large_frame_of_truth_values(read):
    frame = pd.get_dummies(pd.Series(list("abcab" * 30)))
    assert read(frame.to_csv()) == frame.to_numpy()


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"quoting": csv.QUOTE_ALL}])
def test_a_large_frame_of_doubles(read, options):
    frame = pd.DataFrame(np.random.default_rng(1).random((600, 6)) ** 4, columns=list("abcdef"))
    text = frame.to_csv(**options)
    assert read(text) == frame.to_numpy()
    with pytest.raises(fx.InputError, match=r"line 601, column 7: '.*x.*' is not a number"):
        read(text[:-5] + "x" + text[-4:])


@given(
    st.sampled_from(
        ["0.5,0.25", "a,0.5,1", "0.5", ",0.5,1,", '"a b" 0.5', "0.5; 1/3", "0.25,0.1234567890123456789"]
    ),
    st.lists(st.sampled_from([*',; "#\n\n', "0.5", "1", "a", "1e-400", "nan", "1_0", "\r\n"]), max_size=6),
)
@example("0.5", [" # a"])
def test_numpy_reads_a_long_body_as_csv_does(read, row, ending):
    def outcome():
        try:
            found = read(f"{row}\n" * 130 + "".join(ending))
        except fx.InputError:
            return None
        return found.tolist(), found.labels

    quick = outcome()
    with mock.patch("fuzzyexact.io.readers.delimited._regular_body", return_value=None):
        assert outcome() == quick
