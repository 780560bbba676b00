"""The start of a search that may run out of time, or be refused as too large."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from fuzzyexact.errors import InputError, TimeLimitError

Item = TypeVar("Item")


@dataclass(frozen=True)
class FirstFew(Generic[Item]):
    """What a search gave."""

    items: list[Item]
    count: int | None = None
    """How many there are in all, if that came in time."""
    refusal: str = ""
    """Why the search was too large to make, if it was."""


def first_few(
    items: Iterator[Item], wanted: int, count_all: Callable[[], int | None] = lambda: None
) -> FirstFew[Item]:
    """Up to `wanted` items of a lazy search. If there are more, `count_all` is asked for their number."""
    found: list[Item] = []
    try:
        for item in islice(items, wanted + 1):
            found.append(item)  # One by one, so that a time-out keeps those before it.
        return FirstFew(found[:wanted], len(found) if len(found) <= wanted else count_all())
    except TimeLimitError:
        return FirstFew(found[:wanted])
    except InputError as error:
        return FirstFew(found[:wanted], refusal=str(error))
