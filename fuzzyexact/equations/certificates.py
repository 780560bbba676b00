"""Certificates of a distance, in the format that `fuzzyexact.checker` reads."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fuzzyexact.arrays import format_number
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.compositions import Composition
from fuzzyexact.engine.conflicts import obstacle
from fuzzyexact.engine.equation import Equation
from fuzzyexact.equations.complements import user_unknowns


def certificate(composition: Composition, equations: Sequence[Equation]) -> dict[str, Any]:
    """The certificate for equations that share a matrix."""
    distance = max(equation.worst[0] for equation in equations)
    document: dict[str, Any] = {
        "format": "fuzzyexact-certificate",
        "version": 1,
        "composition": composition.name,
        "distance": format_number(distance),
        "solutions": [
            entry_texts(user_unknowns(composition, equation.greatest(tolerance)).coded).tolist()
            for equation, tolerance in zip(equations, best_tolerances(equations), strict=True)
        ],
        "obstacle": None,
    }
    if found := obstacle(equations):
        output, row, blockers = found
        rows = [blocker if blocker >= 0 else None for blocker in blockers.tolist()]
        document["obstacle"] = {"output": output, "row": row, "blockers": rows}
    if not composition.operator.attains_limits:
        misses = [not each.is_attained and each.worst[0] == distance for each in equations]
        document["attained"] = not any(misses)
        document["approached"] = [
            each.approached(distance).tolist() if miss else []
            for each, miss in zip(equations, misses, strict=True)
        ]
    return document


def best_tolerances(equations: Sequence[Equation]) -> list[Fraction]:
    """Each equation's own distance or, where that is not attained, the greatest of them all."""
    greatest = max(equation.worst[0] for equation in equations)
    return [equation.worst[0] if equation.is_attained else greatest for equation in equations]
