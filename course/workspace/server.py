"""Starting JupyterLab on a workspace: on loopback, with a token, and with no request to the outside."""

import os
import secrets
import sysconfig
from pathlib import Path

from course.imports import skip_iri_grammar
from course.workspace.folder import Workspace

_LAB = Path(__file__).parent / "lab"
_UNUSED_EXTENSIONS = (
    "jupyter_lsp",
    "nbgrader.server_extensions.assignment_list",
    "nbgrader.server_extensions.course_list",
    "nbgrader.server_extensions.formgrader",
    "nbgrader.server_extensions.validate_assignment",
)


def run_lab(workspace: Workspace, *, browser: bool, port: int | None) -> None:
    skip_iri_grammar()
    from jupyterlab.labapp import LabApp

    # JupyterLab's terminal should find `ols-learn` though the environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    server = LabApp.initialize_server(_options(workspace, token, browser, port))
    print(
        f"Your lessons are in {workspace.root}. JupyterLab is at\n\n"
        f"    {server.connection_url}lab?token={token}\n\n"
        "Leave this window open while you work. To stop, press Ctrl+C here twice.",
        flush=True,
    )
    server.start()


def _options(workspace: Workspace, token: str, browser: bool, port: int | None) -> list[str]:
    """As arguments, which outrank the user's own Jupyter configuration. No other process sees them."""
    return [
        "--ServerApp.ip=127.0.0.1",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={workspace.root}",
        *([] if port is None else [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]),
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.open_browser={browser}",
        "--ServerApp.allow_root=True",
        "--ServerApp.log_level=ERROR",
        "--LabApp.log_level=ERROR",
        "--MappingKernelManager.transport_encryption=auto",
        "--ServerApp.kernel_spec_manager_class=course.workspace.kernels.OwnKernel",
        "--ServerApp.jpserver_extensions=course.workspace.extension=True",
        *(f"--ServerApp.jpserver_extensions={name}=False" for name in _UNUSED_EXTENSIONS),
        f"--LabApp.extra_labextensions_path={_LAB / 'extensions'}",
        f"--LabApp.app_settings_dir={_LAB / 'settings'}",
        *([f"--LabApp.workspaces_dir={workspace.layout}"] if os.access(workspace.root, os.W_OK) else []),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
