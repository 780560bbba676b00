"""Mutation testing on a seeded sample: how many small faults do the tests notice? It is not part of CI.

    pip install mutmut==3.10.0 coverage
    python tools/mutate.py engine 190 /some/empty/folder

The changes are mutmut's, less those that reword a string or put None for a value: the first alter messages
only, and the second crash at once, which would flatter the rate. mutmut's own runner is too slow here.

The project is copied to the folder, and the area's tests run there once, to learn which lines each covers.
Each mutant then gets a fork of this process, and the tests that cover its line, quickest first, until one
fails or the budget is spent. Kernels stay uncompiled. Tests that fail unmutated or are slow are left out.

A second run on the same folder keeps the copied source and so the sample. It takes in the test files named
by --add, and tries each survivor on the tests that it has not met yet. It needs Linux or macOS.
"""

import argparse
import importlib
import json
import os
import random
import resource
import shutil
import signal
import sys
import time
from collections import Counter
from pathlib import Path

import coverage
import hypothesis
import libcst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PROJECT = Path(__file__).resolve().parent.parent
ARRAYS = [f"arrays/{name}.py" for name in ("coded", "rationals", "intervals", "scales")]
AREAS = {  # The files to mutate, and the folders whose tests may notice.
    "engine": (
        ["engine/*.py", "search/**/*.py", *ARRAYS],
        ["tests/engine", "tests/arrays", "tests/search", "tests/equations", "tests/learning"],
    ),
    "checkers": (
        ["checker.py", "optimum_checker.py"],
        ["tests/checker", "tests/equations/test_optimization.py"],
    ),
    "judge": (["oracle/judging/**/*.py"], ["tests/oracle"]),
}
OPERATORS = {
    "number",
    "name",
    "assignment.augmented",
    "operator.unary",
    "keyword",
    "operator",
    "if_expression",
}
SLOWEST_TEST = 4  # CPU seconds
MEMORY = 6 * 2**30


def mutants_of(path):
    """Every mutant of a file, as the span of text to replace and its replacement."""
    tree = MetadataWrapper(libcst.parse_module(path.read_text()))
    spans, found = tree.resolve(PositionProvider), []

    class Finder(libcst.CSTVisitor):
        def on_visit(self, node):
            for node_type, name, operator in mutation_operators:
                if name in OPERATORS and isinstance(node, node_type):
                    found.extend((spans[node], node, changed) for changed in operator(node))
            return not isinstance(node, libcst.Annotation)

    def text(node):
        # A node's span leaves out its own parentheses.
        bare = node.with_changes(lpar=[], rpar=[]) if hasattr(node, "lpar") else node
        return tree.module.code_for_node(bare)

    tree.module.visit(Finder())
    return [
        {
            "file": str(path),
            "span": [span.start.line, span.start.column, span.end.line, span.end.column],
            "old": text(node),
            "new": f"({text(changed)})" if isinstance(node, libcst.UnaryOperation) else text(changed),
            "passed": [],
            "killer": None,
        }
        for span, node, changed in found
    ]


def mutated(source, mutant):
    lines = source.splitlines(keepends=True)
    first, start, last, end = mutant["span"]
    return "".join(
        [*lines[: first - 1], lines[first - 1][:start], mutant["new"], lines[last - 1][end:], *lines[last:]]
    )


class Runner:
    """A pytest plugin that runs some tests in a given order, each within its CPU time, and logs them."""

    def __init__(self, log, limits=None, tracer=None):
        self.log, self.limits, self.tracer = log, limits, tracer

    def pytest_collection(self):
        phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
        hypothesis.settings.register_profile("unshrunk", hypothesis.settings(), phases=phases)
        hypothesis.settings.load_profile("unshrunk")

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self.limits or by_name if name in by_name]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        if self.tracer:
            self.tracer.switch_context(item.nodeid)
        print(json.dumps([item.nodeid, None]), file=self.log, flush=True)
        self.has_failed, start = False, time.process_time()
        signal.setitimer(signal.ITIMER_PROF, self.limits[item.nodeid] if self.limits else SLOWEST_TEST)
        result = yield
        signal.setitimer(signal.ITIMER_PROF, 0)
        if not self.has_failed:
            print(json.dumps([item.nodeid, time.process_time() - start]), file=self.log, flush=True)
        return result

    def pytest_runtest_logreport(self, report):
        self.has_failed |= report.failed

    def run(self, *arguments):
        options = [
            "-q",
            "--tb=no",
            "--assert=plain",
            "-p",
            "no:cacheprovider",
            "-k",
            "uncompiled or not compiled",
        ]
        return pytest.main([*options, *arguments], plugins=[self])


def forked(job):
    """Run `job(log)` in a child. Returns its status, and each test's seconds, or None if it did not pass."""
    with open("log.jsonl", "w+") as log, open("pytest.txt", "w") as output:
        if not (child := os.fork()):
            status = 1
            try:
                os.dup2(output.fileno(), 1)
                os.dup2(output.fileno(), 2)
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                status = int(job(log))
                sys.stdout.flush()
            finally:
                os._exit(status)
        status = os.waitpid(child, 0)[1]
        log.seek(0)
        return status, dict(map(json.loads, log))


