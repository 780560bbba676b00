"""Δ(t)."""

import sympy

from benchmarks import families
from benchmarks.harness import limited, timed
from fuzzyexact import symbolic
from fuzzyexact.compositions import COMPOSITIONS


def run(rng):
    A, b = (part.tolist() for part in families.random(rng, 10, 10))
    b[0] = sympy.Symbol("t")
    for composition in COMPOSITIONS:
        timing = timed(lambda c=composition: symbolic.distance_curve(A, b, composition=c).piecewise)
        yield limited(f"Δ(t) as a `Piecewise`, {composition}, random 10×10", timing.seconds, 1)
