"""The SGD paper's experiments beside the exact learner, as Markdown tables."""

import argparse

import numpy as np

from fuzzyexact import experiments

# Size, epochs, and the MSE, MRE and missed entries of section 5.1's one trial of 50 samples.
PRINTED_TRIALS = [(3, 50, 4.72464e-6, 4.8001e-4, 0), (5, 100, 9.25065e-6, 0.507827, 5)]
PRINTED_AT_TOP_NOISE = {"mse": 0.02, "mre": 0.035}
NAMES = {
    "mse": "SGD: MSE, smoothed",
    "hard_mse": "SGD: MSE, hard",
    "mre": "SGD: MRE",
    "worst_error": "SGD: worst error",
    "optimum": "Exact: worst error μ",
    "exact_mre": "Exact: MRE",
    "determined": "Share determined",
}
GRID_HEADER = ["n", *(f"R = {count}" for count in experiments.SAMPLE_COUNTS)]


def table(title, header, rows):
    print(f"\n### {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        texts = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
        print(f"| {' | '.join(texts)} |")


def placed(printed, values):
    return "" if printed is None else f"{printed:g}, above {np.mean(values < printed):.0%} of seeds"


def distribution(title, scores, printed):
    rows = [
        [
            name,
            *np.quantile(values := getattr(scores, key), [0.25, 0.5, 0.75]),
            placed(printed.get(key), values),
        ]
        for key, name in NAMES.items()
    ]
    table(title, ["", "Lower quartile", "Median", "Upper quartile", "The paper"], rows)


def single_trials(seeds):
    for size, epochs, mse, mre, misses in PRINTED_TRIALS:
        scores = experiments.trials(size, 50, seeds=seeds, epochs=epochs)
        title = f"{size}×{size}, 50 samples, {epochs} epochs, {seeds} seeds"
        distribution(title, scores, {"mse": mse, "hard_mse": mse, "mre": mre})
        missed, determined = scores.missed.sum(), scores.missed_determined.sum()
        print(
            f"\nSGD misses {missed:,} entries by over {experiments.MISSED}, a median of "
            f"{np.median(scores.missed):g} a trial; {missed - determined:,} are not determined. "
            f"The paper's trial misses {misses}; {np.mean(scores.missed <= misses):.0%} of ours miss no more."
        )


def grids(seeds):
    scores, from_ones = experiments.grid(seeds=seeds), experiments.grid(seeds=seeds, initial=1)
    shown = {NAMES[key]: getattr(scores, key) for key in NAMES if key != "hard_mse"}
    for name, values in {**shown, "SGD from all ones: MSE, smoothed": from_ones.mse}.items():
        rows = [[size, *row] for size, row in zip(experiments.SIZES, np.median(values, axis=2), strict=True)]
        table(f"{name} (100 epochs, median of {seeds} seeds)", GRID_HEADER, rows)


def noise(seeds):
    scores = experiments.noise_trials(seeds=seeds)
    rows = [[name, *np.median(getattr(scores, key), axis=1)] for key, name in NAMES.items()]
    table(f"Noise on the inputs, 3×3, median of {seeds} seeds", ["Level", *experiments.NOISE_LEVELS], rows)
    top = experiments.Scores(*(values[-1] for values in scores))
    distribution(f"Noise of {experiments.NOISE_LEVELS[-1]}", top, PRINTED_AT_TOP_NOISE)


def gaps(seeds):
    found = experiments.gaps(seeds=seeds)
    header = ["n", *(f"Noise {level:g}" for level in found.levels)]
    for name, errors in (("The optimum", found.optimum), ("SGD", found.sgd), ("The descent", found.descent)):
        rows = [[size, *row] for size, row in zip(found.sizes, np.median(errors, axis=2), strict=True)]
        table(f"{name}: MSE, hard (50 samples, median of {seeds} seeds)", header, rows)
    # Without noise the optimum is 0, so the first level has no gap in percent.
    for name, errors in (("SGD", found.sgd), ("The descent", found.descent)):
        excess = errors[:, 1:] / found.optimum[:, 1:] - 1
        rows = [
            [size, *(f"{np.median(cell):,.1%} / {cell.max():,.1%}" for cell in row)]
            for size, row in zip(found.sizes, excess, strict=True)
        ]
        table(f"{name}: gap to the optimum (median / worst of {seeds} seeds)", ["n", *header[2:]], rows)


def samples_needed():
    counts = experiments.SAMPLE_COUNTS
    rows = [[n, *(experiments.revealed_share(n, count) for count in counts)] for n in experiments.SIZES]
    table("Share revealed (expected value)", GRID_HEADER, rows)
    shares = (0.5, 0.9, 0.99)
    rows = [
        [n, *(float(experiments.samples_needed(n, share)) for share in shares)] for n in experiments.SIZES
    ]
    table("Samples needed to reveal a share of the entries", ["n", *(f"{s:.0%}" for s in shares)], rows)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sgd_experiments", description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="for the trials and the noise test")
    parser.add_argument("--grid-seeds", type=int, default=10, help="for each cell of the grids")
    options = parser.parse_args(arguments)
    if min(options.seeds, options.grid_seeds) < 1:
        parser.error("--seeds and --grid-seeds must be at least 1")
    single_trials(options.seeds)
    grids(options.grid_seeds)
    noise(options.seeds)
    gaps(options.grid_seeds)
    samples_needed()


if __name__ == "__main__":
    main()
