import os

import pytest
from hypothesis import HealthCheck, settings

from fuzzyexact import compiling

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, **COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(params=[False, True], ids=["uncompiled", "compiled"])
def kernel_mode(request):
    with compiling.forced(compiled=request.param):
        yield
