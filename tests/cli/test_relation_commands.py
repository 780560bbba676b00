"""`fuzzyexact compose` and `fuzzyexact transitive`."""

import json

import fuzzyexact as fx

SIMILAR = ",elm,oak,ivy\noak,0.8,1,0\nelm,1,0.8,0.4\nivy,0.4,0,1\n"


def test_compose_matches_labels_and_saves(run, files, tmp_path):
    A, B = files(",cough,rash\nann,0.8,0.2\n", ",flu,pox\nrash,0.1,0.9\ncough,0.7,1/3\n")
    saved = tmp_path / "product.csv"
    found = json.loads(run("compose", A, B, "--composition", "max-product", "--json", "--save", saved).stdout)
    assert found["product"] == [["0.56", "4/15"]]
    assert found["labels"] == [["ann"], ["flu", "pox"]]
    assert fx.read(saved)["ann", "pox"] * 15 == 4
    found = json.loads(run("compose", A, B, "--product", "super", "--implication", "godel", "--json").stdout)
    assert found["product"] == [["1", "0.2"]]


def test_compose_takes_a_column_then_a_row_and_turns_nothing(run, files):
    column, row, matrix = files("0.2\n0.9\n", "0.5,0.7\n", "0.1,0.2\n0.3,0.4\n")
    assert json.loads(run("compose", column, row, "--json").stdout)["product"] == [
        ["0.2", "0.2"],
        ["0.5", "0.7"],
    ]
    assert "must be a column" in run("compose", matrix, row, code=2).stderr
    assert "must be a row" in run("compose", column, matrix, code=2).stderr
    assert "go together" in run("compose", column, row, "--product", "sub", code=2).stderr
    assert "will not write" in run("compose", column, row, "--save", row, code=2).stderr


def test_transitive_reports_properties_closure_and_classes(run, files):
    [R] = files(SIMILAR)
    text = run("transitive", R, "--level", "0.5").stdout
    assert "no: R(oak, elm) = 0.8 and R(elm, ivy) = 0.4 ask for at least 0.4, but R(oak, ivy) = 0" in text
    assert "2: {oak, elm}, {ivy}" in text
    found = json.loads(run("transitive", R, "--level", "0.5", "--level", "0.4", "--json").stdout)
    assert found["closure"] == [["1", "0.8", "0.4"], ["0.8", "1", "0.4"], ["0.4", "0.4", "1"]]
    assert (found["symmetric"], found["transitive"], found["transitive_witness"]) == (True, False, [1, 2, 3])
    assert found["classes"] == {"0.5": [[1, 2], [3]], "0.4": [[1, 2, 3]]}


def test_transitive_takes_a_list_of_edges(run, files):
    [edges] = files("from,to,degree\na,b,0.8\nb,c,0.5\n")
    found = json.loads(run("transitive", edges, "--triples", "--composition", "max-product", "--json").stdout)
    assert found["closure"] == [["0", "0.8", "0.4"], ["0", "0", "0.5"], ["0", "0", "0"]]
    assert "missing" in run("transitive", edges, "--triples", "--composition", "min-max", code=2).stderr
    [distances] = files("a,b,0.8\nb,a,0.5\n")
    assert "Transitive   yes" in run("transitive", distances, "--triples", "--composition", "min-max").stdout


def test_transitive_saves_nothing_if_there_are_no_classes(run, files, tmp_path):
    [R], saved = files(SIMILAR), tmp_path / "closure.csv"
    result = run("transitive", R, "--composition", "max-product", "--level", "0.4", "--save", saved, code=2)
    assert "no classes at level 0.4" in result.stderr
    assert not saved.exists()
    assert "is not one of" in run("transitive", R, "--composition", "min-godel", code=2).stderr
