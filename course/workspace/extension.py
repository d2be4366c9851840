"""The Jupyter Server extension through which the start page reaches a local workspace."""

from pathlib import Path

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from course.workspace.folder import Workspace
from course.workspace.start_page import ACTIONS, PAGES, answer


class StartPage(JupyterHandler):
    def initialize(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @web.authenticated
    def get(self, name: str) -> None:
        if name not in PAGES:
            raise web.HTTPError(405)
        self.post(name)

    @web.authenticated
    def post(self, name: str) -> None:
        self.set_header("Content-Type", "application/octet-stream")
        self.finish(answer(self.workspace, f"{name}?{self.request.query}", self.request.body))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    route = url_path_join(server.base_url, "ols-learn", f"({'|'.join([*PAGES, *ACTIONS])})")
    server.web_app.add_handlers(".*", [(route, StartPage, {"workspace": Workspace(Path(server.root_dir))})])
