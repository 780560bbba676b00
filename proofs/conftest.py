import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def without_garbage_collection():
    """The proofs keep nearly every term that they build, so the collector would search them all in vain."""
    gc.disable()
    yield
    gc.freeze()  # Or it would search them all once it is back, and again at exit.
    gc.enable()
