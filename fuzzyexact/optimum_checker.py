"""Checks a certificate of an optimum over {x : lower ≤ A∘x ≤ upper}, against your own A, limits and costs.

This file needs only the standard library and checker.py, beside which it runs anywhere:

    python -I -S optimum_checker.py A.csv lower.csv upper.csv costs.csv certificate.json

In the max form of checker.py, the upper limits put a top on each unknown. Below it, a row meets its lower
limit once some unknown reaches its *need* there. If the operator jumps, a need can be open: the unknown must
pass it. So a value here is a pair of a number and whether it stands for the values just above that number.

For a linear objective, an unknown that costs nothing to raise is best at the top, and one that alone serves a
row must reach that need. The certificate splits the other rows into parts that share no unknown. Each part
has a tree of cases, "this column serves this row, or does not". At a leaf, each row has a multiplier y ≥ 0,
which is earned by every unknown that serves it. A solution earns each y at least once, so it costs at least
Σ y plus, for each unknown, the least that its cost less its earnings can be. All costs in a part are
multiples of one step, so a bound above the claimed cost less that step leaves nothing cheaper.
"""

import csv
import json
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import gcd, lcm
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or __package__:
    from fuzzyexact import checker
else:
    sys.path.append(str(Path(__file__).parent))
    import checker

require, ZERO, ONE = checker.require, checker.ZERO, checker.ONE

Value = tuple[Fraction, bool]
Needs = list[dict[int, Value]]
"""For each row with a floor above 0, the need of each column that can serve it. Other rows have none."""

BOTTOM, BEYOND = (ZERO, False), (Fraction(2), False)
FIELDS = {"format", "version", "composition", "objective", "sense", "value", "x", "approached", "parts"}


def top_and_needs(
    operator: checker.Arithmetic,
    lifted: checker.Grid,
    capped: checker.Grid,
    floor: list[Fraction],
    ceiling: list[Fraction],
) -> tuple[list[Fraction], Needs]:
    """The set {x : lifted∘x ≥ floor, capped∘x ≤ ceiling} in the max form, which must not be empty."""
    apply, residuum, top = operator.apply, operator.residuum, [ONE] * len(capped[0])
    for row, level in zip(capped, ceiling, strict=True):
        for j, a in enumerate(row if level < 1 else []):
            if a and apply(a, top[j]) > level:
                top[j] = residuum(a, level)
    needs: Needs = []
    for i, (row, level) in enumerate(zip(lifted, floor, strict=True)):
        least = {
            j: residuum(a, level) for j, a in enumerate(row) if level and a and apply(a, top[j]) >= level
        }
        require(least or not level, "no x meets the limits of row {}", i)
        needs.append({j: (x, apply(row[j], x) < level) for j, x in least.items()})
    return top, needs


def forced(needs: Needs, width: int) -> list[Value]:
    """The least that each unknown is in any solution: its greatest need in a row that it alone can serve."""
    lowest = [BOTTOM] * width
    for row in needs:
        for j, need in row.items() if len(row) == 1 else []:
            lowest[j] = max(lowest[j], need)
    return lowest


