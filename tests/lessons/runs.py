"""A lesson's code cells, run in order, with what each prints and the names that it leaves."""

import io
from contextlib import redirect_stdout
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt

from tests import masters


@cache
def states(lesson, folder="source"):
    """Cell id -> the names after that cell, with its output as `printed`. No check or widget is run."""
    namespace, found = {"__name__": "__main__"}, {}
    with plt.ioff(), patch.object(plt, "show", lambda: plt.close("all")):
        for name, cell in masters.cells(lesson, folder).items():
            if cell["cell_type"] == "code" and not name.endswith(("-check", "-explorer", "-card")):
                with redirect_stdout(io.StringIO()) as output:
                    exec(cell["source"], namespace)
                found[name] = SimpleNamespace(**namespace, printed=output.getvalue())
    return found


def results(lesson, cell, folder):
    """What a cell prints, without the line that says whose function it used."""
    lines = states(lesson, folder)[cell].printed.splitlines()
    return [line for line in lines if not line.startswith(("This uses your", "Your "))]


def assert_stated(lesson, *phrases):
    """A minus sign may be written either way."""
    prose = masters.prose(lesson).replace("−", "-")
    assert [phrase for phrase in phrases if phrase not in prose] == []


def listed(vector):
    """As the prose writes a vector: (1, -0.5)."""
    return f"({', '.join(f'{round(float(entry), 9):zg}' for entry in vector)})"
