"""What `import fuzzyexact` loads, and what its names promise."""

import inspect
import subprocess
import sys
from importlib import import_module
from typing import Any

import fuzzyexact


def test_only_numpy_is_loaded_until_a_module_is_asked_for():
    program = (
        "import sys; before = set(sys.modules); import fuzzyexact\n"
        "print(*sorted({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names))\n"
        "print(fuzzyexact.checker.check.__name__)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert printed == "fuzzyexact numpy\ncheck\n"
    assert not hasattr(fuzzyexact, "chekcer")


def public_functions():
    for name in "", ".relations", ".floating", ".reference", ".symbolic", ".oracle", ".testing", ".plots":
        module = import_module(f"fuzzyexact{name}")
        for value in map(module.__getattribute__, set(module.__all__) & set(vars(module))):
            members = inspect.getmembers(value) if inspect.isclass(value) else [("", value)]
            functions = (
                getattr(member, "fget", member) for key, member in members if not key.startswith("_")
            )
            yield from (each for each in functions if inspect.isfunction(each))


def test_no_public_function_returns_any():
    own = [each for each in public_functions() if each.__module__.startswith("fuzzyexact")]
    assert len(own) > 200
    assert [each for each in own if each.__annotations__.get("return", Any) in (Any, "Any")] == []
