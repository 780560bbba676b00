"""A sound float solver that shares nothing with the package, and copies of it with one fault each."""

from itertools import product

import numpy as np


class Sound:
    eps = 1e-12

    def __init__(self, composition="max-min"):
        self.composition = composition

    def le(self, a, b):
        return a <= b + self.eps

    def equal(self, a, b):
        return bool(np.all(abs(a - b) <= self.eps))

    def t(self, a, x):
        terms = {"max-min": np.minimum(a, x), "max-product": a * x, "max-lukasiewicz": (a + x - 1).clip(0)}
        return terms[self.composition]

    def level(self, a, c):
        """The x at which t(a, x) rises through c."""
        if self.composition == "max-product":
            return c / np.where(a > 0, a, 1)
        return c + 0 * a if self.composition == "max-min" else 1 - a + c

    def implies(self, a, c):
        return np.where(self.le(a, c), 1, self.level(a, c))

    def compose(self, A, B):
        return self.t(A[:, :, None], B[None]).max(axis=1)

    def image(self, A, x):
        return self.compose(A, x[:, None])[:, 0]

    def top(self, A, c):
        return self.implies(A, c[:, None]).min(axis=0)

    def closure(self, A, b):
        return self.image(A, self.top(A, b))

    def is_consistent(self, A, b):
        return self.equal(self.closure(A, b), b)

    def greatest_solution(self, A, b):
        return self.top(A, b) if self.is_consistent(A, b) else None

    def sigma(self, u, x, y, z):
        if self.composition == "max-product":
            return (x * y - u * z) / np.where(u + y > 0, u + y, 1)
        if self.composition == "max-min":
            return np.minimum((x - z) / 2, y - z)
        return np.minimum(x, (x - u + y - z) / 2)

    def gaps(self, A, b):
        clashes = self.sigma(A[:, None], b[:, None, None], A[None], b[None, :, None]).max(axis=1)
        return np.maximum(b[:, None] - A, clashes).min(axis=1)

    def row_distances(self, A, b):
        return self.gaps(A, b).clip(0)

    def distance(self, A, b):
        return self.row_distances(A, b).max()

    def greatest_approximate_solution(self, A, b):
        return self.top(A, b + self.distance(A, b))

    def greatest_approximation(self, A, b):
        return self.image(A, self.greatest_approximate_solution(A, b))

    def rows_to_cover(self, lower):
        return np.flatnonzero(lower > self.eps)

    def candidates(self, A, lower, top):
        rows = self.rows_to_cover(lower)
        for columns in product(*(np.flatnonzero(self.le(lower[i], self.t(A[i], top))) for i in rows)):
            x = np.zeros(len(top))
            for i, j in zip(rows, columns, strict=True):
                x[j] = max(x[j], self.level(A[i, j], lower[i]))
            yield x

    def drops(self, kept, x):
        return bool(np.all(self.le(kept, x)))

    def minimal(self, vectors):
        kept = []
        for x in sorted(vectors, key=sum):
            if not any(self.drops(y, x) for y in kept):
                kept.append(x)
        return kept

    def minimal_between(self, A, lower, upper):
        return self.minimal(self.candidates(A, lower, self.top(A, upper)))

    def minimal_solutions(self, A, b):
        return self.minimal_between(A, b, b)

    def minimal_approximate_solutions(self, A, b):
        return self.minimal_between(A, b - self.distance(A, b), b + self.distance(A, b))

    def minimal_approximations(self, A, b):
        return self.minimal(self.image(A, x) for x in self.minimal_approximate_solutions(A, b))

    def solution(self, A, b):
        """Neither the greatest nor a minimal one, where there is room between them."""
        return (
            (self.top(A, b) + next(self.candidates(A, b, self.top(A, b)))) / 2
            if self.is_consistent(A, b)
            else None
        )

    def learning_error(self, X, Y):
        return max(self.distance(X, y) for y in Y.T)

    def weights(self, X, Y):
        return np.array([self.top(X, y + self.learning_error(X, Y)) for y in Y.T])


def _faulty(operation, tag, cause, composition="max-min", entries=12, **changes):
    """`tag` marks vectors that catch the fault, and `cause` is in what `check` says of it, if anything."""
    solver = type("Faulty", (Sound,), changes)(composition)
    return {
        "operation": operation,
        "function": getattr(solver, operation),
        "composition": composition,
        "tag": tag,
        "cause": cause,
        "entries": entries,
    }


def _strict(s, a, c):
    return np.where(a < c - s.eps, 1, s.level(a, c))


