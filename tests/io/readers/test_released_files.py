"""The files in released/ were written by the first release, from the arrays below."""

from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest

import fuzzyexact as fx

FOLDER = Path(__file__).with_name("released")
SAVED = {
    "plain": ([[F("0.1"), F(1, 3)], [0, F("0.10000000000000001")]], (None, None)),
    "labelled": ([[F("0.30000000000000004"), 1], [F(1, 4), F("1e-30")]], (("May, 1st", "0.5"), ("no", "=α"))),
    "vector": ([F("0.10000000000000001"), F(1, 2)], (("hot", "id"),)),
}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "tex", "m"])
@pytest.mark.parametrize("name", SAVED)
def test_an_export_reads_back_equal(name, suffix):
    found = fx.read(FOLDER / f"{name}.{suffix}")
    assert (found.tolist(), found.labels) == SAVED[name]


@pytest.mark.parametrize(("suffix", "composition"), [("json", "min-max"), ("csv", None)])
def test_saved_weights_read_back_equal(suffix, composition):
    weights, recorded = fx.read_weights(FOLDER / f"weights.{suffix}")
    assert (weights.tolist(), weights.labels, recorded) == (*SAVED["labelled"], composition)


def test_saved_weights_that_start_like_row_numbers_open():
    assert fx.read_weights(FOLDER / "weights_from_zero.csv").weights == [[0, 1, 0.5]]


def test_weights_beside_the_row_numbers_of_pandas_are_refused(tmp_path):
    pd.DataFrame([[1, 0.5]], dtype=float).to_csv(tmp_path / "W.csv", header=False)
    with pytest.raises(fx.InputError, match="row numbers from pandas"):
        fx.read_weights(tmp_path / "W.csv")
