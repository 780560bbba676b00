import json

import jsonschema
from click.testing import CliRunner

from fuzzyexact.cli import main

CHOICE = ["--operation", "weights", "--composition", "max-product"]


def run(*arguments):
    return CliRunner().invoke(main, ["vectors", *map(str, arguments)])


def test_the_chosen_vectors_obey_the_printed_schema():
    suite = json.loads(run(*CHOICE, "--json").stdout)
    jsonschema.validate(suite, json.loads(run("--schema").stdout))
    assert {vector["id"].rpartition("/")[0] for vector in suite["vectors"]} == {"max-product/weights"}


def test_a_file_gets_what_standard_output_would(tmp_path):
    assert run(*CHOICE, "-o", tmp_path / "vectors.json").stdout == ""
    assert (tmp_path / "vectors.json").read_text() == run(*CHOICE).stdout


def test_bad_input_exits_2(tmp_path):
    assert "did you mean 'weights'?" in run("--operation", "wieghts").stderr
    assert run(*CHOICE, "-o", tmp_path / "absent" / "vectors.json").exit_code == 2
