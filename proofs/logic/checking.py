"""From a theorem and its facts to questions without quantifiers, which both solvers must answer alike."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice, product

from fuzzyexact.symbolic.smt import script
from fuzzyexact.symbolic.terms import Symbol, Term, implies, node
from proofs.logic import solvers
from proofs.logic.binders import free_indices, instance, kind_of, nesting
from proofs.logic.rules import Theorem

MAX_ROUNDS = 7
MAX_INSTANCES = 5_000


class NotProved(Exception):
    """The facts that a theorem cites were not found to imply it."""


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
            if len(found) > MAX_INSTANCES:
                return


@cache
def _linear(term: Term) -> Term:
    """The term with products and quotients of unknowns as unknown functions, which only forgets facts."""
    operator = term.op
    if operator in ("*", "/") and not isinstance(term.args[1].op, Fraction):
        operator = Symbol("product" if operator == "*" else "quotient", term.low, term.high)
    return node(operator, term.sort, *map(_linear, term.args))


def scripts(claims: list[Term]) -> Iterator[str]:
    """The rounds as SMT-LIB. Only claims about single numbers, with no binder, keep their products."""
    if not any(map(nesting, claims)):
        yield script(claims)
        return
    for instances in islice(rounds(claims), MAX_ROUNDS):
        yield script(list(map(_linear, instances)))


def refute(claims: list[Term], seeds: range = range(1)) -> int:
    """Return only if both solvers, on every seed, find that the claims conflict. Gives the rounds it took."""
    for count, text in enumerate(scripts(claims), 1):
        if not solvers.SOLVERS[0](text, seeds[0]):
            _, *other_runs = product(solvers.SOLVERS, seeds)
            if any(has_model(text, seed) for has_model, seed in other_runs):
                raise NotProved("the solvers disagree")
            return count
    raise NotProved("the statement does not follow from the facts it cites")


def question(theorem: Theorem, case: object) -> list[Term]:
    """The claims that must conflict: that the statement fails, and then its facts."""
    return [~theorem.claim(case), *(fact.claim for fact in theorem.facts(case))]


def prove(theorem: Theorem, seeds: range = range(1)) -> None:
    """Prove a theorem for all sizes, in each of its cases. Raises `NotProved` if that fails."""
    for case in theorem.cases():
        refute(question(theorem, case), seeds)
