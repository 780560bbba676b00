"""Reading files and pasted text, converting from memory, and writing."""

import csv
import json
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import assert_close, faster, race, timed, within


def as_csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def labelled(rows):
    """As R writes a data frame."""
    header = ['""', *(f'"x{j}"' for j in range(len(rows[0])))]
    return [header, *([f'"sample {i}"', *row] for i, row in enumerate(rows))]


def beside_loadtxt(job, path, goal=None, **options):
    options = {"delimiter": ",", **options}
    ours, theirs = timed(lambda: fx.read(path)), timed(lambda: np.loadtxt(path, **options))
    assert_close(ours.answer, theirs.answer)
    if goal:
        return within(job, ours.seconds, "numpy.loadtxt", theirs.seconds, goal)
    return faster(job, ours.seconds, "numpy.loadtxt", theirs.seconds)


def fractions_in(path):
    with path.open() as file:
        return [list(map(Fraction, row)) for row in csv.reader(file)]


def tables(rng, path):
    A = families.fine(rng, 100_000, 50)[0]
    np.savetxt(path, A, "%.4f", ",")
    yield beside_loadtxt("read CSV, four decimals, 100,000×50", path, goal=3)
    path.write_text(as_csv(A.tolist()))
    yield beside_loadtxt("the same without trailing zeros", path, goal=3)
    path.write_text(as_csv(labelled(A.tolist())), newline="\r\n")
    yield beside_loadtxt("the same with quoted labels and CRLF", path, skiprows=1, usecols=range(1, 51))
    commas = {"converters": lambda text: float(text.replace(",", "."))}
    path.write_text(as_csv(A[:20_000].tolist(), ";").replace(".", ","))
    yield beside_loadtxt("read CSV, semicolons and decimal commas, 20,000×50", path, delimiter=";", **commas)
    path.write_text(as_csv([f'"{value}"'.replace(".", ",") for value in row] for row in A[:20_000].tolist()))
    yield beside_loadtxt("the same with commas and quoted cells", path, quotechar='"', **commas)
    A = families.doubles(rng, 1000, 1000)[0]
    path.write_text(as_csv(A.tolist()))
    yield beside_loadtxt("read CSV, doubles 1,000×1,000", path)
    np.savetxt(path, A, delimiter=",")
    yield beside_loadtxt("the same with 19 digits, as savetxt writes", path, goal=3)
    np.savetxt(path, A, "%.16g", ",")
    yield beside_loadtxt("the same with 16 digits, as csvwrite writes", path)
    bell = np.exp(-((28 * A) ** 2))
    np.savetxt(path, bell, delimiter=",")
    yield beside_loadtxt("the same for a bell curve, down to subnormals and 0", path)
    path.write_text(as_csv(bell.tolist()))
    yield beside_loadtxt("the same with the shortest digits", path)
    path.write_text(as_csv(families.random(rng, 3, 3)[0].tolist()))
    yield beside_loadtxt("read CSV, 3×3", path)
    path.write_text(as_csv(families.fractions(rng, 500, 500)[0]))
    yield race(
        "read CSV, fractions 500×500", lambda: fx.read(path), "csv and Fraction", lambda: fractions_in(path)
    )


def workbook(rng, path):
    pd.DataFrame(families.fine(rng, 2000, 50)[0]).to_excel(path)
    ours, theirs = timed(lambda: fx.read(path)), timed(lambda: pd.read_excel(path, index_col=0))
    assert_close(ours.answer, theirs.answer.to_numpy())
    yield faster("read xlsx, four decimals, 2,000×50", ours.seconds, "pandas.read_excel", theirs.seconds)


def pasted(rng):
    A = families.fine(rng, 500, 500)[0]
    as_json = json.dumps(A.tolist())
    for format in ("matlab", "latex", "json"):
        text = fx.export(A, format)
        job = f"parse {format} text, four decimals, 500×500"
        yield race(job, lambda text=text: fx.array(text), "json.loads", lambda: json.loads(as_json))


def from_memory(rng):
    lists = {
        "doubles": families.doubles(rng, 500, 500)[0].tolist(),
        "fractions": families.fractions(rng, 500, 500)[0],
    }
    for name, rows in lists.items():
        job = f"convert lists of {name}, 500×500"
        yield race(
            job, lambda rows=rows: fx.array(rows), "numpy.array", lambda rows=rows: np.array(rows, float)
        )


def writing(rng, path):
    cases = [
        ("four decimals, 100,000×50", families.fine(rng, 100_000, 50)[0], "%.4f"),
        ("doubles 500×500", families.doubles(rng, 500, 500)[0], "%.17g"),
        ("a bell curve down to 0, 500×500", np.exp(-((28 * rng.random((500, 500))) ** 2)), "%.17g"),
        ("fractions 500×500", families.fractions(rng, 500, 500)[0], "%s"),
    ]
    for name, values, spelling in cases:
        exact, plain = fx.array(values), np.array(values)
        theirs = timed(lambda plain=plain, spelling=spelling: np.savetxt(path, plain, spelling, ","))
        ours = timed(lambda exact=exact: fx.write(exact, path))
        assert fx.read(path) == exact
        yield faster(f"write CSV, {name}", ours.seconds, "numpy.savetxt", theirs.seconds)


def run(rng):
    with TemporaryDirectory() as folder:
        path = Path(folder, "A.csv")
        yield from tables(rng, path)
        yield from workbook(rng, path.with_suffix(".xlsx"))
        yield from pasted(rng)
        yield from from_memory(rng)
        yield from writing(rng, path)
