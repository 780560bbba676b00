import json

import jsonschema

CHOICE = ["--operation", "weights", "--composition", "max-product"]


def test_the_chosen_vectors_obey_the_printed_schema(run):
    suite = json.loads(run("vectors", *CHOICE, "--json").stdout)
    jsonschema.validate(suite, json.loads(run("vectors", "--schema").stdout))
    assert {vector["id"].rpartition("/")[0] for vector in suite["vectors"]} == {"max-product/weights"}


def test_a_file_gets_what_standard_output_would(run, tmp_path):
    assert run("vectors", *CHOICE, "-o", tmp_path / "vectors.json").stdout == ""
    assert (tmp_path / "vectors.json").read_text() == run("vectors", *CHOICE).stdout


def test_bad_input_exits_2(run, tmp_path):
    assert "did you mean 'weights'?" in run("vectors", "--operation", "wieghts", code=2).stderr
    assert "absent" in run("vectors", *CHOICE, "-o", tmp_path / "absent" / "vectors.json", code=2).stderr
