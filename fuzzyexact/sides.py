"""The two sets of names. What is greatest or minimal under max-… is lowest or maximal under min-…."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from fuzzyexact.compositions import MAX_MIN, MIN_MAX, Composition, composition_named
from fuzzyexact.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPPOSITES = {"greatest": "lowest", "lowest": "greatest", "minimal": "maximal", "maximal": "minimal"}


def mirrored_name(name: str) -> str:
    """An operation's name on the other side. A name that serves both sides stays as it is.

    >>> mirrored_name("count_minimal"), mirrored_name("distance")
    ('count_maximal', 'distance')
    """
    return re.sub("|".join(_OPPOSITES), lambda word: _OPPOSITES[word[0]], name)


def under_both_names(
    operation: Callable[Arguments, Result], name: str
) -> tuple[Callable[Arguments, Result], Callable[Arguments, Result]]:
    """A function with a `composition` parameter, under its name for max-… and under the mirrored name.

    Each refuses the compositions of the other side, so a name never promises the wrong end of a set.
    """
    return _for_side(operation, name, MAX_MIN), _for_side(operation, mirrored_name(name), MIN_MAX)


def _for_side(
    operation: Callable[Arguments, Result], name: str, default: Composition
) -> Callable[Arguments, Result]:
    original = inspect.signature(operation)
    parameters = dict(original.parameters)
    parameters["composition"] = parameters["composition"].replace(default=default.name)
    signature = original.replace(parameters=list(parameters.values()))

    @wraps(operation)
    def function(*arguments: Any, **options: Any) -> Result:
        call = signature.bind(*arguments, **options)
        composition = composition_named(call.arguments.setdefault("composition", default.name))
        if composition.complements_vectors != default.complements_vectors:
            names = f"{composition.extreme_name}_… and {composition.corner_name}_…"
            raise InputError(f"for {composition.name}, use the functions named {names}")
        return operation(**call.arguments)  # type: ignore[call-arg]

    function.__name__ = function.__qualname__ = name
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function
