"""The cheapest cover, with a proof that none is cheaper.

Give each row a *multiplier* y_i ≥ 0, and let each unknown earn the multipliers of the rows that it serves. A
cover earns every multiplier at least once, so it costs at least Σ y_i plus, for each unknown on its own, the
least of its cost minus its earnings. That bound holds for *any* multipliers, so floats may propose them.
Where the bound is too low, the search splits on "column j serves row i, or does not", and tries again on
both sides. The tree of splits, with multipliers at its leaves, is the proof.

`choices` holds the problem and `tree` the search. Multipliers come from `ascent` on small problems and from
`relaxation`, which asks HiGHS, on the others. `refinement` makes them exact where rounded ones fall short.
"""

from fuzzyexact.search.least_cost.parts import CheapestCover, PartProof

__all__ = ["CheapestCover", "PartProof"]
