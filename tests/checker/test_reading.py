"""The checker reads a problem as its author meant it, or refuses it."""

import json
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sympy
from scipy import sparse

import fuzzyexact as fx
from fuzzyexact import checker
from tests.checker.test_certificates import VERSION_1, A, B
from tests.checker.test_compositions import INFIMUM

EXACT = [[Fraction(str(value)) for value in row] for row in A]
TARGETS = [[Fraction(str(value)) for value in B]]
ROWS, COLUMNS = ["May", "June", "July"], ["hot", "wet", "dark"]
FRAME, SERIES = pd.DataFrame(A, ROWS, COLUMNS), pd.Series(B, ROWS)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda: pl.DataFrame(A, orient="row"),
        lambda: pl.DataFrame(A, orient="row").cast({"column_1": pl.Float32}),
        lambda: FRAME.astype({"hot": "float32"}),
        lambda: FRAME.astype("Float32"),
        lambda: FRAME.astype("float32[pyarrow]"),
        lambda: sympy.Matrix(EXACT),
        lambda: np.matrix(A),
        lambda: np.float16(A),
        lambda: list(np.float32(A)),
        lambda: list(fx.array(A)),
        lambda: [[Decimal(str(value)) for value in row] for row in A],
    ],
)
def test_a_matrix_is_read_by_rows_and_at_its_own_width(make):
    assert checker.read_problem(make(), B) == (EXACT, TARGETS)


@pytest.mark.parametrize(
    ("matrix", "target"),
    [
        (FRAME, SERIES.iloc[::-1]),
        (FRAME, SERIES.iloc[::-1].to_frame().T),
        (FRAME, pd.Series(B, dtype="float32")),
        (FRAME, pl.Series(B, dtype=pl.Float32)),
        (FRAME, pl.DataFrame({"July": [0.9], "May": [0.2], "June": [0.3]})),
        (FRAME.set_axis(ROWS, axis=1), SERIES.iloc[::-1]),
        (pd.DataFrame(A), pd.Series(B).iloc[::-1]),
        (pd.DataFrame(A), SERIES),
        (fx.array(pd.DataFrame(A)), fx.array(pd.Series(B).iloc[::-1])),
        (fx.array(FRAME), fx.array(SERIES.iloc[::-1])),
        (A, sympy.Matrix(TARGETS[0])),
    ],
)
def test_labels_decide_the_order(matrix, target):
    assert checker.read_problem(matrix, target) == (EXACT, TARGETS)


@pytest.mark.parametrize(
    ("matrix", "target", "reason"),
    [
        (FRAME, pd.Series(B, ["May", "June", "April"]), "do not match"),
        (FRAME, pd.Series(B, ["july", "june", "may"]), "do not match"),
        (FRAME.set_axis(list("aab")), pd.Series(B, list("aba")), "do not match"),
        (pd.DataFrame(A), pd.Series(B, [1, 2, 3]), "do not match"),
        (FRAME.reset_index(drop=True), pd.Series(B, COLUMNS), "by the columns of A"),
        (pd.DataFrame(A, columns=["0.5", "0.25", "0.1"]), B, "header or index was misread"),
        (pd.DataFrame({"Unnamed: 0": [0, 1], "hot": [0.5, 0.2]}), B[:2], "header or index was misread"),
        (pa.table(FRAME), B, "must be a list"),
        (sparse.csr_array(A), B, "must be a list"),
        (pl.DataFrame(A).lazy(), B, "must be a list"),
        (A, set(B), "must be a list"),
        (A, dict(enumerate(B)), "must be a list"),
        (A, b"\0\1\1", "must be a list"),
        (A, namedtuple("Months", ROWS)(*B), "must be a list"),
        ([row for _, row in FRAME.iterrows()], B, "is not a number"),
        (sympy.Matrix(A), B, "is not a number"),
        (np.ma.masked_less(A, 0.2), B, "is not a number"),
        (np.zeros((3, 3, 1)), B, "is not a number"),
        (A, pl.Series([0.2, None, 0.9]), "is not a number"),
        (A, [0.2, 0.3, 1 + 17 * 2**-52], "is not a number"),
        (A, [0.2, 0.3, "1.0000000000000002"], "is not a number"),
    ],
)
def test_what_could_be_misread_is_refused(matrix, target, reason):
    with pytest.raises(ValueError, match=reason):
        checker.check(matrix, target, VERSION_1)


