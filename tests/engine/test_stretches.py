"""Systems in which every entry is a record, against the reference, when whole stretches are dropped."""

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.engine import stretches
from tests.engine.test_magnitudes import ANCHORS, printed

LADDER = np.unique([np.nextafter(ANCHORS, 0), ANCHORS, np.nextafter(ANCHORS, 1)])


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_sorted_systems_equal_the_reference(monkeypatch, composition):
    for name, value in {"_FEW": 0, "_LEAST_STRETCHES": 1, "_LENGTHS": (5, 2)}.items():
        monkeypatch.setattr(stretches, name, value)
    monkeypatch.setattr("fuzzyexact.engine.filtering._FEW", 0)
    rng, named = np.random.default_rng(0), COMPOSITIONS[composition]
    for values in (LADDER, LADDER, rng.random(40)):
        A, b = (np.sort(rng.choice(values, shape), axis=0) for shape in [(18, 2), 18])
        if named.complements_matrix != named.complements_vectors:
            b = b[::-1]
        system, exact = fx.system(A, b, composition), (printed(A), printed(b), composition)
        assert len(system.equation.frontier.rows) > 10
        distances = reference.row_distances(*exact)
        assert [system.equation.row_distance(row) for row in range(0, 18, 3)] == distances[::3]
        assert system.distance() == max(distances)
        assert system.closure(b).tolist() == reference.closure(*exact)
        checker.check(*exact[:2], system.certificate())
