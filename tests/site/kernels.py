"""Cells run by the site's kernel: in Pyodide under Node.js, or in this computer's Python."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.release.site.in_browser.kernel import BrowserKernel, execute_request


@dataclass(frozen=True)
class Ran:
    messages: list

    def contents(self, *kinds):
        return [message["content"] for message in self.messages if message["msgType"] in kinds]

    @property
    def error(self):
        return next((f"{each['ename']}: {each['evalue']}" for each in self.contents("error")), "")

    @property
    def printed(self):
        return "".join(each["text"] for each in self.contents("stream"))

    @property
    def shown(self):
        """What it displayed last, by media type."""
        return [{}, *(each["data"] for each in self.contents("display_data", "execute_result"))][-1]


def in_pyodide(site, cells):
    return _run(["node", Path(__file__).with_name("run_cells.mjs"), site], cells)


def natively(cells):
    """This has the packages that the tests' Pyodide lacks."""
    return _run([sys.executable, "-m", __name__], cells)


def _run(command, cells):
    requests = json.dumps(list(map(execute_request, cells)))
    ran = subprocess.run(command, input=requests.encode(), capture_output=True, cwd=Path(__file__).parents[2])
    assert ran.returncode == 0, ran.stderr.decode()[-3000:]
    return list(map(Ran, json.loads(ran.stdout)))


if __name__ == "__main__":
    outputs = []
    kernel = BrowserKernel(lambda message, _: outputs[-1].append(json.loads(message)))
    for request in json.load(sys.stdin):
        outputs.append([])
        kernel.handle(request)
    json.dump(outputs, sys.__stdout__)