class CertifiedPart:
    """Some rows, the unknowns that can serve them, and the cost of each value worth giving those unknowns."""

    def __init__(self, rows: Any, needs: Needs, weights: list[Fraction], lowest: list[Value]) -> None:
        require(isinstance(rows, list) and rows, "a part must have a list of rows")
        self.needs = {checker.index(i, len(needs), "a part's row"): needs[i] for i in rows}
        require(all(self.needs.values()), "a part has a row that asks for nothing")
        prices: dict[int, dict[Value, Fraction]] = {}
        for row in self.needs.values():
            for j, need in row.items():
                require(weights[j] > 0 and need > lowest[j], "column {} serves a part's row at no cost", j)
                prices.setdefault(j, {lowest[j]: ZERO})[need] = weights[j] * (need[0] - lowest[j][0])
        every = {price for column in prices.values() for price in column.values()}
        self.step = Fraction(gcd(*(p.numerator for p in every)) or 1, lcm(*{p.denominator for p in every}))
        # An open value costs a little extra, but all extras together stay below one old step. So the cheapest
        # solution has an open value only if no solution without one is as cheap.
        if any(value[1] != lowest[j][1] for j, column in prices.items() for value in column):
            self.step /= len(prices) + 1
        self.costs = {
            j: [
                (value, price + self.step * (value[1] - lowest[j][1]))
                for value, price in sorted(column.items())
            ]
            for j, column in prices.items()
        }

    def bound(self, multipliers: dict[int, Fraction], ranges: dict[int, tuple[Value, Value]]) -> Fraction:
        """No solution costs less if each unknown in `ranges` is from its first value to before its second."""
        offers: dict[int, dict[Value, Fraction]] = {j: {} for j in ranges}
        for i, multiplier in multipliers.items():
            for j, need in self.needs[i].items():
                column = offers.setdefault(j, {})
                column[need] = column.get(need, ZERO) + multiplier
        total = sum(multipliers.values(), ZERO)
        for j, column in offers.items():  # The other unknowns earn nothing, and cost nothing at their lowest.
            (start, end), earned, results = ranges.get(j, (BOTTOM, BEYOND)), ZERO, []
            for value, cost in self.costs[j]:
                earned += column.get(value, 0)
                if start <= value < end:
                    results.append(cost - earned)
            require(results, "a case of the tree leaves column {} no value", j)
            total += min(results)
        return total

    def verify(self, tree: Any, x: list[Value]) -> None:
        """Raise a ValueError unless the tree shows that no values of these unknowns cost less than x's."""
        paid = [dict(column).get(x[j]) for j, column in self.costs.items()]
        require(None not in paid, "an entry of x is not one of its column's needs")
        enough = sum(cost for cost in paid if cost) - self.step
        require(isinstance(tree, list), "a tree must be a list of nodes")
        waiting: list[dict[int, tuple[Value, Value]]] = [{}]
        for node in tree:
            require(waiting, "a tree has more nodes than cases")
            ranges = waiting.pop()
            if isinstance(node, dict) and set(node) == {"row", "column"}:
                i, j = self.row(node["row"]), checker.index(node["column"], len(x), "a split's column")
                require(
                    j in self.needs[i], "column {} cannot serve row {}, so there is nothing to split", j, i
                )
                (start, end), need = ranges.get(j, (BOTTOM, BEYOND)), self.needs[i][j]
                waiting += [ranges | {j: (start, min(end, need))}, ranges | {j: (max(start, need), end)}]
            else:
                require(self.bound(self.multipliers(node), ranges) > enough, "a leaf's bound is too low")
        require(not waiting, "a tree leaves a case open")

    def row(self, number: Any) -> int:
        """The number, if it is that of one of the part's rows. Raises a ValueError if not."""
        require(type(number) is int and number in self.needs, "{!r:.60} is not a row of its part", number)
        return int(number)

    def multipliers(self, node: Any) -> dict[int, Fraction]:
        """A leaf's multiplier for each row. Raises a ValueError if the node is no leaf."""
        pairs = node.get("multipliers") if isinstance(node, dict) and len(node) == 1 else None
        is_whole = isinstance(pairs, list) and all(
            isinstance(pair, list) and len(pair) == 2 for pair in pairs
        )
        require(is_whole, "a node must be a split, or pairs of a row and its multiplier")
        multipliers = {self.row(i): number(text, "a multiplier") for i, text in pairs or []}
        require(all(value >= 0 for value in multipliers.values()), "a multiplier is negative")
        return multipliers


def verify_linear(
    parts: Any, weights: list[Fraction], x: list[Value], top: list[Fraction], needs: Needs
) -> None:
    """Raise a ValueError unless x has the least Σ weight·x, and is open only if every such point is."""
    lowest, settled = forced(needs, len(x)), set[int]()
    is_whole = isinstance(parts, list) and all(
        isinstance(p, dict) and set(p) == {"rows", "tree"} for p in parts
    )
    require(is_whole, "each part must have rows and a tree")
    for each in parts:
        part = CertifiedPart(each["rows"], needs, weights, lowest)
        require(settled.isdisjoint(part.costs), "two parts share a column")
        settled.update(part.costs)
        part.verify(each["tree"], x)
    for j in set(range(len(x))) - settled:
        is_best = x[j] == (lowest[j] if weights[j] > 0 else (top[j], False)) if weights[j] else not x[j][1]
        require(is_best, "nothing shows that entry {} of x could not be better", j)


def best_max_min(
    costs: list[Fraction], top: list[Fraction], needs: Needs, *, is_minimum: bool, flips: bool
) -> Value:
    """The optimum of max_j min(c_j, x_j) in the user's values, and whether it is only approached."""
    if is_minimum == flips:
        return max(min(c, 1 - x if flips else x) for c, x in zip(costs, top, strict=True)), False
    if is_minimum:  # Each row must be served by some column, and may as well be by its cheapest.
        terms = [min(min((costs[j], False), need) for j, need in row.items()) for row in needs if row]
        return max([*terms, *(min((c, False), BOTTOM) for c in costs)])
    highest = [(1 - value, not is_open) for value, is_open in forced(needs, len(top))]
    value, is_closed = max(min((c, True), x) for c, x in zip(costs, highest, strict=True))
    return value, not is_closed


