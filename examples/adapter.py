"""Connects a solver to `fuzzyexact check`. Put your own functions in place of these.

fuzzyexact check --exact -- python examples/adapter.py
"""

import json
import sys
from fractions import Fraction


def image(A, x):
    return [max(map(min, row, x)) for row in A]


def potential_solution(A, b):
    return [min(1 if row[j] <= c else c for row, c in zip(A, b, strict=True)) for j in range(len(A[0]))]


def greatest_solution(A, b):
    x = potential_solution(A, b)
    return x if image(A, x) == b else None


OPERATIONS = {
    "closure": lambda A, b: image(A, potential_solution(A, b)),
    "is_consistent": lambda A, b: greatest_solution(A, b) is not None,
    "greatest_solution": greatest_solution,
}

for line in sys.stdin:
    request = json.loads(line, parse_float=Fraction)  # A float solver needs only json.loads(line).
    solve = OPERATIONS.get(request["operation"]) if request["composition"] == "max-min" else None
    reply = {"result": solve(request["A"], request["b"])} if solve else {"unsupported": True}
    print(json.dumps({"id": request["id"], **reply}, default=str), flush=True)
