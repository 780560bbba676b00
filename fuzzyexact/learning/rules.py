"""Possibilistic rule bases: their min-max systems Y = Γ∘X, and the parameters X that fit data best."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from fuzzyexact.arrays import FuzzyArray, as_degree, format_number, matched
from fuzzyexact.arrays.coded import concatenate
from fuzzyexact.equations import MinMaxSystem, compose
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, as_vector

Distribution = Mapping[Any, Any]
"""The possibility degree of each value of an attribute."""


class RuleFit:
    """Rule parameters learned from several data. `system` is the stacked system of eq. 76."""

    def __init__(self, system: MinMaxSystem, names: Sequence[str]) -> None:
        self.system, self._names = system, names

    @property
    def error(self) -> Fraction:
        """∇, the least error that any parameters have on the data."""
        return self.system.distance()

    @property
    def parameters(self) -> dict[str, Fraction]:
        """The lowest parameters with that error, which make the rules as certain as the data allow."""
        return dict(zip(self._names, self.system.approximate_solutions().lowest(), strict=True))

    def bounds(self) -> dict[str, tuple[Fraction, Fraction]]:
        """The lowest and highest value of each parameter among all that have the least error."""
        ranges = zip(*self.system.approximate_solutions().bounds(), strict=True)
        return dict(zip(self._names, ranges, strict=True))

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {format_number(value)}" for name, value in self.parameters.items())
        return f"<RuleFit with error {format_number(self.error)}: {values}>"


def _parameter_names(rules: Iterable[object]) -> tuple[str, ...]:
    return tuple(f"{letter}_{rule}" for rule in rules for letter in "sr")


def learn_rule_parameters(data: Iterable[tuple[Any, Any]]) -> RuleFit:
    """The parameters that fit several systems Y = Γ∘X best, by stacking them (Baaj's eq. 75 and 76).

    Each Γ has two columns for each rule. They are named s_1, r_1, s_2, … unless the first Γ has column
    labels. Costs one `distance`.

    >>> learn_rule_parameters([([[0.4, 1], [1, 1]], [0.3, 1]), ([[1, 1], [1, 0.1]], [1, 0.3])])
    <RuleFit with error 0.1: s_1 = 0, r_1 = 0.2>
    """
    matrices: list[FuzzyArray] = []
    targets: list[FuzzyArray] = []
    rows: list[str] = []
    for k, (matrix, target) in enumerate(_pairs(data, "(Γ, Y)")):
        name = f"Γ of data[{k}]"
        gamma = as_matrix(matrix, name)
        if matrices:
            gamma = matched(gamma.T, f"the transposed {name}", matrices[0], "the first Γ", axis=1).T
        elif gamma.shape[1] % 2:
            raise InputError(f"{name} has {gamma.shape[1]} columns, but needs two (s and r) for each rule")
        matrices.append(gamma)
        targets.append(matched(as_vector(target, f"Y of data[{k}]"), f"Y of data[{k}]", gamma, "its Γ", 0))
        rows += [f"data[{k}]: {cell}" for cell in gamma.labels[0] or range(len(gamma))]
    names = matrices[0].labels[1] or _parameter_names(range(1, matrices[0].shape[1] // 2 + 1))
    stacked = FuzzyArray(concatenate([gamma.coded for gamma in matrices]), (tuple(rows), names))
    return RuleFit(MinMaxSystem(stacked, FuzzyArray(concatenate([y.coded for y in targets]))), names)


def _pairs(data: Iterable[Any], form: str) -> list[Any]:
    pairs = list(data) if isinstance(data, Iterable) else []
    if not pairs or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(f"data must be a list of one or more pairs {form}")
    return pairs


def _value_set(values: Any) -> frozenset[Hashable]:
    several = isinstance(values, Collection) and not isinstance(values, str)
    return frozenset(values if several else [values])


@dataclass(frozen=True)
class Rule:
    """If each attribute of `premise` has one of its values, then the output is in `conclusion`.

    A single value stands for the set of it. The rule's parameters are s, the possibility of the
    conclusion when the premise is false, and r, that of its opposite when the premise is true.
    """

    premise: Mapping[str, Any]
    conclusion: Any
    name: str | None = None


class RuleBase:
    """Parallel possibilistic rules about one output attribute, whose values are `outputs`.

    Output values that lie in the same conclusions form one of `cells`, and each cell is a row of Γ.

    >>> base = RuleBase([Rule({"sky": "grey"}, "rain")], outputs=["rain", "dry"])
    >>> morning = {"sky": {"grey": 1, "blue": 0.2}}
    >>> fit = base.learn([(morning, {"rain": 1, "dry": 0.4})])
    >>> fit.bounds()["r_1"]
    (Fraction(2, 5), Fraction(2, 5))
    >>> base.infer(fit.parameters, {"sky": {"grey": 1, "blue": 0}})
    {'rain': Fraction(1, 1), 'dry': Fraction(2, 5)}
    """

    def __init__(self, rules: Sequence[Rule], outputs: Iterable[Hashable]) -> None:
        self.rules, self.outputs = tuple(rules), tuple(dict.fromkeys(outputs))
        if not self.rules or not self.outputs or not all(isinstance(rule, Rule) for rule in self.rules):
            raise InputError("a rule base needs one or more Rule objects and one or more output values")
        self._names = [rule.name or str(i) for i, rule in enumerate(self.rules, 1)]
        if len(set(self._names)) < len(self._names):
            raise InputError(f"two rules have the name {max(self._names, key=self._names.count)!r}")
        self.parameter_names = _parameter_names(self._names)
        conclusions = [_value_set(rule.conclusion) for rule in self.rules]
        for name, rule, conclusion in zip(self._names, self.rules, conclusions, strict=True):
            if not isinstance(rule.premise, Mapping) or not rule.premise:
                raise InputError(f"the premise of rule {name} must map one or more attributes to values")
            _require(conclusion, self.outputs, f"rule {name} concludes", "is not among the outputs")
        members: dict[tuple[bool, ...], list[Hashable]] = {}
        for value in self.outputs:
            members.setdefault(tuple(value in conclusion for conclusion in conclusions), []).append(value)
        # The paper's order: the first rule varies fastest, and inside comes before outside.
        self._patterns = sorted(members, key=lambda inside: inside[::-1], reverse=True)
        self.cells = tuple(tuple(members[pattern]) for pattern in self._patterns)
        self._cell_labels = tuple("{" + ", ".join(map(str, cell)) + "}" for cell in self.cells)

    def matrix(self, inputs: Mapping[str, Distribution]) -> FuzzyArray:
        """Γ for a normalised distribution of each attribute, which must list every value a rule names."""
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

    def target(self, observed: Distribution) -> FuzzyArray:
        """Y for a distribution of the output: each cell's greatest possibility."""
        degrees = _degrees("the output", observed)
        _require(degrees, self.outputs, "the output distribution has", "is not among the outputs")
        _require(self.outputs, degrees, "the outputs include", "the output distribution lacks")
        greatest = [max(degrees[value] for value in cell) for cell in self.cells]
        return FuzzyArray(array(greatest).coded, (self._cell_labels,))

    def learn(self, data: Iterable[tuple[Mapping[str, Distribution], Distribution]]) -> RuleFit:
        """The parameters that fit pairs (input distributions, output distribution) best."""
        systems = []
        for k, (inputs, observed) in enumerate(_pairs(data, "(inputs, output)")):
            try:
                systems.append((self.matrix(inputs), self.target(observed)))
            except InputError as error:
                raise InputError(f"data[{k}]: {error}") from None
        return learn_rule_parameters(systems)

    def infer(self, parameters: Any, inputs: Mapping[str, Distribution]) -> dict[Any, Fraction]:
        """The possibility of each output value. Parameters come by name, or in the order s_1, r_1, …"""
        if isinstance(parameters, Mapping):
            _require(self.parameter_names, parameters, "the rules need", "the parameters lack")
            parameters = [as_degree(parameters[name], name) for name in self.parameter_names]
        gamma = self.matrix(inputs)
        vector = matched(as_vector(parameters, "parameters"), "parameters", gamma, "Γ", axis=1)
        degrees = zip(self.cells, compose(gamma, vector, "min-max"), strict=True)
        found = {value: degree for cell, degree in degrees for value in cell}
        return {value: found[value] for value in self.outputs}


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
