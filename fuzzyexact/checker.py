"""Checks a certificate of a distance Δ, or of a learning error μ, against your own problem.

This file needs only the standard library and relies on none of the papers' theorems. Copy it anywhere:

    python -I -S checker.py A.csv b.csv certificate.json [COMPOSITION]    (CSV of numbers only)

Δ ≤ d, because the certificate's solutions err by at most d. Δ ≥ d, because of its obstacle: to err by
less in row i, some T(a_ij, x_j) must exceed b_i − d. Either a_ij is too low for that, or x_j must exceed
a_ij → (b_i − d), which lifts the row that blocks column j to its right-hand side plus d or more.
"""

import csv
import json
import re
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

# Each t-norm T, and a → c for a > c: the greatest x with T(a, x) ≤ c. Min-max is max-min on complements.
TNORMS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "max-min": (min, lambda a, c: c),
    "min-max": (min, lambda a, c: c),
    "max-product": (lambda a, x: a * x, lambda a, c: c / a),
    "max-lukasiewicz": (lambda a, x: max(a + x - 1, 0), lambda a, c: 1 - a + c),
}
FIELDS = {"format", "version", "composition", "distance", "solutions", "obstacle"}
NUMBER = re.compile(r"\+?(\d+/0*[1-9]\d*|(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?)|-0(\.0*)?")


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


@lru_cache(2**16)
def parse(text: str) -> Fraction | None:
    text = {"True": "1", "False": "0"}.get(text, text.strip())
    return value if NUMBER.fullmatch(text) and (value := Fraction(text)) <= 1 else None


def is_sequence(data: Any) -> bool:
    return hasattr(data, "__len__") and not isinstance(data, str | dict)


def table(data: Any, name: str, mirrored: bool) -> list[list[Fraction]]:
    """Rows of degrees; a vector is one column. A float means the decimal that prints it."""
    data = data.values if hasattr(data, "iloc") else data
    require(is_sequence(data) and len(data), f"{name} must be a list with entries")
    rows: list[list[Fraction]] = []
    for i, row in enumerate(data):
        rows.append([])
        for j, cell in enumerate(row if is_sequence(row) else [row]):
            if (value := parse(str(cell))) is None:
                raise ValueError(f"{name}[{i}, {j}] = {cell!r:.60} is not a number in [0, 1]")
            rows[i].append(1 - value if mirrored else value)
        require(len(rows[i]) == len(rows[0]) > 0, f"{name} is ragged or empty at row {i}")
    return rows


def index(value: Any, length: int, name: str) -> int:
    require(
        type(value) is int and 0 <= value < length, f"{name} must be from 0 to {length - 1}, not {value!r}"
    )
    return value


def check(A: Any, b: Any, certificate: Any, composition: str | None = None) -> Fraction:
    """The certified Δ of A∘x = b or, for training data X and Y, the certified μ.

    Raises a ValueError that says why not. The certificate names its composition; pass yours to insist
    on it. Labels are not read, so rows must be in matching order. Takes O(nm) time for each output.

    >>> import fuzzyexact as fx
    >>> A, b = [[0.5], [0.21]], [0.58, 0.05]
    >>> check(A, b, fx.MaxMinSystem(A, b).certificate())
    Fraction(4, 25)
    """
    require(isinstance(certificate, dict), "a certificate must be a JSON object")
    require(certificate.get("format") == "fuzzyexact-certificate", "format is not fuzzyexact-certificate")
    require((version := certificate.get("version")) == 1, f"this checker reads version 1, not {version!r}")
    require(set(certificate) == FIELDS, f"the fields must be {', '.join(sorted(FIELDS))}")
    named = str(certificate["composition"])
    require(named in TNORMS, f"unknown composition {named!r}")
    require(composition in (None, named), f"the certificate is for {named}, not {composition}")
    (T, residuum), mirrored = TNORMS[named], named == "min-max"
    [[d]] = table([str(certificate["distance"])], "distance", False)
    a, targets = table(A, "A", mirrored), table(b, "b", mirrored)
    if len(targets) == 1 < len(a):
        targets = [[value] for value in targets[0]]
    solutions = table(certificate["solutions"], "solutions", mirrored)
    n, m, outputs = len(a), len(a[0]), len(targets[0])
    require(len(targets) == n, f"A has {n} rows but b has {len(targets)}")
    require((len(solutions), len(solutions[0])) == (outputs, m), f"solutions must be {outputs}×{m}")

    for k, x in enumerate(solutions):
        for i in range(n):
            error = abs(max(map(T, a[i], x)) - targets[i][k])
            require(error <= d, f"solution {k} errs by {error} in row {i}, more than the distance {d}")

    obstacle = certificate["obstacle"]
    if d == 0:
        require(obstacle is None, "a distance of 0 has no obstacle")
        return d
    is_whole = isinstance(obstacle, dict) and set(obstacle) == {"output", "row", "blockers"}
    require(is_whole, "a distance above 0 needs an obstacle with output, row and blockers")
    k, i = index(obstacle["output"], outputs, "output"), index(obstacle["row"], n, "row")
    blockers, level = obstacle["blockers"], targets[i][k] - d
    require(isinstance(blockers, list) and len(blockers) == m, f"blockers must have {m} entries")
    require(level >= 0, f"row {i} is met within less than {d} without any column's help")
    for j, blocker in enumerate(blockers):
        if blocker is None:
            require(a[i][j] <= level, f"column {j} can serve row {i}, and has no blocker")
        else:
            row = index(blocker, n, f"the blocker of column {j}")
            blocks = a[i][j] > level and T(a[row][j], residuum(a[i][j], level)) >= targets[row][k] + d
            require(blocks, f"row {row} does not block column {j} from serving row {i}")
    return d


def cells(text: str) -> list[list[str]]:
    """Where semicolons or tabs separate the cells, a comma is a decimal comma."""
    rows = csv.reader(text.splitlines(), delimiter=";" if ";" in text else "\t" if "\t" in text else ",")
    return [[cell.replace(",", ".") for cell in row] for row in rows if "".join(row).strip()]


def main(arguments: list[str]) -> int:
    try:
        require(len(arguments) in (3, 4), "usage: checker.py A.csv b.csv certificate.json [COMPOSITION]")
        *tables, text = (Path(path).read_text("utf-8-sig") for path in arguments[:3])
        A, b = map(cells, tables)
        table(A, arguments[0], False), table(b, arguments[1], False)
        certificate = json.loads(text)
    except (OSError, ValueError, RecursionError, csv.Error) as error:
        place = f"{arguments[2]} is not JSON: " if isinstance(error, json.JSONDecodeError) else ""
        print(f"Error: {place}{error}", file=sys.stderr)
        return 2
    try:
        distance = check(A, b, certificate, *arguments[3:])
    except ValueError as error:
        print(f"Rejected: {error} (indices count from 0)")
        return 1
    print(f"Certified: the least {certificate['composition']} error is {distance}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
