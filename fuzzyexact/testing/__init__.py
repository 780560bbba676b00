"""Hypothesis strategies and pytest helpers, for testing any solver against the exact one."""

# ruff: noqa: E402

from fuzzyexact.errors import import_extra

import_extra("hypothesis", "testing")

from fuzzyexact.testing.assertions import assert_agrees, assert_answer
from fuzzyexact.testing.cases import OptimizationCase, SystemCase, TrainingCase
from fuzzyexact.testing.claims import assert_claim, claim_cases
from fuzzyexact.testing.problems import (
    compositions,
    consistent_systems,
    inconsistent_systems,
    optimization_problems,
    systems,
    tied_systems,
    training_sets,
)
from fuzzyexact.testing.values import arrays, degrees

__all__ = [
    "OptimizationCase",
    "SystemCase",
    "TrainingCase",
    "arrays",
    "assert_agrees",
    "assert_answer",
    "assert_claim",
    "claim_cases",
    "compositions",
    "consistent_systems",
    "degrees",
    "inconsistent_systems",
    "optimization_problems",
    "systems",
    "tied_systems",
    "training_sets",
]
