"""Matrix equations, relations and mean errors in `check` and in vectors."""

import sys
from fractions import Fraction
from itertools import chain, product
from types import SimpleNamespace

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import relations
from fuzzyexact.oracle import SOLVER_OPERATIONS, check, judge, vectors
from fuzzyexact.oracle.cases.case import chosen_pairs, fixed_cases
from fuzzyexact.oracle.cases.generation import generated_cases, small_cases
from fuzzyexact.oracle.cases.recipes import SMALL
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.reference import relations as definitions

TOLERANCE = Precision(Fraction(1, 10**9))
CATALOGUES = ("matrices.toml", "left_matrices.toml", "relations.toml", "losses.toml")
NAMES = [name for name, each in SOLVER_OPERATIONS.items() if each.form.catalogue in CATALOGUES]


@pytest.mark.parametrize("name", NAMES)
def test_the_judge_accepts_what_the_definitions_give(name):
    operation = SOLVER_OPERATIONS[name]
    cases = list(generated_cases(chosen_pairs(name), 8, seed=1, max_size=3, decimals=2))
    assert all(case.entries <= SMALL for case in small_cases(cases[0], 5))
    for case in cases:
        inputs = [case.problem[each] for each in operation.inputs]
        right = operation.confirm(*inputs, composition=case.problem.composition)
        assert verdict_on(operation, case.problem, right, Precision()).status == "exact", case.request()


def test_the_library_passes_as_a_solver_of_relations():
    report = check(relations, cases=4, compositions=["max-min", "min-probabilistic-sum"], max_size=6)
    assert report
    assert {name for name, _ in report.held} == set(relations.__all__) & SOLVER_OPERATIONS.keys()


def times(A, B):
    return np.minimum(A[:, :, None], B[None]).max(axis=1)


def closure(R, rounds=5):
    for _ in range(rounds):
        R = np.maximum(R, times(R, R))
    return R


def restoring_the_diagonal(R):
    closed = closure(R)
    np.fill_diagonal(closed, R.diagonal())
    return closed


def candidate(A, B):
    return np.where(A[:, :, None] <= B[:, None], 1, B[:, None]).min(axis=0)


def greatest(A, B):
    return X if (times(A, X := candidate(A, B)) == B).all() else None


def minimal(A, B, combine=product):
    columns = [fx.reference.minimal_solutions(A, b) for b in B.T]
    return [np.array(choice, float).T for choice in combine(*columns)]


SOUND = {
    "transitive_closure": closure,
    "matrix_greatest_solution": greatest,
    "left_matrix_greatest_solution": lambda A, B: None if (X := greatest(A.T, B.T)) is None else X.T,
    "matrix_minimal_solutions": minimal,
    "classes": definitions.classes,
    "squared_weights": lambda X, Y: fx.learn(X, Y, loss="squared").weights.to_numpy(),
}
FAULTY = [
    ("transitive_closure", restoring_the_diagonal, "the path"),
    ("transitive_closure", lambda R: np.maximum(closure(R), np.eye(len(R))), "Only a cycle changes"),
    ("transitive_closure", lambda R: closure(R, rounds=3), "the path"),
    ("power", lambda R, k: times(R, R), "R"),
    ("is_transitive", lambda R: bool((times(R, R) == R).all()), "R∘R ="),
    ("is_symmetric", lambda R: np.allclose(R, R.T, atol=1e-3), "but R("),
    ("is_reflexive", lambda R: R[0, 0] == 1, "not 1"),
    ("cut", lambda R, level: (level < R) * 1, "at or above"),
    ("classes", lambda R, level: definitions.classes(R, 1), "the level is"),
    ("greatest_eigen_set", lambda R: R.max(axis=0), "of x∘R is"),
    ("greatest_eigen_set", lambda R: np.zeros(len(R)), "gives x∘R"),
    ("superproduct", definitions.subproduct, "→"),
    ("union", lambda R, S: R + S - R * S, "it is max("),
    ("matrix_greatest_solution", candidate, "of A∘x is"),
    ("matrix_is_consistent", lambda A, B: greatest(A, B[:, :1]) is not None, "even there"),
    ("matrix_distance", lambda A, B: abs(times(A, candidate(A, B)) - B).max(), "is enough"),
    ("matrix_minimal_solutions", lambda A, B: minimal(A, B, zip), "no listed matrix"),
    ("absolute_weights", SOUND["squared_weights"], "but the weights"),
    ("squared_learning_error", lambda X, Y: fx.learn(X, Y, loss="squared").error * len(X), "the weights"),
]


