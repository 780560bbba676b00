import pytest


@pytest.fixture(params=["small routes", "large routes"])
def float_route(request, monkeypatch):
    """Send small generated cases down the code that large input takes, too."""
    if request.param == "large routes":
        monkeypatch.setattr("fuzzyexact.floating.limits._FIRST_ROWS", 1)
        monkeypatch.setattr("fuzzyexact.floating.products._BLOCK", 8)
        monkeypatch.setattr("fuzzyexact.floating.products._NARROW", 0)
        monkeypatch.setattr("fuzzyexact.floating.products._STEPS_PER_CHECK", 1)
        monkeypatch.setattr("fuzzyexact.floating.system._FEW", 0)
        monkeypatch.setattr("fuzzyexact.floating.system._GUESSED_ROUNDS", 0)
