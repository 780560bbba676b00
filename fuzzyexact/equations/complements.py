"""Between the user's values and the engine's, which are their complements under some compositions."""

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.compositions import Composition


def engine_matrix(composition: Composition, matrix: FuzzyArray) -> Coded:
    """The A of A∘x, as the engine takes it."""
    return matrix.coded.complement() if composition.complements_matrix else matrix.coded


def engine_vectors(composition: Composition, vectors: FuzzyArray) -> Coded:
    """A right-hand side, or a matrix of several, as the engine takes it. Unless it is turned, an x too."""
    return vectors.coded.complement() if composition.complements_vectors else vectors.coded


def user_vectors(composition: Composition, vectors: Coded, *labels: tuple[str, ...] | None) -> FuzzyArray:
    """The reverse of `engine_vectors`, with the labels of each axis."""
    return FuzzyArray(vectors.complement() if composition.complements_vectors else vectors, labels or None)


def user_unknowns(composition: Composition, unknowns: Coded, *labels: tuple[str, ...] | None) -> FuzzyArray:
    """An x of the engine's, or a matrix of several, in the user's values and with the labels of each axis."""
    return FuzzyArray(unknowns.complement() if composition.complements_unknown else unknowns, labels or None)


def engine_unknowns(composition: Composition, unknowns: FuzzyArray) -> Coded:
    """The reverse of `user_unknowns`."""
    return unknowns.coded.complement() if composition.complements_unknown else unknowns.coded
