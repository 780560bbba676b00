"""Claim files as pytest cases, one for each claim."""

import os
from typing import Any

from fuzzyexact.errors import InputError, import_extra
from fuzzyexact.oracle import Claim, read_claims


def claim_cases(*paths: str | os.PathLike[str]) -> list[Any]:
    """A pytest parameter for each claim in the files, named after its example and operation.

    Args:
        *paths: One or more claim files.

    Returns:
        The parameters, for `pytest.mark.parametrize`.

    Raises:
        InputError: If no file is given, or one is bad.

    Example::

        @pytest.mark.parametrize("claim", claim_cases("claims.toml"))
        def test_paper(claim):
            assert_claim(claim)
    """
    pytest = import_extra("pytest", "testing")
    if not paths:
        raise InputError("claim_cases needs at least one claim file")  # pytest would skip the test.
    return [pytest.param(claim, id=str(claim)) for path in paths for claim in read_claims(path)]


def assert_claim(claim: Claim) -> None:
    """Fail, with the right answer and a witness, unless a claim holds or has its recorded verdict.

    Args:
        claim: From `claim_cases` or `oracle.read_claims`.

    Raises:
        AssertionError: If it does not.

    >>> from fuzzyexact.oracle import paper_claims
    >>> assert_claim(paper_claims()[0])
    """
    __tracebackhide__ = True
    if not (finding := claim.verify()):
        raise AssertionError(str(finding))
