"""The max-min weights of one output with the least sum of absolute or of squared errors.

Lower a level t from 1 to 0, and let each input join a set when t reaches its weight. That makes the weights a
chain of growing sets. Let G(S, t) be the loss when the inputs in S have the weight t and the others none. An
input that joins at t changes only what lies below t, so it adds G(S with it, t) − G(S, t) to the loss,
whatever the weights in S are. The best weights are therefore a cheapest chain, which a table with a row for
each set and a column for each level finds. The work is exponential in the inputs, and not in the samples.

- `reduction` drops the inputs, samples and levels that cannot matter.
- `tables` builds G.
- `chains` finds a cheapest chain, or all the steps of the chains that are nearly as cheap.
- `levels` chooses the levels to try, and the arithmetic.
"""

from fuzzyexact.learning.optima.levels import optimal_row
from fuzzyexact.learning.optima.reduction import SizeLimitError

__all__ = ["SizeLimitError", "optimal_row"]
