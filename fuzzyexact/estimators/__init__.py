"""Fuzzy relations as scikit-learn estimators, which take raw features."""

# ruff: noqa: E402

from fuzzyexact.errors import import_extra

import_extra("sklearn", "estimators")

from fuzzyexact.estimators.fuzzifier import Fuzzifier
from fuzzyexact.estimators.models import RelationClassifier, RelationRegressor

__all__ = ["Fuzzifier", "RelationClassifier", "RelationRegressor"]
