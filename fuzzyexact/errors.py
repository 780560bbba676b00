"""The exceptions that fuzzyexact raises on purpose."""

import importlib
from types import ModuleType


class FuzzyExactError(Exception):
    """Base of every error below. The command line prints these without a traceback."""


class InputError(FuzzyExactError, ValueError):
    """The input is not a valid problem. The message names the argument, the cell and the value."""


class EmptySetError(FuzzyExactError, ValueError):
    """An empty solution set was asked for an element."""


class TimeLimitError(FuzzyExactError, TimeoutError):
    """A search that can take exponential time did not finish within its `timeout`."""


class MissingExtraError(FuzzyExactError, ImportError):
    """A feature needs an optional library. The message gives the install command."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional library, or raise `MissingExtraError`, which names the extra to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'this needs {module}; in a checkout of fuzzyexact, run: pip install ".[{extra}]"'
        ) from error
