import json
import subprocess
import sys

import pytest

from fuzzyexact.oracle.claims import published

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys("hypothesis pytest jsonschema scipy matplotlib z3 numba sympy".split()))
from fuzzyexact.cli import main
main()
"""


def test_the_report_shows_the_papers_errors_and_exits_0(run):
    result = run("papers")
    assert "misses the solution [0, 0, 0, 0.2]" in result.stdout
    assert "0.02 is not between 0 and 0.01" in result.stdout
    assert "Each verdict is the recorded one." in result.stdout
    assert "holds exactly" not in result.stdout


def test_all_lists_each_claim_that_json_does(run):
    report = json.loads(run("papers", "--json").stdout)
    assert report["passed"]
    assert run("papers", "--all").stdout.count("holds exactly") == report["exact"] > 100


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"distance = 0.2", b"distance = 0.3"), (b"[0, 0.7, 0, 0.2], upper", b"[0, 0, 0, 0.2], upper")],
)
def test_a_verdict_that_differs_from_the_record_exits_1(run, monkeypatch, old, new):
    shipped = published.shipped
    monkeypatch.setattr(published, "shipped", lambda name: shipped(name).replace(old, new))
    result = run("papers", code=1)
    assert "Verdicts that differ from the record: 1." in result.stdout


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["papers"], 0),
        (["vectors", "--operation", "minimal_between"], 0),
        (["check", "--", sys.executable, "-c", ""], 1),
    ],
    ids=["papers", "vectors", "check"],
)
def test_it_needs_no_extra_and_no_compiler_and_writes_nothing(tmp_path, arguments, code):
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_EXTRAS, *arguments], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, done.stderr) == (code, b"")
    assert not list(tmp_path.iterdir())