def test_a_float_that_just_misses_a_bound_is_that_bound():
    assert checker.read_problem([[1 + 16 * 2**-52, -1e-17]], [np.float32(1 + 2**-23)]) == ([[1, 0]], [[1]])


def test_the_right_hand_side_gives_a_flat_matrix_its_shape():
    assert checker.read_problem([0, 1], [1]) == ([[0, 1]], [[1]])
    assert checker.read_problem([0, 1], [1, 1]) == ([[0], [1]], [[1, 1]])


@pytest.fixture
def run(tmp_path, capsys):
    def on_texts(matrix, target, certificate=VERSION_1):
        paths = [tmp_path / name for name in ("A.csv", "b.csv", "proof.json")]
        for path, text in zip(paths, (matrix, target, json.dumps(certificate)), strict=True):
            path.write_text(text)
        return checker.main(list(map(str, paths))), "".join(capsys.readouterr())

    return on_texts


@pytest.mark.parametrize("delimiter", ", \t")
@pytest.mark.parametrize("form", ["%.18e", "%.17g", "%.16g", " %.16e", "%.20f"])
def test_printed_doubles_are_those_doubles(run, form, delimiter):
    matrix = "\n".join(delimiter.join(form % value for value in row) for row in A)
    assert run(matrix, "\n".join(form % value for value in B))[0] == 0


@pytest.mark.parametrize("form", ["%r", "%.18E", "%.17g", "%.17f", "%.30f", "%.40g"])
def test_printed_doubles_may_stand_beside_integers(form):
    rows = [["1", form % 0.7], ["0", form % (1 + 2**-52)]]
    assert checker.read(checker.numbers(rows), "A").cells == [[1, Fraction(7, 10)], [0, 1]]


@pytest.mark.parametrize("text", ["0.10000000000000001", "0.6999999999999999556", "0.69999999999999995559"])
def test_an_exported_long_decimal_reads_back_equal(text):
    exported = fx.export(fx.array([[text, "1"]]), "csv")
    assert checker.read(checker.numbers(checker.split(exported, "A")), "A").cells == [[Fraction(text), 1]]


def test_quotes_and_runs_of_blanks_need_no_other_separator():
    assert checker.split('"0.5"\n"1/3"\n', "b") == [["0.5"], ["1/3"]]
    assert checker.split('  0.5   1 \n"0" 0.25\n', "A") == [["0.5", "1"], ["0", "0.25"]]


def test_other_long_decimals_stay_exact():
    assert checker.numbers([["0.1", "0.10000000000000001"]]) == [["0.1", "0.10000000000000001"]]


@pytest.mark.parametrize(
    ("matrix", "target", "reason"),
    [
        ("0,1\n0.9,0.2\n0.1,0.8\n", "0\n0.5\n0.4\n", "pandas' header"),
        ("0,1\n1,0\n1,1\n", "0\n1\n0\n", "pandas' header"),
        ("0,1\n0.9,0.2\n0.1,0.8\n", "0.5\n0.4\n", "A has 3 rows but b has 2"),
        ("0.9,0.1\n,\n0.1,0.9\n", "0.5\n0.4\n", "A.csv[1, 0] = ''"),
        ("0.9,0.1\n0.1,0.9\n", "0.5\n\n0.4\n", "b.csv is ragged or empty at row 1"),
        ("0,1;1,0\n", "0.5\n", "decimal commas or separators"),
        ("", "0.5\n", "A.csv must be a list with entries"),
    ],
)
def test_a_doubtful_file_is_refused(run, matrix, target, reason):
    status, message = run(matrix, target)
    assert status != 0
    assert reason in message


@pytest.mark.parametrize(("matrix", "target"), [("0,1\n0.9,1\n0,0.8", "0\n0\n0"), ("0,1\n1,1", "0.0\n0")])
def test_a_first_row_that_pandas_cannot_have_written_is_data(run, matrix, target):
    certificate = VERSION_1 | {"distance": "0", "solutions": [["0", "0"]], "obstacle": None}
    assert run(matrix, target, certificate)[0] == 0


def test_the_verdict_says_that_an_infimum_is_not_attained(run):
    verdict = "Certified: the min-godel error has the infimum 0, not attained\n"
    assert run("0.75", "0.75", INFIMUM) == (0, verdict)
