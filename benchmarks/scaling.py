"""How Δ's time and memory grow with the rows, conversion included."""

from benchmarks import families
from benchmarks.core import distance
from benchmarks.harness import peak_bytes, row, timed, times, within

DECIMAL = {
    "random": families.random,
    "planted(0.1)": families.sparse_planted,
    "fine": families.fine,
    "0/1(0.2)": families.zero_one,
    "sorted": families.sorted_rows,
    "all tied": families.all_tied,
}


def growth(rng, name, family, n):
    small, large = family(rng, n // 10, 100), family(rng, n, 100)
    before, after = timed(lambda: distance(*small)), timed(lambda: distance(*large))
    yield within(f"Δ, {name} {n:,}×100", after.seconds, "a tenth of the rows", before.seconds, 15)
    if name in DECIMAL:
        peak, size = peak_bytes(lambda: distance(*large)), large[0].nbytes
        megabytes = f"{peak / 1e6:.0f} MB", f"the input, {size / 1e6:.0f} MB"
        yield row("its peak memory", *megabytes, times(peak / size), "≤ 4×", peak <= 4 * size)


def run(rng):
    for name, family in {**DECIMAL, "doubles": families.doubles}.items():
        yield from growth(rng, name, family, 100_000)
    yield from growth(rng, "fractions", families.fractions, 10_000)
