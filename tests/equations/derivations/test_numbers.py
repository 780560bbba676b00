"""What a derivation prints is true: against Baaj's paper, its own printed formulas, and brute force."""

import re
from fractions import Fraction as F

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS, TURNED
from fuzzyexact.equations.derivations import covering, working
from fuzzyexact.equations.named_systems import system_under
from fuzzyexact.reference import brute_force

EXAMPLE_4 = [[0.03, 0.38, 0.26], [0.98, 0.10, 0.03], [0.77, 0.15, 0.85]], [0.54, 0.13, 0.87]
every_composition = pytest.mark.parametrize("name", COMPOSITIONS)
MEANINGS = COMPOSITIONS | {each.name: each for each in TURNED.values()}
every_meaning = pytest.mark.parametrize("name", MEANINGS)


def tables(derivation):
    """Each table of the text, as a dict of rows by the first cell. Wide tables are not expected."""
    found = []
    for block in str(derivation).split("\n\n"):
        if "\n    ---" in block:
            lines = [line for line in block.splitlines() if not line.startswith("    ---")]
            rows = [line.split("|", 1) for line in lines]
            found.append({title.strip(): re.findall(r"[^\s|]+(?: [^\s|]+)*", rest) for title, rest in rows})
    return found


def prose(derivation):
    return " ".join(str(derivation).split())


def numbers(text):
    return [F(number) for number in (text.replace(",", " ").split() if isinstance(text, str) else text)]


def small_systems(name, count, largest=3):
    rng = np.random.default_rng(7)
    for trial in range(count):
        (n, m), steps = rng.integers(1, largest + 1, 2), int(rng.choice([4, 5, 10]))
        A, x, b = (rng.integers(0, steps + 1, shape) / steps for shape in [(n, m), m, n])
        if name in COMPOSITIONS:
            yield fx.system(A, fx.compose(A, x, name) if trial % 4 == 0 else b, name)
        else:  # Held as its transpose, it prints its tables in the layout that these tests read.
            b = fx.compose(x, A.T, name.removeprefix("left-")) if trial % 4 == 0 else b
            yield system_under(MEANINGS[name], A, b)


def test_baajs_examples_4_to_6_number_by_number():
    derivation = fx.system(*EXAMPLE_4).explain()
    given, _, _, sigma, _, _, _, band, _, kept, discarded, images = tables(derivation)
    expected = [
        (
            given["1"] + given["2"] + given["3"],
            "0.03 0.38 0.26 0.54  0.98 0.10 0.03 0.13  0.77 0.15 0.85 0.87",
        ),
        (sigma["(b_i − a_ij)⁺"], "0.51 0.16 0.28"),
        (sigma["1"] + sigma["2"] + sigma["3"], "0 0 0  0.205 0 0  0 0 0"),
        (band["b̲_i"], "0.38 0.00 0.71"),
        (band["b̄_i"], "0.70 0.29 1.00"),
        (band["(A∘η)_i"], "0.38 0.29 0.85"),
        (kept["v⁽¹⁾"], "0.00 0.38 0.71"),
        (discarded["w⁽¹⁾"], "0.71 0.38 0.00"),
        (images["A∘v⁽¹⁾"], "0.38 0.10 0.71"),
    ]
    for printed, in_the_paper in expected:
        assert numbers(printed) == numbers(in_the_paper)
    assert len(kept) == len(discarded) == 2  # A header and one vector.
    text = prose(derivation)
    assert "δ_1 = min(max(0.51, 0.205), max(0.16, 0), max(0.28, 0)) = 0.16." in text
    assert re.findall(r"δ_\d = min\(.*?\) = ([\d.]+)\. ", text) == ["0.16", "0", "0.02"]
    assert "Δ = max(0.16, 0, 0.02) = 0.16." in text
    assert "η = (0.29, 1, 1)" in text
    assert "greatest Chebyshev approximation of b is A∘η = (0.38, 0.29, 0.85)." in text
    assert "only minimal Chebyshev approximation is A∘v⁽¹⁾ = (0.38, 0.1, 0.71)." in text


