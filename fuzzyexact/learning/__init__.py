"""Learning from training data: weight matrices (Baaj's section 6) and rule parameters (section 7.2)."""

from fuzzyexact.learning.rule_fits import RuleFit, learn_rule_parameters
from fuzzyexact.learning.rules import Rule, RuleBase
from fuzzyexact.learning.storage import read_weights, save_weights
from fuzzyexact.learning.weights import Fit, learn, predict

__all__ = [
    "Fit",
    "Rule",
    "RuleBase",
    "RuleFit",
    "learn",
    "learn_rule_parameters",
    "predict",
    "read_weights",
    "save_weights",
]
