"""Printed results. Each case in published.json names its source."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference, relations
from fuzzyexact.reference import relations as definitions

CASES = {
    case["id"]: case for case in json.loads(Path(__file__).with_name("published.json").read_text("utf-8"))
}
BOTH = pytest.mark.parametrize("module", [relations, definitions], ids=["engine", "definitions"])


@pytest.mark.parametrize("compose", [fx.compose, reference.compose])
@pytest.mark.parametrize("name", [name for name in CASES if name.startswith(("fccore", "lfl-bk-sub"))])
def test_compositions(compose, name):
    case = CASES[name]
    product = np.array(fx.array(compose(case["A"], case["B"], case["composition"])), object)
    gaps = product - np.array(fx.array(case["expected"]), object)
    assert abs(gaps).max() <= Fraction(case.get("tolerance", 0))


@BOTH
@pytest.mark.parametrize(
    ("name", "function"), [("sub", "subproduct"), ("super", "superproduct"), ("square", "square_product")]
)
def test_bandler_kohout_products(module, name, function):
    case = CASES[f"lfl-bk-{name}"]
    assert fx.array(case["expected"]) == getattr(module, function)(case["A"], case["B"], "lukasiewicz")


@BOTH
def test_tamuras_five_elements(module):
    case = CASES["tamura1971-five"]
    closure = module.transitive_closure(case["R"])
    assert fx.array(case["expected"]) == closure
    assert fx.array(case["square"]) == module.power(case["R"], 2)
    assert module.classes(closure, 0.8) == [[0, 1, 4], [2], [3]]
    assert len(module.classes(closure, 0.8)) == case["class_counts"]["0.8"]


@BOTH
def test_klir_and_yuans_square(module):
    case = CASES["klir-yuan1995-square"]
    assert fx.array(case["expected"]) == module.power(case["R"], case["power"])
