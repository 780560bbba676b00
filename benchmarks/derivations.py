"""`explain`, in full and abridged."""

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import limited, timed


def run(rng):
    for n, m in (12, 12), (1000, 1000):
        A, b = families.random(rng, n, m)
        for composition in "max-min", "max-product", "min-godel":
            timing = timed(lambda A=A, b=b, c=composition: str(fx.system(A, b, c).explain()))
            yield limited(f"A derivation as text, {composition}, random {n:,}×{m:,}", timing.seconds, 1)
