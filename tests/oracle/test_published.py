import re
import tomllib
from dataclasses import replace
from decimal import Decimal

import pytest

from fuzzyexact import InputError
from fuzzyexact.oracle import paper_claims, verify, verify_papers
from fuzzyexact.oracle.claims.published import shipped
from fuzzyexact.oracle.judging.inputs import INPUTS


def variations(value, steps):
    """The value with one number changed, for each number in it and each of its `steps`."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | Decimal):
        yield from (Decimal(value) + step for step in steps(Decimal(value)))
    elif isinstance(value, list):
        for k, item in enumerate(value):
            yield from ([*value[:k], other, *value[k + 1 :]] for other in variations(item, steps))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: other} for other in variations(item, steps))
    else:
        for number in re.finditer(r"[\d.]+", value):
            for other in variations(Decimal(number[0]), steps):
                yield f"{value[: number.start()]}{other}{value[number.end() :]}"


def last_digit(number):
    return Decimal(1).scaleb(min(number.as_tuple().exponent, -2))


def test_the_refuted_claims_are_the_known_errors():
    result = verify_papers()
    assert result.passed
    assert [str(finding.claim) for finding in result.findings if not finding.verdict] == [
        "Example 12, with the lowest approximation: solution_boxes",
        "Section 5.1, figure 4: mean_squared_error",
        "Section 5.1, figure 5: mean_squared_error",
        "Section 5.2: mean_squared_error",
    ]
    assert {f"Example {k}" for k in range(1, 13)} <= {finding.claim.example for finding in result.findings}


def test_the_misprint_is_found_by_computation():
    (claim,) = (each for each in paper_claims() if each.expect.startswith("refuted") and "12" in each.example)
    assert claim.verify().verdict.vector == [0, 0, 0, Decimal("0.2")]
    corrected = [claim.answer[0] | {"lower": "0 0 0 0.2"}]
    assert replace(claim, answer=corrected).verify().verdict.status == "exact"


def test_changing_any_printed_result_turns_its_verdict():
    def steps(number):
        return last_digit(number), -last_digit(number), Decimal("0.1") if number < 0.5 else Decimal("-0.1")

    changes = [(claim, answer) for claim in paper_claims() for answer in variations(claim.answer, steps)]
    assert len(changes) > 1500
    assert [(str(claim), answer) for claim, answer in changes if replace(claim, answer=answer).verify()] == []


def changes_of_input(example):
    def inward(number):
        return [last_digit(number) if number < 0.5 else -last_digit(number)]

    for key in example.keys() & {*INPUTS, "stack"} - {"row"}:
        if not isinstance(example[key], dict):
            yield from ((key, example | {key: other}) for other in variations(example[key], inward))


def still_passes(document):
    try:
        return verify(document).passed
    except InputError:  # Something that the paper calls unique no longer is.
        return False


# Example 2's F(c) does not depend on c₂. Seven entries of Example 9's W have room in their boxes. In
# Example 11, rows 1, 3 and 7 of Y set the same limit, so each stands in for the others; row 2 sets none.
STAYS_TRUE = {2: ["b"], 9: ["W"] * 7, 11: ["b"] * 4}


@pytest.mark.parametrize("number", range(1, 13))
def test_changing_any_input_turns_a_verdict_unless_the_example_stays_true(number):
    document = tomllib.loads(shipped("baaj.toml").decode(), parse_float=Decimal)
    groups = [[1, 2], [3], [4, 5, 6], [7], [8], [9], [10, 11], [12]]
    names = {f"Example {k}" for group in groups if number in group for k in group}
    examples = [each for each in document["example"] if each["name"].partition(",")[0] in names]
    unnoticed = [
        key
        for k, example in enumerate(examples)
        if example["name"] == f"Example {number}"
        for key, changed in changes_of_input(example)
        if still_passes(document | {"example": [*examples[:k], changed, *examples[k + 1 :]]})
    ]
    assert unnoticed == STAYS_TRUE.get(number, [])
