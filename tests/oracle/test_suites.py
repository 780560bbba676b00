import hashlib
import json
import tomllib
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from fuzzyexact.oracle import SOLVER_OPERATIONS, vectors, vectors_schema
from fuzzyexact.oracle.claims.published import shipped
from fuzzyexact.reference import brute_force
from tests.oracle.float_solver import FAULTS, Sound

T_NORMS = ("max-min", "max-product", "max-lukasiewicz")


@pytest.fixture(scope="module")
def suite():
    return json.loads(json.dumps(vectors()))


def inputs_of(vector):
    return [np.array(vector[name]) for name in SOLVER_OPERATIONS[vector["operation"]].inputs]


def test_the_suite_obeys_its_schema(suite):
    jsonschema.Draft202012Validator.check_schema(vectors_schema())
    validator = jsonschema.Draft202012Validator(vectors_schema())
    # One vector of each operation and composition: the validator is slow.
    sample = list({(v["operation"], v["composition"]): v for v in suite["vectors"][::-3]}.values())
    validator.validate(suite | {"vectors": sample})
    for damage in ({"expected": "0,5"}, {"expected_float": [2]}, {"tags": []}, {"id": "a b"}):
        assert not validator.is_valid(suite | {"vectors": [sample[0] | damage]})


def test_vectors_written_by_the_first_release_still_validate_and_hold(suite):
    released = json.loads((Path(__file__).parent / "released" / "vectors.json").read_text(encoding="utf-8"))
    jsonschema.validate(released, vectors_schema())
    current = {vector["id"]: vector for vector in suite["vectors"]}
    for vector in released["vectors"]:
        assert vector.items() <= current[vector["id"]].items()


def test_every_operation_has_vectors_under_each_composition(suite):
    pairs = {(name, kind) for name, operation in SOLVER_OPERATIONS.items() for kind in operation.compositions}
    assert {(vector["operation"], vector["composition"]) for vector in suite["vectors"]} == pairs


def test_ids_keep_their_inputs(suite):
    """Users store these ids. After adding cases, and only then, record the new digest."""
    assert len({vector["id"] for vector in suite["vectors"]}) == len(suite["vectors"])
    inputs = {}
    for vector in suite["vectors"]:
        composition, _, name = vector["id"].split("/")
        if composition in (*T_NORMS, "min-max"):
            values = [each.tolist() for each in inputs_of(vector)]
            assert inputs.setdefault(f"{composition}/{name}", values) == values
    assert hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16] == "9db2e6536105b0c3"


def test_small_vectors_agree_with_brute_force(suite):
    def exact(value):
        return (
            Fraction(value)
            if isinstance(value, str)
            else [*map(exact, value)]
            if isinstance(value, list)
            else value
        )

    # Brute force has boxes too, but others that cover the same points.
    shared = (SOLVER_OPERATIONS.keys() & dir(brute_force)) - {"boxes_between"}
    small = [v for v in suite["vectors"] if v["operation"] in shared and inputs_of(v)[0].size <= 4]
    assert {vector["operation"] for vector in small} == shared
    for vector in small:
        right = getattr(brute_force, vector["operation"])(*inputs_of(vector), vector["composition"])
        assert exact(vector["expected"]) == right, vector["id"]


def test_an_answer_that_the_reference_does_not_confirm_is_not_exported(monkeypatch):
    wrong = replace(SOLVER_OPERATIONS["distance"], confirm=lambda A, b, composition: 0)
    monkeypatch.setitem(SOLVER_OPERATIONS, "distance", wrong)
    with pytest.raises(AssertionError, match="disagree"):
        vectors("distance")


def passes(vector, function):
    """A harness as one in another language would be: it knows the vector and nothing of the judge."""
    inputs, expected = inputs_of(vector), vector["expected_float"]
    answer = function(*inputs)
    if answer is None or expected is None:
        return answer is expected
    if vector["comparison"] == "property":
        limits = vector["limits_float"]
        rows, limits = (answer, limits) if isinstance(limits, list) else ([answer], [limits])
        if np.shape(rows) != (len(limits), inputs[0].shape[1]):
            return False
        images = [Sound(vector["composition"]).image(inputs[0], x) for x in rows]
        return np.allclose(
            images,
            np.clip(images, *([each[side] for each in limits] for side in ("lower", "upper"))),
            0,
            1e-9,
        )
    if vector["comparison"] == "set":
        answer, expected = (sorted(np.round(each, 10).tolist()) for each in (answer, expected))
    return np.shape(answer) == np.shape(expected) and np.allclose(answer, expected, 0, 1e-9)


def test_a_sound_solver_passes_every_vector(suite):
    asked = [v for v in suite["vectors"] if v["composition"] in T_NORMS and hasattr(Sound, v["operation"])]
    assert len(asked) > 900
    assert [v["id"] for v in asked if not passes(v, getattr(Sound(v["composition"]), v["operation"]))] == []


def test_each_tag_marks_vectors_that_catch_its_bug(suite):
    tagged = {name: fault for name, fault in FAULTS.items() if fault["tag"]}
    # The tags of other catalogues are tested with their topics.
    assert {fault["tag"] for fault in tagged.values()} == tomllib.loads(shipped("cases.toml").decode())[
        "tags"
    ].keys()
    assert {tag for vector in suite["vectors"] for tag in vector["tags"]} == set(suite["tags"])
    for name, fault in tagged.items():
        prefix = f"{fault['composition']}/{fault['operation']}/"
        marked = [v for v in suite["vectors"] if v["id"].startswith(prefix) and fault["tag"] in v["tags"]]
        assert not all(passes(vector, fault["function"]) for vector in marked), name
