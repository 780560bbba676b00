"""Fuzzy relational equations in exact rational arithmetic."""

from fuzzyexact.arrays import FuzzyArray, array, export, read, write
from fuzzyexact.equations import (
    MaxLukasiewiczSystem,
    MaxMinSystem,
    MaxProductSystem,
    MinMaxSolutionSet,
    MinMaxSystem,
    SolutionSet,
    compose,
    epsilon_product,
    godel_product,
    solve_inequalities,
    system,
)
from fuzzyexact.errors import EmptySetError, FuzzyExactError, InputError, MissingExtraError, TimeLimitError

__all__ = [
    "EmptySetError",
    "FuzzyArray",
    "FuzzyExactError",
    "InputError",
    "MaxLukasiewiczSystem",
    "MaxMinSystem",
    "MaxProductSystem",
    "MinMaxSolutionSet",
    "MinMaxSystem",
    "MissingExtraError",
    "SolutionSet",
    "TimeLimitError",
    "array",
    "compose",
    "epsilon_product",
    "export",
    "godel_product",
    "read",
    "solve_inequalities",
    "system",
    "write",
]
