"""Possibilistic rule bases, and the min-max system Y = Γ∘X that each observation gives."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector, as_degree
from fuzzyexact.equations import compose
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, vector_for
from fuzzyexact.learning.rule_fits import RuleFit, checked_pairs, learn_rule_parameters, parameter_names

Distribution = Mapping[Any, Any]
"""The possibility degree of each value of an attribute."""


def _value_set(values: Any) -> frozenset[Hashable]:
    several = isinstance(values, Collection) and not isinstance(values, str)
    return frozenset(values if several else [values])


@dataclass(frozen=True)
class Rule:
    """If each attribute of `premise` has one of its values, then the output is in `conclusion`.

    A single value stands for the set of it. The rule's parameters are s, the possibility of the
    conclusion when the premise is false, and r, that of its opposite when the premise is true.

    Args:
        premise: For each attribute, a value or a collection of values.
        conclusion: A value of the output, or a collection of them.
        name: What follows s_ and r_ in the names of the parameters; by default the rule's number.

    >>> Rule({"sky": ["grey", "black"]}, "rain").conclusion
    'rain'
    """

    premise: Mapping[str, Any]
    conclusion: Any
    name: str | None = None


class RuleBase:
    """Parallel possibilistic rules about one output attribute, whose values are `outputs`.

    Output values that lie in the same conclusions form one of `cells`, and each cell is a row of Γ.

    Args:
        rules: One or more rules.
        outputs: Every value that the output can take.

    Raises:
        InputError: Two rules share a name, a premise is empty, or a conclusion is not among the outputs.

    >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
    >>> morning = {"sky": {"grey": 1, "blue": 0.2}}
    >>> fit = base.learn([(morning, {"rain": 1, "dry": 0.4})])
    >>> fit.bounds()["r_1"]
    (Fraction(2, 5), Fraction(2, 5))
    >>> base.infer(fit.parameters, {"sky": {"grey": 1, "blue": 0}})
    {'rain': Fraction(1, 1), 'dry': Fraction(2, 5)}
    """

    def __init__(self, rules: Sequence[Rule], outputs: Iterable[Hashable]) -> None:
        self._known_outputs = dict.fromkeys(outputs)
        self.rules, self.outputs = tuple(rules), tuple(self._known_outputs)
        if not self.rules or not self.outputs or not all(isinstance(rule, Rule) for rule in self.rules):
            raise InputError("a rule base needs one or more Rule objects and one or more output values")
        self._names = [rule.name or str(i) for i, rule in enumerate(self.rules, 1)]
        if len(set(self._names)) < len(self._names):
            raise InputError(f"two rules have the name {max(self._names, key=self._names.count)!r}")
        self.parameter_names = parameter_names(self._names)
        conclusions = [_value_set(rule.conclusion) for rule in self.rules]
        for name, rule, conclusion in zip(self._names, self.rules, conclusions, strict=True):
            if not isinstance(rule.premise, Mapping) or not rule.premise:
                raise InputError(f"the premise of rule {name} must map one or more attributes to values")
            _require(conclusion, self._known_outputs, f"rule {name} concludes", "is not among the outputs")
        members: dict[tuple[bool, ...], list[Hashable]] = {}
        for value in self.outputs:
            members.setdefault(tuple(value in conclusion for conclusion in conclusions), []).append(value)
        # The paper's order: the first rule varies fastest, and inside comes before outside.
        self._patterns = sorted(members, key=lambda inside: inside[::-1], reverse=True)
        self.cells = tuple(tuple(members[pattern]) for pattern in self._patterns)
        self._cell_labels = tuple(map(_set_text, self.cells))

    def matrix(self, inputs: Mapping[str, Distribution]) -> FuzzyMatrix:
        """The Γ of one observation.

        Args:
            inputs: The distribution of each attribute. It must list every value that a rule names.

        Returns:
            A matrix with a row for each cell and a column for each parameter.

        Raises:
            InputError: An attribute or value is missing, or a distribution gives no value the possibility 1.

        >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
        >>> base.matrix({"sky": {"grey": 1, "blue": 0.2}})["{dry}"]
        FuzzyArray([s_1: 1  r_1: 0.2])
        """
        if not isinstance(inputs, Mapping):
            raise InputError("inputs must map each attribute to its distribution")
        known = {attribute: _normalised(attribute, degrees) for attribute, degrees in inputs.items()}
        sides = [_premise_degrees(*named, known) for named in zip(self._names, self.rules, strict=True)]
        rows = [
            [
                degree
                for inside, (true, false) in zip(pattern, sides, strict=True)
                for degree in ((true, 1) if inside else (1, false))
            ]
            for pattern in self._patterns
        ]
        return FuzzyArray(array(rows).coded, (self._cell_labels, self.parameter_names))

    def target(self, observed: Distribution) -> FuzzyVector:
        """The paper's Y for one observation. `learn` also heeds the lower degrees within a cell.

        Args:
            observed: The possibility of every output value.

        Returns:
            Each cell's greatest possibility.

        Raises:
            InputError: The values are not those of `outputs`, or a possibility is not a degree.

        >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
        >>> base.target({"rain": 1, "dry": 0.4})
        FuzzyArray([{rain}: 1  {dry}: 0.4])
        """
        greatest = [max(groups) for groups in self._by_degree(observed)]
        return FuzzyArray(array(greatest).coded, (self._cell_labels,))

    def _by_degree(self, observed: Distribution) -> list[dict[Fraction, list[Hashable]]]:
        """For each cell, the values that were observed with each degree."""
        degrees = _degrees("the output", observed)
        _require(degrees, self._known_outputs, "the output distribution has", "is not among the outputs")
        _require(self.outputs, degrees, "the outputs include", "the output distribution lacks")
        cells: list[dict[Fraction, list[Hashable]]] = [{} for _ in self.cells]
        for groups, cell in zip(cells, self.cells, strict=True):
            for value in cell:
                groups.setdefault(degrees[value], []).append(value)
        return cells

    def _equations(
        self, inputs: Mapping[str, Distribution], observed: Distribution
    ) -> tuple[FuzzyArray, FuzzyArray]:
        """Γ and Y, with a cell's row repeated for each degree observed in it, as `infer` has to meet all."""
        gamma, cells = self.matrix(inputs), self._by_degree(observed)
        rows = [i for i, groups in enumerate(cells) for _ in groups]
        labels = tuple(_set_text(values) for groups in cells for values in groups.values())
        degrees = array([degree for groups in cells for degree in groups])
        return FuzzyArray(gamma.coded[rows], (labels, self.parameter_names)), degrees

    def learn(self, data: Iterable[tuple[Mapping[str, Distribution], Distribution]]) -> RuleFit:
        """The parameters with which `infer` comes nearest to the observations, in the worst output value.

        Args:
            data: For each observation, the distributions of the inputs and the distribution of the output.

        Returns:
            The least error, and the parameters that have it.

        Raises:
            InputError: An observation is not one that `matrix` and `target` take. The message says which.

        >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
        >>> base.learn([({"sky": {"grey": 1, "blue": 0.2}}, {"rain": 1, "dry": 0.4})])
        <RuleFit with error 0: s_1 = 0, r_1 = 0.4>
        """
        systems = []
        for k, (inputs, observed) in enumerate(checked_pairs(data, "(inputs, output)")):
            try:
                systems.append(self._equations(inputs, observed))
            except InputError as error:
                raise InputError(f"data[{k}]: {error}") from None
        return learn_rule_parameters(systems)

    def infer(self, parameters: Any, inputs: Mapping[str, Distribution]) -> dict[Hashable, Fraction]:
        """What the rules conclude from some inputs.

        Args:
            parameters: A degree for each of `parameter_names`, by name or in that order.
            inputs: The distribution of each attribute, as for `matrix`.

        Returns:
            The possibility of each output value.

        Raises:
            InputError: A parameter is missing or not a degree, or `matrix` refuses the inputs.

        >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
        >>> base.infer({"s_1": 0, "r_1": 0.4}, {"sky": {"grey": 1, "blue": 0.2}})
        {'rain': Fraction(1, 1), 'dry': Fraction(2, 5)}
        """
        if isinstance(parameters, Mapping):
            _require(self.parameter_names, parameters, "the rules need", "the parameters lack")
            parameters = [as_degree(parameters[name], name) for name in self.parameter_names]
        gamma = self.matrix(inputs)
        vector = vector_for(parameters, "parameters", gamma, "Γ", axis=1)
        degrees = zip(self.cells, compose(gamma, vector, "min-max"), strict=True)
        found = {value: degree for cell, degree in degrees for value in cell}
        return {value: found[value] for value in self.outputs}


