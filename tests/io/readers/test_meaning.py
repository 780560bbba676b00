"""Input means what its author meant, or is refused with both readings."""

import datetime
import re
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import fuzzyexact as fx


@pytest.mark.parametrize(
    ("name", "text", "rows"),
    [
        ("in.txt", "{0.9/1, 0.6/2, 0.3/3}\n", "0.9 0.6 0.3"),
        ("in.txt", "C' = 0.8, 0.45, 0.1\n", "0.8 0.45 0.1"),
        (
            "in.tex",
            (
                "\\begin{array}{|c|c|c|c|} \\hline\n"
                "t & 1 & 2 & 3 \\\\ \\hline\n"
                "\\mu_P & 0.2 & 0.95 & 0.4 \\\\ \\hline\n"
                "\\mu_Q & 0.7 & 0 & 0.35 \\\\ \\hline\n"
                "\\end{array}\n"
            ),
            "0.2 0.95 0.4; 0.7 0.0 0.35",
        ),
        ("in.txt", "K = 0.25/red + 0.9/green + 0.5/blue\n", "0.25 0.9 0.5"),
        ("in.txt", "D' = [0.9 0.5 0.05]\n", "0.9 0.5 0.05"),
        (
            "in.txt",
            "3×3 Matrix{Float64}:\n 0.1  0.5  0.9\n 0.3  1.0  0.0\n 0.7  0.2  0.4\n",
            "0.1 0.5 0.9; 0.3 1.0 0.0; 0.7 0.2 0.4",
        ),
        ("in.m:P", "P = [0.35 0.8\n     0.6 0.15];\n[rows, cols] = size(P);\n", "0.35 0.8; 0.6 0.15"),
        (
            "in.txt",
            (
                "6.999999999999999556e-01 2.000000000000000111e-01\n"
                "1.000000000000000056e-01 9.000000000000000222e-01\n"
            ),
            "0.7 0.2; 0.1 0.9",
        ),
        ("in.csv", "0.07000000000000001,0.5\n0.3,0.5600000000000001\n", "0.07 0.5; 0.3 0.56"),
        (
            "in.csv",
            "0.1,0.12345678901234567890123\n0.3,0.10000000000000001\n",
            "0.1 0.12345678901234567890123; 0.3 0.10000000000000001",
        ),
        ("in.csv", "1.0000000000000002,0.25\n-1e-17,1.0\n", "1 0.25; 0 1"),
        ("in.csv", "0,1\n0.9,1\n0,0.8\n", "0 1; 0.9 1; 0 0.8"),
        ("in.csv", "½,¼\n.1,.2\n", "1/2 1/4; 0.1 0.2"),
        ("in.csv", "fever,cough,patient\n0.25,0.5,p1\n0,0.75,p2\n", "0.25 0.5; 0 0.75"),
        ("in.csv", "1,00\n0,00\n1,00\n", "1; 0; 1"),
        ("in.csv", "sep=;\nsick\n1,0\n0,0\n", "1; 0"),
        ("in.csv", "sep=,\nCrisp\n1,0\n0,0\n", "1 0; 0 0"),
        ("in.csv", "size;who\n0,9;Smith, 0\n0,4;Smith, 1\n", "0.9; 0.4"),
        ("in.csv", "tap 1\n0.9\n0.4\n", "0.9; 0.4"),
        ("in.tsv", "tap 0\ttap 1\n0.9\t0.4\n", "0.9 0.4"),
        ("in.tsv", "\ttap 0\nMay\t1\nJune\t0.4\n", "1; 0.4"),
        ("in.csv", "0,1/2\n1,.5\n", "0 1/2; 1 0.5"),
        ("in.txt", "μ(x) = 0.8, 0.45", "0.8 0.45"),
        ("in.txt", "A∘B = 1, 0.45", "1 0.45"),
        ("in.txt", "{1/2, 2/3}", "1/2 2/3"),
        ("in.txt", "[0.1/3 0.2/3]", "1/30 1/15"),
        ("in.csv", "x,0.1,0.5\ny,0.1,0.2\n", "0.1 0.5; 0.1 0.2"),
        ("in.csv", "no,yes\n1,0\n0,1\n1,0\n", "1 0; 0 1; 1 0"),
    ],
)
def test_a_file_gives_what_its_author_meant(read, name, text, rows):
    found = read(text, name)
    assert np.atleast_2d(found.tolist()).tolist() == [list(map(F, row.split())) for row in rows.split(";")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("in.txt", "0.6, 0.3; 0.1, 0.8\n0.4, 0.5; 0.9, 0.0\n", "at the semicolons or at the line ends"),
        ("in.txt", "T = {<<a,m>, 0.45>, <<a,n>, 0.9>, <<b,m>, 0.05>, <<b,n>, 0.6>}\n", "is not a number"),
        ("in.csv", "0,1\n0.9,0.2\n0.1,0.8\n", "may be data, or column numbers from pandas"),
        ("in.csv", "a,b\n0.9,0.1\n,\n0.1,0.9\n", "line 3, column 1: the cell is empty"),
        ("in.csv", "no,yes\n1,0\n0,1\n", "may be data, or the numbers of the rows"),
        ("in.csv", "x,0.1,0.5\nr,.1,.2\ns,.3,.4\n", "may be data, or headings that are numbers"),
        (
            "in.csv",
            "x1,x2,x3\n02-Jan,0.3,0.4\n04-Mar,0.1,0.9\n",
            "fractions that a spreadsheet turned into dates",
        ),
        ("in.m:A", "A = [0 .2; .1 0];\nfor i = 1:2, A(i,i) = 1; end\n", "line 2: 'A(i,i) = 1' may change A"),
        (
            "in.csv",
            "0\n0.9\n0.1\n",
            "header=True (--header) if it is a header, or header=False (--no-header)",
        ),
        ("in.csv", "0,1\n1,0\n", "column numbers from pandas"),
        ("in.csv", "1\n0.5\n1.0\n", "column numbers from pandas"),
        ("in.csv", "patient,0,1\np1,0.5,0.2\n", "column numbers from pandas"),
        ("in.csv", "0,0.5\n1,0.25\n", "row numbers from pandas"),
        ("in.csv", "0,1,1\n1,0,1\n", "row numbers from pandas"),
        ("in.csv", "0,0.5,1\n", "row numbers from pandas"),
        ("in.csv", "sick\n1,0\n0,0\n1,0\n", "line 3, column 1: 0,0 may be one number or two"),
        ("in.csv", "1,0\n1,5e-32\n", "may be one number or two"),
        ("in.csv", "level,0.1,0.5\nr1,0.3,0.2\nr2,0.3,0.4\n", "headings that are numbers"),
        ("in.csv", "a,b\n,\n0.1,0.9\n", "line 2, column 1: the cell is empty"),
        ("in.csv", "a,b\n,0\n0,1\n1,1\n", "line 2, column 1: the cell is empty"),
        ("in.csv", "a,b,c\n,0,1\n0,1,0.5\n", "line 2, column 1: the cell is empty"),
        ("in.csv", "1,0.1,1.0\n0,0.9,0.2\n", "row numbers from pandas"),
        (
            "in.md",
            "|   0 |   1 |\n|----:|----:|\n| 0.9 | 1   |\n| 0.1 | 0.8 |\n",
            "column numbers from pandas",
        ),
        ("in.m:A", "A = [.1 .2];\neval('A = 1');", "eval('A = 1')"),
        ("in.csv", ",\n0.1,0.9\n", "line 1, column 1: the cell is empty"),
        ("in.csv", "p1,,\np2,0.1,0.9\n", "line 1, column 2: the cell is empty"),
        ("in.csv", "a,b\n" + "0.9,0.1\n" * 200 + ",\n0.1,0.9\n", "line 202, column 1: the cell is empty"),
        ("in.csv", "0.3,Jan-02\n0.1,Mar-04\n", "turned into dates"),
        ("in.csv", "x1,x2\n2024-01-02,0.3\n2024-03-04,0.1\n", "turned into dates"),
        ("in.csv", "C' = 0.8, 0.45, 0.1\n", "data with a name before it"),
        ("in.txt", "b: 0.8, 0.45, 0.1\n", "data with a name before it"),
        ("in.txt", "0.9/1, 0.6/2", "may be a quotient, or a degree and its element"),
        ("in.txt", "{1/2, 1/3}", "may be a fuzzy set of degree/element terms, or fractions"),
        ("in.txt", "{(0, 0.5), (1, 1)}", "pairs, or a matrix"),
        ("in.txt", "0.5/a + 0.2/a", "names its element 'a' more than once"),
    ],
    ids=lambda text: text[:30],
)
def test_a_file_that_reads_two_ways_is_refused(read, name, text, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        read(text, name)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("{0.9/1, 1/2}", ("1", "2")),
        ("0.9/10 + 1/20", ("10", "20")),
        ("K = 0.9/very hot + 1/cold", ("very hot", "cold")),
        ("{(a, 0.9), (b, 1)}", ("a", "b")),
        (r"$\tilde{A} = \left\{ \frac{0.9}{x_1} + \frac{1}{x_{2}} \right\}$", ("x_1", "x_2")),
    ],
)
def test_a_fuzzy_set_is_a_labelled_vector(text, labels):
    assert (fx.array(text).tolist(), fx.array(text).labels) == ([F("0.9"), 1], (labels,))


