import csv
import io
import json
import os
import shutil
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.arrays import format_number
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.io import from_document, to_document, write_atomically
from tests.boundaries import palettes

SUFFIXES = ["csv", "tsv", "json", "tex", "m"]
AWKWARD = [
    *("", " ", " a ", "a\tb", "a\nb", "a\r\nb", "\ufeff", "\u00a0", "é", "⎦"),
    *("0", "1", "0.5", "2/3", "NA", "true", "id", "vector", "a 0.1 0.2", "50%"),
    *("'", "'a", "''", '"', 'a"b', "=1+1", "-x", "@x", "a,b", "a;b", "sep=;", "# a"),
    *("%", "a&b", "$x$", "{", "}", "\\", "\\\\", r"\end{array}", r"\begin{bmatrix}", r"\hline", r"\color{a}"),
    *("]", "A = [1]", "..."),
]
labels = st.sampled_from(AWKWARD) | st.text(max_size=5)


@st.composite
def arrays(draw):
    shape = draw(st.lists(st.integers(1, 3), min_size=1, max_size=2))
    values = draw(palettes())
    size = int(np.prod(shape))
    cells = draw(st.lists(st.sampled_from(values), min_size=size, max_size=size))
    names = [draw(st.none() | st.lists(labels, min_size=n, max_size=n)) for n in shape]
    return fx.array(np.array(cells, object).reshape(shape)).with_labels(*names)


def assert_reads_back(a, path):
    fx.write(a, path)
    found = fx.read(path)
    assert (found.tolist(), found.labels) == (a.tolist(), a.labels)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(a=arrays())
def test_a_saved_array_reads_back_equal_with_its_labels(tmp_path, suffix, a):
    assert_reads_back(a, tmp_path / f"a.{suffix}")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_awkward_label_reads_back_in_every_place(tmp_path, suffix):
    for label in AWKWARD:
        a = fx.array([[0, 1], [1, 0]])
        assert_reads_back(a.with_labels([label, "x"], [label, label]), tmp_path / f"a.{suffix}")
        assert_reads_back(a[:, :1].with_labels(None, [label]), tmp_path / f"a.{suffix}")


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "latex", "matlab"])
@given(a=arrays())
def test_exported_text_pastes_back(format, a):
    found = fx.array(fx.export(a, format))
    is_bare_row = format in ("csv", "tsv") and a.ndim == 2 and len(a) == 1 and not a.labels[0]
    assert found == (a[0] if is_bare_row else a)


@given(arrays())
def test_printing_in_bulk_is_printing_each(a):
    assert entry_texts(a.coded).ravel().tolist() == list(map(format_number, np.ravel(a.tolist())))


def test_no_label_is_a_formula_in_a_spreadsheet():
    names = ["=1+1", "+x", "-x", "@x", "\t=1", "\r=1", "plain"]
    text = fx.export(fx.array([[0.5] * 7]).with_labels(None, names), "csv")
    assert next(csv.reader(io.StringIO(text, newline=""))) == [*("'" + name for name in names[:-1]), "plain"]


def test_no_label_is_a_command_in_latex():
    text = fx.export(fx.array([0.5]).with_labels([r"\input{x}$_%^^5c"]), "latex")
    assert r"\textnormal{\textbackslash{}input\{x\}\$\_\%\textasciicircum{}\textasciicircum{}5c}" in text


@pytest.mark.skipif(not shutil.which("octave"), reason="needs Octave")
def test_octave_takes_the_values_and_runs_no_label(tmp_path):
    fx.write(fx.array([[0.5, "1/3"], [0, 1]]).with_labels(["x\ndisp(7)", "%}"], None), tmp_path / "saved.m")
    script = "shown = evalc('saved; A = ans;'); printf('%.17g ', A, any(shown == '7'))"
    output = subprocess.run(
        ["octave", "-qfH", "--eval", script], cwd=tmp_path, capture_output=True, check=True
    )
    assert list(map(float, output.stdout.split())) == [0.5, 0, 1 / 3, 1, 0]


def test_a_value_too_long_to_read_back_is_not_saved():
    with pytest.raises(fx.InputError, match="could not be read back"):
        fx.export([F(1, 3**50_000)], "json")


def test_version_1_opens_and_extra_fields_travel_beside_it(tmp_path):
    saved = {"format": "fuzzyexact-array", "version": 1, "labels": [["y"], None], "values": [["0.5", "1/3"]]}
    path = tmp_path / "weights.json"
    write_atomically(path, json.dumps(saved | {"composition": "min-max"}))
    assert fx.read_weights(path).composition == "min-max"
    assert fx.read(path).tolist() == [[F(1, 2), F(1, 3)]]
    assert to_document(from_document(json.loads(path.read_text()))) == saved


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "is not a saved array"),
        ({"version": 2}, "has version 2, but this release reads version 1"),
        ({"labels": [["a", "b"]]}, "has 2 labels for an axis of length 1"),
        ({"labels": [[None]]}, "not a list of strings"),
        ({"values": "0.5"}, "must be a vector or a matrix"),
    ],
)
def test_a_damaged_document_is_refused(change, message):
    with pytest.raises(fx.InputError, match=message):
        from_document(to_document(fx.array([0.5])) | change)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.csv"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(fx.InputError, match="No space left"):
        fx.write([0.5], path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "old")]


def test_writing_follows_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "a.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target)
    fx.write([[0.5]], link)
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "0.5\n", 0o600)


@pytest.mark.parametrize(("name", "message"), [("a.npy", "formats that hold exact"), ("no/a.csv", "No such")])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name, message):
    with pytest.raises(fx.InputError, match=message):
        fx.write([0.5], tmp_path / name)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("names", [None, ["a", "b & c", "0.5"]])
@pytest.mark.parametrize("length", [1, 3])
def test_a_vector_set_as_a_column_reads_back_as_that_vector(tmp_path, suffix, names, length):
    vector = fx.array([0.5, "1/3", 1]).with_labels(names)[:length]
    fx.write(vector, tmp_path / f"b.{suffix}", column=True)
    back = fx.read(tmp_path / f"b.{suffix}")
    assert back.labels[0] == vector.labels[0]
    assert back.tolist() == vector.tolist()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_rounding_happens_only_when_asked_for(tmp_path, suffix):
    path, values = tmp_path / f"A.{suffix}", [[F(2, 3), F(1, 8)], [0, 1]]
    fx.write(values, path)
    assert fx.read(path).tolist() == values
    fx.write(values, path, decimals=2)
    assert fx.read(path).tolist() == [[F("0.67"), F("0.12")], [0, 1]]


@pytest.mark.parametrize("format", ["json", "latex", "matlab"])
def test_an_export_says_if_rounding_changed_a_value(format):
    assert "rounded" in fx.export(["1/3"], format, decimals=0)
    assert "rounded" not in fx.export([0.25], format, decimals=2)


def test_latex_prints_every_place():
    assert r"0.50 & 1.00 & 0.00 & 0.33" in fx.export([0.5, 1, 0, "1/3"], "latex", decimals=2)


@pytest.mark.parametrize("options", [{"column": True}, {"decimals": -1}, {"decimals": 1.5}])
def test_bad_display_options_are_refused(options):
    with pytest.raises(fx.InputError, match=next(iter(options))):
        fx.export([[0.5, 1]], "latex", **options)
