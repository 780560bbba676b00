"""Listing and counting beyond the sizes that generated cases reach."""

import inspect
import sys
from fractions import Fraction
from itertools import islice, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import fuzzyexact as fx
from benchmarks import families
from fuzzyexact import compiling, reference
from fuzzyexact.search import counting, covers
from fuzzyexact.search.elimination import eliminating
from fuzzyexact.search.remembering import remembering
from tests.boundaries import listed


def berge(needs):
    """The minimal covers, by meeting one row after another and discarding what is not minimal."""
    found = np.zeros((1, needs.shape[1]), int)
    for row in needs:
        raised = np.unique(
            np.concatenate([np.maximum(found, single) for single in np.diag(row)[row > 0]]), axis=0
        )
        found = raised[(raised[:, None] >= raised).all(axis=2).sum(axis=1) == 1]
    return found.tolist()


def result(steps):
    return next((count for count in steps if count is not None), None)


@given(
    arrays(
        np.int8,
        array_shapes(min_dims=2, max_dims=2, max_side=7),
        elements=st.integers(0, 3),
        fill=st.nothing(),
    ),
    st.data(),
)
def test_each_way_of_counting_is_right(kernel_mode, table, data):
    by_level = data.draw(st.booleans())
    if by_level:
        table = (table > 1) * data.draw(arrays(np.int8, (len(table), 1), elements=st.integers(1, 3)))
    table = table[table.any(axis=1)]
    expected = berge(table)
    batches = [batch for batch in covers.minimal_covers(table) if batch is not None]
    assert sorted(np.concatenate(batches).tolist()) == expected
    if len(rows := table[covers.open_rows(table)]):
        assert result(counting.searching(rows)) == result(remembering(rows)) == len(expected)
        assert result(eliminating(rows)) in ([len(expected)] if by_level else [len(expected), None])


@pytest.mark.parametrize("seed", range(4))
def test_counts_beyond_64_bits_agree_between_methods(seed):
    rng = np.random.default_rng(seed)
    table = np.zeros((90, 271), int)
    for i, row in enumerate(table):
        row[3 * i : 3 * i + 4] = rng.integers(1, 6)
    table = table[covers.open_rows(table)]
    assert result(eliminating(table)) == result(remembering(table)) > 2**64


@pytest.mark.parametrize("seed", range(2))
def test_more_than_64_rows_64_columns_and_256_values(kernel_mode, seed):
    rng = np.random.default_rng(seed)
    n, m = 300, 72
    # Each row is met by a hub or by a spoke, so the covers are few but choose widely.
    levels, table = rng.permutation(n) + 1, np.zeros((n, m), int)
    table[np.arange(n), m - 1 - (np.arange(n) == 0)] = table[np.arange(n), np.arange(n) % (m - 2)] = levels
    solutions = fx.solve_inequalities(table > 0, lower=levels / 2000)
    expected = berge(table[np.argsort(-levels)])
    assert listed(solutions.minimal()) == [[Fraction(k, 2000) for k in x] for x in expected]
    assert solutions.count_minimal() == len(expected) > 64
    assert solutions.bounds()[0] == np.min(expected, axis=0) / 2000


def test_batches_hold_each_solution_once_in_a_repeatable_order(kernel_mode, monkeypatch):
    monkeypatch.setattr("fuzzyexact.search.combining._BATCH_ENTRIES", 10_000)
    A = np.kron(np.eye(6), np.ones(4))
    solutions = fx.MaxMinSystem(A, np.ones(6)).solutions()
    batches = list(solutions.minimal_batches())
    rows = np.concatenate([batch.to_numpy() for batch in batches]).tolist()
    assert len(batches) > 3
    assert sorted(rows) == sorted(np.concatenate(parts).tolist() for parts in product(np.eye(4), repeat=6))
    assert [x.to_numpy().tolist() for x in solutions.minimal()] == rows


