"""Checks a certificate of a distance Δ, or of a learning error μ, against your own problem.

This file needs only the standard library and relies on none of the papers' theorems. Copy it anywhere:

    python -I -S checker.py A.csv b.csv certificate.json [COMPOSITION]    (CSV of numbers only)

Complements turn every composition into max_j O(a_ij, x_j). There Δ ≤ d, because the certificate's solutions
err by at most d. And Δ ≥ d, because of its obstacle: to err by less in row i, some O(a_ij, x_j) must exceed
b_i − d. Either a_ij is too low for that, or x_j is so high that it lifts the row that blocks column j to its
right-hand side plus d or more. Gödel's operator jumps, so Δ may be an infimum that nothing attains. The
solutions are then limits, and the obstacle rules out an error of d as well.

The first part of the file is that argument, and the rest reads the input. The project's proofs run the first
part on solver terms. So it branches on numbers only through `choose`, `min` and `max`, joins conditions with
`&`, and carries nothing from one turn of a loop to the next.
"""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

Choice = TypeVar("Choice")
Formula = Callable[[Fraction, Fraction], Fraction]
Grid = list[list[Fraction]]
Names = list[str] | None

ZERO, ONE = Fraction(0), Fraction(1)


def require(condition: object, reason: str, *details: object) -> None:
    """Raise a ValueError unless the condition holds. The details fill the braces of the reason."""
    if not condition:
        raise ValueError(reason.format(*details))


def choose(condition: bool, then: Choice, otherwise: Choice) -> Choice:
    """`then` if the condition holds, else `otherwise`."""
    return then if condition else otherwise


def divide(top: Fraction, bottom: Fraction) -> Fraction:
    """The quotient, or `top` if `bottom` is 0."""
    return top / choose(bottom > 0, bottom, ONE)


class Arithmetic(NamedTuple):
    """The formulas of an operator O."""

    apply: Formula
    residuum: Formula
    """For a and c with O(a, 1) > c, the greatest x with O(a, x) ≤ c."""
    after_jump: Formula | None = None
    """For an O that jumps, the limit of O(a, y) as y falls to x."""


MINIMUM = Arithmetic(lambda a, x: min(a, x), lambda a, c: c)
PRODUCT = Arithmetic(lambda a, x: a * x, lambda a, c: divide(c, a))
LUKASIEWICZ = Arithmetic(lambda a, x: max(a + x - 1, ZERO), lambda a, c: 1 - a + c)
GOGUEN = Arithmetic(lambda a, x: divide(max(a + x - 1, ZERO), a), lambda a, c: 1 - a * (1 - c))
GODEL = Arithmetic(
    lambda a, x: choose(a + x > 1, x, ZERO),
    lambda a, c: max(1 - a, c),
    lambda a, x: choose(a + x >= 1, x, ZERO),
)
TURNED_GODEL = Arithmetic(
    lambda a, x: GODEL.apply(x, a), lambda a, c: 1 - a, lambda a, x: choose(a + x >= 1, a, ZERO)
)
TURNED_GOGUEN = Arithmetic(
    lambda a, x: GOGUEN.apply(x, a),
    lambda a, c: divide(1 - a, 1 - c),
    lambda a, x: choose(a < 1, GOGUEN.apply(x, a), ONE),
)

# Each composition's operator, and whether A, b and x are complemented. The last four are x∘A, given by Aᵗ.
COMPOSITIONS = {
    "max-min": (MINIMUM, False, False, False),
    "min-max": (MINIMUM, True, True, True),
    "max-product": (PRODUCT, False, False, False),
    "min-probabilistic-sum": (PRODUCT, True, True, True),
    "max-lukasiewicz": (LUKASIEWICZ, False, False, False),
    "min-bounded-sum": (LUKASIEWICZ, True, True, True),
    "min-lukasiewicz": (LUKASIEWICZ, False, True, True),
    "min-goguen": (GOGUEN, False, True, True),
    "min-godel": (GODEL, False, True, True),
    "max-epsilon": (GODEL, True, False, False),
    "left-min-lukasiewicz": (LUKASIEWICZ, True, True, False),
    "left-min-goguen": (TURNED_GOGUEN, True, True, False),
    "left-min-godel": (TURNED_GODEL, True, True, False),
    "left-max-epsilon": (TURNED_GODEL, False, False, True),
}


class Submission(NamedTuple):
    """A problem and its certificate, as they were read. All numbers are in [0, 1], and all indices valid."""

    composition: str
    rows: Iterable[int]
    columns: Iterable[int]
    outputs: Iterable[int]
    A: Grid
    targets: Grid
    """The right-hand side of each output."""
    distance: Fraction
    is_attained: bool
    solutions: Grid
    is_approached: list[list[bool]]
    """For each entry of the solutions, whether it stands for the values just above it in the max form."""
    has_obstacle: bool
    output: int
    row: int
    has_blocker: list[bool]
    blockers: list[int]


