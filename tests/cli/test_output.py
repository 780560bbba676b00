"""Nothing is lost or cut short unnoticed, however a command's streams are set up."""

import json
import os
import subprocess
import sys

import pytest

from fuzzyexact.cli import COMMANDS

posix = pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout and resource limits")
MATRIX, VECTOR = "0.5,0.25\n0.75,1\n", "0.5\n0.75\n"


def command(*arguments, environment=None, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    line = [sys.executable, "-m", "fuzzyexact", *map(str, arguments)]
    return subprocess.run(line, env=os.environ | (environment or {}), timeout=100, **streams)


def test_a_file_on_standard_input_is_not_overwritten(files):
    X, Y = files(MATRIX, VECTOR)
    with X.open() as stream:
        result = command("learn", "-", Y, "--save", X, stdin=stream)
    assert (result.returncode, X.read_text()) == (2, MATRIX)
    assert b"already uses that file" in result.stderr


@pytest.mark.parametrize(
    ("name", "option"), [("learn", "--save"), ("compose", "--save"), ("solve", "--certificate")]
)
def test_a_file_that_was_piped_in_is_not_overwritten(run, files, name, option):
    X, Y, other = files(MATRIX, VECTOR, MATRIX.replace("1", "0"))
    assert "it holds what was read" in run(name, "-", Y, option, X, input=MATRIX, code=2).output
    run(name, "-", Y, option, other, input=MATRIX)
    assert (X.read_text(), other.read_text() == MATRIX.replace("1", "0")) == (MATRIX, False)


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/{}"])
def test_a_certificate_sent_to_a_stream_is_appended_to_its_log(files, name):
    A, b, log = files(MATRIX, VECTOR, "earlier\n")
    with log.open("a") as stream:
        streams = {"stdout": stream, "stderr": stream, "pass_fds": [stream.fileno()]}
        assert not command("solve", A, b, "--certificate", name.format(stream.fileno()), **streams).returncode
    earlier, certificate, *report = log.read_text("utf-8").splitlines()
    assert (earlier, json.loads(certificate)["distance"]) == ("earlier", "0")
    assert any(line.startswith("Consistent") for line in report)


def test_the_file_that_output_goes_to_is_not_replaced(files):
    A, b, log = files(MATRIX, VECTOR, "earlier\n")
    with log.open("a") as stream:
        assert command("solve", A, b, "--certificate", log, stdout=stream).returncode == 2
    assert log.read_text() == "earlier\n"


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", ["predict {0} {0}", "solve {0} {1} --all solutions", "--help"])
def test_output_that_is_cut_short_is_an_error(files, arguments, unbuffered):
    import resource

    *inputs, output = files(MATRIX, VECTOR, "")
    with output.open("w") as stream:
        result = command(
            *(word.format(*inputs) for word in arguments.split()),
            environment={"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=stream,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3, 3)),
        )
    assert result.returncode == 2
    assert result.stderr.startswith(b"Error: ")
    assert result.stderr.count(b"\n") == 1


def test_help_prints_under_a_narrow_encoding():
    result = command("--help", environment={"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0
    assert all(word in result.stdout.decode() for word in ("∘", *COMMANDS))


def test_running_out_of_memory_is_a_message(run, files, monkeypatch):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr("fuzzyexact.equations.System.distance", exhaust)
    assert "ran out of memory" in run("solve", *files(MATRIX, VECTOR), code=2).stderr


def test_saved_sgd_weights_predict_by_name(run, files, tmp_path):
    X, Y, swapped = files("hot,wet\n0.9,0.1\n0.2,1\n", "fan\n0.7\n0.3\n", "wet,hot\n0.1,0.9\n1,0.2\n")
    for saved in (tmp_path / "W.json", tmp_path / "W.csv"):
        run("learn", X, Y, "--method", "sgd", "--save", saved)
        assert run("predict", saved, swapped).stdout == run("predict", saved, X).stdout
