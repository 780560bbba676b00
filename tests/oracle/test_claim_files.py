import re
from pathlib import Path

import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import OPERATIONS, verify
from fuzzyexact.oracle.claims.files import MAX_BYTES
from fuzzyexact.sides import mirrored_name
from fuzzyexact.testing.claims import assert_claim, claim_cases

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
SYSTEM = '[[example]]\nname = "E"\nA = "0.5; 0.21"\nb = [0.58, 0.05]\n'


@pytest.fixture
def verified(tmp_path):
    def run(content):
        path = tmp_path / "claims.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return verify(path)

    return run


@pytest.mark.parametrize(
    "claim", claim_cases(HERE / "published.toml", HERE / "hard.toml", EXAMPLES / "claims.toml")
)
def test_claim(claim):
    assert_claim(claim)


def test_a_refuted_claim_fails_its_pytest_case_and_names_a_missing_solution():
    case = claim_cases(EXAMPLES / "incomplete_list.toml")[-1]
    assert case.id.endswith("minimal_solutions")
    with pytest.raises(AssertionError, match=r"3 of 5 and misses \[0, 0.5, 0, 0.6, 0, 0\]"):
        assert_claim(*case.values)
    with pytest.raises(fx.InputError):
        claim_cases()


def statuses(result):
    return [finding.verdict.status for finding in result.findings]


@pytest.mark.parametrize(
    "body",
    [
        'A = "0.7 0.4"\nrelation = ">="\nb = [0.4]\nclaims.minimal_solutions = [[0.4, 0], [0, 0.4]]',
        'A = "0.7 0.4"\nrelation = "≤"\nb = [0.4]\nclaims.greatest_solution = [0.4, 1]',
        'A = "0.7 0.4"\nlower = [0.5]\nupper = [0.6]\nclaims.solution_boxes = [["0.5 0", "0.6 1"]]',
        'A = "0.7 0.4"\nlower = [0.8]\nclaims = { is_consistent = false, solution = [] }',
        'A = "0.7 0.4"\nlower = [0.8]\nclaims.greatest_between = "none"',
        'composition = "min-max"\nA = "0.3 0.6"\nupper = [0.6]\nclaims.maximal_solutions = "0.6 1; 1 0.6"',
        'unknown = "left"\nA = "0.7 0.4 0; 0.5 0.6 0"\nb = "0.7 0.5 0"\nclaims.greatest_solution = [1, 0.5]',
        'unknown = "left"\nX = "0.7 0.4"\nY = "0.2 0.3 0.7"\nclaims.weights = "0.2 0 1; 0 0.3 0"',
        'A = [0.8, 0.5]\nB = "0.7 0.4; 0.5 0.6"\nclaims.compose = [0.7, 0.5]',
        'X = "0.5; 0.21"\nY = [0.58, 0.05]\nclaims = { learning_error = 0.16, weights = [0.9] }',
    ],
)
def test_each_kind_of_statement(verified, body):
    assert set(statuses(verified(f"[[example]]\n{body}"))) == {"exact"}


def test_a_row_vector_statement_is_refuted_at_a_column(verified):
    result = verified(
        '[[example]]\nunknown = "left"\nA = "0.7 0.4; 0.5 0.6"\nb = "0.7 0.5"\nclaims.solution = [1, 1]'
    )
    assert result.findings[0].verdict.witness == "column 2 of x∘A is max(0.4, 0.6) = 0.6, not 0.5"


def test_trailing_zeros_count_as_printed_digits(verified):
    third = '[[example]]\ncomposition = "max-product"\nA = "0.9"\nb = [0.3]\nclaims.greatest_solution = '
    assert statuses(verified(f"{third}[0.33]\n{third}[0.330]\n{third}'0.330'")) == [
        "approximate",
        "refuted",
        "refuted",
    ]


def test_a_file_may_state_its_rounding_or_tolerance(verified):
    assert statuses(verified(SYSTEM + "claims.distance = 0.2")) == ["refuted"]
    assert statuses(verified(SYSTEM + "decimals = 1\nclaims.distance = 0.2")) == ["approximate"]
    assert statuses(verified(SYSTEM + "tolerance = 0.01\nclaims.distance = 0.17")) == ["approximate"]


@pytest.mark.parametrize(
    ("answer", "expect", "passed"),
    [
        (0.2, "refuted", True),
        (0.16, "refuted", False),
        (0.2, "refuted: the value is 0.16, not 0.2", True),
        (0.3, "refuted: the value is 0.16, not 0.2", False),
        (0.16, "approximate", False),
    ],
)
def test_a_recorded_verdict(verified, answer, expect, passed):
    assert verified(f'{SYSTEM}claims.distance = {answer}\nexpect.distance = "{expect}"').passed == passed


def test_files_from_windows(verified):
    assert verified(("\ufeff" + SYSTEM + "claims.distance = 0.16\n").replace("\n", "\r\n"))


