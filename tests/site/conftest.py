import os
import shutil
from pathlib import Path

import pytest

from autograder.release.site.contents import whole_course
from autograder.release.site.steps import build_site
from tests.site.partial_pyodide import partial_pyodide
from tests.site.visitor import PROGRAMS


def require(programs, what):
    if not all(programs):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} must be on PATH")


@pytest.fixture(scope="session")
def pyodide():
    """OLS_PYODIDE may name a full distribution, with which no cell is left out."""
    require(map(shutil.which, ("node", "npm")), "Node.js and npm")
    return Path(os.environ.get("OLS_PYODIDE") or partial_pyodide()).resolve()


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory, pyodide):
    """The self-learner's."""
    return build_site(whole_course(), tmp_path_factory.mktemp("www") / "course", pyodide)


@pytest.fixture(params=PROGRAMS)
def browser(request):
    require(PROGRAMS[request.param], f"{request.param} and its WebDriver")
    return request.param
