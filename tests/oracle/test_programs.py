import json
import os
import shlex
import sys
import time

import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import check

PRELUDE = """
import json, os, subprocess, sys, time
open(sys.argv[1], "a").write(f"{os.getpid()} ")
def reply(request, **fields):
    print(json.dumps({"id": request["id"], **fields}), flush=True)
def answer(request):
    A, b = request["A"], request["b"]
    x = [min(1 if a <= c else c for a, c in zip(column, b)) for column in zip(*A)]
    reply(request, result=[max(map(min, row, x)) for row in A])
requests = map(json.loads, sys.stdin)
"""


def is_running(pid):
    try:
        os.kill(pid, 0)
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rpartition(")")[2].split()[0] != "Z"
    except ProcessLookupError:
        return False
    except FileNotFoundError:
        return not os.path.isdir("/proc")


@pytest.fixture
def run(tmp_path):
    """Check a program, and then that none of its processes is left."""
    started = tmp_path / "started"

    def checked(body, **options):
        command = [sys.executable, "-S", "-c", PRELUDE + body, started]
        report = check(command, operations="closure", compositions="max-min", cases=5, max_size=12, **options)
        pids, end = list(map(int, started.read_text().split())), time.monotonic() + 5
        while any(map(is_running, pids)):
            assert time.monotonic() < end
        return report, len(pids)

    return checked


@pytest.mark.parametrize(
    "body",
    [
        "for r in requests: answer(r)",
        "for r in requests: sys.stderr.write('log ' * 50_000); print(); answer(r)",
        "sys.stdout.reconfigure(encoding='utf-8-sig', newline='\\r\\n')\nfor r in requests: answer(r)",
        "for r in requests: answer(r)\ntime.sleep(600)",
    ],
    ids=["plain", "logs and blank lines", "from Windows", "stays on"],
)
def test_a_sound_program_passes_and_is_started_once(run, body):
    report, starts = run(body)
    assert report.passed, report
    assert starts == 1


CHILD = """
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
open(sys.argv[1], "a").write(f"{child.pid} ")
"""


@pytest.mark.parametrize(
    ("body", "symptom", "message"),
    [
        ("", "crash", "exited with code 0 instead of answering"),
        ("import missing_module", "crash", "stderr: ModuleNotFoundError"),
        ("os.kill(os.getpid(), 9)", "crash", "ended by signal 9"),
        ("for r in requests: answer(r)\nsys.exit(3)", "crash", "exited with code 3 at the end of its input"),
        ("while True: sys.stdout.write('0' * 9999)", "flood", "without finishing a reply"),
        ("while True: sys.stdout.write(' ' * 999 + '\\n')", "flood", "without finishing a reply"),
        ("while True: print('y')", "noise", "it printed 'y', which is not a JSON object"),
        ("print('Welcome\\x1b[2J')\nfor r in requests: answer(r)", "noise", r"'Welcome\x1b[2J'"),
        ("os.write(1, b'\\xff\\xfe\\xfd\\n')", "noise", "not a JSON object"),
        ("print('[' * 99999)", "noise", "not a JSON object"),
        ("for r in requests: answer(r); answer(r)", "noise", "one reply with id 2 was due"),
        ("for r in requests: answer(r)\nprint('bye')", "noise", "'bye' unasked"),
        ("for r in requests: reply(r, value=1)", "noise", 'has no "result"'),
        ("for r in requests: reply(r, error='no luck')", "error", "no luck"),
        ("for r in requests: reply(r, result=['one'])", "error", "'one'"),
        ("for r in requests: reply(r, result=[float('nan')] * len(r['b']))", "wrong answer", "nan"),
    ],
)
def test_a_broken_program_gets_a_clear_report(run, body, symptom, message):
    report, _ = run(body)
    (failure,) = report.failures
    assert not report.passed
    assert failure.symptom == symptom
    assert message in str(report)
    assert "\x1b" not in str(report)


@pytest.mark.parametrize("body", [CHILD + "time.sleep(600)", "while True: sys.stderr.write('x' * 9999)"])
def test_a_program_that_hangs_is_ended_with_its_children(run, body):
    report, _ = run(body, timeout=1)
    assert [failure.symptom for failure in report.failures] == ["hang"]
    assert "flush" in str(report)
    assert len(str(report)) < 3000


def test_a_program_that_supports_nothing_does_not_pass(run):
    report, _ = run("for r in requests: reply(r, unsupported=True)")
    assert not report.passed
    assert report.unsupported == [("closure", "max-min")]


def test_a_crash_on_some_input_is_shrunk(run):
    report, _ = run("for r in requests: assert len(r['A'][0]) < 4; answer(r)")
    (failure,) = report.failures
    assert (failure.symptom, failure.inputs["A"].shape) == ("crash", (1, 4))
    assert "AssertionError" in failure.message


def test_a_command_that_cannot_start_is_bad_input(tmp_path):
    with pytest.raises(fx.InputError, match=r"cannot start .*absent"):
        check([tmp_path / "absent"])
    with pytest.raises(fx.InputError, match="each word of the command on its own"):
        check([f"{tmp_path / 'absent'} adapter.py"])


def test_the_printed_replay_keeps_a_script_of_several_lines(run):
    report, _ = run("sys.exit(1)")
    command = shlex.split(str(report.failures[0]).partition("replay: ")[2])
    assert command[-2] == PRELUDE + "sys.exit(1)"


def test_a_crash_at_exit_is_blamed_on_no_case(run):
    report, _ = run("for r in requests: answer(r)\nsys.exit(3)")
    (failure,) = report.failures
    assert (failure.case, failure.headline()) == (None, "at exit: crash")
    assert "--replay" not in failure.replay
    assert report.to_json()["failures"][0]["request"] is None


def test_a_failure_that_needs_earlier_requests_comes_with_them(run):
    body = """
for number, r in enumerate(requests):
    reply(r, result=[0.123] * len(r["b"])) if number == 2 else answer(r)
"""
    (failure,) = run(body)[0].failures
    assert "fails after 2 earlier requests" in str(failure)
    words = shlex.split(failure.replay)
    requests = json.loads(words[words.index("--replay") + 1])
    assert not run(body, replay=requests)[0]
    assert run(body, replay=requests[-1])[0]


def test_the_end_of_the_time_budget_is_not_a_hang(run):
    report, _ = run("time.sleep(600)", time_budget=1)
    assert (report.passed, report.failures, report.out_of_time) == (False, [], True)
