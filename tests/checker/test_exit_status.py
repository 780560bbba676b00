"""The two checkers' `main`, which a pipeline knows only by its status."""

import json
from pathlib import Path

import pytest

import fuzzyexact as fx
from fuzzyexact import checker, optimum_checker


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    system = fx.system([[0.7, 0.4]], [0.4])
    texts = {
        "A": "0.7,0.4",
        "b": "0.4",
        "costs": "3\n2",
        "distance": json.dumps(system.certificate()),
        "optimum": json.dumps(system.solutions().minimize([3, 2]).certificate()),
    }
    for name, text in texts.items():
        Path(name).write_text(text)


def test_a_verdict_that_cannot_be_delivered_is_an_error(monkeypatch):
    def flush():
        raise OSError("no space left")

    assert checker.main(["A", "b", "distance"]) == 0
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout.flush", flush)
        assert checker.main(["A", "b", "distance"]) == 2


def test_an_optimum_takes_five_files(capsys):
    arguments = ["A", "b", "b", "costs", "optimum"]
    assert [optimum_checker.main(each) for each in (arguments, arguments[:4], [*arguments, "b"])] == [0, 2, 2]
    assert capsys.readouterr().out == "Certified: the linear minimum under max-min is 4/5\n"
