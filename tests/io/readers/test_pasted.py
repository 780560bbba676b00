"""Console output here is as MATLAB's documentation lays it out, or as Octave and R print it."""

import re
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import fuzzyexact as fx
from fuzzyexact.io import cell_texts

MATRIX = [[F(1, 10), F(1, 2), 0], [1, F(1, 4), F(3, 4)]]
ROWS = r"0.1 & 0.5 & 0 \\ 1 & 0.25 & 0.75"


@pytest.mark.parametrize(
    "text",
    [
        "[.1 .5 0; 1 .25 .75]",
        "0.1 0.5 0; 1 0.25 0.75",
        "0.1,0.5,0;1,0.25,0.75",
        "0.1 0.5 0;\n1 0.25 0.75;",
        "0.1\u00a00.5\u00a00\r\n1 0.25 0.75",
        "0.1\t0.5\t0\n1\t0.25\t0.75\n",
        "0,1;0,5;0\n1;0,25;0,75",
        "A = [0.1, 1/2, 0\n     1, 1 / 4, 3/4];",
        "clear; clc\n% data\nA=[0.1 0.5 ... % more\n 0; % first\n 1 0.25 0.75;\n];",
        "%{\nA = [0 0]\n%}\nA = [.1 .5 0; 1 .25 .75]",
        "A = ...\n[ ...\n0.1, 0.5 ... first row\n 0\n1, 0.25, 0.75 ];",
        "A =\n \n[1/10, 1/2,   0]\n[   1, 1/4, 3/4]\n ",
        "A =\n⎡0.1 0.5 0⎤\n⎣1 0.25 0.75⎦",
        "|   | x | y | z |\n|:--|--:|--:|--:|\n| a | .1 | .5 | 0 |\n| b | 1 | .25 | .75 |",
        "> A <- matrix(c(0.1, 0.5, 0,\n+ 1, 0.25, 0.75), 2, byrow = TRUE)",
        ">>> A = np.array([[0.1, 0.5, 0],\n...               [1, 0.25, 0.75]])",
        "import numpy as np\nA = np.array([[0.1, 0.5, 0], [1, 0.25, 0.75]])",
        "data.frame(x = c(.1, 1), y = c(.5, .25), z = c(0, .75))",
        r"\begin{array}{*{20}l} {.1} \hfill & .5 & 0 \\ 1 & .25 & .75 \end{array} \in [0,1]^{2 \times 3}",
        r"\begin{tabular}{ccc} \textcolor{red}{.1} & .5 & 0 \\ \color{blue} 1 & .25 & .75 \end{tabular}",
        ">> A = [.1 .5 0\n1 .25 .75]",
        "[.1 1; .5 .25; 0 .75]'",
        "(0.1 1; 0.5 0.25; 0 0.75)^T",
        "```matlab\n[.1 .5 0; 1 .25 .75]\n```",
        ">> A\n\nA =\n\n    0.1000    0.5000         0\n    1.0000    0.2500    0.7500\n\n>> ",
        "ans =\n\n  Columns 1 through 2\n\n  0.1 0.5\n  1.0 0.25\n\n  Column 3\n\n  0\n  0.75\n",
        "A =\n\n Columns 1 and 2:\n\n  0.1 0.5\n  1.0 0.25\n\n Column 3:\n\n  0\n  0.75\n",
        "A =\n\n   1.0e-01 *\n\n  1.0000 5.0000 0\n 10.0000 2.5000 7.5000\n",
        "A =\n\n  2×3 single matrix\n\n  0.1 0.5 0\n  1 0.25 0.75\n",
        ROWS,
        rf"\begin{{bmatrix}} {ROWS} \\ \end{{bmatrix}}",
        rf"$$A = \left( \begin{{array}}{{c@{{\,}}c|c}} {ROWS} \end{{array}} \right),$$",
        rf"Let \begin{{equation}}\label{{a}} A_1 = "
        rf"\begin{{pmatrix*}}[r] {ROWS} \end{{pmatrix*}}. \end{{equation}}",
        "\\begin{pmatrix} 0{,}1 & \\frac12 & 0 \\\\[2pt] % 1 & 1\n\\hline"
        r"\mathbf{1} & \dfrac{1}{4} & 7.5 \times 10^{-1}\end{pmatrix}",
        r"\begin{bmatrix} .1 & 1 \\ .5 & .25 \\ 0 & .75 \end{bmatrix}^{\top}",
        r"\begin{tabular}{l|ccc} & $x_1$ & $x_2$ & $x_3$ \\"
        r"a & .1 & .5 & 0 \\ b & 1 & .25 & .75 \end{tabular}",
        "matrix(c(0.1, 1, 0.5, 0.25, 0, 0.75), nrow = 2)",
        "matrix(c(0.1, 1, 0.5, 0.25, 0, 0.75), ncol=3, byrow=FALSE)",
        "A <- matrix(c(0.1, 1/2, 0, # first\n 1, 0.25, 0.75),\n nrow = 2,\n byrow = TRUE)",
        "matrix(byrow = T, data = c(.1, .5, 0L, 1L, .25, .75), 2, 3)",
        "rbind(c(.1, .5, 0), c(1, .25, .75))",
        "cbind(c(.1, 1), c(.5, .25), c(0, .75))",
        "structure(c(0.1, 1, 0.5, 0.25, 0, 0.75), dim = 2:3)",
        "> A\n     [,1] [,2] [,3]\n[1,]  0.1 0.50 0.00\n[2,]  1.0 0.25 0.75",
        "     [,1] [,2]\n[1,]  0.1 0.50\n[2,]  1.0 0.25\n     [,3]\n[1,] 0.00\n[2,] 0.75",
        "       a    b    c\n[1,] 0.1 0.50 0.00\n[2,] 1.0 0.25 0.75",
        "A = np.array([[0.1, 0.5, 0], [1, 0.25, 0.75],], dtype=float)",
        "((0.1, 0.5, 0), (1, 0.25, 0.75))",
        "{{0.1, 1/2, 0}, {1, 1/4, 3/4}}",
        """[["0.1", '1/2', False], [True, Decimal('0.25'), np.float64(0.75)]]""",
        repr(MATRIX),
        repr(np.array(MATRIX)),
        repr(np.array(MATRIX, np.float32)),
        repr(sympy.Matrix(MATRIX)),
        sympy.latex(sympy.Matrix(MATRIX)),
        str(pd.DataFrame(MATRIX, dtype=float)),
    ],
)
def test_every_notation_gives_the_matrix(text):
    assert fx.array(text).tolist() == MATRIX


