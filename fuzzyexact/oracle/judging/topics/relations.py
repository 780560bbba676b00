"""The algebra of relations. `relation_witnesses` says why a wrong entry is wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from fuzzyexact import relations
from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.compositions import COMPOSITIONS, MAX_MIN
from fuzzyexact.errors import InputError
from fuzzyexact.io.arguments import factors
from fuzzyexact.oracle.judging import relation_witnesses as why
from fuzzyexact.oracle.judging.answers import is_nothing, read_truth, read_vector, stands_for, values_of
from fuzzyexact.oracle.judging.inputs import FACTORS, Form
from fuzzyexact.oracle.judging.kinds import Kind, Values
from fuzzyexact.oracle.judging.membership import require_degrees, slack_of
from fuzzyexact.oracle.judging.nested_answers import read_groups
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation, step
from fuzzyexact.oracle.judging.relation_witnesses import relation_of
from fuzzyexact.oracle.judging.spaces import Region
from fuzzyexact.oracle.judging.verdicts import Refuted, shown
from fuzzyexact.reference import relations as definitions

RELATION = Form("relations.toml", R="nn")
POWER = RELATION.plus(k="")
EQUIVALENCE = RELATION.plus(level="")
CUT = Form("relations.toml", R="nm", level="")
TWO_RELATIONS = Form("relations.toml", R="nm", S="nm")
IMPLIED_FACTORS = Form("relations.toml", **FACTORS.axes, implication="")

_CHAINING = tuple(name for name, each in COMPOSITIONS.items() if each.is_commutative)
_T_NORMS = tuple(name for name in _CHAINING if not COMPOSITIONS[name].complements_vectors)


@dataclass(frozen=True)
class HasProperty(Kind):
    """Whether a relation has a property. `proof` gives the working if it has."""

    adjective: str
    test: Callable[[Problem], relations.PropertyCheck]
    proof: Callable[[Problem], str]

    def expected(self, problem: Problem) -> bool:
        return bool(self.test(problem))

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        outcome = self.test(problem)
        claimed = bool(answer) if isinstance(answer, relations.PropertyCheck) else read_truth(answer)
        if claimed and not outcome:
            raise Refuted("value", f"R is not {self.adjective}", outcome.reason)
        if outcome and not claimed:
            raise Refuted("value", f"R is {self.adjective}", self.proof(problem))
        return True


def _partition(problem: Problem) -> list[list[int]] | str:
    """The classes, counting from 1, or the reason why there are none."""
    relation = relation_of(problem)
    try:
        found = relations.classes(relation, problem["level"], problem.composition)
    except InputError as no_partition:
        return str(no_partition)
    return [[element + 1 for element in members] for members in found]


class Classes(Kind):
    """The partition at a level, in any order, or nothing if the cut there is no equivalence."""

    comparison = "partition"

    def expected(self, problem: Problem) -> list[list[int]] | None:
        right = problem.kept(_partition)
        return None if isinstance(right, str) else right

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        right = problem.kept(_partition)
        if isinstance(right, str):
            if is_nothing(answer):
                return True
            raise Refuted("outside", "there are no classes", right)
        self._require_right(problem, answer, right)
        return True

    def _require_right(self, problem: Problem, answer: Any, right: list[list[int]]) -> None:
        relation = relation_of(problem)
        claimed = read_groups(answer, len(relation), relation.labels[0])
        right_class, claimed_class = (
            {element: set(members) for members in partition for element in members}
            for partition in (right, claimed)
        )
        for first in sorted(right_class):
            for second in sorted(right_class[first] ^ claimed_class[first]):
                verb = "share" if second in right_class[first] else "do not share"
                entry = why.entry(relation, first - 1, second - 1)
                reason = f"elements {first} and {second} {verb} a class"
                raise Refuted("value", reason, f"{entry}, and the level is {shown(problem['level'])}")


class ClassCount(Classes):
    """The number of those classes."""

    def expected(self, problem: Problem) -> Any:
        right = super().expected(problem)
        return right and Fraction(len(right))

    def _require_right(self, problem: Problem, answer: Any, right: list[list[int]]) -> None:
        (number,) = read_vector(answer, 1, Precision())
        if number.value != len(right):
            reason = f"the number of classes is {len(right)}, not {shown(number.value)}"
            raise Refuted("value", reason, f"they are {shown(right)}")


@dataclass(frozen=True)
class EigenSet(Kind):
    """The greatest x with x∘R = x or, if not `is_left`, with R∘x = x."""

    is_left: bool

    def expected(self, problem: Problem) -> list[Fraction]:
        side: Any = "left" if self.is_left else "right"
        return relations.greatest_eigen_set(relation_of(problem), problem.composition, unknown=side).tolist()

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        right, times_relation = self.expected(problem), why.relation_map(problem, self.is_left)
        claimed = read_vector(answer, len(right), precision)
        if stands_for(claimed, right):
            return values_of(claimed) == right
        x = require_degrees(claimed)
        itself = Region(times_relation, x, x)
        # Below the greatest, a vector that is out by no more than rounding is wrong in another way.
        slack = slack_of(claimed) * 2 * times_relation.inside(x, right, slack_of(claimed))
        if fault := itself.fault(x, slack):
            raise Refuted("outside", f"{shown(x)} is not an eigen set", fault, x)
        proof = Region(times_relation, right, right).proof(right)
        raise Refuted("not extreme", f"{shown(x)} is not the greatest eigen set", proof, right)


class _EigenOperation(Operation):
    """An operation with "greatest" in its name and yet no mirror image to point to."""

    def require(self, problem: Problem) -> None:
        if problem.composition not in self.compositions:
            raise InputError(f"an eigen set needs one of {', '.join(self.compositions)}")
        super().require(problem)


def _pair(problem: Problem) -> tuple[FuzzyArray, FuzzyArray]:
    """R, and S in its order."""
    first, second = problem.matrix("R"), problem.matrix("S")
    for axis in (0, 1):
        second = matched(second, "S", first, "R", axis, own_axis=axis)
    return first, second


def _entrywise(rule: str, combine: Callable[[FuzzyArray, FuzzyArray], FuzzyArray]) -> Values:
    return Values(
        lambda problem: combine(*_pair(problem)),
        lambda problem, place, _: f"it is {rule}({', '.join(shown(each[place]) for each in _pair(problem))})",
    )


def _cut(strict: bool) -> Values:
    return Values(
        lambda problem: problem.matrix("R").cut(problem["level"], strict=strict),
        lambda problem, place, _: (
            f"{why.entry(problem.matrix('R'), *place)}, and the cut holds the entries "
            f"{'above' if strict else 'at or above'} {shown(problem['level'])}"
        ),
    )


def _bandler_kohout(name: str, arrows: str) -> Values:
    return Values(
        lambda problem: getattr(relations, name)(
            *factors(problem["A"], problem["B"]), problem["implication"]
        ),
        partial(why.implied, arrows),
    )


def _chained(name: str, form: Form, kind: Kind) -> Operation:
    return Operation(name, form, kind, getattr(definitions, name), _CHAINING)


def _plain(name: str, form: Form, kind: Kind, definition: Callable[..., Any] | None = None) -> Operation:
    """An operation in which no composition plays a part, so that a solver is asked it under max-min only."""
    confirm = definition or getattr(definitions, name)
    return Operation(name, form, kind, lambda *inputs, composition: confirm(*inputs), (MAX_MIN.name,))


def _numbered_classes(R: FuzzyArray, level: Fraction, composition: str) -> list[list[int]] | None:
    found = definitions.classes(R, level, composition)
    return found and [[element + 1 for element in members] for members in found]


def _under_composition(function: Callable[..., Any], *names: str) -> Callable[[Problem], Any]:
    return lambda problem: function(
        relation_of(problem), *(problem[name] for name in names), problem.composition
    )


WITHOUT_COMPOSITION = [
    _plain("union", TWO_RELATIONS, _entrywise("max", FuzzyArray.__or__)),
    _plain("intersection", TWO_RELATIONS, _entrywise("min", FuzzyArray.__and__)),
    _plain("cut", CUT, _cut(strict=False)),
    _plain("strict_cut", CUT, _cut(strict=True), partial(definitions.cut, strict=True)),
    _plain(
        "is_symmetric",
        RELATION,
        HasProperty("symmetric", lambda problem: relations.is_symmetric(relation_of(problem)), why.symmetric),
    ),
    _plain("subproduct", IMPLIED_FACTORS, _bandler_kohout("subproduct", "→")),
    _plain("superproduct", IMPLIED_FACTORS, _bandler_kohout("superproduct", "←")),
    _plain("square_product", IMPLIED_FACTORS, _bandler_kohout("square_product", "→←")),
]

TABLE = [
    *WITHOUT_COMPOSITION,
    _chained("power", POWER, Values(_under_composition(relations.power, "k"), why.power)),
    _chained(
        "transitive_closure", RELATION, Values(_under_composition(relations.transitive_closure), why.closure)
    ),
    _chained(
        "is_reflexive",
        RELATION,
        HasProperty("reflexive", _under_composition(relations.is_reflexive), why.reflexive),
    ),
    _chained(
        "is_transitive",
        RELATION,
        HasProperty("transitive", _under_composition(relations.is_transitive), why.transitive),
    ),
    Operation("classes", EQUIVALENCE, Classes(), _numbered_classes, _CHAINING),
    _EigenOperation(
        "greatest_eigen_set", RELATION, EigenSet(is_left=True), definitions.greatest_eigen_set, _T_NORMS
    ),
    # For claims only.
    _EigenOperation("greatest_right_eigen_set", RELATION, EigenSet(is_left=False), compositions=_T_NORMS),
    Operation("class_count", EQUIVALENCE, ClassCount(), compositions=_CHAINING),
    step(
        "on_one_set",
        Form(R="nm"),
        "R on the elements of its rows and then its columns, with 0 for the other pairs",
        lambda problem: relations.on_one_set(problem["R"]),
    ),
]