def test_sound_solvers_pass():
    assert check(SOUND, cases=6, compositions="max-min", operations=list(SOUND))


@pytest.mark.parametrize(("name", "function", "witness"), FAULTY)
def test_a_fault_is_caught_with_a_witness(name, function, witness):
    pairs = [(name, "max-min")]
    cases = chain(fixed_cases(pairs), generated_cases(pairs, 60, seed=0))
    verdicts = (
        verdict_on(case.operation, case.problem, function(*case.arguments().values()), TOLERANCE)
        for case in cases
    )
    assert witness in next(verdict for verdict in verdicts if not verdict).witness


def test_a_closure_that_restores_the_diagonal_is_caught_by_the_fixed_cases_alone():
    [failure] = check({"transitive_closure": restoring_the_diagonal}, cases=0).failures
    assert failure.inputs["R"].shape == (2, 2)
    assert "the path 1 → 2 → 1" in failure.verdict.witness


def test_vectors_hold_a_partition_and_the_least_error():
    [classes] = vectors("classes", "max-min")["vectors"]
    assert (classes["comparison"], classes["expected"]) == ("partition", [[1, 3], [2, 4]])
    # The targets 0.6, 0.7 and 0 share an input, so their median is best: (0 + 0.1 + 0.6) / 4.
    assert vectors("absolute_weights", "max-min")["vectors"][1]["limits"] == "0.175"


ADAPTER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    {reading}
    reply = {{"unsupported": True}}
    if (request["operation"], request["composition"]) == ("is_symmetric", "max-min"):
        reply = {{"result": request["r"]}}
    if (request["operation"], request["composition"]) == ("compose", "max-min"):
        columns = list(zip(*request["B"]))
        reply = {{"result": [[max(map(min, row, c)) for c in columns] for row in request["A"]]}}
    print(json.dumps({{"id": request["id"], **reply}}), flush=True)
"""


def adapter(reading):
    return [sys.executable, "-c", ADAPTER.format(reading=reading)]


def test_a_program_that_reads_only_the_first_inputs_is_taken_to_decline_the_others():
    program = adapter('matrix = request.get("A") or request["X"]')
    report = check(program, cases=0, compositions="max-min")
    assert report
    assert ("transitive_closure", "max-min") in report.unsupported
    assert not check(program, cases=0, operations=["compose", "transitive_closure"], compositions="max-min")


def test_a_program_whose_operation_crashes_is_not_excused():
    report = check(adapter("pass"), cases=0, compositions="max-min", max_size=2)
    assert [(each.operation, each.symptom) for each in report.failures] == [("is_symmetric", "crash")]


def test_a_helper_that_only_shares_a_name_is_not_asked():
    module = SimpleNamespace(compose=times, cut=lambda text: text[:9], power=np.power)
    assert {name for name, _ in check(module, cases=0).held} == {"compose"}


def test_a_list_of_minimal_matrices_may_not_hold_a_near_miss_beside_the_right_one():
    # The second is 1e-7 from the only solution, though its product is within the tolerance.
    equation, answer = {"A": [[0.001]], "B": [[0.0005]]}, [[[0.5]], [[0.4999999]]]
    assert judge("minimal_solutions", equation, answer[:1], "max-product", tolerance=1e-9)
    assert judge("minimal_solutions", equation, answer, "max-product", tolerance=1e-9).flaw == "outside"
