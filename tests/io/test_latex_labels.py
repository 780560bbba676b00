"""Any label gives LaTeX that pdflatex compiles without a package, and that reads back."""

import shutil
import subprocess

import pytest

import fuzzyexact as fx

BLOCKS = [(1, 0x250), (0x370, 0x3FF), (0x2000, 0x20AD), (0x2190, 0x22A0)]
EVERY = "".join(chr(code) for first, end in BLOCKS for code in range(first, end))
LABELS = ["α", "x ≤ 1", "10\u202f%", "температура 高", "😀", "e\u0301", "[U+4E2D]", r"\fi \input{x}"]
LABELS += [f"a{EVERY[start : start + 8]}z" for start in range(0, len(EVERY), 8)]
VECTOR = fx.array([[0.5]] * len(LABELS)).with_labels(LABELS, ["β₁"])


def test_labels_read_back(tmp_path):
    fx.write(VECTOR, tmp_path / "A.tex")
    assert fx.read(tmp_path / "A.tex").labels == VECTOR.labels


def test_what_an_earlier_release_wrote_reads_back():
    text = r"\begin{array}{c} \textnormal{α\symbol{8239}\%} \\ \hline 0.5 \end{array}"
    assert fx.array(text).labels[-1] == ("α\u202f%",)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_labels_compile(tmp_path):
    fx.write(VECTOR, tmp_path / "A.tex")
    (tmp_path / "main.tex").write_text(r"\documentclass{article}\begin{document}$\input{A}$\end{document}")
    line = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "main.tex"]
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, timeout=100)
    assert result.returncode == 0, result.stdout.decode(errors="replace")[-2000:]
