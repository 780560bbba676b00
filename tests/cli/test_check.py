import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PYTHON = [sys.executable, EXAMPLES / "adapter.py"]
OCTAVE = ["octave", "--quiet", "--no-history"]

needs_octave = pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")


def with_strict_comparison(adapter, folder):
    copy = folder / adapter.name
    copy.write_text(adapter.read_text().replace(" <= ", " < "))
    return copy


def test_the_python_adapter_is_exact(run):
    result = run("check", "--exact", "--cases", 50, "--", *PYTHON)
    assert "right exactly" in result.stdout
    assert "Unsupported operations (" in result.stdout


@needs_octave
def test_the_octave_adapter_passes(run):
    result = run("check", "--json", "--cases", 50, "--timeout", 60, "--", *OCTAVE, EXAMPLES / "adapter.m")
    answered = {each["operation"] for each in json.loads(result.stdout)["operations"] if each["passed"] > 50}
    assert answered == {"compose", "closure", "greatest_solution"}


@needs_octave
def test_a_fault_in_octave_is_caught(run, tmp_path):
    faulty = with_strict_comparison(EXAMPLES / "adapter.m", tmp_path)
    result = run("check", "--operation", "greatest_solution", "--timeout", 60, "--", *OCTAVE, faulty, code=1)
    assert "< where ≤ belongs" in result.stdout


def test_a_failure_replays_until_it_is_mended(run, tmp_path):
    faulty = with_strict_comparison(EXAMPLES / "adapter.py", tmp_path)
    result = run("check", "--exact", "--json", "--cases", 0, "--", sys.executable, faulty, code=1)
    failures = json.loads(result.stdout)["failures"]
    (failure,) = (each for each in failures if each["operation"] == "greatest_solution")
    assert (failure["entries"], failure["expected"]) == (2, ["1"])

    replay = shlex.split(failure["replay"])
    assert replay[:3] == ["fuzzyexact", "check", "--exact"]
    assert "its answer: [1/2]" in run(*replay[1:], code=1).stdout
    shutil.copy(EXAMPLES / "adapter.py", faulty)
    assert "PASSED: 1 right exactly" in run(*replay[1:]).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "COMMAND"),
        (["--", EXAMPLES / "absent"], "cannot start"),
        (["--exact", "--tolerance", "1e-6", *PYTHON], "not both"),
        (["--tolerance", "small", *PYTHON], "tolerance = 'small' is not a number"),
        (["--operation", "distanse", *PYTHON], "did you mean 'distance'?"),
        (["--replay", "{", *PYTHON], "not valid JSON"),
        (["--replay", "null", *PYTHON], "operation"),
        (["--timeout", "0", *PYTHON], "timeout must be above 0"),
    ],
)
def test_bad_input_exits_2(run, arguments, message):
    assert message in run("check", *arguments, code=2).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_check_ends_the_program(tmp_path, number):
    note = tmp_path / "pid"
    program = (
        "import os, sys, time; input(); print(os.getpid(), file=open(sys.argv[1], 'w')); time.sleep(600)"
    )
    command = [sys.executable, "-m", "fuzzyexact", "check", "--", sys.executable, "-c", program, note]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as check:
        while check.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.02)
        check.send_signal(number)
        assert check.wait(5) == 128 + number
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


def test_a_pipeline_with_known_failures_and_junit(run, tmp_path):
    faulty = with_strict_comparison(EXAMPLES / "adapter.py", tmp_path)
    known, junit = tmp_path / "known.json", tmp_path / "report.xml"
    options = ["--operation", "greatest_solution", "--cases", 0, "--max-size", 4, "--decimals", 2]
    options += ["--time-budget", 600, "--known-failures", known, "--junit", junit]
    assert "cannot read" in run("check", *options, "--", sys.executable, faulty, code=2).stderr
    run("check", *options, "--update-known-failures", "--", sys.executable, faulty, code=1)
    assert 'failures="1"' in junit.read_text()
    assert "PASSED: 1 known" in run("check", *options, "--", sys.executable, faulty).stdout
    assert 'failures="0"' in junit.read_text()
    assert "will not write" in run("check", "--junit", faulty, "--", sys.executable, faulty, code=2).stderr