def survey(paths, sources):
    """The CPU seconds of each test that passes unmutated, and the lines of each source that it runs."""

    def job(log):
        signal.signal(signal.SIGPROF, lambda *_: pytest.fail("too slow"))
        tracer = coverage.Coverage(include=sources)
        tracer.start()
        Runner(log, tracer=tracer).run("--continue-on-collection-errors", *paths)
        tracer.stop()
        tracer.save()
        return 0

    seconds = forked(job)[1]
    tests = {name: {"seconds": taken, "lines": {}} for name, taken in seconds.items() if taken is not None}
    print(f"{len(tests)} tests; left out: {sorted(seconds.keys() - tests.keys())}", flush=True)
    data = coverage.CoverageData()
    data.read()
    for source in sources:
        for line, names in data.contexts_by_lineno(os.path.realpath(source)).items():
            for name in tests.keys() & names:
                tests[name]["lines"].setdefault(source, []).append(line)
    return tests


def chosen(mutant, tests, budget):
    """The tests that cover a mutant and fit the budget. Many cases of one must not crowd out the others."""
    lines = {name: test["lines"].get(mutant["file"], []) for name, test in tests.items()}
    span = set(range(mutant["span"][0], mutant["span"][2] + 1))
    # No test is seen to cover a line that runs only on import, or only in another process.
    unseen = [name for name in lines if lines[name] or not tests[name]["lines"]]
    names = [name for name in lines if span.intersection(lines[name])] or unseen
    names = sorted(set(names) - set(mutant["passed"]))
    random.Random(0).shuffle(names)
    spent, ranks = Counter(), {}
    for name in names:
        function = name.partition("[")[0]
        spent[function] += tests[name]["seconds"]
        ranks[name] = spent[function]
    result = []
    for name in sorted(names, key=ranks.get):
        if (budget := budget - tests[name]["seconds"]) < 0:
            break
        result.append(name)
    mutant["untried"] = len(names) - len(result)
    return result


def try_mutant(mutant, tests, budget):
    """Note which tests a mutant passed and which killed it, by failing or by taking five times as long."""
    if not (names := chosen(mutant, tests, budget)):
        return

    def job(log):
        limits = {name: 2 + 5 * tests[name]["seconds"] for name in names}
        signal.alarm(int(60 + 10 * budget))
        return Runner(log, limits).run("-x", *{name.partition("::")[0]: None for name in names})

    path = Path(mutant["file"])
    source, times = path.read_text(), path.stat()
    try:
        path.write_text(mutated(source, mutant))
        status, seconds = forked(job)
    finally:
        path.write_text(source)
        os.utime(path, (times.st_atime, times.st_mtime))  # So that the cached bytecode is valid again.
    mutant["passed"] += [name for name, taken in seconds.items() if taken is not None]
    if status:
        killer = next((name for name, taken in seconds.items() if taken is None), "import")
        mutant["killer"] = killer + (" (stopped)" if os.WIFSIGNALED(status) else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("area", choices=AREAS)
    parser.add_argument("count", type=int, help="the size of the sample")
    parser.add_argument("folder", type=Path, help="where to copy the project, outside it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--budget", type=float, default=12, help="CPU seconds of tests for each mutant")
    parser.add_argument(
        "--add", nargs="+", default=[], metavar="FILE", help="new test files, in a second run"
    )
    options = parser.parse_args()
    patterns, folders = AREAS[options.area]

    if not (options.folder / "fuzzyexact").exists():
        shutil.copytree(PROJECT, options.folder, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    os.chdir(options.folder)
    os.environ.update(NUMBA_DISABLE_JIT="1", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTHONPATH=os.getcwd())
    sys.path.insert(0, os.getcwd())
    for library in ("numpy", "numba", "pandas", "sympy", "hypothesis.strategies", "hypothesis.extra.numpy"):
        importlib.import_module(library)
    sources = sorted(str(path) for pattern in patterns for path in Path("fuzzyexact").glob(pattern))

    record = Path("mutants.json")
    if record.exists():
        mutants, tests = json.loads(record.read_text())
    else:
        everything = [mutant for source in sources for mutant in mutants_of(Path(source))]
        print(f"{options.count} of {len(everything)} mutants, seed {options.seed}", flush=True)
        mutants = random.Random(options.seed).sample(everything, options.count)
        tests = survey([*folders, *sources], sources)
    if options.add:
        for path in options.add:
            shutil.copy(PROJECT / path, path)
        tests |= survey(options.add, sources)

    os.environ["PYTHONDONTWRITEBYTECODE"], sys.dont_write_bytecode = "1", True
    try:
        for number, mutant in enumerate(mutants):
            if not mutant["killer"]:
                try_mutant(mutant, tests, options.budget)
            if not mutant["killer"]:
                place = f"{mutant['file']}:{mutant['span'][0]}:{mutant['span'][1]}"
                counts = f"passed {len(mutant['passed'])} tests, {mutant['untried']} untried"
                print(f"#{number} {place} {mutant['old']!r} -> {mutant['new']!r} ({counts})", flush=True)
    finally:
        record.write_text(json.dumps([mutants, tests]))
    print(f"{sum(bool(mutant['killer']) for mutant in mutants)} of {len(mutants)} killed")


if __name__ == "__main__":
    main()
