"""Fuzzy relational equations in exact rational arithmetic."""

from importlib import import_module
from types import ModuleType

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector, format_number
from fuzzyexact.equations import (
    Box,
    MatrixSet,
    MatrixSystem,
    MaxLukasiewiczSystem,
    MaxMinSystem,
    MaxProductSystem,
    MinMaxMatrixSet,
    MinMaxSolutionSet,
    MinMaxSystem,
    Optimum,
    OptimumTimeLimitError,
    SolutionSet,
    compose,
    epsilon_product,
    godel_product,
    post_inverse,
    pre_inverse,
    solve_inequalities,
    solve_intervals,
    system,
)
from fuzzyexact.errors import EmptySetError, FuzzyExactError, InputError, MissingExtraError, TimeLimitError
from fuzzyexact.io import array, export, from_triples, read, write
from fuzzyexact.learning import (
    Fit,
    MeanFit,
    Rule,
    RuleBase,
    RuleFit,
    best_constant,
    learn,
    learn_rule_parameters,
    predict,
    read_weights,
    save_weights,
    score,
)

__all__ = [
    "Box",
    "EmptySetError",
    "Fit",
    "FuzzyArray",
    "FuzzyExactError",
    "FuzzyMatrix",
    "FuzzyVector",
    "InputError",
    "MatrixSet",
    "MatrixSystem",
    "MaxLukasiewiczSystem",
    "MaxMinSystem",
    "MaxProductSystem",
    "MeanFit",
    "MinMaxMatrixSet",
    "MinMaxSolutionSet",
    "MinMaxSystem",
    "MissingExtraError",
    "Optimum",
    "OptimumTimeLimitError",
    "Rule",
    "RuleBase",
    "RuleFit",
    "SolutionSet",
    "TimeLimitError",
    "array",
    "best_constant",
    "compose",
    "epsilon_product",
    "export",
    "format_number",
    "from_triples",
    "godel_product",
    "learn",
    "learn_rule_parameters",
    "post_inverse",
    "pre_inverse",
    "predict",
    "read",
    "read_weights",
    "save_weights",
    "score",
    "solve_inequalities",
    "solve_intervals",
    "system",
    "write",
]

_ON_DEMAND = (
    "checker",
    "estimators",
    "experiments",
    "floating",
    "optimum_checker",
    "oracle",
    "plots",
    "reference",
    "relations",
    "symbolic",
    "testing",
)


def __getattr__(name: str) -> ModuleType:
    """So that `fuzzyexact.checker.check` works, though `import fuzzyexact` loads only the core."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
