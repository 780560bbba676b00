import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.plots.dendrograms import dendrogram
from fuzzyexact.reference import relations


@pytest.mark.parametrize("composition", ["max-min", "min-max"])
@pytest.mark.parametrize("seed", range(3))
def test_a_level_crosses_one_branch_for_each_class(composition, seed):
    R = np.random.default_rng(seed).integers(0, 11, (9, 9)) / 10
    R = np.minimum(R, R.T)
    np.fill_diagonal(R, 1)
    R = fx.array(R) if composition == "max-min" else fx.array(R).complement()
    ax, closure = dendrogram(R, composition), relations.transitive_closure(R, composition)
    leaves = [int(label.get_text()) for label in ax.get_yticklabels()]
    for level in np.arange(0.05, 1, 0.1):
        lines = ax.collections[0].get_segments()
        crossed = sorted(
            start[1] for start, end in lines if min(start[0], end[0]) < level < max(start[0], end[0])
        )
        runs = sorted(
            sorted(map(leaves.index, each)) for each in relations.classes(closure, level, composition)
        )
        assert len(crossed) == len(runs)
        assert all(
            run[0] <= y <= run[-1] == run[0] + len(run) - 1 for y, run in zip(crossed, runs, strict=True)
        )


@pytest.mark.parametrize(
    ("R", "composition", "message"),
    [
        ("1 0; 1 1", "max-min", "symmetric"),
        ("0 1; 1 0", "max-min", "reflexive"),
        ("1", "max-product", "overlap"),
    ],
)
def test_a_relation_without_a_tree_is_refused(R, composition, message):
    with pytest.raises(fx.InputError, match=message):
        dendrogram(R, composition)
