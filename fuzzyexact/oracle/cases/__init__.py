"""The cases that solvers are asked: fixed ones, generated ones, and the test vectors.

There is one generator, for `check` and the Hypothesis strategies alike. `drafts` draws raw material from a
source of choices, `families` shapes it into a trap, and `growth` may make it large. `generation` does this on
a seeded schedule, and `fuzzyexact.testing` with choices that Hypothesis makes and can shrink.
"""
