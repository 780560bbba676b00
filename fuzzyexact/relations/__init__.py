"""The algebra of fuzzy relations: powers, closures, classes, and the Bandler–Kohout products.

Everything is exact. A relation on one set is a square matrix, and its columns are matched to its rows by
label. Union, intersection and cuts are `R | S`, `R & S` and `R.cut(level)` on any `FuzzyArray`.
"""

from fuzzyexact.relations.bandler_kohout import square_product, subproduct, superproduct
from fuzzyexact.relations.closures import greatest_eigen_set, on_one_set, power, transitive_closure
from fuzzyexact.relations.properties import PropertyCheck, classes, is_reflexive, is_symmetric, is_transitive

__all__ = [
    "PropertyCheck",
    "classes",
    "greatest_eigen_set",
    "is_reflexive",
    "is_symmetric",
    "is_transitive",
    "on_one_set",
    "power",
    "square_product",
    "subproduct",
    "superproduct",
    "transitive_closure",
]
