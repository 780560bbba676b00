"""What pandas, Polars, NumPy and `csv` save reads back equal or is refused, and never reads differently.

Run with -s to see the share refused.
"""

import csv
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fuzzyexact as fx

ENTRIES = [st.sampled_from([0, 1]), st.integers(0, 10).map(lambda k: k / 10), st.floats(0, 1)]
ROW_NAMES = ["p{}", "run {}", "Smith, {}", 'é"{}', "2024-01-1{}"]
COLUMN_NAMES = ["x{}", "tap {}", "a;b{}", "größe_{}"]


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
    # With no header, row numbers beside one or two rows of integers are a crisp matrix to any reader.
    assume(header or not index or rows or len(values) > 2 or values.dtype.kind == "f")
    if path.suffix == ".xlsx":
        frame.to_excel(path, header=header, index=index)
    else:
        style = choose(
            {},
            {"sep": "\t"},
            {"sep": " "},
            {"sep": ";", "decimal": ","},
            {"float_format": "%.18e"},
            {"quoting": csv.QUOTE_ALL},
            {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
        )
        frame.to_csv(path, header=header, index=index, **style)
    return rows if index else None, columns if header else None


def with_polars(path, choose, values, rows, columns):
    frame = pl.DataFrame(values, columns and list(columns), orient="row")
    names, header = tuple(frame.columns), choose(True, False)
    if rows:
        frame.insert_column(choose(0, 1, len(names)), pl.Series("who", rows))
    style = {"separator": choose(",", ";", "\t"), "quote_style": choose("necessary", "always", "non_numeric")}
    frame.write_csv(path, include_header=header, **style)
    return rows, names if header else None


def with_numpy(path, choose, values, rows, columns):
    delimiter, comments = choose(" ", ",", "\t", ";"), choose("# ", "")
    names = columns and tuple(f"x{j}" for j in range(len(columns)))
    header = delimiter.join(names or ())
    np.savetxt(path, values, choose("%.18e", "%.17g", "%s"), delimiter, header=header, comments=comments)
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
        outcomes["equal"] += 1
        expected = [[Fraction(repr(value)) for value in row] for row in values.tolist()]
        assert (found.tolist(), found.labels) == (expected, labels), path.read_bytes()[:200]

    check()
    print(f"\n{save.__name__}, .{suffix}: {outcomes['refused']} of {outcomes.total()} refused")
    assert outcomes["refused"] < 0.4 * outcomes.total()
