"""The two papers that fuzzyexact implements, shipped as claim files with their verdicts recorded."""

from importlib.resources import files

from fuzzyexact.oracle.claims.files import parse_claims
from fuzzyexact.oracle.claims.findings import Claim, Verification

PAPERS = ("baaj.toml", "sgd.toml")


def shipped(name: str) -> bytes:
    """The content of a data file of the oracle."""
    return files("fuzzyexact.oracle").joinpath("data", name).read_bytes()


def paper_claims() -> list[Claim]:
    """What the two papers print.

    Returns:
        The claims, each with its recorded verdict.

    >>> paper_claims()[0].file
    'baaj.toml'
    """
    return [claim for name in PAPERS for claim in parse_claims(shipped(name), name)]


def verify_papers() -> Verification:
    """Recompute what the two papers print.

    Returns:
        The findings. They pass if each verdict is the recorded one.

    >>> result = verify_papers()
    >>> result.passed, result.count("refuted")
    (True, 4)
    """
    return Verification([claim.verify() for claim in paper_claims()])
