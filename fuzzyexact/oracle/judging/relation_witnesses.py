"""Why a wrong answer about a relation is wrong, in steps that can be checked by hand."""

from fractions import Fraction
from itertools import pairwise

from fuzzyexact import relations
from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import composition_named
from fuzzyexact.io.arguments import as_relation, factors
from fuzzyexact.oracle.judging.kinds import Place
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.spaces import Map
from fuzzyexact.oracle.judging.verdicts import listed, shown
from fuzzyexact.reference.brute_force import DEFINITIONS
from fuzzyexact.relations.bandler_kohout import IMPLICATIONS


def relation_of(problem: Problem) -> FuzzyArray:
    """The input R as a relation on one set. Raises `InputError` if it is none."""
    return as_relation(problem.matrix("R"))


def relation_map(problem: Problem, is_left: bool = True) -> Map:
    """x ↦ x∘R, or else x ↦ R∘x."""
    relation, composition = relation_of(problem), composition_named(problem.composition)
    return Map(composition, relation.T, "{}∘R") if is_left else Map(composition, relation, "R∘{}")


def entry(relation: FuzzyArray, row: int, column: int) -> str:
    """An entry of R with its value. The indices count from 0, and the text from 1."""
    return f"R({row + 1}, {column + 1}) = {shown(relation[row, column])}"


def power(problem: Problem, place: Place, claimed: Fraction) -> str:
    """The entry from a row of the power before."""
    (row, column), exponent = place, problem["k"]
    if exponent < 2:
        return ("R^0 is the identity", "R^1 is R")[exponent]
    before = relations.power(relation_of(problem), exponent - 1, problem.composition)[row].tolist()
    name = f"R^{exponent - 1}" if exponent > 2 else "R"
    return (
        f"row {row + 1} of {name} is x = {shown(before)}, and {relation_map(problem).working(before, column)}"
    )


def _best_path(problem: Problem, start: int, end: int) -> list[int]:
    """A best path of at least one step, by Dijkstra's method: no step improves the value of a path."""
    steps, definition = relation_of(problem).tolist(), DEFINITIONS[problem.composition]
    sign = relation_map(problem).sided(1, -1)
    reached = {element: (value, [start, element]) for element, value in enumerate(steps[start])}
    while (nearest := max(reached, key=lambda element: sign * reached[element][0])) != end:
        value, path = reached.pop(nearest)
        for element, (known, _) in reached.items():
            if sign * (longer := definition.term(value, steps[nearest][element])) > sign * known:
                reached[element] = longer, [*path, element]
    return reached[end][1]


def closure(problem: Problem, place: Place, claimed: Fraction) -> str:
    """A path that beats the claim, or a row that no further step can improve."""
    (start, end), relation, times_relation = place, relation_of(problem), relation_map(problem)
    row = relations.transitive_closure(relation, problem.composition)[start].tolist()
    if times_relation.inside([claimed], [row[end]]):
        path = _best_path(problem, start, end)
        steps = listed([entry(relation, *step) for step in pairwise(path)])
        route = listed([str(element + 1) for element in path], separator=" → ")
        return f"the path {route} has the value {shown(row[end])}, from {steps}"
    sign = times_relation.sided("≤", "≥")
    diagonal = ". Only a cycle changes the diagonal" * (start == end)
    return (
        f"no path from {start + 1} does better than x = {shown(row)}, since row {start + 1} of R is {sign} x "
        f"and x∘R = {shown(times_relation(row))} {sign} x{diagonal}"
    )


def reflexive(problem: Problem) -> str:
    """The diagonal."""
    relation = relation_of(problem)
    return f"its diagonal is {shown([relation[i, i] for i in range(len(relation))])}"


def symmetric(problem: Problem) -> str:
    """The transpose."""
    return f"Rᵗ = {shown(relation_of(problem).T.tolist())}, which is R"


def transitive(problem: Problem) -> str:
    """The square."""
    square = relations.power(relation_of(problem), 2, problem.composition).tolist()
    return f"R∘R = {shown(square)}, which is nowhere {relation_map(problem).sided('above', 'below')} R"


def implied(arrows: str, problem: Problem, place: Place, claimed: Fraction) -> str:
    """An entry of a Bandler–Kohout product, with each implication in the directions of the arrows."""
    A, B = factors(problem["A"], problem["B"])
    row, column = A[place[0]] if A.ndim == 2 else A, B[:, place[-1]] if B.ndim == 2 else B
    implies = DEFINITIONS[IMPLICATIONS[problem["implication"]].name].term
    pairs = [pair[:: 1 if arrow == "→" else -1] for pair in zip(row, column, strict=True) for arrow in arrows]
    terms = listed([f"{shown(antecedent)} → {shown(consequent)}" for antecedent, consequent in pairs])
    return f"it is min({terms}) = min({listed([shown(implies(*pair)) for pair in pairs])})"
