"""The libraries that a kernel starts with, taken from this installation.

They are plain Python, so the browser gets the very versions that the course is tested with.
"""

import re
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.store.files import read_files

NEEDED = ("ipython", "anywidget", "jinja2", "fsrs")
# The first two serve IPython's terminal and its slower completer. The others hold only JavaScript.
UNUSED = {"jedi", "prompt-toolkit", "jupyterlab-widgets", "widgetsnbextension"}
BROWSER = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
# Scripts, tests, what was compiled for this computer, and JavaScript that JupyterLab gets by another way.
_OF_NO_USE = re.compile(r"^\.\./|/tests/|\.(pyc|pyi|so|pyd|js|map|png)$|/RECORD$")
_OTHER_LANGUAGES = re.compile(r"^pygments/lexers/(?!__init__|_mapping|python|special)")


def libraries() -> dict[Path, bytes]:
    files = read_files(Path(__file__).with_name("in_browser"), Path("in_browser"))
    names = list(NEEDED)
    for name in names:
        installed = distribution(name)
        for file in installed.files or ():
            if not any(pattern.search(file.as_posix()) for pattern in (_OF_NO_USE, _OTHER_LANGUAGES)):
                files[Path(file)] = file.read_binary()
        for needs in map(Requirement, installed.requires or ()):
            is_new = (other := canonicalize_name(needs.name)) not in (*names, *UNUSED)
            if is_new and (needs.marker is None or needs.marker.evaluate(BROWSER)):
                names.append(other)
    return files
