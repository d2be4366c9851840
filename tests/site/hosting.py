"""A plain file server on loopback, which notes what it is asked for. The benchmark uses it too."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# It forbids nothing. It has the browser report each request that a page or a worker makes to another host.
REPORT_OTHER_HOSTS = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; report-uri /report"


@dataclass
class Host:
    base: str = ""
    bytes_sent: int = 0
    asked: list = field(default_factory=list)
    not_found: list = field(default_factory=list)
    elsewhere: list = field(default_factory=list)
    """The addresses on other hosts that a page asked for."""

    def url(self, path=""):
        return self.base + path


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def end_headers(self):
        self.send_header("Content-Security-Policy-Report-Only", REPORT_OTHER_HOSTS)
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def send_head(self):
        # As a browser's proxy it also gets, and refuses, the browser's own calls.
        return super().send_head() if self.path.startswith("/") else self.send_error(403)

    def do_POST(self):
        if self.path != "/report":
            return self.send_error(403)
        report = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.host.elsewhere.append(report["csp-report"]["blocked-uri"])
        self.send_response(204)
        self.end_headers()

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.host.bytes_sent += len(content)
        outputfile.write(content)

    def log_request(self, code="-", size="-"):
        if self.path.startswith("/"):
            (self.server.host.not_found if code == 404 else self.server.host.asked).append(self.path)

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()


@contextmanager
def hosting(folder, path=""):
    """Serves `folder`. The host's addresses begin at `path` within it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
    server.host = Host(f"http://127.0.0.1:{server.server_port}/{path}")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server.host
    finally:
        server.shutdown()
        server.server_close()
