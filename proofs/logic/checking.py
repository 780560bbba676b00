"""Checking a theorem at every size, and searching one small size for a counterexample."""

from collections import defaultdict
from fractions import Fraction
from itertools import islice

from fuzzyexact.reference.tnorms import Godel, TNorm
from proofs.logic.parameters import World
from proofs.logic.rules import Theorem, rounds
from proofs.logic.solvers import cvc5_has_model, script, z3_has_model, z3_model

MAX_ROUNDS = 6
MAX_INSTANCES = 5_000


class NotProved(Exception):
    pass


def prove(theorem: Theorem, world: World, seeds: range = range(1)) -> None:
    """Return only if both solvers, on every seed, find that the facts and the negated statement conflict."""
    claims = [~theorem.statement(world).claim, *(fact.claim for fact in theorem.facts(world))]
    for instances in islice(rounds(claims), MAX_ROUNDS):
        text = script(instances)
        if not z3_has_model(text, seeds[0]):
            if any(z3_has_model(text, seed) for seed in seeds[1:]) or any(
                cvc5_has_model(text, seed) for seed in seeds
            ):
                raise NotProved(f"the solvers disagree about {theorem.name}")
            return
        if len(instances) > MAX_INSTANCES:
            break
    raise NotProved(f"{theorem.name} does not follow from the facts it cites")


def small_world(tnorm: type[TNorm] = Godel, rows: int = 2, columns: int = 2) -> World:
    """Here maxima and quantifiers are written out, so nothing depends on the rules or on other theorems."""
    return World(range(rows), range(columns), range(2), tnorm)


def counterexample(theorem: Theorem, world: World) -> dict[str, Fraction] | None:
    """Values of the unknowns at which the statement is false."""
    model = z3_model(script([~theorem.statement(world).claim]))
    if model is None:
        return None
    values = {d.name().removeprefix("u_"): model[d].as_fraction() for d in model.decls() if not d.arity()}
    return defaultdict(Fraction, values)
