"""What a theorem ranges over. Each parameter is annotated with a `Kind`.

A kind makes the arbitrary value for which the theorem is proved, and checks each value it is applied to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fuzzyexact.reference.formulas import Learning, MaxT, MinMax, max_of
from fuzzyexact.reference.tnorms import Godel, Lukasiewicz, Product, TNorm
from fuzzyexact.symbolic.terms import REAL, Symbol, Term, is_degree, node, unknown_degree
from proofs.logic.binders import COLUMNS, OUTPUTS, POSITIONS, ROWS, IndexSet, alg, fresh_index

TNORMS = (Godel, Product, Lukasiewicz)


class AbstractTNorm(TNorm):
    """Four unknown operations on degrees. All that is known of them is in theorems/laws.py."""

    def __call__(self, a: Term, x: Term) -> Term:
        return unknown_degree("T", degree(a), degree(x))

    def implies(self, a: Term, c: Term) -> Term:
        return unknown_degree("residuum", degree(a), degree(c))

    def least(self, a: Term, c: Term) -> Term:
        return node(Symbol("least_reaching"), REAL, degree(a), degree(c))

    def sigma(self, u: Term, x: Term, y: Term, z: Term) -> Term:
        return unknown_degree("sigma", *map(degree, (u, x, y, z)))


@dataclass(frozen=True)
class World:
    """Index sets and a t-norm: of any size and abstract in a proof, small and concrete in a model."""

    rows: Any = ROWS
    columns: Any = COLUMNS
    outputs: Any = OUTPUTS
    positions: Any = POSITIONS
    tnorm: type[TNorm] = AbstractTNorm

    def degrees(self, name: str, *index_sets: Any) -> Callable[..., Term]:
        """An arbitrary degree for each index, or pair of indices."""

        def entry(*indices: Any) -> Term:
            if indices and isinstance(indices[0], Term):
                require([i.sort for i in indices] == list(index_sets), f"{name} has other indices")
                return unknown_degree(name, *indices)
            return unknown_degree("_".join([name, *map(str, indices)]))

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


@dataclass(frozen=True)
class Listing:
    """A finite, non-empty list of vectors v⁽ʰ⁾, each with an entry per column."""

    positions: Any
    entries: Callable[..., Term]

    def __call__(self, h: Any) -> Callable[[Any], Term]:
        return lambda j: degree(self.entries(h, j))


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise TypeError(problem)


def degree(term: Term) -> Term:
    require(is_degree(term), "a degree is needed, but this term may lie outside [0, 1]")
    return term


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
Vectors = Kind(
    lambda world, name: Listing(world.positions, world.degrees(name, world.positions, world.columns)),
    lambda listing: Listing(listing.positions, listing.entries),
)
Position = _index("positions")
Row, Column, Output = _index("rows"), _index("columns"), _index("outputs")
