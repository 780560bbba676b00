"""Theorems, and the three ways to get a fact: cite a theorem, unfold a maximum, or generalise over an index.

A theorem is a generator. It yields its `Statement`, and then the facts from which that follows.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from fuzzyexact.reference.tnorms import Godel, TNorm
from fuzzyexact.symbolic.terms import Symbol, Term, all_of, implies, node
from proofs.logic.binders import IndexSet, every, free_indices, instance, kind_of, nesting, some
from proofs.logic.parameters import TNORMS, AnyTNorm, MaxTSystem, TrainingData, World, require


class Statement:
    """If all that is `given` holds, so do all the conclusions."""

    def __init__(self, *conclusions: Term, given: tuple[Term, ...] | list[Term] = ()) -> None:
        self.premises, self.conclusions = all_of(*given), conclusions
        self.claim = implies(self.premises, all_of(*conclusions))


@dataclass(frozen=True, eq=False)
class Fact:
    """Built only by this module."""

    claim: Term
    cites: frozenset["Theorem"] = field(default_factory=frozenset)


THEOREMS: dict[str, "Theorem"] = {}


class Theorem:
    def __init__(self, text: Callable[..., Iterator[Any]]) -> None:
        require(text.__name__ not in THEOREMS, f"{text.__name__} is stated twice")
        self.text, self.name, self.position = text, text.__name__, len(THEOREMS)
        self.kinds = {name: p.annotation for name, p in inspect.signature(text).parameters.items()}

    def __call__(self, *args: Any) -> Fact:
        """The statement, for these arguments."""
        checked = [kind.checked(arg) for kind, arg in zip(self.kinds.values(), args, strict=True)]
        return Fact(next(self.text(*checked)).claim, frozenset([self]))

    def tnorms(self) -> tuple[type[TNorm], ...]:
        """Those that it is stated for."""
        return TNORMS if {AnyTNorm, MaxTSystem, TrainingData} & set(self.kinds.values()) else (Godel,)

    def worlds(self) -> list[World]:
        """A law is proved for each real t-norm. All else is proved once, for the abstract one."""
        return [World(tnorm=T) for T in TNORMS] if AnyTNorm in self.kinds.values() else [World()]

    def _arbitrary(self, world: World) -> Iterator[Any]:
        return self.text(*(kind.arbitrary(world, name) for name, kind in self.kinds.items()))

    def statement(self, world: World) -> Statement:
        return next(self._arbitrary(world))

    def facts(self, world: World) -> list[Fact]:
        _, *facts = self._arbitrary(world)
        for fact in facts:
            require(type(fact) is Fact, f"{self.name} assumes something that is not a fact")
            require(all(cited.position < self.position for cited in fact.cites), f"{self.name} is circular")
        return facts


def theorem(text: Callable[..., Iterator[Any]]) -> Theorem:
    THEOREMS[text.__name__] = Theorem(text)
    return THEOREMS[text.__name__]


def definition(term: Term) -> Fact:
    """Each outermost sup or inf in the term bounds what it ranges over, and is attained. The only axiom."""
    if kind_of(term) not in ("sup", "inf"):
        return Fact(all_of(*(definition(arg).claim for arg in term.args if nesting(arg))))
    indices = term.op.variable.sort
    bounds = Term.__le__ if kind_of(term) == "sup" else Term.__ge__
    return Fact(
        all_of(
            every(indices, lambda i: bounds(instance(term, i), term)),
            some(indices, lambda i: instance(term, i) == term),
        )
    )


def for_each(indices: IndexSet, fact_at: Callable[[Term], Fact]) -> Fact:
    cites: set[Theorem] = set()

    def claim(index: Term) -> Term:
        fact = fact_at(index)
        require(type(fact) is Fact, "only a fact can be generalised")
        cites.update(fact.cites)
        return fact.claim

    return Fact(every(indices, claim), frozenset(cites))


def rounds(claims: list[Term]) -> Iterator[list[Term]]:
    """The claims, with more of what their quantifiers mean at each round.

    To a solver, each sup, inf and `every` is an unknown constant. An `every` that must hold implies its body
    at the indices met so far. One that may fail gets a new index, at which it fails if it does anywhere.
    Both steps are sound, so if a round has no model then the claims have none, at any size.
    """
    found = list(claims)
    met: set[Term] = set()
    universals: list[tuple[Term, set[Term]]] = []

    @cache
    def visit(claim: Term, holds: bool) -> None:
        met.update(free_indices(claim))
        if kind_of(claim) == "every" and holds:
            universals.append((claim, set()))
        elif kind_of(claim) == "every":
            body = instance(claim, node(Symbol(f"witness{claim.serial}"), claim.op.variable.sort))
            found.append(implies(body, claim))
            visit(body, False)
        elif claim.op in ("and", "not", "=>"):
            for position, part in enumerate(claim.args):
                visit(part, holds if claim.op == "and" or position else not holds)

    for claim in claims:
        visit(claim, True)
    while True:
        yield list(found)
        known = sorted(met, key=hash)
        for universal, done in universals:  # The list grows as nested quantifiers come to light.
            sort = universal.op.variable.sort
            for index in [i for i in known if i.sort == sort] or [node(Symbol(f"any{sort}"), sort)]:
                if index not in done:
                    done.add(index)
                    body = instance(universal, index)
                    found.append(implies(universal, body))
                    visit(body, True)
