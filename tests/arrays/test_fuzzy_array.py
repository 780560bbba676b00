import copy
import pickle
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from tests.boundaries import palettes

UNRELATED = [F(1, prime) for prime in (10007, 10009, 10037, 10039, 10061, 10067)]
SAMPLES = {
    "grid": fx.array([[0.1, 0.2], [0.3, 1]]).with_labels(["a", "b"], None),
    "floats": fx.array([0.1 + 0.2, 1 / 3]),
    "mirrored": fx.array([0.1 + 0.2, 1 / 3]).complement(),
    "fractions": fx.array(UNRELATED),
    "long decimals": fx.array(["0.12345678901234567890", "0.5"] * 60),
}
COPIES = [copy.copy, copy.deepcopy] + [
    lambda a, protocol=protocol: pickle.loads(pickle.dumps(a, protocol))
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1)
]


@pytest.mark.parametrize("original", SAMPLES.values(), ids=SAMPLES)
def test_an_array_and_its_copies_cannot_change(original):
    values = original.tolist()
    for a in [original, original.T.T, original[:], *(clone(original) for clone in COPIES)]:
        with pytest.raises(TypeError):
            a[0] = 0
        for attribute in ("shape", "labels", "coded", "anything"):
            with pytest.raises(AttributeError):
                setattr(a, attribute, None)
        with pytest.raises(ValueError, match="read-only"):
            a.coded.codes[0] = 0
        a.to_numpy()[:] = 0
        np.asarray(a)[:] = 0
        assert (a.tolist(), a.labels, hash(a)) == (values, original.labels, hash(original))


@pytest.mark.parametrize("source", [np.array([1 / 3, 0.5]), np.array([0.25, 0.5]), np.array([1, 0], np.int8)])
def test_an_array_shares_nothing_with_its_source(source):
    a, before = fx.array(source), source.tolist()
    source[:] = 0
    assert a.to_numpy().tolist() == before


@pytest.mark.parametrize("repeats", [1, 5000])
def test_equal_values_are_equal_and_hash_alike_however_they_are_held(repeats):
    order = [0, 1] * repeats
    forms = [
        fx.array([0.1, 0.5])[order],
        fx.array([0.1, 0.5, 1 / 3])[order],
        fx.array(np.array([0.1, 0.5, 1 / 3], np.float32))[order],
        fx.array([0.9, 0.5, 1 / 3]).complement()[order],
        fx.array(["1/10", "2/4", *UNRELATED])[order],
        fx.array(["0.1", "0.5", "0." + "1" * 30] * 40)[order].with_labels(list(map(str, order))),
    ]
    assert len(set(forms)) == 1
    assert hash(fx.array([order, order]).T) == hash(fx.array([[k, k] for k in order]))


def test_comparisons_are_exact_and_of_whole_arrays():
    third, near = fx.array(["1/3", 0]), fx.array([1 / 3, 0])
    assert third != near
    assert near <= third
    assert not near >= third
    assert third == [F(1, 3), 0]
    assert third != [[F(1, 3), 0]]
    assert third != "1/3 0"
    with pytest.raises(fx.InputError, match="shapes"):
        assert third <= [1]
    with pytest.raises(TypeError):
        np.ones(2) - third


@given(palettes(), palettes(), st.data())
def test_comparisons_agree_with_fractions(one, other, data):
    left, right = fx.array(one), fx.array([*other, *one])
    at = [data.draw(st.lists(st.integers(0, len(a) - 1), min_size=2, max_size=2)) for a in (left, right)]
    a, b = left[at[0]], right[at[1]]
    pairs = list(zip(a.tolist(), b.tolist(), strict=True))
    assert (a <= b, a >= b) == (all(p <= q for p, q in pairs), all(p >= q for p, q in pairs))
    assert left == right[len(other) :]


def test_indexing_keeps_labels_and_takes_them():
    a = fx.array([[0.1, 0.2], [0.3, 0.4]]).with_labels(["r", "s"], ["x", "y"])
    assert a[1, 0] == a["s", "x"] == F(3, 10)
    assert type(a[1, 0].numerator) is int
    assert (a["s"].labels, a[:, "y"].labels) == ((("x", "y"),), (("r", "s"),))
    assert a[::-1].labels == a[[1, 0]].labels == (("s", "r"), ("x", "y"))
    assert a.T.complement().labels == (("x", "y"), ("r", "s"))
    assert [row.labels for row in a] == [(("x", "y"),)] * 2
    with pytest.raises(KeyError, match="0 labels equal to 'x'"):
        a["x"]
    with pytest.raises(fx.InputError, match="1 labels for an axis of length 2"):
        a.with_labels(["r"], None)


def test_terminal_display():
    a = fx.array([[0.16, "19/59"], [1, 1e-7]])
    assert repr(a) == "FuzzyArray([[0.16  19/59    ]\n            [1     0.0000001]])"
    assert fx.array(repr(a)) == fx.array(str(a)) == a
    assert str(a.with_labels(["\x1b[2J", "b"], ["x", "y"])).splitlines() == [
        "         x     y",
        r"\x1b[2J  0.16  19/59",
        "b        1     0.0000001",
    ]


def test_a_large_array_shows_its_edges_and_shape():
    assert repr(fx.array(np.zeros(1000))) == "FuzzyArray([0  0  0  0  …  0  0  0  0], shape=(1000,))"
    html = fx.array(np.zeros((1000, 30)))._repr_html_()
    assert html.count("<td>") == 81
    assert "<caption>1,000 × 30</caption>" in html


def test_labels_stay_text_in_a_notebook():
    html = fx.array([["1/3"]]).with_labels(["<script>"], ["a&b"])._repr_html_()
    assert "<tr><th></th><th>a&amp;b</th></tr><tr><th>&lt;script&gt;</th><td>1/3</td></tr>" in html


def test_columns_line_up_under_wide_and_combined_characters():
    a = fx.array([[0], [1], [0]]).with_labels(["暑い", "e\u0301", "abc"], None)
    assert str(a).split("\n") == ["暑い  0", "e\u0301     1", "abc   0"]
