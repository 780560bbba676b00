"""What a theorem ranges over. Each parameter is annotated with a `Kind`.

A kind makes the arbitrary value for which the theorem is proved, and checks each value it is later applied to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact.reference.formulas import Learning, MaxT, MinMax, max_of
from fuzzyexact.reference.tnorms import Godel, Lukasiewicz, Product, TNorm
from proofs.logic.terms import REAL, IndexSet, Symbol, Term, alg, degree, fresh_index, node

TNORMS = (Godel, Product, Lukasiewicz)


class AbstractTNorm(TNorm):
    """Four unknown operations on degrees. Proofs know of them only what theorems/laws.py shows of all three."""

    def _unknown(self, name: str, *args: Term) -> Term:
        return node(Symbol(name, is_degree=name != "least_reaching"), REAL, *map(degree, args))

    def __call__(self, a: Term, x: Term) -> Term:
        return self._unknown("T", a, x)

    def implies(self, a: Term, c: Term) -> Term:
        return self._unknown("residuum", a, c)

    def least(self, a: Term, c: Term) -> Term:
        return self._unknown("least_reaching", a, c)

    def sigma(self, u: Term, x: Term, y: Term, z: Term) -> Term:
        return self._unknown("sigma", u, x, y, z)


@dataclass(frozen=True)
class World:
    """Index sets and a t-norm: of any size and abstract for a proof, small and concrete for a counterexample."""

    rows: Any = IndexSet("Row")
    columns: Any = IndexSet("Column")
    outputs: Any = IndexSet("Output")
    tnorm: type[TNorm] = AbstractTNorm
    values: dict[str, Any] | None = None  # Numbers to put in place of the unknowns, by name.

    def degrees(self, name: str, *index_sets: Any) -> Callable[..., Term]:
        """An arbitrary degree for each index, or pair of indices."""

        def entry(*indices: Any) -> Term:
            if indices and isinstance(indices[0], Term):
                require([i.sort for i in indices] == list(index_sets), f"{name} has other indices")
                return node(Symbol(name, is_degree=True), REAL, *indices)
            cell = "_".join([name, *map(str, indices)])
            return node(Symbol(cell, is_degree=True) if self.values is None else self.values[cell], REAL)

        return entry

    def system_parts(self) -> tuple[Any, ...]:
        A, b = self.degrees("A", self.rows, self.columns), self.degrees("b", self.rows)
        return alg, self.rows, self.columns, A, b

    def learning(self) -> Learning:
        X, Y = self.degrees("X", self.rows, self.columns), self.degrees("Y", self.rows, self.outputs)
        return Learning(alg, self.rows, self.columns, self.outputs, X, Y, max_of(self.tnorm))


@dataclass(frozen=True)
class Kind:
    arbitrary: Callable[[World, str], Any]
    checked: Callable[[Any], Any]


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise TypeError(problem)


def _checked_system(s: Any, system_class: type, tnorms: tuple[type, ...] = ()) -> Any:
    require(type(s) is system_class and (not tnorms or type(s.T) in tnorms), "the wrong kind of system")
    i, j = fresh_index(s.rows), fresh_index(s.columns)
    degree(s.A(i, j))
    degree(s.b(i))
    return s


def _checked_learning(data: Learning) -> Learning:
    MaxTSystem.checked(data.system(fresh_index(data.outputs)))
    return data


def _checked_tnorm(T: TNorm) -> TNorm:
    require(type(T) in (*TNORMS, AbstractTNorm), "the laws are not proved for this t-norm")
    return T


def _checked_index(index: Term) -> Term:
    require(isinstance(index.sort, IndexSet), "an index is needed")
    return index


def _array(*axes: str) -> Kind:
    return Kind(
        lambda world, name: world.degrees(name, *(getattr(world, axis) for axis in axes)),
        lambda entry: lambda *indices: degree(entry(*indices)),
    )


def _index(axis: str) -> Kind:
    def arbitrary(world: World, name: str) -> Any:
        indices = getattr(world, axis)
        return indices[0] if isinstance(indices, range) else node(Symbol(name), indices)

    return Kind(arbitrary, _checked_index)


AnyTNorm = Kind(lambda world, _: world.tnorm(alg), _checked_tnorm)
MaxTSystem = Kind(
    lambda world, _: MaxT(*world.system_parts(), world.tnorm(alg)),
    lambda s: _checked_system(s, MaxT, (*TNORMS, AbstractTNorm)),
)
MaxMinSystem = Kind(
    lambda world, _: MaxT(*world.system_parts(), Godel(alg)), lambda s: _checked_system(s, MaxT, (Godel,))
)
MinMaxSystem = Kind(lambda world, _: MinMax(*world.system_parts()), lambda s: _checked_system(s, MinMax))
TrainingData = Kind(lambda world, _: world.learning(), _checked_learning)
Degree = Kind(lambda world, name: world.degrees(name)(), degree)
PerRow, PerColumn = _array("rows"), _array("columns")
PerCell, Weights = _array("rows", "columns"), _array("outputs", "columns")
Row, Column, Output = _index("rows"), _index("columns"), _index("outputs")
