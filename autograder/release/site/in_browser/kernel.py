"""IPython behind Jupyter's messages. ipykernel cannot serve, since it needs sockets and threads."""

import base64
import builtins
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

import comm
from IPython.core.completer import provisionalcompleter, rectify_completions
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import StdinNotImplementedError, UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.tokenutil import token_at_cursor
from traitlets.config import Config

Content = dict[str, Any]

MOST_CHARACTERS = 100_000
MOST_DISPLAYS = 500
"""For one run of a cell. A loop that printed without end would freeze the page, Stop button and all."""


def execute_request(code: str) -> str:
    """The message with which a notebook runs a cell."""
    content: Content = {"code": code, "silent": False, "store_history": True, "user_expressions": {}}
    return json.dumps({"header": {"msg_type": "execute_request"}, "content": content})


class BrowserKernel:
    """`send` takes a message for the page, as JSON, and its binary buffers."""

    def __init__(self, send: Callable[[str, list[bytes]], None]) -> None:
        self._send, self._request = send, Content()
        self._characters = self._displays = 0
        config = Config({"HistoryManager": {"enabled": False}, "Completer": {"use_jedi": False}})
        self.shell = _PageShell.instance(
            config=config, displayhook_class=_PageResult, display_pub_class=_PageDisplays
        )
        self.shell.kernel, self.shell.autoawait = self, False
        self.comm_manager = comm.get_comm_manager()
        comm.create_comm = _PageComm
        sys.stdout, sys.stderr = _PageStream("stdout", self), _PageStream("stderr", self)
        builtins.input = _refuse_input
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"

    def handle(self, message: str, buffers: Sequence[bytes] = ()) -> str:
        """Gives the content of the reply, as JSON."""
        self._request = json.loads(message) | {"buffers": [memoryview(each) for each in buffers]}
        self._characters = self._displays = 0
        kind = self._request["header"]["msg_type"]
        if kind in ("comm_open", "comm_msg", "comm_close"):
            with suppress(KeyboardInterrupt):
                getattr(self.comm_manager, kind)(None, None, self._request)
            return "null"
        return json.dumps({"status": "ok"} | getattr(self, f"_{kind}")(self._request["content"]))

    def get_parent(self, channel: str | None = None) -> Content:
        """An Output widget asks this."""
        return self._request

    def publish(self, kind: str, content: Content, metadata: object = None, buffers: Any = None) -> None:
        message = {"msgType": kind, "content": content, "metadata": metadata or {}}
        self._send(json.dumps(message, default=_as_json, allow_nan=False), list(map(bytes, buffers or ())))

    def write(self, stream: str, text: str) -> None:
        room, self._characters = MOST_CHARACTERS - self._characters, self._characters + len(text)
        if room >= 0 and text:
            self.publish("stream", {"name": stream, "text": text[:room]})
            if len(text) > room:
                self._say_cut(f"{MOST_CHARACTERS:,} characters")

    def show(self, kind: str, content: Content) -> None:
        self._displays += 1
        if self._displays <= MOST_DISPLAYS:
            self.publish(kind, content)
        elif self._displays == MOST_DISPLAYS + 1:
            self._say_cut(f"{MOST_DISPLAYS} outputs")

    def _say_cut(self, limit: str) -> None:
        self.publish("stream", {"name": "stderr", "text": f"\nOnly the first {limit} are shown.\n"})

    def _execute_request(self, content: Content) -> Content:
        shell = self.shell
        shell.error = None
        if content["store_history"]:
            self.publish("execute_input", {"code": content["code"], "execution_count": shell.execution_count})
        result = shell.run_cell(content["code"], content["store_history"], content["silent"])
        reply = {
            "execution_count": shell.execution_count - 1,
            "user_expressions": shell.user_expressions(content["user_expressions"]),
            "payload": shell.payload_manager.read_payload(),
        }
        shell.payload_manager.clear_payload()
        if error := result.error_before_exec or result.error_in_exec:
            reply |= {"status": "error", **(shell.error or _described(type(error), error, []))}
        return reply

    def _complete_request(self, content: Content) -> Content:
        code, cursor = content["code"], content["cursor_pos"]
        with provisionalcompleter():
            found = list(rectify_completions(code, self.shell.Completer.completions(code, cursor)))
        start, end = (found[0].start, found[0].end) if found else (cursor, cursor)
        matches = [completion.text for completion in found]
        return {"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": {}}

    def _inspect_request(self, content: Content) -> Content:
        data = {}
        with suppress(KeyError):
            name = token_at_cursor(content["code"], content["cursor_pos"])
            data = self.shell.object_inspect_mime(name, content["detail_level"])
        return {"found": bool(data), "data": data, "metadata": {}}

    def _comm_info_request(self, content: Content) -> Content:
        targets = {key: each.target_name for key, each in self.comm_manager.comms.items()}
        wanted = content.get("target_name")
        return {"comms": {key: {"target_name": to} for key, to in targets.items() if wanted in (None, to)}}


class _PageShell(InteractiveShell):
    kernel: BrowserKernel
    payload_manager: Any
    error: Content | None = None

    def _showtraceback(self, etype: Any, evalue: Any, stb: Any) -> None:
        self.error = _described(etype, evalue, stb)
        self.kernel.publish("error", self.error)

    def system(self, cmd: str) -> None:
        """`!ls` and `%pip install` come here."""
        raise UsageError("A browser cannot run commands or install packages. The course needs neither.")

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib inline` calls this, and needs no event loop."""


def _kernel() -> BrowserKernel:
    return _PageShell.instance().kernel


class _PageResult(DisplayHook):
    def write_output_prompt(self) -> None:
        """The page draws its own."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        content = {"execution_count": self.prompt_count, "data": format_dict, "metadata": md_dict or {}}
        _kernel().show("execute_result", content)

    def finish_displayhook(self) -> None:
        """A terminal would want an empty line here."""
        self._is_active = False


class _PageDisplays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        content = {"data": data, "metadata": metadata or {}, "transient": options.get("transient") or {}}
        _kernel().show("update_display_data" if options.get("update") else "display_data", content)

    def clear_output(self, wait: bool = False) -> None:
        _kernel().show("clear_output", {"wait": wait})


class _PageComm(comm.base_comm.BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
    ) -> None:
        _kernel().publish(msg_type, {"data": data or {}, "comm_id": self.comm_id, **keys}, metadata, buffers)


class _PageStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, kernel: BrowserKernel) -> None:
        self.name, self._kernel = name, kernel

    def write(self, text: str) -> int:
        self._kernel.write(self.name, text)
        return len(text)


def _described(kind: type, error: BaseException, traceback: list[str]) -> Content:
    return {"ename": kind.__name__, "evalue": str(error), "traceback": traceback}


def _as_json(value: Any) -> object:
    """An image's bytes, and NumPy's numbers."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value.tolist()


def _refuse_input(prompt: object = "") -> NoReturn:
    __tracebackhide__ = True
    raise StdinNotImplementedError("input() cannot be used in the browser. Put the value in the code.")