@pytest.mark.parametrize(
    "text",
    [
        "0.1 0.5 0",
        "b = [0.1, 0.5, 0]",
        "[0.1,\n 0.5, 0]",
        "(0.1, 0.5, 0)",
        "c(0.1, 0.5, 0)",
        "[1] 0.1 0.5\n[3] 0.0",
        "b <- c(p = 0.1, q=0.5, r = 0)",
        r"$b = \left(0{,}1,\, \frac{1}{2}, 0\right)$.",
        r"\begin{pmatrix} 0.1 & 0.5 & 0 \\ \end{pmatrix}",
        str(pd.Series([0.1, 0.5, 0])),
        str(pd.Series([0.1, 0.5, 0], ["a b", "c", "d"], name="b").rename_axis("who")),
    ],
)
def test_one_row_is_a_vector(text):
    assert fx.array(text).tolist() == MATRIX[0]


def test_a_transposed_vector_within_a_line_is_a_column():
    assert fx.array(r"$b = [0.1, 0.5]^\top$") == [[0.1], [0.5]]


def test_the_index_of_a_short_series_is_not_data():
    assert fx.array(str(pd.Series([0.5, 0.25]))).tolist() == [F(1, 2), F(1, 4)]


def test_r_names_become_labels():
    text = 'matrix(c(0, 1), 1, dimnames = list(c("a, b"), c("x", "y")))'
    assert fx.array(text).labels == (("a, b",), ("x", "y"))
    assert fx.array("c(p = 0.1, q = 1)").labels == (("p", "q"),)
    assert fx.array("  [,1]\np  0.1\nq  0.2").labels == (("p", "q"), None)


