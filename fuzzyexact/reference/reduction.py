"""A user's system in the max form, and the way back to the user's values (Baaj's Table 4)."""

from fractions import Fraction

from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.reference.algebra import Exact, Indices, Vector
from fuzzyexact.reference.formulas import reduced
from fuzzyexact.reference.inputs import Row, Rows, matrix_and_vectors

ZERO = Exact.zero


class Reduction:
    """A∘x = b under any composition. The formulas run on `system`, and their vectors are translated back."""

    def __init__(self, A: Rows, b: Row, composition: Composition) -> None:
        self.composition = composition
        self.system = reduced(Exact(), A, b, composition)

    @classmethod
    def read(cls, A: object, b: object, composition: str) -> "Reduction":
        """The reduction of a user's arguments. Raises `InputError` if they are no system."""
        rows, (targets,) = matrix_and_vectors(A, b=b)
        return cls(rows, targets, composition_named(composition))

    def translated(self, vector: Row) -> Row:
        """A user's vector in the max form, or the reverse: the complement is its own inverse."""
        return [1 - value for value in vector] if self.composition.complements_vectors else vector

    def vector(self, entries: Vector, indices: Indices) -> Row:
        """A vector of the formulas, in the user's values."""
        return self.translated(list(map(entries, indices)))

    def vectors(self, rows: Rows) -> Rows:
        """Vectors of the max form, in the user's values and sorted."""
        return sorted(map(self.translated, rows))

    def fits(self, delta: Fraction) -> bool:
        """Whether some x has an error of at most δ."""
        return bool(self.system.shortfall(delta) == 0)

    def distance_is_attained(self) -> bool:
        """Whether some x has the error Δ."""
        return self.fits(self.system.distance())
