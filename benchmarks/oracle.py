"""The oracle's commands with default settings, from starting Python to the last line printed."""

import shutil
import sys

from benchmarks.commands import EXAMPLES, command
from benchmarks.harness import duration, limited, row

FLOAT_ADAPTER = """
import json, sys
from fuzzyexact import floating

for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request.pop("id")}
    if solve := getattr(floating, request.pop("operation"), None):
        reply["result"] = solve(**request)
    else:
        reply["unsupported"] = True
    print(json.dumps(reply, default=lambda value: value.tolist()), flush=True)
"""


def run(rng):
    """`command` raises unless the exit code is 0, so each check that is timed has passed."""
    yield limited("`papers`", command("papers"), 2)
    yield row("`verify examples/claims.toml`", duration(command("verify", EXAMPLES / "claims.toml")))
    solvers = {
        "examples/adapter.py": [sys.executable, EXAMPLES / "adapter.py"],
        "the float path as a program, every composition": [sys.executable, "-c", FLOAT_ADAPTER],
    }
    if shutil.which("octave"):
        solvers["examples/adapter.m"] = ["octave", "--quiet", "--no-history", EXAMPLES / "adapter.m"]
    for name, words in solvers.items():
        yield limited(f"`check`, {name}", command("check", "--", *words), 15)
    yield row("`vectors`", duration(command("vectors")))
