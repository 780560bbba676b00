"""The three forms of a derivation hold the same numbers, keep labels as text, and compile."""

import html
import re
import shutil
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from markdown_it import MarkdownIt

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS

A, b = [[0.3, 0.6, 0], [1, 0.8, 0.7], [0.6, 0.2, 0.7]], [0.1, 0.7, 0.3]
LABELS = [r"\input{x}", "$x$ | `y`", "<script>*a*</script>", "{max} a_ij 50%", "[a](b) & #1", "温度\n\x1b[2J"]
LABELLED = fx.system(fx.array(A).with_labels(LABELS[:3], LABELS[3:]), b)


@pytest.mark.parametrize("name", COMPOSITIONS)
def test_every_form_has_the_same_numbers_in_the_same_order(name):
    derivation = fx.system(A, b, name).explain()
    latex = derivation.latex(standalone=False).replace(r"{\arraystretch}{1.35}", "")
    forms = [re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", form) for form in (derivation.markdown(), latex)]
    text, markdown, latex = (re.findall(r"\d+[./]\d+", form) for form in (str(derivation), *forms))
    assert text == markdown == latex
    assert len(text) > 30


def test_labels_stay_text_in_a_terminal():
    text = str(LABELLED.explain())
    assert all(f"({label})" in text for label in LABELS[:-1])
    assert r"x_3 (温度\n\x1b[2J)" in text


def test_labels_stay_text_in_markdown_and_in_a_notebook():
    derivation = LABELLED.explain()
    assert derivation._repr_markdown_() == derivation.markdown()
    page = MarkdownIt("commonmark").enable("table").render(derivation.markdown())
    assert set(re.findall(r"<(\w+)", page)) == {
        "h3",
        "p",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "span",
    }
    assert all(label in html.unescape(page) for label in LABELS[:-1])
    assert "$x$ |" not in re.sub('<span class="tex2jax_ignore mathjax_ignore">.*?</span>', "", page)


def test_a_long_label_is_given_once_in_full():
    label = "the temperature of the water at the inlet"
    assert label in " ".join(
        str(fx.system(fx.array(A).with_labels(None, [label, "y", "z"]), b).explain()).split()
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_and_fits_the_page(tmp_path):
    rng = np.random.default_rng(0)
    systems = [fx.system(A, b, name) for name in COMPOSITIONS] + [
        fx.system([[0.75]], [0.75], "min-godel"),
        fx.system(LABELLED.A, b, "max-product", unknown="left"),
        fx.system(rng.random((3, 12)), rng.random(3), "max-product"),
        fx.system(rng.integers(0, 100, (12, 12)) / 100, rng.integers(0, 100, 12) / 100),
        fx.system(rng.random((40, 30)), rng.random(40), "min-goguen"),
        fx.system([[Fraction(1, 3**3000)]], [0.5]),
    ]
    parts = "".join(system.explain().latex(standalone=False) for system in systems)
    document = LABELLED.explain().latex().replace(r"\end{document}", parts + r"\end{document}")
    (tmp_path / "main.tex").write_text(document, encoding="utf-8")
    line = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "main.tex"]
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, timeout=100)
    log = result.stdout.decode(errors="replace")
    assert result.returncode == 0, log[-2000:]
    assert "Overfull" not in log


def test_the_package_is_loaded_only_when_asked_for():
    code = "import sys, fuzzyexact; print([name for name in sys.modules if 'derivations' in name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
