"""x∘A = b, judged by composing on the left."""

from fractions import Fraction
from itertools import product

import pytest

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS

A = [[Fraction(k, 4) for k in row] for row in ([4, 1, 2], [0, 3, 4])]
GRID = [list(x) for x in product([Fraction(k, 4) for k in range(5)], repeat=2)]
LEFT_PRODUCTS = {
    "max-min": (max, min),
    "min-max": (min, max),
    "max-product": (max, lambda x, a: x * a),
    "max-lukasiewicz": (max, lambda x, a: max(x + a - 1, 0)),
}


@pytest.mark.parametrize("composition", LEFT_PRODUCTS)
def test_the_solutions_are_the_vectors_whose_left_product_is_b(composition):
    outer, inner = LEFT_PRODUCTS[composition]
    images = [[outer(map(inner, x, column)) for column in zip(*A, strict=True)] for x in GRID]
    b = images[13]
    solutions = fx.system(A, b, composition, unknown="left").solutions()
    below = fx.solve_inequalities(A, upper=b, composition=composition, unknown="left")
    for x, image in zip(GRID, images, strict=True):
        assert (x in solutions) == (image == b)
        assert (x in below) == all(found <= limit for found, limit in zip(image, b, strict=True))


def test_labels_and_messages_speak_of_the_matrix_as_given():
    relation = fx.array(A).with_labels(["flu", "cold"], ["fever", "cough", "ache"])
    system = fx.MaxMinSystem(relation, "c(ache = 0.5, fever = 0.25, cough = 0.5)", unknown="left")
    assert (system.unknown, system.row_labels) == ("left", ("fever", "cough", "ache"))
    assert str(system.solutions().greatest()) == "[flu: 0.25  cold: 0.5]"
    with pytest.raises(fx.InputError, match="b has 2 entries but A has 3 columns"):
        fx.system(A, [0, 1], unknown="left")
    with pytest.raises(fx.InputError, match='unknown must be "right"'):
        fx.system(A, [0, 1], unknown="Left")


@pytest.mark.parametrize("name", [name for name, each in COMPOSITIONS.items() if not each.is_commutative])
def test_a_composition_that_does_not_commute_is_refused(name):
    for call in (
        lambda: fx.system(A, [0, 1, 1], name, unknown="left"),
        lambda: fx.solve_inequalities(A, composition=name, unknown="left"),
        lambda: fx.MatrixSystem(A, A, name, unknown="left"),
        lambda: fx.pre_inverse(A, name),
    ):
        with pytest.raises(fx.InputError, match=r"does not commute.*transpose of A would solve Aᵗ∘x = b"):
            call()
