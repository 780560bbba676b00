import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from fuzzyexact import compiling

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, **COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
if settings().derandomize:
    # Hypothesis also draws constants from whichever of our modules are loaded. That depends on the tests that
    # ran before in the same worker, so a seeded test would not repeat.
    providers._get_local_constants = lambda: providers._local_constants

LARGE_ROUTES = {
    "arrays.coded._MERGED_EAGERLY": 0,
    "arrays.coded._REDUCED_EAGERLY": 0,
    "arrays.coded._SAMPLE": 2,
    "arrays.pacing._SLICE": 7,
    "arrays.pacing._SORTED_AT_ONCE": 2,
    "arrays.shortest._FEW": 0,
    "engine.equation.DIRECT_TERMS": 0,
    "engine.equation._GUESSED_ROUNDS": 0,
    "engine.filtering._FEW": 0,
    "engine.filtering._FEW_PLAIN": 0,
    "engine.frontier._MANY": 0,
    "engine.frontier._TALL": 0,
    "engine.products._BLOCK": 2,
    "engine.row_distances._BLOCK": 4,
    "engine.stretches._FEW": 0,
    "engine.stretches._LEAST_STRETCHES": 0,
    "engine.stretches._LENGTHS": (3,),
    "engine.terms._BLOCK": 8,
    "engine.terms._MANY": 0,
    "search.covers._DOMINANCE_WORK": 0,
}


@pytest.fixture(autouse=True)
def patient_shrinking(monkeypatch):
    """What `check` reports in a test must not depend on how busy the machine is."""
    monkeypatch.setattr("fuzzyexact.oracle.checking.runs._SHRINKING_SECONDS", 120)


@pytest.fixture(params=[False, True], ids=["uncompiled", "compiled"])
def kernel_mode(request):
    with compiling.forced(compiled=request.param):
        yield


@pytest.fixture(params=["small routes", "large routes"])
def route(request, monkeypatch):
    """Send small generated cases down the code that large input takes, too."""
    if request.param == "large routes":
        for name, value in LARGE_ROUTES.items():
            monkeypatch.setattr(f"fuzzyexact.{name}", value)
