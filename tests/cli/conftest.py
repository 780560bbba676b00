import itertools

import pytest
from click.testing import CliRunner

import fuzzyexact as fx
from fuzzyexact.cli import main


@pytest.fixture
def run():
    """Run a command, and check its exit code."""

    def invoke(*arguments, code=0, **options):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    return invoke


@pytest.fixture
def files(tmp_path):
    """Save each text or array as a CSV file."""
    paths = (tmp_path / f"input{number}.csv" for number in itertools.count())

    def save(content):
        path = next(paths)
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            fx.write(content, path)
        return path

    return lambda *contents: [save(content) for content in contents]
