"""The search for an exact counterexample to a claim about degrees: a few guesses, then Z3.

To Z3, x/0 is some number, so it would prove 1/x = 1/x. A claim is therefore put to it only after the claim of
`definedness` has been proved.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from random import Random

from fuzzyexact.symbolic.smt import UndecidedError, model_values, script, z3_model
from fuzzyexact.symbolic.terms import Symbol, Term, alg, all_of, evaluate, implies, subterms

_MAX_GUESSES = 300
_GUESSING_STEPS = 100_000

Values = Mapping[str, Fraction]


def definedness(stated: Term) -> Term | None:
    """The claim that working out `stated` divides by no zero. None if its form already shows that.

    The result is itself defined everywhere: each part of it is guarded by the conditions of its own parts.
    """
    conditions: dict[int, Term] = {}

    def both(first: Term | None, second: Term | None) -> Term | None:
        if first is None or second is None or first is second:
            return second if first is None else first
        return all_of(first, implies(first, second))

    for part in subterms([stated]):
        own = [conditions.get(arg.serial) for arg in part.args]
        if part.op in ("ite", "=>"):
            guards = part.args[0], ~part.args[0]
            own[1:] = (None if c is None else implies(g, c) for g, c in zip(guards, own[1:], strict=False))
        elif part.op == "/" and not _is_plainly_positive(part.args[1]):
            own.append(part.args[1] != 0)
        condition = reduce(both, own, None)
        if condition is not None:
            conditions[part.serial] = condition
    return conditions.get(stated.serial)


def _is_plainly_positive(divisor: Term) -> bool:
    """Whether its bounds show it, or it is the guarded divisor that `Algebra.ratio` builds."""
    return bool(divisor.low > 0) or (divisor.op == "ite" and divisor is alg.divisor(divisor.args[2]))


def _first_refutation(stated: Term, trials: Iterable[Values]) -> Values | None:
    """The first trial at which exact arithmetic finds the claim false."""
    for trial in trials:
        values = defaultdict(Fraction, trial)
        if not evaluate(stated, values):
            return values
    return None


def _guesses(stated: Term) -> Iterator[Values]:
    """Tenths, from a few at a time for the sake of ties. Most false claims fall here, at any shape."""
    parts, rng = subterms([stated]), Random(0)
    names = sorted(part.op.name for part in parts if isinstance(part.op, Symbol))
    for _ in range(min(_MAX_GUESSES, _GUESSING_STEPS // len(parts))):
        pool = rng.sample(range(11), rng.randint(2, 11))
        yield {name: Fraction(rng.choice(pool), 10) for name in names}


def _solver_refutation(stated: Term, timeout: float | None) -> Values | None:
    """Z3's counterexample, rounded as far as it stays one. None if there is none."""
    model = z3_model(script([~stated]), timeout)
    if model is None:
        return None
    values = model_values(model)
    rounded = [{name: round(value, places) for name, value in values.items()} for places in (2, 4, 8)]
    found = _first_refutation(stated, (v for v in (*rounded, values) if all(0 <= x <= 1 for x in v.values())))
    if found is None:
        raise UndecidedError(
            "the claim fails at irrational values, but at none of the rationals tried near them"
        )
    return found


def counterexample(stated: Term, timeout: float | None) -> Values | None:
    """Values at which exact arithmetic finds the claim false, or None if Z3 proves that there are none."""
    guessed = _first_refutation(stated, _guesses(stated))
    return _solver_refutation(stated, timeout) if guessed is None else guessed
