"""`Operation`: a question that the judge can rule on, and the ways to define one."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.judging.inputs import Form
from fuzzyexact.oracle.judging.kinds import Kind, Values
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.verdicts import Answer
from fuzzyexact.sides import mirrored_name


@dataclass(frozen=True)
class Operation:
    """A question that can be asked about some inputs, and the kind of answer that it has.

    >>> from fuzzyexact.oracle import OPERATIONS
    >>> OPERATIONS["distance"].inputs
    ('A', 'b')
    >>> OPERATIONS["distance"].expected(Problem({"A": [[0.5]], "b": [0.75]}))
    Fraction(1, 4)
    """

    name: str
    form: Form
    kind: Kind
    confirm: Callable[..., Any] | None = None
    """The same answer from `reference`, given the inputs and the composition. Operations that have
    one are asked by `check` and exported as vectors; the others are for claims only."""
    compositions: tuple[str, ...] = tuple(COMPOSITIONS)

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs, in the order in which a solver gets them."""
        return tuple(self.form.axes)

    def require(self, problem: Problem) -> None:
        """Make sure that this can be asked of a problem.

        Args:
            problem: The inputs and the composition.

        Raises:
            InputError: If an input is missing, or the operation is not for that composition.
        """
        if problem.composition not in self.compositions:
            other = mirrored_name(self.name)
            advice = f"use {other}" if other != self.name else f"it is for {', '.join(self.compositions)}"
            raise InputError(f"{self.name} does not apply to {problem.composition}; {advice}")
        missing = [name for name in self.inputs if name not in problem.inputs]
        if missing and missing not in (["lower"], ["upper"]):  # One limit is enough.
            needed = " and ".join(missing).replace("lower and upper", "lower or upper")
            raise InputError(f"{self.name} needs {needed}")

    def expected(self, problem: Problem) -> Answer:
        """The right answer.

        Args:
            problem: The inputs and the composition.

        Returns:
            The answer in Fractions, or one of them where many are valid.

        Raises:
            InputError: As `require` does, or if the shapes of the inputs do not fit.
        """
        self.require(problem)
        return self.kind.expected(problem)


def either(module: ModuleType, name: str) -> Callable[..., Any]:
    """A function of a module under whichever of its two names suits the composition."""
    return lambda *inputs, composition: getattr(
        module, mirrored_name(name) if COMPOSITIONS[composition].complements_vectors else name
    )(*inputs, composition=composition)


def asked(name: str, form: Form, kind: Kind, module: ModuleType = reference, like: str = "") -> Operation:
    """An operation for solvers, which the function of its name in `module` confirms, or that named `like`."""
    return Operation(name, form, kind, either(module, like or name))


def step(name: str, form: Form, rule: str, compute: Callable[[Problem], Any], only: str = "") -> Operation:
    """A value for claims that follows from the inputs in one step, so that its rule is its witness."""
    kind = Values(compute, lambda *_: f"it is {rule}")
    return Operation(name, form, kind, compositions=(only,) if only else tuple(COMPOSITIONS))