SCRIPT = "A = [0 .2; .1 0];\n"


@pytest.mark.parametrize(
    "rest",
    [
        "disp(A)",
        "A",
        "B = A * 2;",
        "b(A > 0) = 1;",
        "if A(1) > 0, B = 1; end",
        "fprintf('%d A = \\n', 1); disp(A)",
        "plot(A); title('A = x')",
        "print(A.max())",
    ],
)
def test_a_later_use_of_a_variable_is_passed_over(read, rest):
    assert read(SCRIPT + rest, "in.m:A") == [[0, 0.2], [0.1, 0]]


@pytest.mark.parametrize(
    "rest",
    [
        "A = A';",
        "A (1, 2) = 1",
        "A *= 2",
        "A++;",
        "[A, b] = deal(1, 2);",
        "A, b = b, A",
        "if 1 A(1) = 0; end",
        "fprintf('%d', 1); A(1) = 0",
        "load other.mat",
        "for A = 1:2, end",
        "A.sort()",
        "np.fill_diagonal(A, 1)",
        "diag(A) <- 1",
        "for (i in 1:2) {\n A[i, i] <- 1\n}",
        "for i in range(2): A[i][i] = 1",
    ],
)
def test_a_later_change_to_a_variable_is_refused(read, rest):
    with pytest.raises(fx.InputError, match=r"line 2: .* may change A"):
        read(SCRIPT + rest, "in.m:A")


