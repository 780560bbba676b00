"""Certificates of a distance, in the format that `fuzzyexact.checker` reads."""

from collections.abc import Sequence
from typing import Any

from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.compositions import Composition
from fuzzyexact.engine.conflicts import blockers
from fuzzyexact.engine.equation import Equation


def certificate(
    composition: Composition, equations: Sequence[Equation], solutions: Sequence[FuzzyArray]
) -> dict[str, Any]:
    """The certificate for equations that share a matrix, given an approximate solution of each."""
    output = max(range(len(equations)), key=lambda k: equations[k].worst[0])
    distance, row = equations[output].worst
    obstacle = None
    if distance:
        rows = blockers(equations[output], row, distance).tolist()
        obstacle = {"output": output, "row": row, "blockers": [k if k >= 0 else None for k in rows]}
    return {
        "format": "fuzzyexact-certificate",
        "version": 1,
        "composition": composition.name,
        "distance": format_number(distance),
        "solutions": [entry_texts(x.coded).tolist() for x in solutions],
        "obstacle": obstacle,
    }
