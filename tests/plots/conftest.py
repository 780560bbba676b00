import pytest
from matplotlib import pyplot


@pytest.fixture(autouse=True)
def figures():
    """Every figure that a test leaves must render."""
    pyplot.switch_backend("agg")
    pyplot.close("all")
    yield
    for number in pyplot.get_fignums():
        pyplot.figure(number).canvas.draw()
    pyplot.close("all")


@pytest.fixture
def drawn():
    """The line or markers whose legend entry starts with a text, as a list of [x, y]."""

    def points(ax, start):
        (line,) = (line for line in ax.lines if line.get_label().startswith(start))
        return line.get_xydata().tolist()

    return points
