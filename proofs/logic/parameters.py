"""What a theorem ranges over. Each parameter is annotated with a `Kind`.

A kind makes the arbitrary value for which the theorem is proved, out of unknowns that are named for the
parameter's position, so that no two parameters share one. When the theorem is cited, the kind checks the
argument and says what each of those unknowns stands for.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fuzzyexact.compositions import COMPOSITIONS, TURNED, Composition
from fuzzyexact.reference.formulas import Learning, MaxForm, MaxT, MinMax
from fuzzyexact.reference.implications import GodelImplication, GoguenImplication, TurnedGodel, TurnedGoguen
from fuzzyexact.reference.tnorms import Conjunction, Godel, Lukasiewicz, Product
from fuzzyexact.symbolic.terms import BOOL, REAL, Symbol, Term, is_degree, node, unknown_degree
from proofs.logic.binders import COLUMNS, OUTPUTS, ROWS, IndexSet, alg, fresh_index, frozen, require

Family = tuple[type[Conjunction], ...]
Meanings = dict[str, Callable[..., Term]]

TNORMS = (Godel, Product, Lukasiewicz)
ATTAINING = (GoguenImplication, TurnedGodel, TurnedGoguen)
IMPLICATIONS = (GodelImplication, *ATTAINING)
OPERATORS = TNORMS + IMPLICATIONS


def degree(term: Term) -> Term:
    """The term, if its form keeps it in [0, 1]."""
    require(is_degree(term), "a degree is needed, but this term may lie outside [0, 1]")
    return term


class AbstractOperator(Conjunction):
    """Four unknown operations on degrees. All that is known of them is the laws of the whole family."""

    def __init__(self, owner: str, family: Family) -> None:
        self.owner, self.family = owner, family

    def symbol(self, operation: str) -> str:
        """The name of the unknown function that stands for an operation."""
        return "_".join([self.owner, *(member.__name__ for member in self.family), operation])

    def __call__(self, a: Term, x: Term) -> Term:
        return unknown_degree(self.symbol("__call__"), degree(a), degree(x))

    def implies(self, a: Term, c: Term) -> Term:
        return unknown_degree(self.symbol("implies"), degree(a), degree(c))

    def least(self, a: Term, c: Term) -> Term:
        return node(Symbol(self.symbol("least")), REAL, degree(a), degree(c))

    def sigma(self, u: Term, x: Term, y: Term, z: Term) -> Term:
        return unknown_degree(self.symbol("sigma"), *map(degree, (u, x, y, z)))

    def meanings(self, actual: Conjunction) -> Meanings:
        """The operations of an operator of this family, or of an abstract one of a part of it."""
        is_abstract = type(actual) is AbstractOperator
        members = actual.family if is_abstract else (type(actual),)
        require(bool(members) and set(members) <= set(self.family), "the theorem is not for this operator")
        # A new object is built, since the given one could have had a method replaced.
        rebuilt = AbstractOperator(actual.owner, members) if is_abstract else members[0](alg)
        operations = "__call__", "implies", "least", "sigma"
        return {self.symbol(operation): getattr(rebuilt, operation) for operation in operations}


class Part(NamedTuple):
    """An unknown function of some indices. Its values are degrees, truth values or indices."""

    axes: tuple[IndexSet, ...] = ()
    sort: str = REAL

    def unknown(self, name: str) -> Callable[..., Term]:
        """The arbitrary function of this name."""

        def entry(*indices: Term) -> Term:
            require(tuple(index.sort for index in indices) == self.axes, "the index is from another set")
            return (
                unknown_degree(name, *indices)
                if self.sort == REAL
                else node(Symbol(name), self.sort, *indices)
            )

        return entry

    def checked(self, function: Callable[..., Term]) -> Callable[..., Term]:
        """The function, if it can stand for the unknown."""

        def entry(*indices: Term) -> Term:
            value = function(*indices)
            require(
                isinstance(value, Term) and value.sort == self.sort, f"a term of sort {self.sort} is needed"
            )
            return degree(value) if self.sort == REAL else value

        return frozen(entry, *self.axes)


@dataclass(frozen=True, eq=False)
class Kind:
    """`build` makes a value from its parts and its operator `T`, if it has one. `split` is the reverse."""

    parts: Mapping[str, Part] = field(default_factory=dict)
    build: Callable[..., Any] = lambda T: T
    split: Callable[[Any], Mapping[str, Any]] = lambda T: {"T": T}
    operators: Family = ()
    """The family of `T`. The theorem is proved for an abstract member, unless there are `cases`."""
    cases: tuple[Any, ...] = ()
    """The operators or compositions for each of which the theorem is proved apart."""
    scope: str = ""
    """What docs/proofs.md calls the compositions that this kind covers."""

    def arbitrary(self, owner: str, case: Any = None) -> Any:
        """A value of which nothing is known, but that it is of this kind and in this case."""
        if self.cases and not self.operators:
            return case
        parts: dict[str, Any] = {name: part.unknown(f"{owner}_{name}") for name, part in self.parts.items()}
        if self.operators:
            parts["T"] = case(alg) if case and self.cases else AbstractOperator(owner, self.operators)
        return self.build(**parts)

    def meanings(self, owner: str, argument: Any) -> Meanings:
        """What each unknown of the arbitrary value is in the argument."""
        if self.cases and not self.operators:
            return {}
        actual, meanings = self.split(argument), {}
        for name, part in self.parts.items():
            function, indices = part.checked(actual[name]), list(map(fresh_index, part.axes))
            # An unknown that stands for itself is left out, which saves rebuilding the terms around it.
            if function(*indices) is not part.unknown(f"{owner}_{name}")(*indices):
                meanings[f"{owner}_{name}"] = function
        if self.operators:
            meanings |= AbstractOperator(owner, self.operators).meanings(actual["T"])
        return meanings


def _single(sort: str) -> Kind:
    return Kind({"value": Part((), sort)}, lambda value: value(), lambda term: {"value": lambda: term})


def _array(*axes: IndexSet, sort: str = REAL) -> Kind:
    return Kind({"entry": Part(axes, sort)}, lambda entry: entry, lambda entry: {"entry": entry})


def _system(build: Callable[..., Any], scope: str, operators: Family = ()) -> Kind:
    def built(A: Any, b: Any, **operator: Conjunction) -> Any:
        return build(alg, ROWS, COLUMNS, A, b, **operator)

    return Kind({"A": Part((ROWS, COLUMNS)), "b": Part((ROWS,))}, built, vars, operators, scope=scope)


def _compositions(scope: str, is_wanted: Callable[[Composition], bool]) -> Kind:
    return Kind(cases=tuple(filter(is_wanted, [*COMPOSITIONS.values(), *TURNED.values()])), scope=scope)


Degree, Flag = _single(REAL), _single(BOOL)
Row, Column, Output = _single(ROWS), _single(COLUMNS), _single(OUTPUTS)
PerRow, PerColumn, PerCell = _array(ROWS), _array(COLUMNS), _array(ROWS, COLUMNS)
Weights = _array(OUTPUTS, COLUMNS)

AnyOperator = Kind(operators=OPERATORS, cases=OPERATORS, scope="seven operators")
AnyTNorm = Kind(operators=TNORMS, cases=TNORMS, scope="max-T")
AnyImplication = Kind(operators=IMPLICATIONS, cases=IMPLICATIONS, scope="implications")
AttainingOperator = Kind(operators=ATTAINING, cases=ATTAINING, scope="attaining")

MaxFormSystem = _system(MaxForm, "seven operators", OPERATORS)
MaxTSystem = _system(MaxT, "max-T", TNORMS)
ImplicationSystem = _system(MaxForm, "implications", IMPLICATIONS)
AttainingSystem = _system(MaxForm, "attaining", ATTAINING)
MaxMinSystem = _system(lambda *parts: MaxT(*parts, Godel(alg)), "max-min")
MinMaxSystem = _system(MinMax, "min-max")
TrainingData = Kind(
    {"X": Part((ROWS, COLUMNS)), "Y": Part((ROWS, OUTPUTS))},
    lambda X, Y, T: Learning(alg, ROWS, COLUMNS, OUTPUTS, X, Y, lambda *parts: MaxT(*parts, T)),
    lambda data: {"X": data.X, "Y": data.Y, "T": data.system(fresh_index(OUTPUTS)).T},
    TNORMS,
    scope="max-T",
)

AnyComposition = _compositions("every composition", lambda _: True)
AttainingComposition = _compositions("all but Gödel", lambda composition: composition.operator.attains_limits)
JumpingComposition = _compositions("Gödel", lambda composition: not composition.operator.attains_limits)


class Problem(NamedTuple):
    """A and b, with no composition."""

    rows: Any
    columns: Any
    A: Callable[[Any, Any], Term]
    b: Callable[[Any], Term]


AnyProblem = Kind(MinMaxSystem.parts, lambda A, b: Problem(ROWS, COLUMNS, A, b), Problem._asdict)
