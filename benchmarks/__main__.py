"""Run every suite, or the named ones, and print a Markdown table for each."""

import argparse
import os
from importlib import import_module

SUITES = (
    "core",
    "scaling",
    "listing",
    "learning",
    "operators",
    "floating",
    "symbolic",
    "reading",
    "commands",
    "oracle",
    "operations",
    "cliffs",
    "timeouts",
    "sweep",
    "losses",
    "descent",
    "optimization",
    "relations",
    "derivations",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no suite named {unknown.pop()}")
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
        os.environ[variable] = "1"
    import numpy as np  # After the thread limits, which it reads when it loads.

    from benchmarks import harness

    for name in arguments.suites or SUITES:
        suite = import_module(f"benchmarks.{name}")
        print(harness.heading(name, getattr(suite, "COLUMNS", harness.COLUMNS)))
        for row in suite.run(np.random.default_rng(arguments.seed)):
            print(row, flush=True)


if __name__ == "__main__":
    main()
