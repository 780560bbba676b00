"""A damaged Numba cache costs time, never the job."""

import runpy

import pytest

from fuzzyexact.compiling import Kernel


def make_unusable(path):
    """A folder in a file's place can be neither read nor written, even by root."""
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [make_unusable, lambda path: path.write_bytes(b"")])
def test_a_kernel_runs_whatever_its_cache_holds(tmp_path, monkeypatch, suffix, damage):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "doubling.py").write_text("def double(number):\n    return 2 * number\n")
    source = runpy.run_path(str(tmp_path / "doubling.py"), run_name=__name__)["double"]
    assert Kernel(source).select(large=True)(2) == 4
    (cached,) = tmp_path.rglob(f"*.{suffix}")
    damage(cached)
    assert [Kernel(source).select(large=True)(number) for number in (3, 4)] == [6, 8]
    assert cached.is_dir() or cached.stat().st_size
