import io
import re
import shutil
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

import fuzzyexact as fx

VALUES = np.array([[0.1, 0.57], [1 / 3, 1]])
FRAME = pd.DataFrame(VALUES, ["a", "b"], ["x", "y"])
LABELS = (("a", "b"), ("x", "y"))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, content):
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
    return name


def assert_refused(path, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        fx.read(path)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return "book.xlsx"


def test_a_workbook_with_labels_away_from_the_corner():
    FRAME.to_excel("a.xlsx", startrow=2, startcol=1)
    assert (fx.read("a.xlsx"), fx.read("a.xlsx").labels) == (fx.array(VALUES), LABELS)


def test_a_sheet_is_chosen_by_name():
    path = workbook(A=[["A title"], [], ["2/3", True]], b=[[0.5], [0]])
    assert_refused(path, "more than one sheet ('A', 'b'): keep one, or end the file's path with a colon")
    assert fx.read(f"{path}:A").tolist() == [[F(2, 3), 1]]
    assert fx.read(f"{path}:b") == [[0.5], [0]]
    assert_refused(f"{path}:c", "no sheet named 'c', only 'A', 'b'")


def test_a_sheet_of_notes_is_passed_over():
    assert fx.read(workbook(Notes=[["Measured in May"]], A=[[0.5, 1]])) == [[0.5, 1]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0, 1, 1], [0, None, 1]], "sheet 'A', row 2, column 2 (cell B2): the cell is empty"),
        ([[0, "=A1"], [1, "=A2"]], "(cell B1): the formula has no saved value"),
        ([[pd.Timestamp("2024-01-02")], [0.5]], "(cell A1): '2024-01-02' is not a number"),
    ],
)
def test_a_bad_cell_of_a_workbook_is_named(rows, message):
    assert_refused(workbook(A=rows), message)


def test_mat_files():
    scipy.io.savemat("one.mat", {"A": VALUES.astype(np.float32), "note": "text"}, do_compression=True)
    assert fx.read("one.mat").tolist() == [[F("0.1"), F("0.57")], [F("0.33333334"), 1]]
    scipy.io.savemat("two.mat", {"A": scipy.sparse.csc_array(VALUES), "b": [[0.5], [2]]})
    assert fx.read("two.mat:A") == VALUES
    assert_refused("two.mat", "more than one numeric variable ('A', 'b')")
    assert_refused("two.mat:b", "two.mat:b, row 2, column 1: 2.0 is outside [0, 1]")


@pytest.mark.parametrize("compressed", [False, True])
def test_each_kind_of_mat_variable(compressed):
    ones = np.array([[0, 1, 1], [1, 0, 0]])
    kinds = {kind: ones.astype(kind) for kind in ("bool", "int8", "uint16", "int64", "float64")}
    kinds["mask"] = scipy.sparse.csc_array(ones > 0)
    others = {"z": ones * 1j, "cube": np.zeros((2, 2, 2)), "record": {"x": 1}}
    scipy.io.savemat("a.mat", kinds | others, do_compression=compressed)
    assert all(fx.read(f"a.mat:{name}") == ones for name in kinds)
    assert_refused("a.mat:z", "complex numbers")
    assert_refused("a.mat:cube", "has shape (2, 2, 2)")
    assert_refused("a.mat:record", "no numeric variable named 'record'")


@pytest.mark.skipif(not shutil.which("octave"), reason="needs Octave")
def test_what_octave_saves():
    script = (
        "A = [.1 .57; 1/3 1]; s = single([.1 .57]); mask = sparse(A > 0); "
        "save text.mat A s; save -v7 v7.mat A s mask"
    )
    subprocess.run(["octave", "-qfH", "--eval", script], capture_output=True, check=True)
    for file in ("text.mat", "v7.mat"):
        assert fx.read(f"{file}:A") == VALUES
        assert fx.read(f"{file}:s").tolist() == [[F("0.1"), F("0.57")]]
    assert fx.read("v7.mat:mask") == [[1, 1], [1, 1]]


def test_a_mat_file_with_an_unknown_type_or_cut_short_is_refused():
    whole = io.BytesIO()
    scipy.io.savemat(whole, {"A": VALUES})
    data = whole.getvalue()
    assert_refused(put("a.mat", data[:-40] + b"\xff" + data[-39:]), "not a MAT-file")
    assert_refused(put("a.mat", data[:-8]), "not a MAT-file")


