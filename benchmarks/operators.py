"""The compositions other than max-min and min-max."""

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import race
from fuzzyexact.compositions import TURNED, composition_named
from fuzzyexact.equations.arguments import composition_for

DUALS_AND_IMPLICATIONS = (
    "min-probabilistic-sum",
    "min-bounded-sum",
    "min-godel",
    "min-goguen",
    "min-lukasiewicz",
    "max-epsilon",
)


def planted(rng, composition, unknown="right"):
    """Two-decimal data that is within 0.02 of solvable, and in which a tenth of the entries take part."""
    named = composition_for(composition, unknown)
    A, b = families.planted(rng, 1000, 1000, 0.1, combine=baselines.OPERATORS[named.operator][0])
    return (1 - A if named.complements_matrix else A).round(2), (
        1 - b if named.complements_vectors else b
    ).round(2)


def distances(name, composition, A, b, goal=2, unknown="right"):
    given = A.T.copy() if unknown == "left" else A
    return race(
        f"Δ, {composition_for(composition, unknown).name}, {name} 1,000×1,000, from float64",
        lambda: fx.system(given, b, composition, unknown=unknown).distance(),
        "bisection",
        lambda: baselines.bisection(A, b, composition, unknown),
        goal,
    )


def run(rng):
    import skfuzzy

    for composition in ("max-product", "max-lukasiewicz"):
        combine, _ = baselines.OPERATORS[composition_named(composition).operator]
        yield distances("random", composition, *families.random(rng, 1000, 1000))
        yield distances("planted(0.1)", composition, *families.planted(rng, 1000, 1000, 0.1, combine=combine))
        yield distances("doubles", composition, *families.doubles(rng, 1000, 1000))
    for composition in DUALS_AND_IMPLICATIONS:
        yield distances("random", composition, *families.random(rng, 1000, 1000), goal=10)
        yield distances("planted(0.1)", composition, *planted(rng, composition), goal=10)
    for name in (composition.name for composition in TURNED):
        yield distances("random", name, *families.random(rng, 1000, 1000), goal=10, unknown="left")
        yield distances("planted(0.1)", name, *planted(rng, name, "left"), goal=10, unknown="left")
    A, B = (families.random(rng, 500, 500)[0] for _ in range(2))
    yield race(
        "compose, max-product, random 500²",
        lambda: fx.compose(A, B, "max-product"),
        "scikit-fuzzy",
        lambda: skfuzzy.maxprod_composition(A, B),
        2,
    )