def number(cell: Any, name: str) -> Fraction:
    """Any rational number. A float means the shortest decimal that gives it at its own width."""
    text = {"True": "1", "False": "0"}.get(str(cell), str(cell).strip())
    require(checker.NUMBER.fullmatch(text), "{} is {!r:.60}, which is not a number", name, cell)
    above, _, below = text.partition("/")
    return Fraction(Decimal(above)) / Fraction(Decimal(below or 1))


def upright(sheet: checker.Sheet) -> checker.Sheet:
    """A single row as a column. Any other sheet stays as it is."""
    return sheet.transposed() if len(sheet.cells) == 1 < len(sheet.cells[0]) else sheet


def vector(sheet: checker.Sheet, name: str, along: checker.Sheet) -> list[Any]:
    """The cells of a row or a column, in the order of the rows of `along`."""
    sheet = upright(sheet)
    shape = len(sheet.cells), len(sheet.cells[0])
    require(shape == (len(along.cells), 1), "{} must have {} entries", name, len(along.cells))
    try:
        return [cell for [cell] in checker.aligned(sheet, along)]
    except ValueError:
        raise ValueError(f"the labels of {name} do not match those of A one to one") from None


def flipped(values: Iterable[Fraction], flips: bool) -> list[Fraction]:
    """The complements of the values if `flips`, and else the values."""
    return [1 - value if flips else value for value in values]


def check_optimum(
    A: Any,
    lower: Any,
    upper: Any,
    costs: Any,
    certificate: Any,
    *,
    composition: str | None = None,
    objective: str | None = None,
    sense: str | None = None,
    A_for_upper: Any = None,
) -> Fraction:
    """The certified optimum of the costs over {x : lower ≤ A∘x ≤ upper}.

    It takes O(nm) time, and for each leaf of the certificate's trees at most as long again. If the
    certificate's list `approached` is empty its `x` is optimal. If not, no x attains the optimum.

    Args:
        A: The matrix, in any form that `checker.check` takes.
        lower: The lower limit of each row, or None. For an equation, both limits are b.
        upper: The upper limit of each row, or None.
        costs: A rational number for each unknown.
        certificate: The dictionary that `certificate()` gave, or its JSON once loaded.
        composition: The composition that the certificate must be for. By default, the one that it names.
        objective: Likewise "linear" or "max-min".
        sense: Likewise "minimum" or "maximum".
        A_for_upper: For an interval system, the matrix that `upper` limits. A is then that of `lower`.

    Returns:
        The optimum.

    Raises:
        ValueError: The certificate proves nothing about this problem, or the input could be misread.

    >>> import fuzzyexact as fx
    >>> A, b, costs = [[0.7, 0.4]], [0.4], [3, 2]
    >>> check_optimum(A, b, b, costs, fx.system(A, b).solutions().minimize(costs).certificate())
    Fraction(4, 5)
    """
    require(isinstance(certificate, dict), "a certificate must be a JSON object")
    require(certificate.get("format") == "fuzzyexact-optimum", "format is not fuzzyexact-optimum")
    version = certificate.get("version")
    require(version == 1 and version is not True, "this checker reads version 1, not {!r}", version)
    require(set(certificate) == FIELDS, "the fields must be {}", ", ".join(sorted(FIELDS)))
    for field, wanted, known in (
        ("composition", composition, list(checker.COMPOSITIONS)),
        ("objective", objective, ["linear", "max-min"]),
        ("sense", sense, ["minimum", "maximum"]),
    ):
        require(certificate[field] in known, "unknown {} {!r:.60}", field, certificate[field])
        require(
            wanted in (None, certificate[field]),
            "the certificate is for {}, not {}",
            certificate[field],
            wanted,
        )
    operator, flips_matrix, flips, flips_unknown = checker.COMPOSITIONS[certificate["composition"]]

    matrix = checker.read(A, "A")
    other = matrix if A_for_upper is None else checker.read(A_for_upper, "A_for_upper")
    n, m = len(matrix.cells), len(matrix.cells[0])
    is_alike = (len(other.cells), len(other.cells[0]), *other[1:3]) == (n, m, *matrix[1:3])
    require(is_alike, "A_for_upper must have the shape and the labels of A")
    sheets = [
        None if limit is None else upright(checker.read(limit, name))
        for limit, name in ((lower, "lower"), (upper, "upper"))
    ]
    # If A has no row labels, the two limits must still be put into one order.
    names = (each.row_names for each in (matrix, *sheets) if each and each.row_names)
    rows = matrix._replace(row_names=next(names, None))
    limits = [
        flipped(vector(sheet, name, rows) if sheet else [absent] * n, flips)
        for sheet, name, absent in zip(sheets, ("lower", "upper"), (ZERO, ONE), strict=True)
    ]
    grids = [checker.complement(each.cells) if flips_matrix else each.cells for each in (matrix, other)]
    (lifted, capped), (floor, ceiling) = grids[:: -1 if flips else 1], limits[:: -1 if flips else 1]
    top, needs = top_and_needs(operator, lifted, capped, floor, ceiling)
    prices = [
        number(cell, "a cost")
        for cell in vector(checker.unpack(costs, "costs"), "costs", matrix.transposed())
    ]
    return verify(certificate, prices, top, needs, flips_unknown)