@given(
    arrays(int, array_shapes(max_dims=2, max_side=30), elements=st.integers(0, 1000)),
    st.sampled_from([str, repr]),
)
def test_what_numpy_prints_reads_back_or_is_called_ambiguous(thousandths, printed):
    values = thousandths / 1000
    text = printed(values)
    lengths = [len(line.strip("[ ]").split()) for line in text.split("\n")]
    if values.ndim == 1 and printed is str and len(lengths) > 1 and len(set(lengths)) == 1:
        with pytest.raises(fx.InputError, match="or one long vector"):
            fx.array(text)
    else:
        assert fx.array(text) == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A: it is empty"),
        ("[]", "A: it is empty"),
        ("[0.1 0.2; 0.3 O.4]", "A[1, 1] = 'O.4' is not a number"),
        ("[0.1 0.2; 0.3 1.4]", "A[1, 1] = '1.4' is outside [0, 1]"),
        ("[0.1,,0.2]", "A[1] = '' is empty"),
        ("[0.1 0.2\n\n0.3]", "A, line 3, column 2: a cell is empty or missing"),
        ("[0.1 0.2", "1 opening brackets but 0 closing"),
        ("[1 - 0.3]", "'-' is not a number"),
        ("[1 0; 0 1] / 2", "'/ 2' is not part of a matrix"),
        ("0.5 * [1 0; 0 1]", "'0.5 *' is not part of a matrix"),
        ("[0, 1,\n 1, 0]", "a matrix with a row on each line, or one long vector"),
        ("A = [1 0]\nb = [1]", "more than one variable ('A', 'b')"),
        ("A = [1 0]\nA(2) = 1", "assigns to A more than once"),
        ("__import__('os').getcwd()", "is not a number"),
        (str(np.zeros(2000)), "entries that were left out"),
        (str(np.zeros((2000, 2))), "is not part of a matrix"),
        (repr(np.zeros((2, 2000))), "entries that were left out"),
        (str(pd.DataFrame(np.zeros((200, 3)))), "line"),
        ("[0 1\n...\n1 0]", "line 2"),
        ("data/A.csv", "looks like a file's name: use fuzzyexact.read"),
        (str(pd.DataFrame({"x": [0.5, 0.2]}, ["run 0", "run 1"])), "no blank in any name"),
        (str(pd.DataFrame({"x": [0.5], "y z": [0.1]}, ["a"])), "no blank in any name"),
        ("A = single([0.1 0.2", "single(…) is not a literal"),
        ("p 0.1 0.2\nq 0.3 0.4,1", "line 2, column 2"),
        ("$(0.1, 0.2)$ and $(0.3, 0.4)$", "is not a number"),
        ("c(p = 0.1, 0.2)", "'0.2' is not a name = value"),
        (r"$(1, 0) / 2$", "stands beside the matrix"),
        (r"\begin{tabular}{cc} \hl{0.1} & 0 \\ \hl{1} & 1 \end{tabular}", "A[0, 0]"),
        ("   (1,1)       0.5000\n   (2,2)       0.2500", "sparse matrix"),
        ("Columns 1 through 2\n0 1\nColumn 4\n1", "line 3: column 3 should come next"),
        ("Columns 1 through 3\n0 1", "line 2 has 2 values under 3 columns"),
        ("[1] 0.1 0.2\n[4] 0.3", "should go on with the vector at [3]"),
        ("matrix(c(0, 1), 2, 2)", "2 values do not fill 2 rows of 2 columns"),
        ("matrix(c(0, 1), 2, byrow = yes)", "byrow must be TRUE or FALSE"),
        ("matrix(runif(4), 2)", "nothing is evaluated"),
        (r"\frac{1}{10}\begin{bmatrix} 1 & 0 \end{bmatrix}", "stands beside the matrix"),
        (r"\begin{bmatrix} 1 \end{bmatrix}^{-1}", "stands beside the matrix"),
        (r"\begin{bmatrix} 1 \end{bmatrix} \begin{bmatrix} 1 \end{bmatrix}", "more than one matrix"),
        (r"\begin{bmatrix} 0.\overline{3} \\ 1 \end{bmatrix}", "A[0, 0]"),
        (r"\begin{bmatrix} \sqrt{0.5} \\ 1 \end{bmatrix}", "A[0, 0]"),
        (r"\begin{bmatrix} t \\ 1 \end{bmatrix}", "A[0, 0] = 't' is not a number"),
        (r"\begin{bmatrix} a & 0 \\ b & 1 \end{bmatrix}", "A[0, 0] = 'a' is not a number"),
        (r"\begin{bmatrix} 0\frac{1}{2} \end{bmatrix}", "is not a number"),
        (r"\begin{bmatrix} 1 & 0", r"has no \end{bmatrix}"),
    ],
    ids=lambda text: text[:40],
)
def test_what_is_wrong_or_unclear_is_refused(text, message):
    with pytest.raises(fx.InputError, match=re.escape(message)):
        fx.array(text, name="A")


@pytest.mark.parametrize(
    "text",
    ["[" * 10**6, "[" * 10**6 + "]" * 10**6, '{"a":' * 10**5, "1e-999999999", "0." + "1" * 10**6],
    ids=["opened", "nested", "objects", "exponent", "digits"],
)
def test_text_past_a_limit_is_refused_by_that_limit(text):
    with pytest.raises(fx.InputError, match="limit"):
        fx.array(text)


def test_cell_texts_keep_the_printed_digits():
    assert cell_texts("x = [0.20 0.3333 2/3]") == ["0.20", "0.3333", "2/3"]
    assert cell_texts("0,20;1\n0,5;0") == [["0.20", "1"], ["0.5", "0"]]
    assert cell_texts("1.0e-03 *\n0.2500\n0.1000") == [["0.2500e-03"], ["0.1000e-03"]]


@pytest.mark.parametrize("label", ["a=0.5", "\n2x2\n", "\n[1] 0", "\n\\begin", "\n> a"])
def test_a_quoted_label_is_never_taken_for_another_notation(label):
    column = fx.array([[0.5], [1]])
    for labelled in (column.with_labels(["a", label], None), column.with_labels(None, [label])):
        found = fx.array(fx.export(labelled, "csv"))
        assert (found, found.labels) == (column, labelled.labels)
