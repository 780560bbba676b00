"""The fixed cases with their answers, as a JSON suite for tests that cannot run Python."""

import json
from collections.abc import Iterable
from typing import Any

from fuzzyexact.oracle.cases.case import Case, chosen_pairs, fixed_cases, tags
from fuzzyexact.oracle.claims.published import shipped
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.verdicts import to_json

FORMAT, VERSION = "fuzzyexact-vectors", 1


def _confirmed(case: Case) -> Any:
    """The reference's answer, once the engine agrees with it."""
    operation, problem = case.operation, case.problem
    assert operation.confirm
    inputs = [problem[name] for name in operation.inputs]
    confirmed = operation.confirm(*inputs, composition=problem.composition)
    if operation.kind.comparison == "optimal":
        # Which of several optimal points the engine finds may change, and a vector must keep its answer.
        agree = verdict_on(operation, problem, confirmed, Precision()).holds
    else:
        agree = confirmed == operation.expected(problem)
    if not agree:
        raise AssertionError(f"the engine and the reference disagree on {case.origin}")
    return confirmed


def _vector(case: Case) -> dict[str, Any]:
    expected, kind = _confirmed(case), case.operation.kind
    vector = {"id": case.origin, "tags": list(case.tags), **case.request(), "comparison": kind.comparison}
    answer = {"expected": expected}
    if (limits := kind.limits(case.problem)) is not None:
        answer["limits"] = limits
    return vector | to_json(answer) | {f"{key}_float": to_json(value, float) for key, value in answer.items()}


def vectors(
    operations: str | Iterable[str] | None = None, compositions: str | Iterable[str] | None = None
) -> dict[str, Any]:
    """The suite, JSON-ready. Each answer comes from the engine and is confirmed by `reference`.

    Args:
        operations: The name of an operation, or several. None means all.
        compositions: The name of a composition, or several. None means all.

    Returns:
        The format's name and version, the meaning of each tag, and the vectors.

    Raises:
        InputError: If a name is unknown, or an operation applies to none of the compositions.

    >>> first = vectors("distance", "max-min")["vectors"][2]
    >>> first["id"], first["expected"], first["expected_float"]
    ('max-min/distance/baaj-example-4', '0.16', 0.16)
    """
    cases = fixed_cases(chosen_pairs(operations, compositions))
    return {"format": FORMAT, "version": VERSION, "tags": tags(), "vectors": list(map(_vector, cases))}


def vectors_schema() -> dict[str, Any]:
    """The JSON Schema that the suite obeys.

    Returns:
        The schema, JSON-ready.

    >>> vectors_schema()["properties"]["version"]
    {'const': 1}
    """
    return json.loads(shipped("vectors.schema.json"))
