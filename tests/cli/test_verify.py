import json
from pathlib import Path

from click.testing import CliRunner

from fuzzyexact.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], input=stdin)


def test_claims_that_hold():
    result = run(EXAMPLES / "claims.toml")
    assert result.exit_code == 0
    assert "greatest_solution holds to the printed precision\n  right answer: [1/3, 0.5]" in result.stdout
    assert result.stdout.endswith("6 claims: 5 exact, 1 approximate.\n")


def test_the_published_list_of_three_is_refuted():
    result = run(EXAMPLES / "claims.toml", EXAMPLES / "incomplete_list.toml")
    assert result.exit_code == 1
    assert "the list has 3 of 5 and misses [0, 0.5, 0, 0.6, 0, 0]" in result.stdout
    assert "incomplete_list.toml" in result.stdout


def test_json():
    result = run(EXAMPLES / "incomplete_list.toml", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["exact"], report["refuted"]) == (1, False, 2, 1)
    assert report["claims"][2]["vector"] == ["0", "0.5", "0", "0.6", "0", "0"]
    assert ["2/3", "0.5", "1", "0", "0", "0"] in report["claims"][2]["expected"]


def test_standard_input():
    assert run("-", stdin='[[example]]\nA = "1"\nb = "1"\nclaims.distance = 0').exit_code == 0


def test_bad_input_exits_2(tmp_path):
    for result, message in [
        (run("-", stdin="# nothing yet"), "there are no claims"),
        (run("-", stdin='[[example]]\nA = "1"\nb = "1"\nclaims.distanse = 0'), "did you mean 'distance'?"),
        (run(tmp_path / "absent.toml"), "cannot read"),
        (run(tmp_path), "cannot read"),
    ]:
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
