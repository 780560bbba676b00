"""Max-product and max-Łukasiewicz."""

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import race


def distances(name, composition, A, b):
    return race(
        f"Δ, {composition}, {name} 1,000×1,000, from float64",
        lambda: fx.system(A, b, composition).distance(),
        "bisection",
        lambda: baselines.bisection(A, b, composition),
        2,
    )


def run(rng):
    import skfuzzy

    for composition in ("max-product", "max-lukasiewicz"):
        combine, _ = baselines.TNORMS[composition]
        yield distances("random", composition, *families.random(rng, 1000, 1000))
        yield distances("planted(0.1)", composition, *families.planted(rng, 1000, 1000, 0.1, combine=combine))
        yield distances("doubles", composition, *families.doubles(rng, 1000, 1000))
    A, B = (families.random(rng, 500, 500)[0] for _ in range(2))
    yield race(
        "compose, max-product, random 500²",
        lambda: fx.compose(A, B, "max-product"),
        "scikit-fuzzy",
        lambda: skfuzzy.maxprod_composition(A, B),
        2,
    )