def verify(claim: Submission) -> None:
    """Raise a ValueError unless the distance is the infimum of the errors, and is attained as claimed."""
    operator, complements_matrix, complements_targets, complements_unknown = COMPOSITIONS[claim.composition]
    claim = claim._replace(
        A=complement(claim.A) if complements_matrix else claim.A,
        targets=complement(claim.targets) if complements_targets else claim.targets,
        solutions=complement(claim.solutions) if complements_unknown else claim.solutions,
    )
    verify_solutions(claim, operator)
    verify_obstacle(claim, operator)


def verify_solutions(claim: Submission, operator: Arithmetic) -> None:
    """Raise a ValueError unless each solution, or its limit, errs by at most the distance in the max form."""
    A, d = claim.A, claim.distance

    def term(i: int, j: int, k: int) -> Fraction:
        a, x = A[i][j], claim.solutions[k][j]
        if operator.after_jump is None:
            return operator.apply(a, x)
        return choose(claim.is_approached[k][j], operator.after_jump(a, x), operator.apply(a, x))

    for k in claim.outputs:
        for j in claim.columns:
            has_room = choose(claim.is_attained, False, claim.solutions[k][j] < 1)
            reason = "entry {} of solution {} cannot be approached"
            require(choose(claim.is_approached[k][j], has_room, True), reason, j, k)
        for i in claim.rows:
            error = abs(max(term(i, j, k) for j in claim.columns) - claim.targets[k][i])
            require(error <= d, "solution {} errs by {} in row {}, more than the distance {}", k, error, i, d)


def verify_obstacle(claim: Submission, operator: Arithmetic) -> None:
    """Raise a ValueError unless no x errs by less than the distance or, if it is not attained, by as much."""
    A, b, d, i = claim.A, claim.targets[claim.output], claim.distance, claim.row
    apply, residuum, after_jump = operator.apply, operator.residuum, operator.after_jump or operator.apply
    level = b[i] - d

    def demand(condition: bool, reason: str, *details: object) -> None:
        require(choose(claim.has_obstacle, condition, True), reason, *details)

    reason = "a distance that is above 0 or not attained needs an obstacle"
    require(choose(claim.has_obstacle, True, claim.is_attained & (d <= 0)), reason)
    needs_help = choose(claim.is_attained, level >= 0, level > 0)
    demand(needs_help, "row {} is met within less than {}, or as much, without any column's help", i, d)
    for j in claim.columns:
        k, most = claim.blockers[j], apply(A[i][j], ONE)
        can_serve = choose(claim.is_attained, most > level, most >= level)
        # Row i gets above the level only if x_j passes a residuum, and that lifts row k too far.
        overshoots = after_jump(A[k][j], residuum(A[i][j], level)) >= b[k] + d
        # Row k stays within d only if x_j stays under a residuum, and that leaves row i below the level.
        holds_down = apply(A[k][j], ONE) > b[k] + d
        falls_short = holds_down & (apply(A[i][j], residuum(A[k][j], b[k] + d)) < level)
        blocks = can_serve & choose(claim.is_attained, overshoots, falls_short)
        is_accounted_for = choose(can_serve, claim.has_blocker[j], True)
        demand(is_accounted_for, "column {} can serve row {}, and has no blocker", j, i)
        reason = "row {} does not block column {} from serving row {}"
        demand(choose(claim.has_blocker[j], blocks, True), reason, k, j, i)


def complement(grid: Grid) -> Grid:
    """1 − v for every entry v."""
    return [[1 - value for value in row] for row in grid]


# Reading. Whatever could mean two things is refused.

FIELDS = {"format", "version", "composition", "distance", "solutions", "obstacle"}
NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?)", re.ASCII)
# How programs print a double in full. "%r" is the shortest text that gives it back.
DOUBLE_FORMATS = [
    "%r",
    *(form.format(n) for form in ("%.{}g", "%#.{}g", "%.{}e", "%.{}f") for n in range(15, 41)),
]


class Sheet(NamedTuple):
    """Rows of cells, with the labels of the rows and of the columns. A vector is one column."""

    cells: list[list[Any]]
    row_names: Names = None
    column_names: Names = None
    is_vector: bool = False

    def transposed(self) -> "Sheet":
        """The sheet with its rows as columns."""
        return Sheet([list(row) for row in zip(*self.cells, strict=True)], self.column_names, self.row_names)