def test_baajs_example_7_is_consistent():
    derivation = fx.system([[0.7, 0.4, 0.4], [1, 0.2, 0.5], [0.2, 0.3, 0.8]], [0.7, 1, 0.3]).explain()
    assert "e = (1, 1, 0.3)" in prose(derivation)
    assert "The system is consistent" in prose(derivation)
    assert list(tables(derivation)[4].values())[1:] == [["1", "0", "0.3"], ["1", "0.3", "0"]]


class Number(F):
    """A number with the one operation that the printed formulas have and Python lacks."""

    def __rpow__(self, value):
        return max(value, F(0))


def evaluated(formula, **values):
    for sign, python in {
        "−": "-",
        "·": "*",
        "≤": "<=",
        " = ": " == ",
        ", else": " else",
        "⁺": "**plus",
    }.items():
        formula = formula.replace(sign, python)
    return eval(formula, {"plus": Number(1)} | values)


@every_meaning
def test_the_printed_formulas_give_the_printed_tables(name):
    for system in small_systems(name, 20):
        derivation, A, b = system.explain(), system.A.tolist(), system.b.tolist()
        text, (_, bounds, terms, *later) = prose(derivation), tables(derivation)
        limit, term = re.search(r"r_ij = (.*?)\. The", text)[1], re.search(r"call (.*?) the term", text)[1]
        for i, j in np.ndindex(system.A.shape):
            values = {"a_ij": A[i][j], "b_i": b[i], "x_j": F(bounds["e_j"][j])}
            assert F(bounds[str(i + 1)][j]) == evaluated(limit, **values)
            assert F(terms[str(i + 1)][j]) == evaluated(term, **values)
            for k in range(len(A)) if "inconsistent" in text else ():
                values |= {"a_kj": A[k][j], "b_k": b[k]}
                assert F(later[i][str(k + 1)][j]) == printed_sigma(text, values)
            if gap := re.search(r"stays at least (.*?) away", text):
                assert F(later[i][gap[1]][j]) == evaluated(gap[1], **values)


def printed_sigma(text, values):
    exception = re.search(r"If (.*?), then σ_ijk = (.*?) instead", text)
    if exception and evaluated(exception[1], **values):
        return evaluated(exception[2], **values)
    jump = re.search(r" and t = (.*?)\. ", text)
    return evaluated(
        re.search(r"σ_ijk = (.*?), where", text)[1], t=jump and evaluated(jump[1], **values), **values
    )


@every_composition
def test_the_conclusions_are_those_of_brute_force_and_the_engine(name):
    endings = set()
    for system in small_systems(name, 40):
        derivation, A, b = system.explain(), system.A, system.b
        text = prose(derivation)
        assert ("is inconsistent" not in text) == brute_force.is_consistent(A, b, name)
        assert F(re.search(r"Δ = (?:max\(.*?\) = )?(\d[\d./]*?)[.,] ", text.replace("Δ = max_i", ""))[1]) == (
            system.distance()
        )
        assert ("is not attained" not in text) == system.distance_is_attained()
        if not system.distance_is_attained():
            x, error = re.search(r"x = \((.*?)\) has an error of at most (.*)\.$", text).groups()
            assert system.distance() < system.error_of(numbers(x)) <= F(error)
            endings.add("infimum")
            continue
        rows = [row for table in tables(derivation) for title, row in table.items() if title.startswith("v⁽")]
        printed = [[(F(end.lstrip("<> ")), end[0] in "<>") for end in row] for row in rows]
        is_min = COMPOSITIONS[name].complements_vectors
        boxes = system.approximate_solutions().boxes()
        ends = [(box.upper, box.upper_open) if is_min else (box.lower, box.lower_open) for box in boxes]
        assert sorted(printed) == sorted(list(zip(*end, strict=True)) for end in ends)
        endings.add("open" if "has an open end" in text else "closed")
        if system.distance():
            printed = sorted(map(numbers, re.findall(r"A∘v⁽.+?⁾ = \((.*?)\)", text)))
            assert printed == sorted(c.tolist() for c in system.corner_approximations())
    is_continuous = COMPOSITIONS[name].operator.is_continuous
    assert endings == ({"closed"} if is_continuous else {"closed", "open", "infimum"})


