"""Inputs at the edges of what the two checkers accept."""

import json
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, optimum_checker

SYSTEM = fx.system([[0.7, 0.4]], [0.4])


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"A": "0.7,0.4", "b": "0.4", "costs": "3\n2", "distance": json.dumps(SYSTEM.certificate())}
    for name, text in texts.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(("more", "status"), [(["max-min"], 0), (["min-max"], 1), (["max-min", "b"], 2)])
def test_a_fourth_argument_names_the_composition(files, more, status):
    assert checker.main(["A", "b", "distance", *more]) == status


def test_only_a_certificate_that_is_no_json_is_called_so(files, capsys):
    for certificate, is_blamed in ("A", True), ("absent", False):
        assert optimum_checker.main(["A", "b", "b", "costs", certificate]) == 2
        assert ("is not JSON" in capsys.readouterr().err) == is_blamed


def test_a_name_may_have_a_point_or_be_a_whole_number():
    A = pd.DataFrame([[0.7, 0.4]], columns=["temp.max", "1"])
    assert checker.check(A, [0.4], SYSTEM.certificate()) == 0


def test_rows_without_entries_are_refused():
    with pytest.raises(ValueError, match="ragged or empty at row 0"):
        checker.check([[]], [0.4], SYSTEM.certificate())


def test_doubles_printed_with_fifteen_digits_after_the_point_are_those_doubles():
    assert checker.numbers([["7.000000000000001e-02", "5.000000000000000e-01"]]) == [[0.07, 0.5]]


def test_the_upper_limits_of_an_interval_system_have_their_own_matrix():
    # With entries from 0.4 to 0.8, only the higher one holds x down to 0.6.
    tolerable = fx.solve_intervals([[0.4]], [[0.8]], [0.3], [0.6], kind="tolerable")
    arguments = [[0.4]], [0.3], [0.6], [1], tolerable.maximize([1]).certificate()
    assert optimum_checker.check_optimum(*arguments, A_for_upper=[[0.8]]) == F(3, 5)
    with pytest.raises(ValueError, match="could not be better"):
        optimum_checker.check_optimum(*arguments)


def test_a_blocker_with_the_same_entry_steps_with_the_row():
    # Both terms are 1 up to x = 0.25 and 0.25 beyond, so one of the two rows is off by 0.75.
    system = fx.system([[0.25, 0.25]], [0.25, 1], "min-godel", unknown="left")
    assert checker.check(system.A, system.b, system.certificate()) == F(3, 4)