def library_of(value: object) -> str:
    """The package that a value's type comes from. This file imports none of them."""
    return type(value).__module__.partition(".")[0]


@lru_cache(2**16)
def parse(text: str) -> Fraction | None:
    """The degree that a text spells, or None."""
    text = {"True": "1", "False": "0"}.get(text, text.strip())
    if not NUMBER.fullmatch(text):
        return None
    top, _, bottom = text.partition("/")
    value = Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))
    return value if 0 <= value <= 1 else None


def clipped(value: float, unit: float) -> float:
    """The nearer bound for a float that misses [0, 1] by at most 16 units in the last place of 1."""
    return min(max(value, 0.0), 1.0) if -16 * unit <= value <= 1 + 16 * unit else value


def degree(cell: Any) -> Fraction | None:
    """The degree in a cell, or None. A float means the shortest decimal that gives it at its own width."""
    if isinstance(cell, float):
        return parse(repr(clipped(float(cell), 2**-52)))
    if library_of(cell) == "numpy" and getattr(cell, "shape", None) == ():
        return parse(str(clipped(cell, 2**-23) if cell.dtype == "float32" else cell))
    if isinstance(cell, Rational):
        value = cell if type(cell) is Fraction else Fraction(int(cell.numerator), int(cell.denominator))
        return value if 0 <= value.numerator <= value.denominator else None
    return parse(str(cell)) if isinstance(cell, str | Decimal) else None


def is_list(data: Any) -> bool:
    """Whether iteration gives the entries or rows in order and at their own width, and loses no label."""
    if library_of(data) == "fuzzyexact":
        return getattr(data, "labels", None) == (None,)
    return type(data) in (list, tuple) or (library_of(data) == "numpy" and getattr(data, "ndim", 0) > 0)


def unpack(data: Any, name: str) -> Sheet:
    """The cells and labels of a container. Each library's is opened in its own way, and others refused."""
    library, shape = library_of(data), getattr(data, "shape", ())
    labels: list[Any] = []
    if library == "pandas" and hasattr(data, "iloc"):
        labels = data.axes
        # A frame is taken by columns, since one array of all its values would widen float32.
        columns = [column.to_numpy() for _, column in data.items()] if len(shape) == 2 else None
        data = data.to_numpy() if columns is None else list(zip(*columns, strict=True))
    elif library == "polars" and len(shape) == 2:
        labels = [None, data.columns]
        data = list(zip(*(column.to_numpy() for column in data.get_columns()), strict=True))
    elif library == "polars" and len(shape) == 1:
        data = data.to_numpy()
    elif library == "fuzzyexact" and shape:
        labels = [range(n) if own == () else own for own, n in zip(data.axis_labels, shape, strict=True)]
        data = data.tolist()
    elif library == "sympy" and hasattr(data, "tolist"):
        data = data.tolist()
    elif library == "numpy" and type(data).__name__ == "matrix":
        data = data.A
    reason = "{} must be a list with entries, or an array of NumPy, pandas, Polars, SymPy or fuzzyexact"
    require(is_list(data) and len(data), reason, name)
    is_vector = not is_list(data[0])
    cells = [[row] if is_vector or not is_list(row) else list(row) for row in data]
    for i, row in enumerate(cells):
        require(len(row) == len(cells[0]) > 0, "{} is ragged or empty at row {}", name, i)
    names = [None if axis is None else list(map(str, axis)) for axis in [*labels, None, None]]
    return Sheet(cells, names[0], names[1], is_vector)


def read(data: Any, name: str) -> Sheet:
    """A container's entries as Fractions, with its labels. Raises a ValueError that names a bad cell."""
    sheet = unpack(data, name)
    for label in [] if is_numbering(sheet.column_names) else sheet.column_names or []:
        is_misplaced = label.startswith("Unnamed: ") or ("." in label and parse(label) is not None)
        require(not is_misplaced, "{} has a column named {!r}: its header or index was misread", name, label)
    values = [list(map(degree, row)) for row in sheet.cells]
    for i, row in enumerate(values):
        for j, value in enumerate(row):
            if value is None:
                raise ValueError(f"{name}[{i}, {j}] = {sheet.cells[i][j]!r:.60} is not a number in [0, 1]")
    return sheet._replace(cells=values)


def is_numbering(names: Sequence[str] | None) -> bool:
    """Whether the names are 0, 1, 2, …, as a data frame's are by default."""
    return names is not None and all(name == str(position) for position, name in enumerate(names))


