"""Covering problems with strict needs and with independent parts, against brute force on their ranks."""

from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzyexact import compiling
from fuzzyexact.search import combining, counting, covers
from fuzzyexact.search.covering import Covering
from fuzzyexact.search.deadline import next_result
from fuzzyexact.search.dropping import CappedCovering, fewest_to_drop


def random_problem(seed):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(1, 7), rng.integers(1, 6)
    # A third of the tables need one level in each row, which the searches treat apart.
    shape = (n, 1) if seed % 3 == 0 else (n, m)
    needs = (rng.integers(1, 4, shape) * (rng.random((n, m)) < rng.uniform(0.3, 0.9))).astype(np.int8)
    strict = (rng.random(shape) < rng.uniform(0, 0.6)) & (needs > 0)
    rows = np.flatnonzero(needs.any(axis=1))
    return Covering(needs[rows], rows, strict[rows])


def corners_by_definition(problem):
    """The lowest covers on a grid of halves, where v + ½ stands for any value just above v."""

    def are_covers(points):
        x = points[:, None]
        served = np.where(problem.strict, x > problem.needs, x >= problem.needs) & (problem.needs > 0)
        return served.any(axis=2).all(axis=1)

    m = problem.needs.shape[1]
    points = np.array(list(product([0, 1, 1.5, 2, 2.5, 3, 3.5], repeat=m)))
    points = points[are_covers(points)]
    for step in np.eye(m) / 2:
        points = points[~are_covers(points - step) | (points @ step == 0)]
    return points.tolist()


def rows_of(batches):
    return [row for batch in batches if batch is not None for row in batch.tolist()]


@pytest.mark.parametrize("first_seed", range(0, 300, 100))
def test_corners_minimal_covers_and_counts_under_strict_needs(kernel_mode, first_seed):
    for problem in map(random_problem, range(first_seed, first_seed + 100)):
        corners = corners_by_definition(problem)
        closed = [x for x in corners if all(value % 1 == 0 for value in x)]
        assert sorted(rows_of(ends.ranks + ends.is_open / 2 for ends in problem.corners() if ends)) == corners
        assert sorted(rows_of(problem.minimal())) == closed
        assert problem.count_minimal() == len(closed)
        lowest = problem.lowest()
        assert (lowest.ranks + lowest.is_open / 2).tolist() == np.min(corners, axis=0).tolist()
        even_only = problem.has_strict_needs
        if len(table := problem.table[covers.open_rows(problem.table, even_only=even_only)]):
            counts = [next_result(method(table, even_only=even_only)) for method, _ in counting.METHODS]
            assert set(counts) - {None} == {len(closed)}


def test_a_strict_need_at_the_top_of_its_type_does_not_overflow():
    problem = Covering(np.array([[127, 126]], np.int8), np.array([0]), np.array([[True, False]]))
    assert rows_of(ends.ranks for ends in problem.corners() if ends) == [[127, 0], [0, 126]]
    assert rows_of(problem.minimal()) == [[0, 126]]


@given(st.lists(st.integers(0, 9), max_size=4), st.integers(1, 9), st.integers(1, 200), st.integers(1, 4))
def test_each_combination_comes_once_however_the_parts_deliver(monkeypatch, lengths, longest, entries, pace):
    monkeypatch.setattr(combining, "_BATCH_ENTRIES", entries)
    monkeypatch.setattr(combining, "_FIRST_CHUNK", 2)

    def combined(step):
        def part(column, length):
            batches = np.split(np.arange(length)[:, None], range(step, length, step))
            return combining.IndependentPart(np.array([column]), lambda: iter([None, *batches]))

        parts = [part(column, length) for column, length in enumerate(lengths)]
        return rows_of(combining.combinations(np.full(len(lengths) + 1, 7), parts, longest))

    assert sorted(combined(pace)) == [[*x, 7] for x in product(*map(range, lengths))]
    assert combined(pace) == combined(100)


def test_parts_too_long_to_keep_come_in_one_order_compiled_or_not():
    part = (np.random.default_rng(0).random((30, 40)) < 0.2).astype(np.int8)
    needs = np.kron(np.eye(2, dtype=np.int8), part[part.any(axis=1)])
    found = []
    for compiled in (False, True):
        with compiling.forced(compiled=compiled):
            batches = (batch for batch in covers.minimal_covers(needs) if batch is not None)
            found.append(np.concatenate(list(islice(batches, 3))))
    assert np.array_equal(*found)
    assert len({x.tobytes() for x in found[0]}) == len(found[0]) > 16**2
    served = found[0] @ needs.T
    assert served.all()
    assert np.array_equal((served == 1) @ (needs > 0) & (found[0] > 0), found[0] > 0)


@pytest.mark.parametrize("seed", range(40))
def test_the_fewest_rows_to_drop_under_strict_needs(seed):
    rng = np.random.default_rng(seed)
    needs, caps = rng.integers(0, 4, (2, 6, 3))
    strict, rows = rng.random(needs.shape) < 0.5, np.flatnonzero(rng.random(6) < 0.8)
    x = np.array(list(product(np.arange(8) / 2, repeat=3)))[:, None]
    served = np.where(strict, x > needs, (x >= needs) & (needs > 0)).any(axis=2)
    met = (served | ~np.isin(range(6), rows)) & (x <= caps).all(axis=2)
    dropped = fewest_to_drop([CappedCovering(Covering(needs[rows], rows, strict[rows]), caps)])
    assert len(dropped) == 6 - met.sum(axis=1).max()
    assert np.delete(met, dropped, axis=1).all(axis=1).any()