FAULTS = {
    "floats cross a tie": _faulty(
        "greatest_approximate_solution", "rounded-tie", "rounding across a tie", eps=0
    ),
    "floats lose a cover": _faulty("minimal_approximations", "rounded-tie", "rounding across a tie", eps=0),
    "floats spoil weights": _faulty("weights", "rounded-tie", "rounding across a tie", eps=0),
    "== on products": _faulty("is_consistent", "rounded-tie", "rounding across a tie", "max-product", eps=0),
    "== on sums": _faulty("is_consistent", "rounded-tie", "rounding across a tie", "max-lukasiewicz", eps=0),
    "< for ≤": _faulty("greatest_solution", "strict-comparison", "< where ≤", implies=_strict),
    "< for ≤ in covering": _faulty(
        "minimal_solutions",
        "strict-comparison",
        "< where ≤",
        candidates=lambda s, A, lower, top: Sound.candidates(s, A * (lower[:, None] < A), lower, top),
    ),
    "residuum not clipped": _faulty(
        "greatest_solution", "missing-clip", "", "max-lukasiewicz", implies=Sound.level
    ),
    "t-norm not clipped": _faulty(
        "compose", "missing-clip", "not clipped", "max-lukasiewicz", t=lambda s, a, x: a + x - 1
    ),
    "b + Δ not clipped": _faulty(
        "greatest_approximation",
        "missing-clip",
        "",
        greatest_approximation=lambda s, A, b: b + s.distance(A, b),
    ),
    "A transposed when square": _faulty(
        "closure",
        "transposed",
        "rows and columns",
        closure=lambda s, A, b: Sound.closure(s, A.T if len(A) == len(A.T) else A, b),
    ),
    "product transposed": _faulty(
        "compose", "transposed", "rows and columns", compose=lambda s, A, B: Sound.compose(s, A, B).T
    ),
    "weights transposed": _faulty(
        "weights", "transposed", "rows and columns", weights=lambda s, X, Y: Sound.weights(s, X, Y).T
    ),
    "loops over n columns": _faulty(
        "distance", None, "square", distance=lambda s, A, b: Sound.distance(s, A[:, : len(A)], b)
    ),
    "indexes m rows": _faulty(
        "closure", None, "square", top=lambda s, A, c: Sound.top(s, A, c)[list(range(max(A.shape)))]
    ),
    "reads five rows": _faulty(
        "distance", "large-input", "a limit on size", gaps=lambda s, A, b: Sound.gaps(s, A[:5], b[:5])
    ),
    "reads six columns": _faulty(
        "is_consistent",
        "large-input",
        "a limit on size",
        closure=lambda s, A, b: Sound.closure(s, A[:, :6], b),
    ),
    "reads 16 columns": _faulty(
        "distance",
        "large-input",
        "a limit on size",
        entries=18,
        gaps=lambda s, A, b: Sound.gaps(s, A[:, :16], b),
    ),
    "64-bit row mask": _faulty(
        "minimal_solutions",
        "large-input",
        "a limit on size",
        entries=130,
        rows_to_cover=lambda s, lower: Sound.rows_to_cover(s, lower[:64]),
    ),
    "zeros in b skipped": _faulty(
        "greatest_solution",
        "zeros",
        "a 0 in b",
        implies=lambda s, a, c: np.where(c == 0, 1, Sound.implies(s, a, c)),
    ),
    "zero b has no minimal solution": _faulty(
        "minimal_solutions",
        "zeros",
        "a 0 in b",
        minimal=lambda s, vectors: [x for x in Sound.minimal(s, vectors) if x.any()],
    ),
    "0/0 is 0": _faulty(
        "greatest_solution",
        "zeros",
        "a 0 in",
        "max-product",
        implies=lambda s, a, c: np.where((a == 0) & (c == 0), 0, Sound.implies(s, a, c)),
    ),
    "1 marks no constraint": _faulty(
        "minimal_solutions",
        "ones",
        "a 1 in b",
        rows_to_cover=lambda s, lower: np.flatnonzero((lower > 0) & (lower < 1)),
    ),
    "duplicates kept": _faulty(
        "minimal_solutions",
        "duplicate-solutions",
        "duplicates",
        drops=lambda s, y, x: Sound.drops(s, y, x) and not s.equal(x, y),
    ),
    "dominated vectors kept": _faulty(
        "minimal_solutions", "dominated-solutions", "dominates", drops=Sound.equal
    ),
    "only the first found": _faulty(
        "minimal_solutions",
        "missing-solutions",
        "",
        minimal=lambda s, vectors: Sound.minimal(s, vectors)[:1],
    ),
    "only the sparsest found": _faulty(
        "minimal_solutions",
        "missing-solutions",
        "",
        drops=lambda s, y, x: Sound.drops(s, y, x) or np.count_nonzero(y) < np.count_nonzero(x),
    ),
    "one solution for each set of unknowns": _faulty(
        "minimal_solutions",
        "missing-solutions",
        "",
        minimal=lambda s, vectors: list({tuple(x > 0): x for x in Sound.minimal(s, vectors)}.values()),
    ),
    "stops at ten": _faulty(
        "minimal_solutions",
        "missing-solutions",
        "",
        minimal=lambda s, vectors: Sound.minimal(s, vectors)[:10],
    ),
    "tolerance of 0.0001 on products": _faulty(
        "greatest_solution",
        "loose-tolerance",
        "too loose",
        "max-product",
        implies=lambda s, a, c: np.where(a <= c + 1.5e-4, 1, s.level(a, c)),
    ),
    "three outputs at most": _faulty(
        "learning_error",
        None,
        "",
        learning_error=lambda s, X, Y: Sound.learning_error(s, X, Y[:, :3]),
    ),
    "tolerance of 0.001": _faulty("is_consistent", "loose-tolerance", "too loose", eps=1e-3),
    "float32": _faulty(
        "distance",
        None,
        "single precision",
        gaps=lambda s, A, b: Sound.gaps(s, A.astype("f"), b.astype("f")).astype(float),
    ),
    "candidate not checked": _faulty(
        "solution", "unchecked-candidate", "without checking", solution=Sound.top
    ),
    "gap not halved": _faulty(
        "distance", "unhalved-gap", "", sigma=lambda s, u, x, y, z: np.minimum(x - z, y - z)
    ),
    "upper limit ignored": _faulty(
        "minimal_between", "one-sided-limit", "", top=lambda s, A, c: np.ones(A.shape[1])
    ),
    "first output only": _faulty(
        "learning_error",
        "pooled-outputs",
        "",
        learning_error=lambda s, X, Y: s.distance(X, Y[:, 0]),
    ),
    "min for the product": _faulty(
        "compose", "baseline", "right for max-min", "max-product", t=lambda s, a, x: np.minimum(a, x)
    ),
}
