"""Theorems, and the four ways to get a fact.

They are: cite a theorem, unfold a maximum, generalise over an index, and take a minimal element of a finite
set. A theorem is a generator. It yields its `Statement`, and then the facts from which that follows.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from fuzzyexact.symbolic.terms import Term, all_of, implies
from proofs.logic.binders import (
    COLUMNS,
    ROWS,
    IndexSet,
    alg,
    every,
    frozen,
    instance,
    instantiate,
    kind_of,
    nesting,
    require,
    some,
)
from proofs.logic.grids import Grid
from proofs.logic.parameters import Kind, Part


class Statement:
    """If all that is `given` holds, so do all the conclusions."""

    def __init__(self, *conclusions: Term, given: Iterable[Term] = ()) -> None:
        self.premises, self.conclusions = all_of(*given), conclusions
        self.claim = implies(self.premises, all_of(*conclusions))


class Fact:
    """A receipt for a claim that the rules derived. It holds nothing, so a copy or a new one is worthless."""

    __slots__ = ("__weakref__",)

    @property
    def claim(self) -> Term:
        """What was derived."""
        return _record(self)[0]

    @property
    def cites(self) -> frozenset["Theorem"]:
        """The theorems that it was derived from."""
        return _record(self)[1]


_DERIVED: WeakKeyDictionary[Fact, tuple[Term, frozenset["Theorem"]]] = WeakKeyDictionary()


def _derived(claim: Term, cites: Iterable["Theorem"] = ()) -> Fact:
    fact = Fact()
    _DERIVED[fact] = claim, frozenset(cites)
    return fact


def _record(fact: Any) -> tuple[Term, frozenset["Theorem"]]:
    require(type(fact) is Fact and fact in _DERIVED, "something that is not a fact is assumed")
    return _DERIVED[fact]


THEOREMS: dict[str, "Theorem"] = {}


class Theorem:
    """A statement with its proof. Only those in `THEOREMS`, which are all checked, can be cited."""

    def __init__(self, text: Callable[..., Iterator[Any]]) -> None:
        self.text, self.name = text, text.__name__
        self.kinds: list[Kind] = [each.annotation for each in inspect.signature(text).parameters.values()]
        require(all(type(kind) is Kind for kind in self.kinds), "each parameter needs a kind")
        self.owners = [f"parameter{position}" for position in range(len(self.kinds))]
        # Two parameters with cases would be proved only where they are in the same one.
        require(not any(kind.cases for kind in self.kinds[1:]), "only the first parameter may have cases")
        self.is_law = bool(self.kinds and self.kinds[0].cases and self.kinds[0].operators)

    def cases(self) -> tuple[Any, ...]:
        """The operators or compositions for which it is proved one by one, or else just None."""
        return (self.kinds and self.kinds[0].cases) or (None,)

    def run(self, case: Any) -> Iterator[Any]:
        """The statement and then the facts, for arbitrary parameters."""
        return self.text(*map(lambda kind, owner: kind.arbitrary(owner, case), self.kinds, self.owners))

    def claim(self, case: Any) -> Term:
        """What must be proved in one case."""
        if self.is_law:
            return instantiate(stated(self, None), self.kinds[0].meanings(self.owners[0], case(alg)))
        return stated(self, case)

    def facts(self, case: Any) -> tuple[Fact, ...]:
        """What may be assumed in proving it."""
        facts = _offered(self, case)
        checked = list(THEOREMS.values())
        earlier = set(checked[: checked.index(self)] if self in checked else checked)
        for fact in facts:
            require(_record(fact)[1] <= earlier, f"{self.name} is circular, or cites what is never checked")
        return facts

    def __call__(self, *arguments: Any) -> Fact:
        """The very term that was proved, with these arguments in the places of its unknowns."""
        meanings = {}
        for kind, owner, argument in zip(self.kinds, self.owners, arguments, strict=True):
            meanings |= kind.meanings(owner, argument)
        case = None if self.is_law or self.cases() == (None,) else arguments[0]
        require(self.is_law or any(case is each for each in self.cases()), "the theorem is not for this case")
        return _derived(instantiate(stated(self, case), meanings), [self])


@cache
def stated(theorem: Theorem, case: Any) -> Term:
    """A theorem's statement. It is built once, so that what is cited cannot differ from what is proved."""
    return next(theorem.run(case)).claim


@cache
def _offered(theorem: Theorem, case: Any) -> tuple[Any, ...]:
    return tuple(theorem.run(case))[1:]


def forget() -> None:
    """Build all statements and facts anew, as is needed once the source that they run has changed."""
    stated.cache_clear()
    _offered.cache_clear()


def theorem(text: Callable[..., Iterator[Any]]) -> Theorem:
    """Add a theorem to those that are checked."""
    require(text.__name__ not in THEOREMS, f"{text.__name__} is stated twice")
    THEOREMS[text.__name__] = Theorem(text)
    return THEOREMS[text.__name__]


def definition(term: Term) -> Fact:
    """Each outermost sup or inf in the term bounds what it ranges over, and is attained."""
    if not kind_of(term):
        return _derived(all_of(*(definition(part).claim for part in term.args if nesting(part))))
    indices = term.op.variable.sort
    if kind_of(term) == "every":
        return for_each(indices, lambda i: definition(instance(term, i)))
    bounds = Term.__le__ if kind_of(term) == "sup" else Term.__ge__
    is_bound = every(indices, lambda i: bounds(instance(term, i), term))
    return _derived(is_bound & some(indices, lambda i: instance(term, i) == term))


def for_each(indices: IndexSet, fact_at: Callable[[Term], Fact]) -> Fact:
    """A fact about an arbitrary index holds at every index."""
    cites: set[Theorem] = set()

    def claim(index: Term) -> Term:
        derived, cited = _record(fact_at(index))
        cites.update(cited)
        return derived

    return _derived(every(indices, claim), cites)


_VECTORS = count()


def minimal_element(levels: Any, x: Any, is_member: Any, indices: IndexSet, image: Any) -> Fact:
    """A finite set has a minimal element under each of its elements.

    The set is the points of the grid of `levels` that are members. They are ordered by their images, which
    are vectors over `indices`. If x is such a point, one of them is under x and has none strictly under it.
    """
    grid, x = Grid(ROWS, COLUMNS, Part((ROWS, COLUMNS)).checked(levels)), Part((COLUMNS,)).checked(x)
    # Each function is run once, on an unknown vector, so that it depends on nothing but a vector's entries.
    name = f"vector{next(_VECTORS)}"
    unknown = Part((COLUMNS,)).unknown(name)
    membership, image_entry = is_member(unknown), frozen(image(unknown), indices)

    def holds(v: Any) -> Term:
        return instantiate(membership, {name: v})

    def is_under(v: Any, w: Any) -> Term:
        return every(
            indices,
            lambda i: instantiate(image_entry(i), {name: v}) <= instantiate(image_entry(i), {name: w}),
        )

    def is_minimal(v: Any) -> Term:
        return grid.every(lambda w: implies(holds(w) & is_under(w, v), is_under(v, w)))

    found = grid.some(lambda v: all_of(holds(v), is_under(v, x), is_minimal(v)))
    return _derived(implies(grid.has(x) & holds(x), found))