@pytest.mark.parametrize("name", [each.name for each in TURNED.values()])
def test_a_turned_derivation_ends_in_the_boxes_and_names_each_end_rightly(name):
    for system in small_systems(name, 30):
        derivation, is_max = system.explain(), "max" in name
        rows = [row for table in tables(derivation) for title, row in table.items() if title.startswith("v⁽")]
        printed = [[(F(end.lstrip("<> ")), end[0] in "<>") for end in row] for row in rows]
        boxes = system.approximate_solutions().boxes()
        ends = [(box.upper, box.upper_open) if is_max else (box.lower, box.lower_open) for box in boxes]
        assert sorted(printed) == sorted(list(zip(*end, strict=True)) for end in ends)
        text = prose(derivation)
        assert "No term rises when its unknown rises" in text
        assert f"every solution has x {'≥' if is_max else '≤'} e" in text
        if system.distance():
            assert f"is the {'lowest' if is_max else 'greatest'} approximate solution" in text
            words = "greatest" if is_max else "lowest"
            found = re.search(rf"{words} Chebyshev approximation of b is A∘η = \((.*?)\)", text)
            assert numbers(found[1]) == system.extreme_approximation().tolist()


def cells(table):
    (_, header), *rows = table.items()
    return {(title, column): cell for title, row in rows for column, cell in zip(header, row, strict=False)}


@every_meaning
def test_an_abridged_derivation_is_a_part_of_the_full_one(name, monkeypatch):
    for system in small_systems(name, 16, largest=4):
        if system.A.size == 1:
            continue
        full = system.explain()
        with monkeypatch.context() as patch:
            patch.setattr(working, "MOST_IN_FULL", 1)
            patch.setattr(working, "_FIRST_SHOWN", 1)
            abridged = system.explain()
        assert "abridged" in prose(abridged)
        whole = [cells(table).items() for table in tables(full)]
        for table in tables(abridged):
            if "δ_i" in table:
                assert numbers(table["δ_i"]) == [system.row_distances()[int(i) - 1] for i in table["i"]]
            elif "c⁽¹⁾" not in table:
                assert any(cells(table).items() <= other for other in whole)
            if "d_ij" in table:
                assert min(numbers(table["d_ij"])) == system.distance()
        assert re.findall(r"^\d\. .*", str(abridged), re.M) == re.findall(r"^\d\. .*", str(full), re.M)


@pytest.mark.parametrize("unknowns", [12, 60])
def test_too_many_minimal_solutions_are_counted_and_sampled(unknowns, monkeypatch):
    monkeypatch.setattr(covering, "_WAIT", 60)
    equations = unknowns // 3
    text = prose(fx.system(np.kron(np.eye(equations), np.ones(3)), [0.5] * equations).explain())
    assert f"Their number is {3**equations:,}." in text
    samples = re.findall(r" minimal solution has (.*?) every other unknown at 0\.", text)
    assert len(samples) == 3
    for sample in samples:
        named = {(int(j) - 1) // 3 for j in re.findall(r"x_(\d+) at 0.5", sample)}
        assert named == set(range(min(equations, 8)))


def test_beyond_five_equations_one_sigma_table_stands_for_the_others():
    rng = np.random.default_rng(1)
    A, b = rng.integers(0, 11, (7, 3)) / 10, rng.integers(0, 11, 7) / 10
    found = tables(fx.system(A, b).explain())
    assert sum("k" in table for table in found) == 1
    assert [F(row[-1]) for row in list(found[4].values())[1:]] == fx.system(A, b).row_distances().tolist()


def test_an_unknown_on_the_left_keeps_the_users_layout():
    A, b = EXAMPLE_4
    derivation = fx.system(np.transpose(A), b, unknown="left").explain()
    text, given = prose(derivation), tables(derivation)[0]
    assert numbers(given["x_1"]) == numbers("0.03 0.98 0.77")
    assert "Equation i is column i of A, and reads max_j min(a_ji, x_j) = b_i" in text
    assert "v⁽¹⁾∘A = (0.38, 0.1, 0.71)" in text
    assert not re.search("A∘|a_ij|a_kj", text)


def test_a_long_number_is_visibly_cut_and_never_rounded_up():
    long = F(2, 3) + F(1, 7**40)
    text = prose(fx.system([[1, 1]], [long]).explain())
    assert "e = (0.6666666666…, 0.6666666666…)" in text
    assert "is cut short" in text
    assert "…" not in prose(fx.system([[1]], ["1e-30"]).explain())
