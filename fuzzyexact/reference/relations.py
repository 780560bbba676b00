"""The algebra of relations, straight from its definitions: anything that `fx.array` takes in, Fractions out.

These are slow, and share no mathematics with `fuzzyexact.relations`. Each function takes the arguments of its
namesake there, raises `InputError` on the same bad input, and counts elements from 0.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import cast

from fuzzyexact.arrays import as_degree, matched
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.compositions import MINIMUM
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import as_matrix, as_relation, chaining_composition
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.inputs import Row, Rows, matrix_and_columns, transposed
from fuzzyexact.reference.operations import compose
from fuzzyexact.reference.tnorms import BY_IMPLICATION


def _entrywise(pick: Callable[[Fraction, Fraction], Fraction], R: object, S: object) -> Rows:
    first, second = as_matrix(R, "R"), as_matrix(S, "S")
    for axis in (0, 1):
        second = matched(second, "S", first, "R", axis, own_axis=axis)
    return [list(map(pick, *rows)) for rows in zip(first.tolist(), second.tolist(), strict=True)]


def union(R: object, S: object) -> Rows:
    """The greater of each pair of entries of two matrices.

    >>> union([[0, 1]], [[0.5, 0.5]])
    [[Fraction(1, 2), Fraction(1, 1)]]
    """
    return _entrywise(max, R, S)


def intersection(R: object, S: object) -> Rows:
    """The lesser of each pair of entries of two matrices.

    >>> intersection([[0, 1]], [[0.5, 0.5]])
    [[Fraction(0, 1), Fraction(1, 2)]]
    """
    return _entrywise(min, R, S)


def cut(R: object, level: object, *, strict: bool = False) -> Rows:
    """1 where an entry of a matrix reaches the level or, if `strict`, exceeds it. Elsewhere 0.

    >>> cut([[0.4, 0.5]], 0.5)
    [[Fraction(0, 1), Fraction(1, 1)]]
    """
    degree, rows = as_degree(level, "level"), as_matrix(R, "R").tolist()
    return [[Fraction(entry > degree if strict else entry >= degree) for entry in row] for row in rows]


def _rows(R: object) -> Rows:
    return as_relation(R).tolist()


def _times(left: Rows, right: Rows, composition: str) -> Rows:
    return cast(Rows, compose(left, right, composition))


def power(R: object, k: int, composition: str = "max-min") -> Rows:
    """Rᵏ, where R⁰ is the identity and Rᵏ⁺¹ = Rᵏ∘R. It halves an even k, so that k may be huge.

    >>> power([[0.5]], 3, "max-product")
    [[Fraction(1, 8)]]
    """
    is_dual, rows = chaining_composition(composition).complements_vectors, _rows(R)
    result = [[Fraction((i == j) != is_dual) for j in range(len(rows))] for i in range(len(rows))]
    for bit in f"{whole_number(k, 'k', 0):b}":
        result = _times(result, result, composition)
        if bit == "1":
            result = _times(result, rows, composition)
    return result


def transitive_closure(R: object, composition: str = "max-min") -> Rows:
    """R ∪ R² ∪ … ∪ Rⁿ for n elements, with ∩ under a min-… composition. Longer paths repeat an element.

    >>> transitive_closure([[0, 1], [0.5, 0]])[0]
    [Fraction(1, 2), Fraction(1, 1)]
    """
    gather = intersection if chaining_composition(composition).complements_vectors else union
    closure = latest = rows = _rows(R)
    for _ in rows[1:]:
        latest = _times(latest, rows, composition)
        closure = gather(closure, latest)
    return closure


def is_reflexive(R: object, composition: str = "max-min") -> bool:
    """Whether the diagonal is 1 throughout, or 0 under a min-… composition.

    >>> is_reflexive([[1, 0], [0, 0.9]])
    False
    """
    wanted = 0 if chaining_composition(composition).complements_vectors else 1
    return all(row[i] == wanted for i, row in enumerate(_rows(R)))


def is_symmetric(R: object) -> bool:
    """Whether R is its own transpose.

    >>> is_symmetric([[1, 0.2], [0.2, 0]])
    True
    """
    return _rows(R) == transposed(_rows(R))


def is_transitive(R: object, composition: str = "max-min") -> bool:
    """Whether R∘R ≤ R, or R∘R ≥ R under a min-… composition.

    >>> is_transitive([[0, 1], [1, 0]])
    False
    """
    gather = intersection if chaining_composition(composition).complements_vectors else union
    rows = _rows(R)
    return gather(rows, _times(rows, rows, composition)) == rows


def classes(R: object, level: object, composition: str = "max-min") -> list[list[int]] | None:
    """The sets {j : R(i, j) ≥ level}, with ≤ under a min-… composition, or None if they are no partition.

    >>> classes([[1, 0.4], [0.4, 1]], 0.5), classes([[1, 0.6], [0.4, 1]], 0.5)
    ([[0], [1]], None)
    """
    is_dual, degree = chaining_composition(composition).complements_vectors, as_degree(level, "level")
    related = [[int(entry <= degree if is_dual else entry >= degree) for entry in row] for row in _rows(R)]
    if not (is_reflexive(related) and is_symmetric(related) and is_transitive(related)):
        return None
    return sorted(map(list, {tuple(j for j, is_in in enumerate(row) if is_in) for row in related}))


def greatest_eigen_set(R: object, composition: str = "max-min", *, unknown: str = "left") -> Row:
    """The greatest x with x∘R = x, or with R∘x = x if the unknown is on the "right".

    This is Sanchez's method: start above every eigen set, and apply R until nothing changes. Under the other
    two t-norms that could go on for ever. There a positive x_i must trace back to an endless path of ones, so
    x starts at 1 on such paths and at 0 elsewhere, and rises to its limit within n steps.

    >>> greatest_eigen_set([[0.6, 0.9], [0.2, 0.3]])
    [Fraction(3, 5), Fraction(3, 5)]
    """
    chosen = chaining_composition(composition)
    if chosen.complements_vectors or unknown not in ("left", "right"):
        raise InputError('an eigen set needs a max-… composition, and unknown="left" or "right"')
    rows = transposed(_rows(R)) if unknown == "left" else _rows(R)
    x = [Fraction(1)] * len(rows)
    if chosen.operator != MINIMUM:
        x = greatest_eigen_set(cut(rows, 1), unknown="right")
    while (image := cast(Row, compose(rows, x, composition))) != x:
        x = image
    return x


def _implied(A: object, B: object, implication: str, *, forward: bool, backward: bool) -> Row | Rows:
    if implication not in BY_IMPLICATION:
        raise InputError(f"implication must be one of {', '.join(map(repr, BY_IMPLICATION))}")
    implies = BY_IMPLICATION[implication](Exact()).implies
    rows, columns, is_vector = matrix_and_columns(A, B)

    def entry(row: Row, column: Row) -> Fraction:
        degrees = [*map(implies, row, column)] * forward + [*map(implies, column, row)] * backward
        return cast(Fraction, min(degrees))

    images = [[entry(row, column) for row in rows] for column in columns]
    return images[0] if is_vector else transposed(images)


def subproduct(A: object, B: object, implication: str) -> Row | Rows:
    """min_j (a_ij → b_jk), for a matrix A and a vector or matrix B.

    >>> subproduct([[0.8, 0.2]], [0.4, 0.9], "goguen")
    [Fraction(1, 2)]
    """
    return _implied(A, B, implication, forward=True, backward=False)


def superproduct(A: object, B: object, implication: str) -> Row | Rows:
    """min_j (b_jk → a_ij), for a matrix A and a vector or matrix B.

    >>> superproduct([[0.8, 0.2]], [0.4, 0.9], "goguen")
    [Fraction(2, 9)]
    """
    return _implied(A, B, implication, forward=False, backward=True)


def square_product(A: object, B: object, implication: str) -> Row | Rows:
    """min_j (a_ij ↔ b_jk), where ↔ is the lesser of the two implications.

    >>> square_product([[0.8, 0.2]], [0.4, 0.9], "lukasiewicz")
    [Fraction(3, 10)]
    """
    return _implied(A, B, implication, forward=True, backward=True)
