"""Whole commands, from starting Python to the last line printed."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np

from benchmarks import families
from benchmarks.harness import duration, row, timed, times, within
from benchmarks.learning import training_set

EXAMPLES = Path(__file__).parents[1] / "examples"


def seconds(*arguments, scratch=None):
    """With `scratch`, each run starts with no compiled kernel, as after installing."""

    def job():
        environment = os.environ | ({"NUMBA_CACHE_DIR": mkdtemp(dir=scratch)} if scratch else {})
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=environment)

    return min(timed(job).seconds for _ in range(2))


def command(*arguments, scratch=None):
    return seconds("-m", "fuzzyexact", *arguments, scratch=scratch)


def saved(folder, *arrays, spelling="%.4f"):
    paths = [Path(folder, f"{k}.csv") for k in range(len(arrays))]
    for path, values in zip(paths, arrays, strict=True):
        np.savetxt(path, values, spelling, ",")
    return paths


def loading(paths):
    return timed(lambda: [np.loadtxt(path, delimiter=",") for path in paths]).seconds


def run(rng):
    with TemporaryDirectory() as folder:
        numpy = seconds("-c", "import numpy")
        start = command("solve", EXAMPLES / "A.csv", EXAMPLES / "b.csv", scratch=folder)
        baseline = f"`import numpy`, {duration(numpy)}"
        ratio, met = f"{times(start / numpy)} as long", start <= 2 * numpy + 0.2
        yield row("`solve`, 3×3, first run", duration(start), baseline, ratio, "≤ 2× + 0.2 s", met)

        for name, family in (
            ("fine", families.fine),
            ("sparse fine", families.sparse_fine),
            ("random", families.random),
        ):
            paths = saved(folder, *family(rng, 100_000, 50))
            ours = command("solve", *paths, scratch=folder) - start
            yield within(f"`solve`, {name} 100,000×50, less start-up", ours, "`loadtxt`", loading(paths), 3)

        paths = saved(folder, *families.doubles(rng, 100_000, 50), spelling="%.18e")
        ours = command("solve", *paths) - start
        yield within(
            "`solve`, doubles as `savetxt` writes them, likewise", ours, "`loadtxt`", loading(paths), 3
        )

        paths, weights = saved(folder, *training_set(rng, 100_000, 50, 10)), Path(folder, "weights.json")
        reading = loading(paths)
        yield within(
            "`learn`, 100,000×50 to 10, less start-up",
            command("learn", *paths, "--save", weights) - start,
            "`loadtxt`",
            reading,
        )
        yield within(
            "`predict` on the same, less start-up",
            command("predict", weights, paths[0]) - start,
            "`loadtxt`",
            reading,
        )

        paths = saved(folder, np.kron(np.eye(13), np.ones(3)), np.ones(13))
        yield row(
            "`solve --all solutions`, 1,594,323 lines of 39",
            duration(command("solve", *paths, "--all", "solutions")),
        )
