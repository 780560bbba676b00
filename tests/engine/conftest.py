import pytest

LARGE_ROUTES = {
    "arrays.coded._REDUCED_EAGERLY": 0,
    "arrays.coded._SAMPLE": 2,
    "arrays.pacing._SLICE": 7,
    "arrays.pacing._SORTED_AT_ONCE": 2,
    "engine.frontier._MANY": 0,
    "engine.frontier._TALL": 0,
    "engine.stretches._FEW": 0,
    "engine.stretches._LEAST_STRETCHES": 0,
    "engine.stretches._LENGTHS": (3,),
    "engine.terms._BLOCK": 8,
    "engine.terms._MANY": 0,
}


@pytest.fixture
def route(route, request, monkeypatch):
    """The shared fixture, with the routes that only the engine's own tests force."""
    if "large routes" in request.node.callspec.params.values():
        for name, value in LARGE_ROUTES.items():
            monkeypatch.setattr(f"fuzzyexact.{name}", value)
