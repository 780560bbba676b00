"""Learning from training data: weight matrices (Baaj's section 6) and rule parameters (section 7.2)."""

from fuzzyexact.learning.losses import LOSSES, best_constant, loss_named, score
from fuzzyexact.learning.mean_fits import MeanFit
from fuzzyexact.learning.rule_fits import RuleFit, learn_rule_parameters
from fuzzyexact.learning.rules import Rule, RuleBase
from fuzzyexact.learning.storage import read_weights, save_weights
from fuzzyexact.learning.training_data import predict
from fuzzyexact.learning.weights import Fit, learn

__all__ = [
    "LOSSES",
    "Fit",
    "MeanFit",
    "Rule",
    "RuleBase",
    "RuleFit",
    "best_constant",
    "learn",
    "learn_rule_parameters",
    "loss_named",
    "predict",
    "read_weights",
    "save_weights",
    "score",
]