@pytest.mark.parametrize("form", ["%.18e", "%.17g", "%.16e", "%.16E", "%.20f", "%24.16e", "%#.17g"])
@pytest.mark.parametrize("rows", [3, 300])
def test_printed_doubles_are_those_doubles(tmp_path, form, rows):
    values = np.random.default_rng(rows).uniform(0.01, 1, (rows, 3))
    values[:, 0], values[1] = values[:, 0].round(2), [0, 1, 1 + 2**-52]
    np.savetxt(tmp_path / "A.csv", values, form, ",")
    expected = [[min(F(repr(value)), 1) for value in row] for row in values.tolist()]
    assert fx.read(tmp_path / "A.csv").tolist() == expected


def test_printed_doubles_in_json_and_scripts(read):
    assert read("[0.10000000000000001, 0.5]", "A.json") == [0.1, 0.5]
    assert read("A = [0.10000000000000001 0.5];", "A.m") == [[0.1, 0.5]]


def test_one_number_that_printf_did_not_give_keeps_the_file_exact(read):
    found = read("0.10000000000000001\n" * 40_000 + "0.3\n")
    assert (found[0, 0], found[-1, 0]) == (F("0.10000000000000001"), F("0.3"))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "tex", "m"])
@pytest.mark.parametrize(
    "data",
    [
        fx.array([["0.10000000000000001", "0.5"]]),
        fx.array([[0.1, 2**-30]], floats="binary"),
        fx.array([[0, 1], [0.5, 0.25]]),
        fx.array([[0, 0.5], [1, 0.25]]),
        fx.array([[0], [0.5]]),
        fx.array([[0.1, 0.5], [0.3, 0.2]]).with_labels(["x", "r"], None),
    ],
)
def test_our_own_exports_have_one_reading(tmp_path, suffix, data):
    fx.write(data, tmp_path / f"A.{suffix}")
    found = fx.read(tmp_path / f"A.{suffix}")
    assert (found.tolist(), found.labels) == (data.tolist(), data.labels)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_float_may_miss_a_bound_by_16_units_in_the_last_place(dtype):
    unit = np.finfo(dtype).eps
    assert fx.array(np.array([1 + 16 * unit, -16 * unit, 0.5], dtype)).tolist() == [1, 0, F(1, 2)]
    for outside in (1 + 17 * unit, -17 * unit):
        with pytest.raises(fx.InputError, match="is outside"):
            fx.array(np.array([outside], dtype))


def test_text_that_is_no_float_may_not_miss_a_bound(read):
    with pytest.raises(fx.InputError, match="is outside"):
        read("0.5,1.00000000000000000001\n")


def test_a_formula_that_was_never_computed_is_refused(tmp_path):
    for name, saved in (("lacking.xlsx", {}), ("given.xlsx", {"value": 0.25})):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            sheet = book.add_worksheet()
            sheet.write(0, 0, 0.5)
            sheet.write_formula(0, 1, "=A1/2", **saved)
    assert fx.read(tmp_path / "given.xlsx") == [[0.5, 0.25]]
    with pytest.raises(fx.InputError, match=r"cell B1\): the formula has no saved value"):
        fx.read(tmp_path / "lacking.xlsx")


DAYS = datetime.datetime(2024, 1, 2), datetime.datetime(2024, 3, 4)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[DAYS[0], 0.3], [DAYS[1], 0.1]], "turned into dates"),
        ([["x1", "x2"], [DAYS[0], 0.3], [DAYS[1], 0.1]], "turned into dates"),
        ([DAYS, [0.3, 0.1]], "turned into dates"),
        ([["a", "b"], [0.9, 0.1], [None, None], [0.1, 0.9]], r"cell A3\): the cell is empty"),
        ([[0, 1], [0.9, 1], [0, 0.8]], "column numbers from pandas"),
    ],
)
def test_a_sheet_that_reads_two_ways_is_refused(tmp_path, rows, message):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "A.xlsx")
    with pytest.raises(fx.InputError, match=message):
        fx.read(tmp_path / "A.xlsx")


def test_an_index_of_dates_labels_a_sheet(tmp_path):
    pd.DataFrame({"x": [0.3, 0.1]}, DAYS).to_excel(tmp_path / "A.xlsx")
    assert fx.read(tmp_path / "A.xlsx").labels == (("2024-01-02", "2024-03-04"), ("x",))
