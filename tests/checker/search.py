"""Certificates found by trying every point of a grid, with each composition as its definition gives it.

The data are multiples of 1/4. Under Gödel's operator, distances and jumps are then multiples of 1/8. So it is
enough to try those, and the values just beside them.
"""

from fractions import Fraction
from itertools import product

from fuzzyexact.compositions import COMPOSITIONS

QUARTERS = [Fraction(k, 4) for k in range(5)]
EIGHTHS = [Fraction(k, 8) for k in range(9)]
TINY = Fraction(1, 1000)

DEFINITIONS = {
    "max-min": (max, min),
    "min-max": (min, max),
    "max-product": (max, lambda a, x: a * x),
    "min-probabilistic-sum": (min, lambda a, x: a + x - a * x),
    "max-lukasiewicz": (max, lambda a, x: max(a + x - 1, 0)),
    "min-bounded-sum": (min, lambda a, x: min(a + x, 1)),
    "min-lukasiewicz": (min, lambda a, x: min(1 - a + x, 1)),
    "min-goguen": (min, lambda a, x: 1 if a <= x else x / a),
    "min-godel": (min, lambda a, x: 1 if a <= x else x),
    "max-epsilon": (max, lambda a, x: x if a < x else 0),
}


def error(A, b, x, composition):
    outer, inner = DEFINITIONS[composition]
    return max(abs(outer(map(inner, row, x)) - target) for row, target in zip(A, b, strict=True))


def best_point(A, b, composition):
    """The infimum of the errors, whether it is missed, and the point with the columns that approach it."""
    step = -TINY if COMPOSITIONS[composition].complements_vectors else TINY
    entries = [(value, False) for value in EIGHTHS] + [(v, True) for v in EIGHTHS if 0 <= v + step <= 1]
    candidates = []
    for point in product(entries, repeat=len(A[0])):
        near = error(A, b, [value + step * moves for value, moves in point], composition)
        columns = [j for j, (_, moves) in enumerate(point) if moves]
        candidates.append((Fraction(round(near * 8), 8), bool(columns), [str(v) for v, _ in point], columns))
    return min(candidates)


def obstacles(rows, columns, outputs=1):
    """Every obstacle of this shape, and none."""
    yield None
    for output, row, *blockers in product(range(outputs), range(rows), *[[None, *range(rows)]] * columns):
        yield {"output": output, "row": row, "blockers": blockers}


def certificate_by_search(A, targets, composition):
    """All but the obstacle, for a composition that jumps and a right-hand side for each output."""
    points = [best_point(A, b, composition) for b in targets]
    distance, is_missed, _, _ = max(points)
    step = -TINY if COMPOSITIONS[composition].complements_vectors else TINY
    solutions, approached = [x for _, _, x, _ in points], [columns for *_, columns in points]
    if not is_missed:
        # An output that only approaches a smaller distance is within this one a small step away.
        solutions = [
            [str(Fraction(value) + step * (j in columns)) for j, value in enumerate(x)]
            for x, columns in zip(solutions, approached, strict=True)
        ]
        approached = [[] for _ in points]
    return {
        "format": "fuzzyexact-certificate",
        "version": 1,
        "composition": composition,
        "distance": str(distance),
        "attained": not is_missed,
        "solutions": solutions,
        "approached": approached,
    }
