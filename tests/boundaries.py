"""Systems whose numbers sit on both sides of each place where the engine changes representation."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS, composition_named
from fuzzyexact.reference import brute_force
from fuzzyexact.sides import mirrored_name

# Sums double a bound, halving doubles it again, and products square it.
WIDTHS = [2**7, 2**15, 2**31, 2**53, 2**63]
DENOMINATORS = sorted(
    {
        edge + step
        for w in WIDTHS
        for edge in (w, w // 2, w // 4, isqrt(w), isqrt(w // 2))
        for step in (-1, 0, 1)
    }
)
compositions = st.sampled_from(list(COMPOSITIONS))
every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)


def _on_grid(denominator):
    near_ends = st.sampled_from([1, 2, denominator // 2, denominator - 2, denominator - 1])
    return st.one_of(near_ends, st.integers(0, denominator)).map(lambda k: Fraction(k, denominator))


def _neighbouring_floats(dtype):
    def around(x):
        x = dtype(x)
        return st.sampled_from([np.nextafter(x, dtype(0)), x, np.nextafter(x, dtype(1)), x / dtype(2), 1 - x])

    return st.floats(0, 1).map(around)


def _crowded(centre):
    offsets = st.sampled_from([0, Fraction(1, 10**17), Fraction(1, 10**30), Fraction(1, 7**500)])
    return st.builds(lambda k, offset: centre + k * offset, st.integers(0, 3), offsets)


FAMILIES = st.one_of(
    st.sampled_from([4, 10, 100]).map(_on_grid),
    st.sampled_from(DENOMINATORS).map(_on_grid),
    st.just(st.fractions(0, 1, max_denominator=10**6)),
    st.just(st.floats(0, 1)),
    _neighbouring_floats(np.float64),
    _neighbouring_floats(np.float32),
    st.sampled_from([Fraction(0), Fraction(1, 3), Fraction(1, 2)]).map(_crowded),
)


def _exact(value):
    return value if isinstance(value, Fraction) else Fraction(str(value))


class Given(NamedTuple):
    """Values as a user passes them, and as the Fractions that they mean."""

    raw: object
    exact: list


@st.composite
def palettes(draw):
    """A few values of one family, with 0 and 1, so that ties abound."""
    values = draw(st.lists(draw(FAMILIES), min_size=2, max_size=6))
    return [*values, type(values[0])(0), type(values[0])(1)]


@st.composite
def arrays(draw, palette, *shape):
    """An array of the palette's values, sometimes as the complement of another."""
    size = int(np.prod(shape))
    cells = draw(st.lists(st.sampled_from(palette), min_size=size, max_size=size))
    raw = np.array(cells).reshape(shape)
    exact = np.array([_exact(cell) for cell in cells]).reshape(shape)
    if draw(st.integers(0, 4)) == 0:
        return Given(fx.array(raw).complement(), (1 - exact).tolist())
    return Given(raw, exact.tolist())


class Case(NamedTuple):
    """A system as the engine holds it, and the Fractions that the other implementations take."""

    system: object
    A: list
    b: list
    composition: str
    palette: list

    @property
    def problem(self):
        return self.A, self.b, self.composition

    def __repr__(self):
        return f"Case{self.problem}"


@st.composite
def cases(draw, rows=4, columns=3, composition=compositions):
    """Random, planted, and planted with one row changed."""
    name, palette = draw(composition), draw(palettes())
    n, m = draw(st.integers(1, rows)), draw(st.integers(1, columns))
    A = draw(arrays(palette, n, m))
    other = draw(st.one_of(st.just(palette), st.just(palette), palettes()))
    b = draw(arrays(other, n))
    if draw(st.booleans()):
        planted = brute_force.compose(A.exact, draw(arrays(other, m)).exact, name)
        if draw(st.booleans()):
            planted[draw(st.integers(0, n - 1))] = b.exact[0]
        b = Given(planted, planted)
    return Case(fx.system(A.raw, b.raw, name), A.exact, b.exact, name, palette)


class TrainingCase(NamedTuple):
    """A fit, and the Fractions that it was learnt from."""

    fit: object
    X: list
    Y: list
    composition: str
    palette: list

    @property
    def problem(self):
        return self.X, self.Y, self.composition

    def error_on(self, samples):
        """μ for some of the samples, by the paper's formula."""
        X, Y = ([rows[i] for i in samples] for rows in (self.X, self.Y))
        return reference.learning_error(X, Y, self.composition) if samples else 0

    def error_and_miss(self, samples):
        """That error, and whether no weights attain it. Missing an error is worse than attaining it."""
        X, Y = ([rows[i] for i in samples] for rows in (self.X, self.Y))
        return self.error_on(samples), bool(samples) and reference.weights(X, Y, self.composition) is None

    def __repr__(self):
        return f"TrainingCase{self.problem}"


@st.composite
def training_cases(draw, samples=4, outputs=3):
    """One of `cases` as an output, among unrelated ones."""
    case = draw(cases(rows=samples))
    others = draw(st.lists(arrays(case.palette, len(case.b)), max_size=outputs - 1))
    columns = draw(st.permutations([case.b, *(other.exact for other in others)]))
    Y = [list(row) for row in zip(*columns, strict=True)]
    return TrainingCase(
        fx.learn(case.system.A, Y, case.composition), case.A, Y, case.composition, case.palette
    )


def floats_of(vectors):
    """For comparison with printed decimals."""
    return sorted(vector.to_numpy().tolist() for vector in vectors)


def listed(vectors):
    """For comparison with the lists that `reference` and `brute_force` give."""
    return sorted(vector.tolist() for vector in vectors)


def named(module, name, composition):
    """A function of `reference` or `brute_force`, under its mirrored name if the composition needs that."""
    return getattr(
        module, mirrored_name(name) if composition_named(composition).complements_vectors else name
    )


def holds(box, x):
    """Whether x lies in a box whose ends may be open."""
    return all(
        (low < value if low_open else low <= value) and (value < high if high_open else value <= high)
        for value, low, high, low_open, high_open in zip(x, *box, strict=True)
    )