def test_numpy_files():
    np.save("a.npy", VALUES[0])
    np.savez("a.npz", A=VALUES, b=[0.5, np.nan])
    assert (fx.read("a.npy"), fx.read("a.npz:A")) == (fx.array(VALUES[0]), fx.array(VALUES))
    assert_refused("a.npz:b", "entry 2: nan is not a number")


def test_nothing_is_unpickled():
    np.save("a.npy", np.array([F(1, 2)]))
    assert_refused("a.npy", "Object arrays cannot be loaded")


def test_json():
    assert fx.read(put("a.json", '[0.12345678901234567890123, "1/3"]')).tolist() == [
        F("0.12345678901234567890123"),
        F(1, 3),
    ]
    assert fx.read(put("a.json", '{"A": [[0, 1]], "b": [1]}') + ":A") == [[0, 1]]
    assert fx.read(put("a.json", '{"x": 0, "y": 1}')).labels == (("x", "y"),)
    assert fx.read(put("a.json", FRAME.to_json(orient="split"))).labels == LABELS
    records = fx.read(put("a.json", '[{"x": 0, "y": 1, "_row": "a"}, {"y": 1, "x": 0.5, "_row": "b"}]'))
    assert (records.tolist(), records.labels) == ([[0, 1], [0.5, 1]], LABELS)


def test_a_variable_of_a_script_is_chosen_by_name():
    path = put("data.m", "A = [0.1 0.2];  b = 0.5;\n\nc = [0 1\n     1 2];\n")
    assert (fx.read(f"{path}:A"), fx.read(f"{path}:b")) == (fx.array([[0.1, 0.2]]), fx.array([[0.5]]))
    assert_refused(f"{path}:c", "line 4, column 2: '2' is outside [0, 1]")


def test_a_colon_may_be_part_of_a_file_name():
    put("a.csv", "0\n")
    assert fx.read(put("a.csv:1", "1\n")) == [[1]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "[[0, 1],\n [1 0]]", "a.json, line 2, column 5: not valid JSON"),
        ("a.json", "[[0, null]]", "a.json, row 1, column 2: None is not a number"),
        ("a.json", '{"x": 0, "x": 1}', "the key 'x' appears twice"),
        ("a.json", FRAME.to_json(), "may be rows or columns"),
        ("a.json", '[{"x": 0}, {"y": 0}]', "only one of rows 1 and 2 has the key 'x'"),
        ("a.json", "[" * 10**6, "limit of 2 levels"),
        ("a.tex", "\\begin{matrix}\n0 & 1 \\\\\n1 & x\n\\end{matrix}", "a.tex, line 3, column 2: 'x' is not"),
        ("a.csv", "x\né".encode("latin-1"), "a.csv, line 2: not UTF-8 text"),
        ("a.txt", "# Created by Octave\n# name: r\n# type: double_range\n0 1 0.25\n", "use save -v7"),
        (
            "a.txt",
            "# Created by Octave\n# name: A\n# type: matrix\n# rows: 2\n# columns: 1\n0\n",
            "do not fill",
        ),
        ("a.xls", "", "save the sheet as .xlsx or .csv"),
        ("a.xlsx", "0,1", "not an .xlsx workbook"),
        ("a.mat", "0,1", "not a MAT-file"),
        ("a.npy", "0,1", "not a file of numbers saved by NumPy"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(name, content, message):
    assert_refused(put(name, content), message)


def test_a_message_names_the_file_once():
    with pytest.raises(fx.InputError, match=r"^a\.json, row 1, column 2: 'NaN' is not a number$"):
        fx.read(put("a.json", "[[0, NaN]]"))


def test_a_path_that_cannot_be_read():
    assert_refused("none.csv", "none.csv: cannot read it: No such file")
    assert_refused(".", "cannot read it")


def test_a_file_past_the_size_limit_is_refused_unread():
    with open("a.csv", "wb") as file:
        file.truncate(2**30 + 1)
    assert_refused("a.csv", "larger than the limit of 1,073,741,824 bytes")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(fx.MissingExtraError, match=r"\.\[files\]"):
        fx.read(put("a.xlsx", ""))


@pytest.mark.parametrize("text", ["\ufeffx;y\r\n0,5;1\r\n", "0,5;1", "[0.5 1]", '{"A": [[0.5, 1]]}'])
def test_standard_input(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert fx.read("-") == [[0.5, 1]]


def test_a_small_file_loads_no_other_library():
    heavy = {"numba", "openpyxl", "pandas", "scipy", "sympy", "rich"}
    script = f"import sys, fuzzyexact; fuzzyexact.read('a.csv'); print({heavy} & set(sys.modules))"
    put("a.csv", "0.1,0.2,0.3\n" * 3)
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
