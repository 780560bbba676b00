"""Look for cliffs: every job, on every family and composition, at a size and at ten times that size.

It prints only what grows over 15×, takes over 5× as long as on four decimals, is refused, crashes, or
overruns its timeout. The jobs run in a forked worker with limits on memory and time, so it needs Linux.
To run a part, see `python -m benchmarks.sweep --help`.
"""

import argparse
import os
import resource
import signal
import threading
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache, partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time, sleep
from typing import NamedTuple

import numpy as np

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import duration, heading, times
from benchmarks.jobs import EVERY, write_files
from benchmarks.jobs import JOBS as SOLVER_JOBS
from benchmarks.side_jobs import SIDE_JOBS

COLUMNS = ("Job", "Finding", "Cases", "Families", "Compositions", "The worst")

JOBS = SOLVER_JOBS | SIDE_JOBS
FAMILIES = {
    "fine": families.fine,
    "random": families.random,
    "planted": families.sparse_planted,
    "doubles": families.doubles,
    "fractions": families.fractions,
    "0/1": families.zero_one,
    "sorted": families.sorted_doubles,
    "tied": families.all_tied,
    "Gaussian": families.gaussian,
    "star": families.star,
    "parts": families.independent_parts,
}
DECIMALS = "fine"
ROWS = 4000  # The larger size.

MAX_GROWTH, MAX_SLOWDOWN = 15, 5
NOISE = 0.025  # CPU seconds. Nothing quicker is a cliff, whatever its ratio.
MAX_LATENESS = 0.5
MAX_SECONDS, MAX_BYTES = 10, 3 * 2**30


class Case(NamedTuple):
    job: str
    family: str
    composition: str
    rows: int


class Outcome(NamedTuple):
    seconds: float
    failure: str = ""
    detail: str = ""


class Finding(NamedTuple):
    kind: str
    severity: float
    detail: str


class OutOfTime(BaseException):
    """Not an `Exception`, so that no job can catch it."""


def _stop_if_late(start, *_):
    if process_time() - start > MAX_SECONDS:
        raise OutOfTime


def _limit_worker():
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))


@cache
def _problem(seed, directory, family, shape):
    """A and b, and a folder that holds them as files."""
    A, b = FAMILIES[family](np.random.default_rng(seed), *shape)
    suffix, A, b = ".npy" if isinstance(A, np.ndarray) else ".csv", fx.array(A), fx.array(b)
    folder = Path(directory, f"{list(FAMILIES).index(family)}-{shape[0]}x{shape[1]}")
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    write_files(A, b, suffix)
    return A, b, folder


def _measure(seed, directory, case):
    """Run one case. This is what the worker does."""
    job = JOBS[case.job]
    A, b, folder = _problem(seed, directory, case.family, job.shape(case.rows))
    os.chdir(folder)
    failure, start = (), process_time()
    # A timer on CPU time would be simpler, but while one runs Linux counts that time in whole ticks.
    signal.signal(signal.SIGALRM, partial(_stop_if_late, start))
    try:
        signal.setitimer(signal.ITIMER_REAL, MAX_SECONDS, 0.5)
        # Under Gödel's operator the answer can be that there is none.
        with suppress(fx.EmptySetError, *[fx.TimeLimitError] * job.is_search):
            str(job.run(fx.system(A, b, case.composition)))
    except OutOfTime:
        failure = (f"takes over {MAX_SECONDS} s",)
    except fx.InputError as error:
        failure = "is refused", str(error)
    except Exception as error:
        failure = "crashes", repr(error)
    signal.setitimer(signal.ITIMER_REAL, 0)
    outcome = Outcome(process_time() - start, *failure)
    # A search that was given up must not run on the next job's clock.
    while threading.active_count() > 1:
        sleep(0.001)
    return outcome


class Worker:
    """A process that runs the cases, and is replaced if one kills it."""

    def __init__(self, seed, directory):
        self._setting, self._known = (seed, directory), {}
        self._start()

    def _start(self):
        self.pool = ProcessPoolExecutor(1, get_context("fork"), _limit_worker)

    def outcome(self, case, *, again=False):
        """The quickest outcome so far."""
        if again or case not in self._known:
            try:
                new = self.pool.submit(_measure, *self._setting, case).result()
            except BrokenProcessPool:
                new = Outcome(0, "crashes", "the process died")
                self._start()
            self._known[case] = min(new, self._known.get(case, new))
        return self._known[case]


def _findings(worker, case):
    seconds, failure, detail = worker.outcome(case)
    if failure:
        yield Finding(failure, seconds, detail[:120])
    elif JOBS[case.job].is_search:
        if (late := seconds - JOBS[case.job].timeout) > MAX_LATENESS:
            yield Finding("overruns its timeout", late, f"by {duration(late)}")
    elif seconds > NOISE:
        for kind, other, limit in (
            ("grows", case._replace(rows=case.rows // 10), MAX_GROWTH),
            ("is slower than on decimals", case._replace(family=DECIMALS), MAX_SLOWDOWN),
        ):
            baseline = worker.outcome(other)
            if not baseline.failure and (ratio := seconds / baseline.seconds) > limit:
                yield Finding(kind, seconds, f"{times(ratio)}, to {duration(seconds)}")


def findings(worker, case):
    """What is wrong with a case, on a second run too: the first may have had to import or compile."""
    if any(_findings(worker, case)):
        worker.outcome(case, again=True)
    return list(_findings(worker, case))


def _summary(job, kind, found):
    def listed(names, among):
        names = dict.fromkeys(names)
        return "all" if len(names) == len(among) else ", ".join(names)

    case, worst = max(found, key=lambda each: each[1].severity)
    cells = (
        listed((case.family for case, _ in found), FAMILIES),
        listed((case.composition for case, _ in found), EVERY),
        f"{case.family}, {case.composition}: {worst.detail}".rstrip(": "),
    )
    return f"| {job} | {kind} | {len(found)} | {' | '.join(cells)} |"


def run(rng, jobs=JOBS, family_names=FAMILIES, compositions=EVERY, rows=ROWS):
    with TemporaryDirectory() as directory:
        worker = Worker(rng.integers(2**32), directory)
        for job in jobs:
            found = defaultdict(list)
            for family, composition in product(family_names, compositions):
                if composition in JOBS[job].compositions:
                    case = Case(job, family, composition, rows)
                    for finding in findings(worker, case):
                        found[finding.kind].append((case, finding))
            yield from (_summary(job, kind, each) for kind, each in found.items())
        worker.pool.shutdown()


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="only the jobs whose names hold one of these"
    )
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=FAMILIES)
    parser.add_argument("--compositions", nargs="+", choices=EVERY, default=EVERY)
    parser.add_argument("--rows", type=int, default=ROWS, help="the larger size")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    jobs = [name for name in JOBS if any(word in name for word in options.words or [""])]
    if not jobs:
        parser.error(f"no job is named so; there are {'; '.join(JOBS)}")
    print(heading("sweep", COLUMNS))
    rng = np.random.default_rng(options.seed)
    for line in run(rng, jobs, options.families, options.compositions, options.rows):
        print(line, flush=True)


if __name__ == "__main__":
    main()
