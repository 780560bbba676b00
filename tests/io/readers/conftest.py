import pytest

import fuzzyexact as fx


@pytest.fixture
def read(tmp_path):
    """Save a text under a name, and read it back. The name may end in a colon and a part."""

    def read(text, name="A.csv", **options):
        path = tmp_path / name.partition(":")[0]
        path.unlink(missing_ok=True)  # Some file systems flush to disk when a file is overwritten.
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return fx.read(tmp_path / name, name=name, **options)

    return read
