"""Closures and powers in the engine's form, max-T, for each t-norm T.

The minimum needs only order (`widest_paths`), and Łukasiewicz's t-norm on decimals only small integers.
Everything else runs twice. The first pass finds the least cost of each pair in floats (see `path_values`).
The second compares exact values, but only of paths within rounding of that cost (see `close_paths`).
"""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant
from fuzzyexact.arrays.limits import MAX_DIGITS, check_limit
from fuzzyexact.arrays.rationals import EXACT_IN_FLOAT, Array, narrowest
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.compositions import LUKASIEWICZ, PRODUCT, Operator
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.terms import row_blocks
from fuzzyexact.relations.close_paths import Paths, exact_closure, exact_product, least_sums
from fuzzyexact.relations.path_values import PathValues
from fuzzyexact.relations.widest_paths import widest_paths

Matrix = TypeVar("Matrix")
_CACHED = 2**18  # Bytes at a time, so that temporaries stay in the cache.


def closure_of(operator: Operator, relation: Coded) -> Coded:
    """R ∪ R² ∪ R³ ∪ …"""
    if FORMULAS[operator].selects:
        return Coded(widest_paths(relation.codes), relation.scale)
    # Elements that reach each other with degree 1 have the same closure, so one can stand for them all.
    groups = _groups_of_equals(relation)
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    merged = relation.codes
    if len(starts) < len(relation):
        merged = np.maximum.reduceat(np.maximum.reduceat(merged[order], starts)[:, order], starts, axis=1)
        return _closure_of_unequals(operator, Coded(merged, relation.scale))[groups][:, groups]
    return _closure_of_unequals(operator, relation)


def is_one(degrees: Coded) -> Array:
    """Whether each degree is exactly 1."""
    top = degrees.codes.max(keepdims=True)
    return (degrees.codes == top) & at_least(Coded(top.ravel(), degrees.scale), constant(1, 1))


def _groups_of_equals(relation: Coded) -> Array:
    reaches = widest_paths(is_one(relation).astype(np.int8))
    np.fill_diagonal(reaches, 1)
    return np.unique((reaches & reaches.T).argmax(axis=1), return_inverse=True)[1]


def _closure_of_unequals(operator: Operator, relation: Coded) -> Coded:
    count = len(relation)
    if operator == LUKASIEWICZ and isinstance(relation.scale, Grid):
        losses = relation.scale.denominator - relation.codes
        least = _least_costs(losses.astype(narrowest(2 * relation.scale.denominator)))
        return Coded((relation.scale.denominator - least).astype(losses.dtype), relation.scale)
    values = PathValues(operator, relation, additions=count, length=count)
    nodes = exact_closure(values, _least_costs(values.step_costs))
    if np.array_equal(relation.codes, relation.codes.T):
        nodes = np.minimum(nodes, nodes.T)  # One node for both directions saves proving them equal.
    return values.coded(nodes)


def _least_costs(costs: Array) -> Array:
    """Floyd and Warshall's shortest paths of one step or more."""
    least = costs.copy()
    blocks = [least[rows] for rows in row_blocks(least.shape, _CACHED // least.itemsize)]
    for pivot, onward in enumerate(least):
        for block in blocks:
            np.minimum(block, block[:, pivot, None] + onward, out=block)
    return least


def power_of(operator: Operator, relation: Coded, exponent: int) -> Coded:
    """R∘R∘…∘R, with `exponent` factors and at least one.

    Raises:
        InputError: An exact entry would be too long to write down.
    """
    if exponent == 1:
        return relation
    if exponent >= len(relation) - 1 and is_one(Coded(relation.codes.diagonal(), relation.scale)).all():
        return closure_of(operator, relation)  # A path can wait in place, and none needs more steps.
    formulas = FORMULAS[operator]
    if formulas.selects or _stays_on_a_grid(operator, relation, exponent):
        return _by_squaring(
            relation,
            exponent,
            lambda left, right: products.compose(formulas, left, right),
            lambda left, right: left.scale == right.scale and np.array_equal(left.codes, right.codes),
        )
    values = PathValues(operator, relation, additions=2 * exponent.bit_length(), length=exponent)

    if operator == PRODUCT:
        # A degree of cost c has a denominator of at least eᶜ, so floats refuse most hopeless jobs at once.
        costs = _by_squaring(values.step_costs, exponent, least_sums, np.array_equal)
        _check_digits(int(costs.max(initial=0, where=costs < np.inf) / math.log(10)))

    def multiply(left: Paths, right: Paths) -> Paths:
        product = exact_product(values, left, right)
        if operator == PRODUCT:
            _check_digits(values.digits(product[0]))
        return product

    nodes, _ = _by_squaring(
        (values.steps, values.step_costs),
        exponent,
        multiply,
        lambda left, right: np.array_equal(left[0], right[0]),
    )
    return values.coded(nodes)


def _check_digits(digits: int) -> None:
    check_limit(digits, MAX_DIGITS, "digits", "an exact entry of this power")


def _stays_on_a_grid(operator: Operator, relation: Coded, exponent: int) -> bool:
    if not isinstance(relation.scale, Grid):
        return False
    denominator = relation.scale.denominator
    return operator == LUKASIEWICZ or exponent * math.log2(denominator) < math.log2(EXACT_IN_FLOAT)


def _by_squaring(
    base: Matrix,
    exponent: int,
    multiply: Callable[[Matrix, Matrix], Matrix],
    are_equal: Callable[[Matrix, Matrix], bool],
) -> Matrix:
    """A power by repeated squaring, which ends early once a square equals its root."""
    result: Matrix | None = None
    while exponent > 1:
        square = multiply(base, base)
        if are_equal(square, base):
            break
        if exponent & 1:
            result = base if result is None else multiply(result, base)
        base, exponent = square, exponent >> 1
    return base if result is None else multiply(result, base)