def _set_text(values: Iterable[Hashable]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def _require(values: Iterable[Any], known: Collection[Any], subject: str, problem: str) -> None:
    for value in values:
        if value not in known:
            raise InputError(f"{subject} {value!r}, which {problem}")


def _degrees(owner: str, distribution: Distribution) -> dict[Any, Fraction]:
    if not isinstance(distribution, Mapping):
        raise InputError(f"the distribution of {owner} must map each value to its possibility")
    return {value: as_degree(degree, f"π({value!r}) of {owner}") for value, degree in distribution.items()}


def _normalised(attribute: str, distribution: Distribution) -> dict[Any, Fraction]:
    degrees = _degrees(repr(attribute), distribution)
    if 1 not in degrees.values():
        raise InputError(
            f"the distribution of {attribute!r} is not normalised: some value must have possibility 1"
        )
    return degrees


def _premise_degrees(name: str, rule: Rule, inputs: Mapping[str, Distribution]) -> tuple[Fraction, Fraction]:
    """λ and ρ: the possibility that the premise is true, and that it is false."""
    _require(rule.premise, inputs, f"rule {name} reads", "the inputs lack")
    true, false = Fraction(1), Fraction(0)
    for attribute, values in rule.premise.items():
        allowed, degrees = _value_set(values), inputs[attribute]
        _require(allowed, degrees, f"rule {name} names", f"the distribution of {attribute!r} lacks")
        true = min(true, max((degrees[value] for value in allowed), default=Fraction(0)))
        false = max([false, *(degree for value, degree in degrees.items() if value not in allowed)])
    return true, false
