import array
import random
import re
from fractions import Fraction
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.io
import scipy.sparse
import sympy
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx

VALUES = [[0.1, 0.25], [0.0, 1.0]]
EXACT = [[F(1, 10), F(1, 4)], [0, 1]]


@pytest.mark.parametrize(
    "data",
    [
        VALUES,
        tuple(map(tuple, VALUES)),
        np.array(VALUES),
        np.asfortranarray(VALUES),
        np.array(VALUES, np.float32),
        np.array(VALUES, ">f8"),
        np.array(VALUES, object),
        np.array(VALUES, str),
        np.ma.array(VALUES),
        list(np.array(VALUES, np.float32)),
        [pd.Series(row, dtype="float32") for row in VALUES],
        [fx.array(row) for row in VALUES],
        scipy.sparse.csr_array(VALUES),
        sympy.Matrix(EXACT),
        pd.DataFrame(VALUES),
        pd.DataFrame(VALUES).astype({0: "float32"}),
        pd.DataFrame(VALUES).astype("Float32"),
        pd.DataFrame(VALUES).astype(str),
    ],
    ids=lambda data: type(data).__name__,
)
def test_every_container_gives_the_same_values(data):
    assert fx.array(data).tolist() == EXACT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "A is empty"),
        ([[], []], "A is empty"),
        (np.zeros((3, 0)), "A is empty"),
        (pd.DataFrame(), "A is empty"),
        (0.5, "A must be a vector or a matrix, not 0.5"),
        ({0.5}, "A must be a vector or a matrix"),
        (b"\0\1", "A must be a vector or a matrix"),
        (np.zeros((2, 2, 2)), "A must be a vector or a matrix, but has shape (2, 2, 2)"),
        ([[[0.5]]], "A[0, 0] = […] is nested deeper"),
        ([[0, 1], [0]], "A is ragged: A[0] has 2 entries but A[1] has 1"),
        ([[0, 1], 0], "A is ragged: A[0] has 2 entries but A[1] is 0"),
        (np.array([[0, 0.5], [np.nan, 2]]), "A[1, 0] = nan is not a number"),
        (np.array([[0, 2]]), "A[0, 1] = 2 is outside [0, 1]"),
        (np.ma.array([0.1, 0.2], mask=[0, 1]), "A[1] = -- is masked"),
        (pd.DataFrame({"a": [0, 1], "b": [0.5, 7.0]}), "A[1, 1] = 7.0 is outside [0, 1]"),
        (range(10**30), "A is larger than the limit"),
        ([[0] * 10**5] * 10**5, "A is larger than the limit"),
        (np.broadcast_to(0.5, (10**6, 10**6)), "A is larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_by_name(data, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        fx.array(data, name="A")


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@given(st.lists(st.floats(0, 1) | st.integers(0, 10**4).map(lambda k: k / 10**4), min_size=1, max_size=8))
def test_an_ndarray_means_what_numpy_prints(dtype, values):
    floats = np.array(values).astype(dtype)
    assert fx.array(floats).tolist() == [F(str(value)) for value in floats]


def test_many_floats_among_other_numbers():
    values = [k / 307 for k in range(300)]
    assert fx.array([F(1, 3), *values, "0.5"]).tolist() == [F(1, 3), *(F(repr(v)) for v in values), F(1, 2)]
    for bad in (2.0, "x"):
        with pytest.raises(fx.InputError, match=r"array\[301\]"):
            fx.array([F(1, 3), *values, bad])


def test_one_long_float_after_many_short_ones_is_not_rounded():
    values = np.full(100_000, 0.25)
    values[-1] = 0.1 + 0.2
    assert fx.array(values)[-1] == F("0.30000000000000004")


@pytest.mark.parametrize("bits", [3, 31, 62, 63, 64, 200])
def test_many_fractions_keep_their_values_and_a_bad_one_is_named(bits):
    generator = random.Random(bits)
    below = [generator.randrange(2 ** (bits - 1), 2**bits) for _ in range(150)]
    values = [0, 1, *(Fraction(generator.randrange(q), q) for q in below)] * 2
    assert fx.array(values).tolist() == values
    for bad in (Fraction(-1, 3), Fraction(4, 3)):
        with pytest.raises(fx.InputError, match=rf"array\[304\] = .*{abs(bad.numerator)}.* is outside"):
            fx.array([*values, bad])


SINGLES = np.array(VALUES, np.float32)


@pytest.mark.parametrize(
    "data",
    [
        pa.table({"a": SINGLES[:, 0], "b": SINGLES[:, 1].astype(float)}),
        pa.record_batch({"a": SINGLES[:, 0], "b": SINGLES[:, 1]}),
        [pa.array(row) for row in SINGLES],
        [pa.chunked_array([row]) for row in SINGLES],
        [pl.Series(row) for row in SINGLES],
        pl.Series(SINGLES),
        pl.Series(list(SINGLES)),
        pl.DataFrame({"a": SINGLES[:, 0], "who": ["p", "q"], "b": SINGLES[:, 1]}),
        pd.DataFrame({"a": SINGLES[:, 0], "who": ["p", "q"], "b": SINGLES[:, 1]}),
        pd.DataFrame(SINGLES).astype("float32[pyarrow]"),
        pd.DataFrame(SINGLES).astype("category"),
        pd.DataFrame(SINGLES).astype(pd.SparseDtype(np.float32, 0)),
        [array.array("f", row) for row in VALUES],
        scipy.sparse.coo_array(SINGLES),
    ],
    ids=lambda data: type(data).__name__,
)
def test_float32_keeps_its_width_in_every_container(data):
    assert fx.array(data).tolist() == EXACT


def test_float32_keeps_its_width_in_a_sparse_mat_file(tmp_path):
    scipy.io.savemat(tmp_path / "A.mat", {"A": scipy.sparse.csc_array(SINGLES)})
    assert fx.read(tmp_path / "A.mat").tolist() == EXACT
