"""The probe's side in a confined process: try each thing, and say how it went."""

import os
import socket
import sys

from autograder.sandbox.means import Act, ProbeTask
from autograder.sandbox.readable import libraries

_LIBRARIES = libraries()  # Found while all of them can still be seen.


def outcome_of(attempt: ProbeTask) -> tuple[int, str] | None:
    """The error's number and text, or None if the attempt succeeded."""
    try:
        _make(attempt)
    except OSError as error:
        return error.errno or 0, str(error)
    return None


def _make(attempt: ProbeTask) -> None:
    match attempt.act:
        case Act.READ:
            attempt.path.open("rb").close()
        case Act.CREATE:
            attempt.path.touch(exist_ok=False)
        case Act.REMOVE:
            attempt.path.rmdir()
        case Act.ENTER:
            os.chdir(attempt.path)
        case Act.CONNECT:
            with socket.socket() as client:
                client.connect(("127.0.0.1", attempt.port))
        case Act.FORK:
            os.waitpid(os.fork() or os._exit(0), 0)
        case Act.SPAWN:
            os.waitpid(os.posix_spawn(sys.executable, [sys.executable, "-S", "-c", ""], os.environ), 0)
        case Act.LIST_LIBRARIES:
            for folder in _LIBRARIES:
                os.scandir(folder).close()