@pytest.mark.parametrize("family", [families.doubles, families.fractions])
@pytest.mark.parametrize("composition", ["max-min", "max-product", "max-lukasiewicz"])
@pytest.mark.parametrize("seed", range(3))
def test_doubles_and_fractions(kernel_mode, family, composition, seed):
    A, b = (fx.array(part).tolist() for part in family(np.random.default_rng(seed), 8, 6))
    system = fx.system(A, b, composition)
    expected = reference.minimal_approximate_solutions(A, b, composition)
    assert listed(system.approximate_solutions().minimal()) == expected
    assert system.approximate_solutions().count_minimal() == len(expected)
    assert listed(system.minimal_approximations()) == reference.minimal_approximations(A, b, composition)


@pytest.mark.parametrize(("kept", "batch"), [(1, 1000), (2, 1000), (1000, 1000), (1000, 40), (1000, 0)])
@pytest.mark.parametrize("seed", range(4))
def test_approximations_of_sparse_systems_equal_corollary_2(monkeypatch, kept, batch, seed):
    monkeypatch.setattr("fuzzyexact.search.combining._BATCH_ENTRIES", batch)
    monkeypatch.setattr("fuzzyexact.search.images._LONGEST_CHUNK", kept)
    rng = np.random.default_rng(seed)
    parts = [
        (rng.integers(3, 11, (4, 3)) * (rng.random((4, 3)) < 0.6) / 10, rng.integers(3, 7, 4) / 10)
        for _ in range(3)
    ]
    # A row that nothing lifts fixes Δ, so that the parts keep their freedom.
    parts = [(np.r_[A, [[0, 0, 0]]], np.r_[np.minimum(b, A.max(axis=1)), 0.2]) for A, b in parts]
    A = np.block([[A if i == k else 0 * A for k in range(3)] for i, (A, _) in enumerate(parts)])
    b = np.concatenate([b for _, b in parts])
    assert listed(fx.MaxMinSystem(A, b).minimal_approximations()) == reference.minimal_approximations(A, b)


@pytest.mark.parametrize(("n", "compiled"), [(260, False), (2000, True)])
def test_a_search_thousands_of_levels_deep(n, compiled):
    A, b = np.c_[np.eye(n), np.ones(n)], np.arange(n, 0, -1) / (2 * n)
    solutions = fx.solve_inequalities(A, lower=b)
    # The first k rows take their own columns, and the last column meets the others.
    expected = np.c_[np.tri(n + 1, n, -1) * b, np.r_[b, 0]]
    with compiling.forced(compiled=compiled):
        found = np.concatenate([batch.to_numpy() for batch in solutions.minimal_batches()])
    assert np.array_equal(found[np.argsort(-found[:, -1])], expected)
    assert solutions.count_minimal() == n + 1


def test_elimination_gives_up_at_the_first_group_that_reaches_too_many_rows():
    needs = np.c_[np.eye(100, dtype=int), np.ones(100, int)] * np.arange(1, 101)[:, None]
    assert list(eliminating(needs)) == [None] * 20  # The 21st level has 20 rows below it.


def test_approximations_deeper_than_the_recursion_limit():
    # Rows 0 to n − 1 need their own column or the last; each choice lifts a further row of its own.
    n = 200
    A = np.block([[np.eye(n), np.ones((n, 1))], [np.eye(n + 1)], [np.zeros(n + 1)]])
    system = fx.MaxMinSystem(A, np.r_[np.full(n, 0.5), np.full(n + 1, 0.25), 0.25])
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack()) + n // 2)
    try:
        lifted = [np.flatnonzero(c.to_numpy()[n:]).tolist() for c in system.minimal_approximations()]
    finally:
        sys.setrecursionlimit(limit)
    assert sorted(lifted) == [list(range(n)), [n]]


def test_listing_is_lazy():
    solutions = fx.MaxMinSystem(np.kron(np.eye(60), np.ones(3)), np.ones(60)).solutions()
    assert solutions.count_minimal() == 3**60
    assert all(x != y and x in solutions for x, y in pairwise(islice(solutions.minimal(), 40)))
