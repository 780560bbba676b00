"""Hypothesis strategies and pytest helpers, for testing any solver against the exact one."""

# ruff: noqa: E402

from fuzzyexact.errors import import_extra

import_extra("hypothesis", "testing")

from fuzzyexact.testing.cases import SystemCase, TrainingCase
from fuzzyexact.testing.problems import (
    compositions,
    consistent_systems,
    inconsistent_systems,
    systems,
    tied_systems,
    training_sets,
)
from fuzzyexact.testing.values import arrays, degrees

__all__ = [
    "SystemCase",
    "TrainingCase",
    "arrays",
    "compositions",
    "consistent_systems",
    "degrees",
    "inconsistent_systems",
    "systems",
    "tied_systems",
    "training_sets",
]
