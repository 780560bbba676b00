"""What pandas, Polars, NumPy and `csv` save reads back equal or is refused, and never reads differently.

There are two exceptions, which the last two tests state: files that are, byte for byte, how everyone else
saves another matrix. Run with -s to see the share refused.
"""

import csv
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx

ENTRIES = [st.sampled_from([0, 1]), st.integers(0, 10).map(lambda k: k / 10), st.floats(0, 1)]
ROW_NAMES = ["p{}", "run {}", "Smith, {}", 'é"{}', "2024-01-1{}"]
COLUMN_NAMES = ["x{}", "tap {}", "a;b{}", "größe_{}"]
TWO_CRISP_COLUMNS = rb"(?:\xef\xbb\xbf)?(?:[01],[01]\r?\n)+"


@st.composite
def matrices(draw):
    """Values, with labels or None for each axis."""
    shape = draw(st.integers(1, 6)), draw(st.integers(1, 4))
    entries = draw(st.sampled_from(ENTRIES))
    values = np.array([[draw(entries) for _ in range(shape[1])] for _ in range(shape[0])])
    patterns = (draw(st.none() | st.sampled_from(names)) for names in (ROW_NAMES, COLUMN_NAMES))
    labels = [
        pattern and tuple(map(pattern.format, range(n))) for pattern, n in zip(patterns, shape, strict=True)
    ]
    return values, *labels


def with_pandas(path, choose, values, rows, columns):
    frame = pd.DataFrame(values, rows and list(rows), columns and list(columns))
    header, index = choose(True, False), choose(True, False)
    frame.index.name = choose(None, None, "id", "sample", "patient" if rows else "index")
    table = frame.iloc[:, 0] if values.shape[1] == 1 and choose(False, True) else frame
    if path.suffix == ".xlsx":
        margins = choose({}, {}, {"startrow": 2, "startcol": 1})
        table.to_excel(path, header=header, index=index, **margins)
    else:
        style = choose({}, {"sep": "\t"}, {"sep": " "}, {"sep": ";"}, {"sep": ";", "decimal": ","})
        style |= choose({}, {"quoting": csv.QUOTE_ALL}, {"quoting": csv.QUOTE_NONNUMERIC})
        style |= choose({}, {"encoding": "utf-8-sig", "lineterminator": "\r\n"})
        # %g below the header `0` or `0,1` has a test of its own, below.
        is_header_like_data = header and not columns and values.shape[1] <= 2
        formats = [None, "%.18e", *rounding_formats(values), *["%.17g"] * (not is_header_like_data)]
        table.to_csv(path, header=header, index=index, float_format=choose(*formats), **style)
    return rows if index else None, columns if header else None


def rounding_formats(values):
    """Formats with few places, if they lose nothing."""
    return ["%.2f", "%.6f"] if (values.round(1) == values).all() else []


def with_polars(path, choose, values, rows, columns):
    frame = pl.DataFrame(values, columns and list(columns), orient="row")
    names, header = tuple(frame.columns), choose(True, False)
    if rows:
        frame.insert_column(choose(0, 1, len(names)), pl.Series("who", rows))
    elif choose(False, False, True):
        frame = frame.with_row_index()
    style = choose({}, {"separator": "\t"}, {"separator": ";"}, {"separator": ";", "decimal_comma": True})
    style |= {"quote_style": choose("necessary", "always", "non_numeric"), "include_bom": choose(False, True)}
    frame.write_csv(path, include_header=header, **style)
    return rows, names if header else None


def with_numpy(path, choose, values, rows, columns):
    delimiter, comments = choose(" ", ",", "\t", ";", ", "), choose("# ", "")
    names = columns and tuple(f"x{j}" for j in range(len(columns)))
    header = delimiter.join(names or ())
    form = choose("%.18e", "%.17g", "%s", *rounding_formats(values))
    np.savetxt(path, values, form, delimiter, header=header, comments=comments)
    return None, None if comments else names


def with_csv(path, choose, values, rows, columns):
    lines = (
        [[name, *row] for name, row in zip(rows, values.tolist(), strict=True)] if rows else values.tolist()
    )
    header = [[choose("", "name"), *columns] if rows else columns] if columns else []
    quoting = choose(csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, choose("excel", "excel-tab", "unix"), quoting=quoting).writerows(header + lines)
    return rows, columns


@pytest.mark.parametrize(
    ("save", "suffix", "share"),
    [
        (with_pandas, "csv", 4),
        (with_pandas, "xlsx", 0.5),
        (with_polars, "csv", 2),
        (with_numpy, "txt", 2),
        (with_csv, "csv", 2),
    ],
)
def test_a_saved_matrix_reads_back_equal_or_is_refused(tmp_path, save, suffix, share):
    path, outcomes = tmp_path / f"A.{suffix}", Counter()

    @settings(max_examples=int(share * settings().max_examples))
    @given(matrices(), st.data())
    def check(matrix, data):
        values = matrix[0].round(12) if suffix == "xlsx" else matrix[0]  # A workbook keeps 16 digits.
        path.unlink(missing_ok=True)
        labels = save(path, lambda *options: data.draw(st.sampled_from(options)), values, *matrix[1:])
        try:
            found = fx.read(path)
        except fx.InputError:
            outcomes["refused"] += 1
            return
        if values.shape[1] == 1 and re.fullmatch(TWO_CRISP_COLUMNS, path.read_bytes()):
            outcomes["a crisp matrix"] += 1
            assert found == np.loadtxt(path, delimiter=",", ndmin=2, encoding="utf-8-sig")
            return
        outcomes["equal"] += 1
        expected = [[Fraction(repr(value)) for value in row] for row in values.tolist()]
        assert (found.tolist(), found.labels) == (expected, labels), path.read_bytes()[:200]

    check()
    print(f"\n{save.__name__}, .{suffix}: {dict(outcomes)} of {outcomes.total()}")
    assert outcomes["refused"] < 0.4 * outcomes.total()


def test_a_numbered_header_above_mixed_spellings_is_the_very_file_that_others_write_for_data(tmp_path):
    path, values = tmp_path / "A.csv", [[0.9, 1], [0, 0.8]]
    np.savetxt(path, [[0, 1], *values], "%g", ",")
    framed = pd.DataFrame(values).to_csv(index=False, float_format="%g", lineterminator="\n")
    assert framed == path.read_text()
    assert fx.read(path) == [[0, 1], *values]
    assert fx.read(path, header=True) == values


def test_a_bare_column_of_ones_and_tenths_with_decimal_commas_is_the_very_file_of_a_crisp_matrix(tmp_path):
    path = tmp_path / "A.csv"
    np.savetxt(path, np.eye(2), "%d", ",")
    style = {"sep": ";", "decimal": ",", "header": False, "index": False, "lineterminator": "\n"}
    assert pd.Series([1, 0.1]).to_csv(**style) == path.read_text()
    assert fx.read(path) == np.eye(2)
    path.write_text("sep=;\n" + path.read_text())
    assert fx.read(path) == [[1], [0.1]]