def aligned(b: Sheet, A: Sheet) -> Grid:
    """The rows of b in the order of A's. Raises a ValueError if the labels leave that order in doubt."""
    ours, theirs = b.row_names, A.row_names
    require(len(b.cells) == len(A.cells), "A has {} rows but b has {}", len(A.cells), len(b.cells))
    if ours is None or ours == theirs:
        return b.cells
    if theirs is not None and len(set(ours)) == len(ours) and set(ours) == set(theirs):
        by_name = dict(zip(ours, b.cells, strict=True))
        return [by_name[name] for name in theirs]
    columns = set() if is_numbering(A.column_names) else {n.strip().casefold() for n in A.column_names or []}
    is_crossed = not is_numbering(ours) and any(name.strip().casefold() in columns for name in ours)
    require(not is_crossed, "b is labelled by the columns of A, not by its rows")
    if theirs is not None:
        is_unlabelled = (is_numbering(ours) or is_numbering(theirs)) and not set(ours) & set(theirs)
        require(is_unlabelled, "the labels of b do not match the rows of A one to one")
    return b.cells


def index(value: Any, length: int, name: str) -> int:
    """The value, if it is an index below the length. Raises a ValueError if not."""
    is_index = type(value) is int and 0 <= value < length
    require(is_index, "{} must be from 0 to {}, not {!r:.60}", name, length - 1, value)
    return int(value)


def read_problem(A: Any, b: Any) -> tuple[Grid, Grid]:
    """The rows of A, and the right-hand side of each output in the same order."""
    matrix, targets = read(A, "A"), read(b, "b")
    if matrix.is_vector and len(targets.cells) == len(targets.cells[0]) == 1:
        matrix = matrix.transposed()
    elif len(targets.cells) == 1 < len(matrix.cells) == len(targets.cells[0]):
        targets = targets.transposed()
    return matrix.cells, Sheet(aligned(targets, matrix)).transposed().cells


def read_claim(A: Any, b: Any, certificate: Any, composition: str | None) -> Submission:
    """The arguments of `check`, once they are well formed. Raises a ValueError if they are not."""
    require(isinstance(certificate, dict), "a certificate must be a JSON object")
    require(certificate.get("format") == "fuzzyexact-certificate", "format is not fuzzyexact-certificate")
    version, named = certificate.get("version"), str(certificate.get("composition"))
    require(version == 1 and version is not True, "this checker reads version 1, not {!r}", version)
    require(named in COMPOSITIONS, "unknown composition {!r}", named)
    require(composition in (None, named), "the certificate is for {}, not {}", named, composition)
    fields = FIELDS | {"attained", "approached"} if COMPOSITIONS[named][0] is GODEL else FIELDS
    require(set(certificate) == fields, "the fields must be {}", ", ".join(sorted(fields)))

    matrix, targets = read_problem(A, b)
    n, m, outputs = len(matrix), len(matrix[0]), len(targets)
    [[distance]] = read([[certificate["distance"]]], "distance").cells
    solutions = read(certificate["solutions"], "solutions").cells
    require((len(solutions), len(solutions[0])) == (outputs, m), "solutions must be {}×{}", outputs, m)
    is_attained, lists = certificate.get("attained", True), certificate.get("approached", [[]] * outputs)
    require(isinstance(is_attained, bool), "attained must be true or false")
    is_whole = isinstance(lists, list) and [type(each) for each in lists] == [list] * outputs
    require(is_whole, "approached must have a list of columns for each output")
    approached = [{index(j, m, "an approached column") for j in each} for each in lists]

    has_obstacle = certificate["obstacle"] is not None
    require(distance or not (is_attained and has_obstacle), "an attained distance of 0 has no obstacle")
    placeholder = {"output": 0, "row": 0, "blockers": [None] * m}
    obstacle: Any = certificate["obstacle"] if has_obstacle else placeholder
    is_whole = isinstance(obstacle, dict) and set(obstacle) == {"output", "row", "blockers"}
    require(is_whole, "an obstacle must have output, row and blockers")
    named_rows = obstacle["blockers"]
    require(isinstance(named_rows, list) and len(named_rows) == m, "blockers must have {} entries", m)
    return Submission(
        composition=named,
        rows=range(n),
        columns=range(m),
        outputs=range(outputs),
        A=matrix,
        targets=targets,
        distance=distance,
        is_attained=is_attained,
        solutions=solutions,
        is_approached=[[j in columns for j in range(m)] for columns in approached],
        has_obstacle=has_obstacle,
        output=index(obstacle["output"], outputs, "output"),
        row=index(obstacle["row"], n, "row"),
        has_blocker=[k is not None for k in named_rows],
        blockers=[
            0 if k is None else index(k, n, f"the blocker of column {j}") for j, k in enumerate(named_rows)
        ],
    )


