"""Reading in bulk against `fractions.Fraction`, on texts that doubles cannot tell apart."""

import random
import re
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx

REPEATS = 101  # Enough for the bulk route.

decimals = st.builds(
    lambda start, length, end: "0." + (start * 40)[:length] + end,
    st.sampled_from(["0", "3", "9", "0123456789"]),
    st.sampled_from([0, 1, 3, 8, 9, 13, 14, 15, 16, 17, 18, 34, 35, 36, 40]),
    st.text("019", min_size=1, max_size=2),
)
texts = st.one_of(
    decimals,
    st.floats(0, 1).map(repr),
    st.floats(0, 1).map("{:.18e}".format),
    st.builds("{}e-{}".format, decimals | st.sampled_from(["0.0", "1", "9.5", "1.0"]), st.integers(1, 400)),
    st.builds(lambda zeros, end: f"0.{'0' * zeros}{end}", st.integers(15, 60), st.integers(0, 10**19)),
    st.fractions(0, 1).map(str),
    st.integers(1, 10**19).map(lambda q: f"{q - 1}/{q}"),
    st.sampled_from(
        ["0", "1", "1.", ".5", "-0.0", "+0.5", " 0.5 ", "00.5", "10e-1", "0.01E+2", "1." + "0" * 36]
    ),
)


@given(st.lists(texts, min_size=1, max_size=8))
def test_values_and_order_are_exact(sample):
    found, expected = fx.array(sample * REPEATS), list(map(F, sample))
    assert found.tolist() == expected * REPEATS
    assert found.to_numpy()[: len(sample)].tolist() == list(map(float, expected))
    codes = found.coded.codes[: len(sample)].tolist()
    assert [[a < b for a in codes] for b in codes] == [[a < b for a in expected] for b in expected]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("1.000", "1.001"),
        ("0.5", "9.5"),
        ("0.5", "0.:"),
        ("0.5", "0./"),
        ("0.5e-1", "0.5e+1"),
        ("1." + "0" * 30, "1." + "0" * 29 + "1"),
        ("00.5", "10.5"),
        ("1.5e-50", "1.5e-00"),
        ("0." + "0" * 50, "1." + "0" * 49 + "1"),
        ("1/2", "3/2"),
        ("0/2", "0/0"),
        ("-0.0", "-0.1"),
    ],
)
def test_a_bad_text_among_good_ones_of_its_pattern_is_found(good, bad):
    with pytest.raises(fx.InputError, match=re.escape(f"b[{REPEATS}] = '{bad}'")):
        fx.array([good] * REPEATS + [bad, good], name="b")


@pytest.mark.parametrize(
    "spell",
    ["{:.4f}".format, repr, "{:.18e}".format, lambda value: str(F(value).limit_denominator(1000))],
    ids=["four decimals", "doubles", "savetxt", "fractions"],
)
def test_ordinary_files_need_no_reading_one_at_a_time(spell, monkeypatch):
    monkeypatch.delattr("fuzzyexact.arrays.conversion._one_by_one")
    rng = random.Random(1)
    sample = [spell(rng.random() ** 3) for _ in range(2000)]
    assert fx.array(sample).tolist() == list(map(F, sample))


@pytest.mark.parametrize(
    "spell", [repr, "{:.18e}".format, "{:.5G}".format, lambda x: f"{Decimal(repr(x)):f}"]
)
def test_the_tails_of_a_bell_curve_are_read_in_order(spell):
    sample = [spell(0.7**k) for k in range(1900)] + ["0"]
    found = fx.array(sample).coded
    assert found.exact().fractions() == list(map(F, sample))
    assert (found.codes[:-1] > found.codes[1:]).all()
    estimates = zip(found.estimates().tolist(), sample, strict=True)
    assert all(abs(F(estimate) - F(text)) <= found.scale.error for estimate, text in estimates)


def test_long_decimals_give_the_distance_that_their_fractions_give():
    rng = random.Random(2)
    rows = [[f"0.{rng.choice('357') * 19}{rng.randrange(100)}" for _ in range(12)] for _ in range(12)]
    b = [row[0] for row in reversed(rows)]
    exact = [list(map(F, row)) for row in rows], list(map(F, b))
    for kind in (fx.MaxMinSystem, fx.MinMaxSystem, fx.MaxProductSystem):
        assert kind(rows, b).row_distances() == kind(*exact).row_distances()
