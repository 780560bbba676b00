"""The cases that solvers are asked: fixed ones, generated ones, and the test vectors."""