def check(A: Any, b: Any, certificate: Any, composition: str | None = None) -> Fraction:
    """The certified Δ of A∘x = b or, for training data X and Y, the certified μ.

    It takes O(nm) time for each output. If the certificate has the field `attained`, that is certified too.

    Args:
        A: The matrix, or X: nested lists, or an array of NumPy, pandas, Polars, SymPy or fuzzyexact.
        b: The right-hand side, or Y. If both have row labels, those decide the order.
        certificate: The dictionary that `certificate()` gave, or its JSON once loaded.
        composition: The composition that the certificate must be for. By default, the one that it names.

    Returns:
        The infimum of the errors.

    Raises:
        ValueError: The certificate proves nothing about this problem, or the input could be misread.

    >>> import fuzzyexact as fx
    >>> A, b = [[0.5], [0.21]], [0.58, 0.05]
    >>> check(A, b, fx.MaxMinSystem(A, b).certificate())
    Fraction(4, 25)
    """
    claim = read_claim(A, b, certificate, composition)
    verify(claim)
    return claim.distance


def split(text: str, name: str) -> list[list[str]]:
    """The cells of a file. Where semicolons or tabs separate them, a comma is a decimal comma."""
    lines = text.rstrip("\r\n ").splitlines()
    delimiter = next((mark for mark in ";\t," if mark in text), " ")
    lines = [" ".join(line.split()) for line in lines] if delimiter == " " else lines
    rows = list(csv.reader(lines, delimiter=delimiter))
    is_two_faced = rows and all(re.fullmatch(r"\s*[01],[01]\s*", cell) for row in rows for cell in row)
    require(not is_two_faced, "the commas of {} could be decimal commas or separators; use points", name)
    return [[cell.strip().replace(",", ".") for cell in row] for row in rows]


def may_have_header(rows: list[list[str]]) -> bool:
    """Whether pandas could have written the first row, as the names 0, 1, … of unnamed columns."""
    # Below a header, pandas never spells one value of a column as 1 and another as 0.5.
    spellings = [{cell.isdigit() for cell in column} for column in zip(*rows[1:], strict=False)]
    return len(rows) > 1 and is_numbering(rows[0]) and all(len(each) == 1 for each in spellings)


def numbers(rows: list[list[str]]) -> list[list[str]] | list[list[float]]:
    """The cells as doubles if one format prints those doubles as these cells, and otherwise unchanged."""
    # Programs print columns of integers beside the others, so 0 and 1 fit every format.
    texts = {cell.lower() for row in rows for cell in row} - {"0", "1"}
    is_decimal = all(NUMBER.fullmatch(text) and "/" not in text for text in texts)
    if is_decimal and any(all(form % float(text) == text for text in texts) for form in DOUBLE_FORMATS):
        return [list(map(float, row)) for row in rows]
    return rows


def verdict(A: Grid, b: Grid, certificate: Any, composition: str | None = None) -> tuple[int, str]:
    """The exit status, and the line that explains it."""
    try:
        distance = check(A, b, certificate, composition)
    except ValueError as error:
        return 1, f"Rejected: {error} (indices count from 0)"
    if certificate.get("attained", True):
        return 0, f"Certified: the least {certificate['composition']} error is {distance}"
    return 0, f"Certified: the {certificate['composition']} error has the infimum {distance}, not attained"


def main(arguments: list[str]) -> int:
    """Check files, and print the verdict.

    Args:
        arguments: The paths of A, b and the certificate, and optionally a composition.

    Returns:
        The exit status: 0 if the certificate holds, 1 if it does not, and 2 on bad input or output.
    """
    try:
        require(len(arguments) in (3, 4), "usage: checker.py A.csv b.csv certificate.json [COMPOSITION]")
        *texts, proof = (Path(path).read_text("utf-8-sig") for path in arguments[:3])
        files = list(map(split, texts, arguments))
        A, b = (read(numbers(rows), path).cells for rows, path in zip(files, arguments, strict=False))
        # A header on one file alone leaves that file a row too long, which `check` rejects.
        is_doubtful = may_have_header(files[0]) and may_have_header(files[1])
        reason = "{} and {} may start with pandas' header: delete it or, if it is data, write its 0 as 0.0"
        require(not is_doubtful, reason, *arguments[:2])
        status, line = verdict(A, b, json.loads(proof), *arguments[3:])
        print(line, flush=True)
    except (OSError, ValueError, RecursionError, csv.Error) as error:
        place = f"{arguments[2]} is not JSON: " if isinstance(error, json.JSONDecodeError) else ""
        print(f"Error: {place}{error}", file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
