import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_claims_that_hold(run):
    result = run("verify", EXAMPLES / "claims.toml")
    assert "greatest_solution holds to the printed precision\n  right answer: [1/3, 0.5]" in result.stdout
    assert result.stdout.endswith("6 claims: 5 exact, 1 approximate.\n")


def test_the_published_list_of_three_is_refuted(run):
    result = run("verify", EXAMPLES / "claims.toml", EXAMPLES / "incomplete_list.toml", code=1)
    assert "the list has 3 of 5 and misses [0, 0.5, 0, 0.6, 0, 0]" in result.stdout
    assert "incomplete_list.toml" in result.stdout


def test_json(run):
    result = run("verify", EXAMPLES / "incomplete_list.toml", "--json", code=1)
    report = json.loads(result.stdout)
    assert (report["passed"], report["exact"], report["refuted"]) == (False, 2, 1)
    assert report["claims"][2]["vector"] == ["0", "0.5", "0", "0.6", "0", "0"]
    assert ["2/3", "0.5", "1", "0", "0", "0"] in report["claims"][2]["expected"]


SYSTEM = '[[example]]\nA = "1"\nb = "1"\n'


def test_standard_input(run):
    assert "distance holds exactly" in run("verify", "-", input=SYSTEM + "claims.distance = 0").stdout


def test_bad_input_exits_2(run, tmp_path):
    for file, text, message in [
        ("-", "# nothing yet", "standard input: there are no claims"),
        ("-", SYSTEM + "claims.distanse = 0", "did you mean 'distance'?"),
        (tmp_path / "absent.toml", None, "cannot read"),
        (tmp_path, None, "cannot read"),
    ]:
        result = run("verify", file, input=text, code=2)
        assert result.stdout == ""
        assert message in result.stderr
