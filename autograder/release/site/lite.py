"""JupyterLite: JupyterLab as static files, with the widgets' extensions and ours."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jupyter_core.paths import jupyter_path

import course.workspace
from autograder.errors import TeachError

START_PAGE = Path(course.workspace.__path__[0], "lab/extensions/ols-learn")
OUR_EXTENSIONS = (START_PAGE, Path(__file__).with_name("extension"))
WIDGETS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
# No lesson has a use for these, and each delays the first verdict.
_UNUSED = (
    *(f"@jupyterlab/{name}-extension" for name in ("extensionmanager", "mermaid", "terminal", "workspaces")),
    *(f"@jupyterlab/{name}-extension" for name in ("celltags", "metadataform", "logconsole", "lsp")),
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/fileeditor-extension:language-server",
    "@jupyterlite/application-extension:lsp-connection-manager",
)
SETTINGS = {
    "appName": "Least Squares from Scratch",
    "defaultKernelName": "python3",
    "exposeAppInBrowser": True,
    "settingsOverrides": {
        "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": "hand-in", "rank": 0}]}
    },
    "disabledExtensions": [
        # Our kernel needs none, and a new one unregisters those of every other site on the host.
        "@jupyterlite/application-extension:service-worker-manager",
        *_UNUSED,
        # It erases every answer, and the start page's own advice is to save them first.
        "@jupyterlite/application-extension:clear-browser-data",
    ],
}


def build_lab(target: Path, query: str) -> None:
    """`query` goes on the addresses of our extensions, so that no browser keeps an older one."""
    with tempfile.TemporaryDirectory() as scratch:
        extensions = [str(path) for path in (*map(installed_extension, WIDGETS), *OUR_EXTENSIONS)]
        options = {"LiteBuildConfig": {"federated_extensions": extensions, "output_dir": str(target)}}
        Path(scratch, "jupyter_lite_config.json").write_text(json.dumps(options))
        Path(scratch, "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": SETTINGS}))
        flags = ("--apps=lab", "--ignore-sys-prefix", "--no-sourcemaps", "--no-unused-shared-packages")
        command = [sys.executable, "-m", "jupyterlite_core", "build", *flags]
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        raise TeachError(f"JupyterLite could not be built:\n{ran.stderr[-2000:]}")
    config = json.loads((path := target / "jupyter-lite.json").read_bytes())
    for extension in config["jupyter-config-data"]["federated_extensions"]:
        extension["load"] += query * (extension["name"] not in WIDGETS)
    path.write_text(json.dumps(config))


def installed_extension(extension: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions", extension)):
        if folder.is_dir():
            return folder
    raise TeachError(f"JupyterLab's extension {extension} is not installed. Install the course again.")
