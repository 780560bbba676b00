"""The search for an exact counterexample to a claim about degrees: a few guesses, then Z3."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from random import Random

from fuzzyexact.symbolic.smt import UndecidedError, model_values, script, z3_model
from fuzzyexact.symbolic.terms import Symbol, Term, evaluate, subterms

_MAX_GUESSES = 300
_GUESSING_STEPS = 100_000

Values = Mapping[str, Fraction]


def _first_refutation(stated: Term, trials: Iterable[Values]) -> Values | None:
    """The first trial at which exact arithmetic finds the claim false."""
    for trial in trials:
        values = defaultdict(Fraction, trial)
        try:
            if not evaluate(stated, values):
                return values
        except ZeroDivisionError:
            raise UndecidedError(
                "the claim divides by zero at some values; multiply the divisor out"
            ) from None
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