def verify(
    certificate: dict[str, Any], costs: list[Fraction], top: list[Fraction], needs: Needs, flips: bool
) -> Fraction:
    """The certificate's value, if its x is feasible, has that value, and cannot be beaten."""
    [point] = checker.read([certificate["x"]], "x").cells
    require(len(point) == len(top), "x must have {} entries", len(top))
    require(isinstance(certificate["approached"], list), "approached must be a list of columns")
    approached = {checker.index(j, len(top), "an approached column") for j in certificate["approached"]}
    x = [(value, j in approached) for j, value in enumerate(flipped(point, flips))]
    for j, limit in enumerate(top):
        require(x[j] <= (limit, False), "entry {} of x takes some row past its limit", j)
    for i, row in enumerate(needs):
        require(not row or any(x[j] >= need for j, need in row.items()), "x does not meet row {}", i)

    value, is_minimum = number(certificate["value"], "value"), certificate["sense"] == "minimum"
    if certificate["objective"] == "linear":
        require(sum(map(Fraction.__mul__, costs, point)) == value, "the value is not that of x")
        verify_linear(certificate["parts"], [c if is_minimum != flips else -c for c in costs], x, top, needs)
    else:
        require(max(map(min, costs, point)) == value, "the value is not that of x")
        best = best_max_min(costs, top, needs, is_minimum=is_minimum, flips=flips)
        require(best == (value, bool(approached)), "the optimum is {}{}", best[0], ", not attained" * best[1])
    return value


def read_files(paths: list[str]) -> list[Any]:
    """The cells of A, the two limits and the costs. Raises a ValueError if they are not plain tables."""
    files = {path: checker.split(Path(path).read_text("utf-8-sig"), path) for path in paths if path != "none"}
    # A header on only some of A and its limits leaves those a row too long, which is rejected.
    is_doubtful = all(checker.may_have_header(files[path]) for path in paths[:3] if path in files)
    reason = "{} and its limits may start with pandas' header: delete it or, if it is data, write 0 as 0.0"
    require(not is_doubtful, reason, paths[0])
    tables = [checker.numbers(files[path]) if path in files else None for path in paths]
    for path, table in zip(paths[:3], tables, strict=False):
        if table is not None:
            checker.read(table, path)
    for row in tables[3] or []:
        for cell in row:
            number(cell, f"a cost in {paths[3]}")
    return tables


def verdict(tables: list[Any], certificate: Any) -> tuple[int, str]:
    """The exit status, and the line that explains it."""
    try:
        value = check_optimum(tables[0], tables[1], tables[2], tables[3], certificate)
    except ValueError as error:
        return 1, f"Rejected: {error} (indices count from 0)"
    subject = "the {objective} {sense} under {composition}".format(**certificate)
    return 0, f"Certified: {subject} is {value}{', not attained' if certificate['approached'] else ''}"


def main(arguments: list[str]) -> int:
    """Check files of numbers only, and print the verdict.

    Args:
        arguments: The paths of A, the two limits, the costs and the certificate. A limit may be "none".

    Returns:
        The exit status: 0 if the certificate holds, 1 if it does not, and 2 on bad input.
    """
    try:
        usage = "usage: optimum_checker.py A.csv lower.csv|none upper.csv|none costs.csv certificate.json"
        require(len(arguments) == 5, usage)
        status, line = verdict(
            read_files(arguments[:4]), json.loads(Path(arguments[4]).read_text("utf-8-sig"))
        )
        print(line, flush=True)
    except (OSError, ValueError, RecursionError, csv.Error) as error:
        place = f"{arguments[4]} is not JSON: " if isinstance(error, json.JSONDecodeError) else ""
        print(f"Error: {place}{error}", file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
