"""Start a fresh process for a notebook: forked on Linux, or spawned on any system."""

import os
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Self

from autograder.sandbox import scratch, wire
from autograder.sandbox.means import Means
from autograder.sandbox.parent.account import Account
from autograder.sandbox.parent.choice import best_means
from autograder.sandbox.parent.process import Process, SandboxError
from autograder.sandbox.parent.watchdog import kill_with_children

# What Python needs in order to start, and matplotlib to find its list of fonts.
_INHERITED = (
    *("HOME", "XDG_CACHE_HOME", "MPLCONFIGDIR", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"),
    *("PYTHONUSERBASE", "PYTHONNOUSERSITE", "APPDATA"),
    *("SYSTEMROOT", "USERPROFILE", "LOCALAPPDATA", "TEMP", *(["PATH"] if os.name == "nt" else [])),
)
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SET = {
    **ONE_THREAD,
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",
}


class Sandbox(ABC):
    """Holds one process at a time."""

    def __init__(self, means: Means, private: Collection[Path] = ()) -> None:
        """`private` folders stay unreadable even if they lie among Python's libraries."""
        self.means, self._private = means, private
        self.scratch = Path(tempfile.mkdtemp(prefix="ols-grading-")).resolve()

    @abstractmethod
    def start(self, files: Mapping[str, Path]) -> Process:
        """A new process, in a folder that holds only `files`."""

    def close(self) -> None:
        scratch.remove(self.scratch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _program(
        self, account: int = 0, modules: Collection[str] = (), **streams: Any
    ) -> subprocess.Popen[bytes]:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        arguments = [self.means.value, self.scratch, account, ",".join(modules), *self._private]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "autograder.sandbox.child", *map(str, arguments)],
            env=environment | _SET | {"IPYTHONDIR": str(self.scratch)},
            cwd=self.scratch,
            start_new_session=True,
            **streams,
        )


class Forked(Sandbox):
    """Forks from a server that has imported the libraries and has seen nothing of the course or the class."""

    def __init__(self, means: Means, private: Collection[Path], modules: Collection[str] = ()) -> None:
        """`modules` are those that most notebooks will import. The server may do that for them, once."""
        self.account = Account() if means is Means.SEPARATE_USER else None
        super().__init__(means, private)
        self._control, theirs = socket.socketpair()
        with theirs:
            number = self.account.number if self.account else 0
            self._server = self._program(number, modules, stdin=theirs, stdout=subprocess.DEVNULL)
        self._ready = False

    def start(self, files: Mapping[str, Path]) -> Process:
        self._ready = self._ready or bool(self._tell(b""))
        scratch.fill(self.scratch, files)
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        try:
            socket.send_fds(self._control, [b"+"], [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        return Process(*pipes, self._is_overfull, self._end)

    def close(self) -> None:
        self._control.close()
        self._server.kill()
        self._server.wait()
        if self.account:
            self.account.release()
        super().close()

    def _is_overfull(self) -> bool:
        return scratch.is_overfull(self.scratch, self.account.strays() if self.account else ())

    def _end(self) -> bool:
        killed = self._tell(b"-") == wire.KILLED
        if self.account:
            self.account.sweep()
        return killed

    def _tell(self, message: bytes) -> bytes:
        try:
            self._control.sendall(message)
            if answer := self._control.recv(1):
                return answer
        except OSError:
            pass
        raise SandboxError("the server that starts students' processes has stopped")


class Spawned(Sandbox):
    """Starts a new interpreter each time. macOS's own libraries can crash a forked one."""

    def start(self, files: Mapping[str, Path]) -> Process:
        scratch.fill(self.scratch, files)
        child = self._program(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert child.stdin and child.stdout

        def end() -> bool:
            kill_with_children(child.pid)
            child.wait()
            return False

        return Process(child.stdin, child.stdout, lambda: scratch.is_overfull(self.scratch), end)


def open_sandbox(course_folder: Path, *, confined: bool, modules: Collection[str] = ()) -> Sandbox:
    """No student's code may run in a confined one before it has passed the probe."""
    means, private = best_means() if confined else Means.UNCONFINED, [course_folder, Path.home()]
    if means in (Means.LANDLOCK, Means.SEPARATE_USER):
        return Forked(means, private, modules)
    return Spawned(means, private)
