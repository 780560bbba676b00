"""`fuzzyexact solve`."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import fuzzyexact as fx
from benchmarks import families
from fuzzyexact import checker
from fuzzyexact.optimum_checker import check_optimum

EXAMPLE_4 = [str(Path(__file__).parents[2] / "examples" / name) for name in ("A.csv", "b.csv")]
TRIPLES = np.kron(np.eye(4), np.ones(3)), np.ones(4)  # 3⁴ minimal solutions.


def test_the_report_on_the_papers_system(run):
    assert run("solve", *EXAMPLE_4).stdout.splitlines() == [
        "Read A                         3×3; no header; no labels",
        "Read B                         3×1; no header; no labels",
        "Equation                       max_j min(a_ij, x_j) = b_i (max-min, 3 rows, 3 unknowns)",
        "Consistent                     no",
        "Distance Δ                     0.16",
        "Conflict                       row 1: enough to force Δ",
        "Greatest approximation         [0.38  0.29  0.85]",
        "Greatest approximate solution  [0.29  1  1]",
        "Minimal approximations         1",
        "                               [0.38  0.1  0.71]",
        "Minimal approximate solutions  1",
        "                               [0  0.38  0.71]",
    ]


def test_min_max_answers_in_the_users_values_under_the_mirrored_names(run, files):
    A, b = (fx.read(path).complement() for path in EXAMPLE_4)
    answer = json.loads(run("solve", *files(A, b), "--composition", "min-max", "--json").stdout)
    assert answer["equation"] == "min_j max(a_ij, x_j) = b_i"
    assert (answer["distance"], answer["conflict"], answer["lowest_solution"]) == ("0.16", [1], None)
    assert answer["lowest_approximation"] == ["0.62", "0.71", "0.15"]
    assert answer["maximal_approximations"] == {
        "count": "1",
        "complete": True,
        "items": [["0.62", "0.9", "0.29"]],
    }


def test_a_consistent_product_system(run, files):
    answer = json.loads(
        run("solve", *files([[0.9], [0.3]], [0.3, 0.1]), "--composition", "max-product", "--json").stdout
    )
    assert (answer["is_consistent"], answer["greatest_solution"], answer["conflict"]) == (True, ["1/3"], [])
    assert answer["minimal_solutions"]["items"] == [["1/3"]]


def test_a_long_list_says_that_it_is_cut_short(run, files):
    assert "81; list cut short at 5 (--all solutions prints all)" in run("solve", *files(*TRIPLES)).stdout
    listing = json.loads(run("solve", *files(*TRIPLES), "--show", "80", "--json").stdout)["minimal_solutions"]
    assert (listing["count"], listing["complete"], len(listing["items"])) == ("81", False, 80)
    assert "cut short" not in run("solve", *files(*TRIPLES), "--show", "81").stdout


def test_long_vectors_are_told_apart_by_where_they_differ(run, files):
    A = np.zeros((1, 30))
    A[0, [10, 12]] = 1
    *_, first, second, note = run("solve", *files(A, [0.5])).stdout.splitlines()
    assert first.strip() == "[0  0  0  0  …  0  0  0  0]"
    assert second.strip() in (
        "the first, but with entry 11 = 0, entry 13 = 0.5",
        "the first, but with entry 11 = 0.5, entry 13 = 0",
    )
    assert "--json prints them all" in note


def test_a_count_that_does_not_come_is_not_invented(run, files):
    report = run("solve", *files(*families.zero_one(np.random.default_rng(0), 200, 150))).stdout
    assert "not counted; list cut short" in report


def test_a_large_system_starts_no_second_search_after_one_ran_out_of_time(run, files, monkeypatch):
    def out_of_time(*_, **__):
        raise fx.TimeLimitError
        yield

    monkeypatch.setattr("fuzzyexact.cli.listings._LARGE", 0)
    monkeypatch.setattr("fuzzyexact.equations.System.corner_approximations", out_of_time)
    paths = files([[1, 1], [1, 1]], [0.2, 0.6])
    listing = json.loads(run("solve", *paths, "--json").stdout)["minimal_approximate_solutions"]
    assert listing == {"count": None, "complete": False, "items": []}
    listing = json.loads(run("solve", *paths, "--json", "--show", "2").stdout)[
        "minimal_approximate_solutions"
    ]
    assert len(listing["items"]) == 2


def test_all_streams_every_element(run, files):
    lines = run("solve", *files(*TRIPLES), "--all", "solutions").stdout.splitlines()
    vectors = np.loadtxt(lines, delimiter=",")
    assert len(set(lines)) == len(lines) == 81
    assert (vectors @ TRIPLES[0].T == 1).all()
    as_json = run("solve", *files(*TRIPLES), "--all", "solutions", "--json").stdout.splitlines()
    assert list(map(json.loads, as_json)) == [line.split(",") for line in lines]
    assert run("solve", *EXAMPLE_4, "--all", "approximations", "--json").stdout == '["0.38", "0.1", "0.71"]\n'


def test_labels_name_the_conflict_the_outliers_and_the_streamed_columns(run, files):
    paths = files(",p\nmon,0.9\ntue,0.8\nwed,0.9\n", ",b\nwed,0.5\ntue,0.1\nmon,0.5\n")
    report = run("solve", *paths, "--outliers", "0").stdout
    assert "2 (tue)" in report.split("Conflict")[1].splitlines()[0]
    assert "row 2 (tue): the fewest to remove" in report
    assert run("solve", *paths, "--all", "solutions").stdout == "p\n0.3\n"


def test_the_certificate_checks(run, tmp_path):
    run("solve", *EXAMPLE_4, "--certificate", tmp_path / "proof.json")
    certificate = json.loads((tmp_path / "proof.json").read_text())
    assert checker.check(*map(fx.read, EXAMPLE_4), certificate) == Fraction(16, 100)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["0.5,0.2\n0.1,1.5\n", "0\n0\n"], [], "line 2, column 2: '1.5' is outside [0, 1]"),
        (["0.5,0.2\n0.1,1\n", "1\n0\n0\n"], [], "b has 3 entries but A has 2 rows"),
        (["0.5\n", "0.5\n"], ["--outliers", "2"], "--outliers"),
        (["0.5\n", "0.5\n"], ["--all", "solutions", "--show", "1"], "cannot go with"),
        (["0.5\n", "0.5\n"], ["--certificate", "no/such/folder.json"], "cannot write"),
    ],
)
def test_bad_input_exits_2_with_a_message(run, files, texts, options, message):
    assert message in run("solve", *files(*texts), *options, code=2).stderr


def test_an_input_file_is_never_overwritten(run, files):
    A, b = files("0.5\n", "0.5\n")
    assert "already uses that file" in run("solve", A, b, "--certificate", b, code=2).stderr
    assert b.read_text() == "0.5\n"


def test_nor_is_a_file_that_holds_both_inputs(run, tmp_path):
    (path := tmp_path / "system.m").write_text(text := "A = [0.5];\nb = [0.5];\n")
    assert "already uses" in run("solve", f"{path}:A", f"{path}:b", "--certificate", path, code=2).stderr
    assert path.read_text() == text


def test_standard_input_serves_one_input(run):
    assert "0.16" in run("solve", EXAMPLE_4[0], "-", input="0.54 0.13 0.87").stdout
    assert "only once" in run("solve", "-", "-", input="0.5", code=2).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "fuzzyexact", "solve", *EXAMPLE_4]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode
    assert result.stderr.startswith("Error: [Errno 28]")


def test_a_small_system_loads_no_heavy_library_and_prints_on_any_pipe():
    program = (
        "import sys; from fuzzyexact.cli import main\n"
        "main(sys.argv[1:], standalone_mode=False)\n"
        "print({'numba', 'sympy', 'rich', 'scipy', 'pysat'} & set(sys.modules))"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run(
        [sys.executable, "-c", program, "solve", *EXAMPLE_4], capture_output=True, env=environment
    )
    assert "Δ" in result.stdout.decode()
    assert result.stdout.decode().splitlines()[-1] == "set()"


def test_the_report_says_what_was_read(run, files):
    paths = files("p,q,who\n0.9,0.1,mon\n0.8,0.2,tue\n", ",0\n0,0.5\n1,0.1\n")
    assert [" ".join(line.split()) for line in run("solve", *paths).stdout.splitlines()[:2]] == [
        "Read A 2×2; header p, q; labels mon, tue",
        "Read B 2×1; header numbered from 0; labels numbered from 0",
    ]
    read = json.loads(run("solve", *paths, "--json").stdout)["read"]
    assert read["A"] == {"shape": [2, 2], "header": True, "labels": True}


@pytest.mark.parametrize(
    ("texts", "options", "rows"),
    [
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0.5\n0.4\n"], [], 2),
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0.5\n0.4\n0.3\n"], [], 3),
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0\n0.4\n0.3\n"], ["--header"], 2),
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0\n0.4\n0.3\n"], ["--no-header"], 3),
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0\n0.4\n0.3\n"], ["--no-header-b"], 3),
        (["0,1\n0.9,0.2\n0.1,0.8\n", "0\n0.4\n"], ["--header", "--no-header-b"], 2),
        (["n,x,y\n7,0.9,0.2\n", "kg,b\n50,0.4\n"], ["--columns", "x,3", "--columns-b", "b"], 1),
        (["oak,sun,0.8\nfern,shade,1\n", "fern,0.4\noak,0.2\n"], ["--triples"], 2),
    ],
)
def test_the_other_shape_or_an_option_settles_a_reading(run, files, texts, options, rows):
    answer = json.loads(run("solve", *files(*texts), *options, "--json").stdout)
    assert (answer["rows"], answer["columns"]) == (rows, 2)


def test_two_readings_that_both_fit_are_refused(run, files):
    message = run("solve", *files("0,1\n0.9,0.2\n", "0\n0.4\n"), code=2).stderr
    assert "(--header)" in message
    assert "end the option with -a" in message


def test_a_tiny_distance_names_float_rounding(run, files):
    paths = files([[1], [1]], [0.3, 0.1 + 0.2])
    assert "float rounding in the input: try --decimals" in run("solve", *paths).stdout
    answer = json.loads(run("solve", *paths, "--decimals", "12", "--json").stdout)
    assert (answer["is_consistent"], "note" in answer) == (True, False)


def test_the_unknown_on_the_left(run, files):
    paths = files(",u,v,w\np,0.7,0.4,0\nq,0.5,0.6,0\n", "w,v,u\n0,0.5,0.7\n")
    answer = json.loads(run("solve", *paths, "--unknown", "left", "--json").stdout)
    assert (answer["greatest_solution"], answer["equation"]) == (["1", "0.5"], "max_j min(a_ji, x_j) = b_i")
    assert "--unknown left" in run("solve", *paths, code=2).stderr


def test_an_infimum_is_explained_and_has_no_solution(run, files):
    paths = *files("0.75", "0.75"), "--composition", "min-godel"
    report = json.loads(run("solve", *paths, "--json").stdout)
    assert (report["is_consistent"], report["distance"], report["distance_is_attained"]) == (
        False,
        "0",
        False,
    )
    assert (report["lowest_solution"], report["lowest_approximate_solution"]) == (None, None)
    assert (report["conflict"], report["maximal_approximate_solutions"]["items"]) == ([1], [])
    assert "an infimum" in run("solve", *paths).stdout
    assert "infimum that no x attains" in run("solve", *paths, "--all", "solutions", code=2).stderr


def test_open_ends_are_shown_as_boxes(run, files):
    # Row 2 is 1 whatever x is, so Δ is 0.1, and row 1 then allows x from 0.65 to just below 0.75.
    paths = *files("0.75\n0", "0.75\n0.9"), "--composition", "min-godel"
    assert "[0.65, 0.75)" in run("solve", *paths).stdout
    box = {"lower": ["0.65"], "upper": ["0.75"], "lower_open": [False], "upper_open": [True]}
    assert json.loads(run("solve", *paths, "--all", "boxes", "--json").stdout) == box


def test_an_optimum_comes_with_its_certificate(run, files, tmp_path):
    A, b, costs = files("hot,wet\n0.7,0.4", "0.4", "wet,2\nhot,-3")
    proof = tmp_path / "proof.json"
    report = json.loads(run("solve", A, b, "--maximize", costs, "--certificate", proof, "--json").stdout)
    assert (report["maximum"], report["maximizer"]) == ("2", ["0", "1"])
    assert check_optimum([[0.7, 0.4]], [0.4], [0.4], [-3, 2], json.loads(proof.read_text())) == 2
    run("solve", A, b, "--minimize", costs, "--certificate", costs, code=2)


def test_an_inconsistent_system_is_optimised_only_on_request(run, files):
    A, b, costs = files("0.5", "0.6", "4")
    assert "pass --approximate" in run("solve", A, b, "--minimize", costs, code=2).stderr
    assert (
        json.loads(run("solve", A, b, "--minimize", costs, "--approximate", "--json").stdout)["minimum"]
        == "2"
    )
    assert "not both" in run("solve", A, b, "--minimize", costs, "--maximize", costs, code=2).stderr
    assert "go with --minimize" in run("solve", A, b, "--objective", "max-min", code=2).stderr


def test_explain_prints_the_derivation_in_each_form(run):
    derivation = fx.system(*map(fx.read, EXAMPLE_4)).explain()
    assert run("solve", *EXAMPLE_4, "--explain").stdout == f"{derivation}\n"
    assert run("solve", "--explain", *EXAMPLE_4).stdout == f"{derivation}\n"
    assert run("solve", "--explain", "markdown", *EXAMPLE_4).stdout == derivation.markdown()
    assert run("solve", *EXAMPLE_4, "--explain=latex").stdout == derivation.latex()


@pytest.mark.parametrize("other", [["--json"], ["--show", "0"], ["--outliers", "0"], ["--all", "boxes"]])
def test_explain_drops_no_other_request_in_silence(run, other):
    assert "--explain prints no report" in run("solve", *EXAMPLE_4, "--explain", *other, code=2).stderr


def test_a_search_that_is_refused_only_cuts_its_list_short(run, files, monkeypatch):
    monkeypatch.setattr("fuzzyexact.engine.band.MAX_GENERATOR_ENTRIES", 0)
    line = "solve", *files([[0.9, 0.9], [0.8, 0.7], [1, 1]], [0.2, 0.6, 0.6]), "--composition", "min-goguen"
    assert "list cut short at 0 (too large" in run(*line).stdout
    report = json.loads(run(*line, "--json").stdout)
    assert report["distance"] == "21/95"  # By brute force.
    assert report["maximal_approximations"]["reason"].startswith("too large")
    assert report["maximal_approximate_solutions"]["complete"]
    assert "too large" in run(*line, "--show", "1", code=2).stderr


def test_an_implication_with_the_unknown_on_the_left(run, files):
    # x → 0.25 is 0.25 for any x above it, and x → 0.5 is 0.5 or 1, each a quarter from 0.75.
    arguments = (
        "solve",
        *files("0.25,0.5\n", "0.25\n0.75\n"),
        "--unknown",
        "left",
        "--composition",
        "min-godel",
    )
    answer = json.loads(run(*arguments, "--json").stdout)
    assert (answer["composition"], answer["distance"]) == ("left-min-godel", "0.25")
    assert (answer["lowest_approximation"], answer["greatest_approximate_solution"]) == (
        ["0.25", "0.5"],
        ["1"],
    )
    assert answer["maximal_approximations"]["items"] == [["0.25", "1"]]
    assert answer["minimal_approximate_solutions"]["count"] == "0"
    assert run(*arguments, "--all", "boxes").stdout == "(0.25, 1]\n"
    assert "min_j (1 if x_j ≤ a_ji, else a_ji) = b_i" in run(*arguments, "--explain", "text").stdout
