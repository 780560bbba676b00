"""Δ, the δ_i and composition, for max-min."""

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import assert_close, faster, race, timed


def distance(A, b):
    return fx.MaxMinSystem(A, b).distance()


def large_distances(name, A, b):
    size = "{:,}×{:,}".format(*A.shape)
    built = fx.array(A), fx.array(b)
    ours, bisection = timed(lambda: distance(*built)), timed(lambda: baselines.bisection(A, b))
    assert_close(ours.answer, bisection.answer)
    yield faster(
        f"Δ, {name} {size}, built",
        ours.seconds,
        "one pass",
        timed(lambda: baselines.one_pass(A, b)).seconds,
        1,
    )
    yield faster(
        f"Δ, {name} {size}, from float64",
        timed(lambda: distance(A, b)).seconds,
        "bisection",
        bisection.seconds,
        10,
    )


def graphblas_compose(A, B):
    import graphblas

    left, right = graphblas.Matrix.from_dense(A), graphblas.Matrix.from_dense(B)
    return left.mxm(right, graphblas.semiring.max_min).new().to_dense()


def compositions(rng):
    import skfuzzy

    A, B = (families.random(rng, 1000, 1000)[0] for _ in range(2))
    ours = timed(lambda: fx.compose(A, B))
    peers = [
        ("row loop", baselines.row_loop, 25),
        ("scikit-fuzzy", skfuzzy.maxmin_composition, 1),
        ("python-graphblas without its JIT", graphblas_compose, 1),
    ]
    for name, peer, goal in peers:
        theirs = timed(lambda peer=peer: peer(A, B))
        assert_close(ours.answer, theirs.answer)
        yield faster("compose, random 1,000², from float64", ours.seconds, name, theirs.seconds, goal)
    A, B = (families.sparse_planted(rng, 1000, 1000)[0] for _ in range(2))
    yield race(
        "compose, density 0.1, 1,000²",
        lambda: fx.compose(A, B),
        "row loop",
        lambda: baselines.row_loop(A, B),
        25,
    )


def run(rng):
    named = {"fine": families.fine, "sparse fine": families.sparse_fine, "random": families.random}
    for name, family in named.items():
        for shape in ((1000, 1000), (100_000, 100)):
            yield from large_distances(name, *family(rng, *shape))

    A, b = families.doubles(rng, 1000, 1000)
    yield race(
        "Δ, doubles 1,000×1,000", lambda: distance(A, b), "bisection", lambda: baselines.bisection(A, b), 2
    )
    A, b = families.fractions(rng, 60, 60)
    yield race(
        "Δ, fractions 60×60, from lists",
        lambda: distance(A, b),
        "literal",
        lambda: baselines.literal(A, b),
        20,
    )
    A, b = (part.tolist() for part in families.random(rng, 5, 5))
    exact = fx.array(A).tolist(), fx.array(b).tolist()
    for kind, lists in (("floats", (A, b)), ("Fractions", exact)):
        job = f"Δ, random 5×5, from lists of {kind}"
        yield race(job, lambda lists=lists: distance(*lists), "literal", lambda: baselines.literal(*exact), 2)

    for name, family in {**named, "doubles": families.doubles}.items():
        A, b = family(rng, 1000, 1000)
        yield race(
            f"every δ_i, {name} 1,000×1,000, from float64",
            lambda A=A, b=b: fx.MaxMinSystem(A, b).row_distances(),
            "formula",
            lambda A=A, b=b: baselines.formula(A, b),
            100 if name in named else None,
        )
    yield from compositions(rng)