CLAIM = "claims.distance = 0.16\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "there are no claims"),
        ("example = []", "there are no claims"),
        (SYSTEM, "E: it has no claims"),
        (SYSTEM + "claims = {}", "E: it has no claims"),
        (SYSTEM + "claims = 3", "claims must be a table"),
        (SYSTEM + "claim.distance = 0.16", "did you mean 'claims'"),
        (SYSTEM + "claims.distnace = 0.16", "did you mean 'distance'"),
        (SYSTEM + "claims.consistent = true", "did you mean 'is_consistent'"),
        (SYSTEM + CLAIM + 'compositon = "min-max"', "did you mean 'composition'"),
        (SYSTEM + CLAIM + 'composition = "maxmin"', "composition must be one of 'max-min'"),
        (SYSTEM + "distance = 0.16", "write it as claims.distance"),
        (SYSTEM + '[example.claims]\ndistance = 0.16\ncomposition = "min-max"', "move it above"),
        (SYSTEM.replace("example", "examples") + CLAIM, "did you mean 'example'"),
        (SYSTEM.replace("A =", "a =") + CLAIM, "did you mean 'A'"),
        (SYSTEM.replace("0.58", "1.58") + CLAIM, "E: b, entry 1: 1.58 is outside"),
        (SYSTEM.replace("0.58,", "") + CLAIM, "E: distance: b has 1 entry but A has 2 rows"),
        (SYSTEM.replace("0.58", "1/3") + CLAIM, "line 4.*1/3, 0.05.*quotes around text, fractions"),
        (SYSTEM + 'claims.distance = "small"', "E: distance: the answer"),
        (SYSTEM + "claims.distance = 2020-01-01", "E: distance: the answer"),
        (SYSTEM + "claims.lowest_solution = [1]", "use greatest_solution"),
        (SYSTEM + "claims.weights = [1]", "weights needs X and Y"),
        (SYSTEM + CLAIM + 'relation = ">="', "distance is about equations"),
        (SYSTEM + CLAIM + 'relation = "<"', "relation must be"),
        (SYSTEM + CLAIM + "lower = [0, 0]", "not both"),
        (SYSTEM + CLAIM + 'expect.distance = "refute"', "did you mean 'refuted'"),
        (SYSTEM + CLAIM + 'expect.distanc = "refuted"', "did you mean 'distance'"),
        (SYSTEM + CLAIM + "decimals = 0", "decimals must be a whole number"),
        (SYSTEM + CLAIM + 'continues = "F"', "unknown earlier example 'F'"),
        (SYSTEM + CLAIM + "output = 1", "output sets A and b"),
        (
            SYSTEM + CLAIM + '[[example]]\ncontinues = "E"\nb.from = "greatest_solution"\n' + CLAIM,
            "there is none",
        ),
        ('composition = "min-max"\n' + SYSTEM + CLAIM, "composition belongs to an example"),
        (SYSTEM.replace("b = ", "b =\xa0") + CLAIM, r"'b =\\xa0\[0.58"),
        (
            '[[example]]\nname = "E"\nA = "1 1"\nb = [1]\nclaims.distance = 0\n'
            '[[example]]\ncontinues = "E"\nx.from = "minimal_solutions"\nclaims.image = [1]',
            "that is not one vector",
        ),
        (SYSTEM.replace('"E"', "4") + CLAIM, "name must be text in quotes"),
        (SYSTEM + CLAIM + 'unknown = "row"', 'unknown must be "right"'),
        (SYSTEM + CLAIM + "decimals = 2\ntolerance = 0.1", "decimals or tolerance"),
        ('[[example]]\nA = "1"\nrelation = ">="\n' + CLAIM, "needs b"),
        ("[[example]]\noutput = 1\n" + CLAIM, "output needs X and Y"),
        ("[[example]]\nstack = []\n" + CLAIM, "stack must be a list"),
        ('[[example]]\nstack = [{ A = "1" }]\n' + CLAIM, "part 1 of stack: it needs A and b"),
        ('[[example]]\nX = "1"\nY = "1"\nW = "1; 1"\nclaims.sample_errors = 0', "W is for 2 outputs"),
        ("version = 2\n" + SYSTEM + CLAIM, "reads version 1, not 2"),
        ((SYSTEM + CLAIM).encode("utf-16"), "save it as UTF-8"),
        pytest.param("x = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than the limit", id="large"),
    ],
)
def test_bad_files_name_the_cause(verified, content, message):
    with pytest.raises(fx.InputError, match=rf"claims\.toml.*{message}"):
        verified(content)


def test_the_tables_name_every_operation():
    guide = (EXAMPLES.parent / "docs" / "claims.md").read_text(encoding="utf-8")
    # The page gives the rule for these prefixes, and each name after one.
    names = {re.sub("^(left_)?matrix_(?!complement)|^absolute_|^squared_", "", name) for name in OPERATIONS}
    assert [name for name in names if not {name, mirrored_name(name)} & set(guide.split("`"))] == []


def test_names_stay_text_in_a_terminal(verified):
    assert "\x1b" not in str(verified(SYSTEM.replace('"E"', r'"\u001b[2J"') + CLAIM))


def test_a_claim_file_of_version_1_keeps_the_verdicts_that_the_first_release_gave():
    statuses = [finding.verdict.status for finding in verify(HERE / "stored" / "claims_1.toml").findings]
    assert statuses == ["exact", "exact", "approximate", "exact", "exact", "exact"]
