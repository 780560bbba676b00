"""How many faults `check` reports of solvers that have one, and of solvers that have two. Not part of CI.

python -m tools.count_faults [SEED]
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random
from typing import Any

from fuzzyexact.oracle import check
from tests.oracle.float_solver import FAULTS
from tests.oracle.unseen_faults import UNSEEN

ROUNDS = 60
"""These hold every family and every large size."""
PAIRS = 40

Faulty = tuple[str, str, type]
"""An operation, a composition, and a copy of the sound solver that gets them wrong."""


def _changes(solver: type) -> set[str]:
    return {name for name in vars(solver) if not name.startswith("__")}


def _pairs(solvers: dict[str, Faulty]) -> dict[str, Faulty]:
    """A seeded sample of the solvers with two faults, in different methods of one operation."""
    both = {
        f"{first} + {second}": (*one[:2], type("Both", (one[2], other[2]), {}))
        for (first, one), (second, other) in combinations(solvers.items(), 2)
        if one[:2] == other[:2] and not _changes(one[2]) & _changes(other[2])
    }
    return {name: both[name] for name in Random(0).sample(list(both), PAIRS)}


def _faulty(operation: str, composition: str, method: Any) -> Faulty:
    return operation, composition, type(method.__self__)


def main(seed: int) -> None:
    """Print each solver whose count is off, and the counts of each group."""
    unseen = {name: _faulty(*each) for name, each in UNSEEN.items()}
    planned = {
        name: _faulty(each["operation"], each["composition"], each["function"])
        for name, each in FAULTS.items()
    }
    groups = [("unseen_faults.py", 1, unseen), ("float_solver.py", 1, planned)]
    for title, right, solvers in [*groups, ("two faults", 2, _pairs(unseen | planned))]:
        counts: Counter[int] = Counter()
        for name, (operation, composition, solver) in solvers.items():
            functions = {operation: getattr(solver(composition), operation)}
            failures = check(functions, compositions=composition, cases=ROUNDS, seed=seed).failures
            counts[len(failures)] += 1
            if len(failures) != right:
                print(f"  {name}: {[failure.fault for failure in failures]}")
        print(f"{title}: solvers by the number of reports, {dict(sorted(counts.items()))}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
