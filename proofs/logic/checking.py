"""Checking a theorem at every size, and the one small size at which the guards look for models."""

from itertools import islice, product

from fuzzyexact.reference.tnorms import Godel, TNorm
from fuzzyexact.symbolic.smt import script
from fuzzyexact.symbolic.terms import Term
from proofs.logic import solvers
from proofs.logic.parameters import World
from proofs.logic.rules import Theorem, rounds

MAX_ROUNDS = 6
MAX_INSTANCES = 5_000


class NotProved(Exception):
    pass


def refute(claims: list[Term], seeds: range = range(1)) -> int:
    """Return only if both solvers, on every seed, find that the claims conflict. Gives the rounds it took."""
    for count, instances in enumerate(islice(rounds(claims), MAX_ROUNDS), 1):
        text = script(instances)
        if not solvers.SOLVERS[0](text, seeds[0]):
            _, *other_runs = product(solvers.SOLVERS, seeds)
            if any(has_model(text, seed) for has_model, seed in other_runs):
                raise NotProved("the solvers disagree")
            return count
        if len(instances) > MAX_INSTANCES:
            break
    raise NotProved("the statement does not follow from the facts it cites")


def prove(theorem: Theorem, world: World, seeds: range = range(1)) -> int:
    return refute([~theorem.statement(world).claim, *(fact.claim for fact in theorem.facts(world))], seeds)


def small_world(tnorm: type[TNorm] = Godel, rows: int = 2, columns: int = 2) -> World:
    """Here maxima and quantifiers are written out, so nothing depends on the rules or on other theorems."""
    return World(range(rows), range(columns), range(2), range(2), tnorm)
