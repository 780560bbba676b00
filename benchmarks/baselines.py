"""What people would otherwise run: the formulas typed into Python and NumPy."""

import numpy as np

from fuzzyexact import compositions
from fuzzyexact.equations.arguments import composition_for

# Each operator O of max_j O(a_ij, x_j) with its residuum, in floats.
OPERATORS = {
    compositions.MINIMUM: (np.minimum, lambda A, c: np.where(c >= A, 1, c)),
    compositions.PRODUCT: (np.multiply, lambda A, c: np.where(c >= A, 1, c / np.maximum(A, 1e-300))),
    compositions.LUKASIEWICZ: (
        lambda A, x: np.maximum(A + (x - 1), 0),
        lambda A, c: np.minimum(1 + c - A, 1),
    ),
    compositions.GODEL: (lambda A, x: (x > 1 - A) * x, lambda A, c: np.maximum(1 - A, c)),
    compositions.GOGUEN: (
        lambda A, x: np.maximum(A + (x - 1), 0) / np.maximum(A, 1e-300),
        lambda A, c: 1 - A * (1 - c),
    ),
    compositions.TURNED_GODEL: (lambda A, x: (x > 1 - A) * A, lambda A, c: np.where(c >= A, 1, 1 - A)),
    compositions.TURNED_GOGUEN: (
        lambda A, x: np.maximum(x - (1 - A), 0) / np.maximum(x, 1e-300),
        lambda A, c: np.where(c >= A, 1, (1 - A) / np.maximum(1 - c, 1e-300)),
    ),
}


def literal(A, b):
    """Theorem 1 as three loops over Fractions."""

    def sigma(x, y, z):
        return min(max((x - z) / 2, 0), max(y - z, 0))

    rows, columns = range(len(A)), range(len(A[0]))
    return max(
        min(max(max(b[i] - A[i][j], 0), max(sigma(b[i], A[k][j], b[k]) for k in rows)) for j in columns)
        for i in rows
    )


def formula(A, b):
    """Every δ_i of Theorem 1, vectorised over j and k."""
    gaps = np.maximum(A - b[:, None], 0)
    inner = (np.minimum(np.maximum(x - b, 0)[:, None] / 2, gaps).max(axis=0) for x in b)
    return np.array([np.maximum(x - a, sigma).min() for x, a, sigma in zip(b, A, inner, strict=True)])


def one_pass(A, b, operator=compositions.MINIMUM):
    """F(b), for A and b that are complemented already if the composition needs it."""
    combine, residuum = OPERATORS[operator]
    return combine(A, residuum(A, b[:, None]).min(axis=0)).max(axis=1)


def bisection(A, b, composition="max-min", unknown="right"):
    """Δ by 40 halvings on eq. 21. A has an equation in each row, on whichever side the unknown is."""
    named = composition_for(composition, unknown)
    A, b = 1 - A if named.complements_matrix else A, 1 - b if named.complements_vectors else b
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        if (b - middle <= one_pass(A, np.minimum(b + middle, 1), named.operator)).all():
            high = middle
        else:
            low = middle
    return high


def row_loop(A, B):
    return np.array([np.minimum(row[:, None], B).max(axis=0) for row in A])
