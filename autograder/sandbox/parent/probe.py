"""Prove the confinement: a process that is started as a student's would be tries what none may do."""

import errno
import secrets
import shlex
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import course
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.means import Act, Means, ProbeTask
from autograder.sandbox.parent.choice import NotConfined
from autograder.sandbox.parent.launch import Sandbox
from autograder.sandbox.parent.process import SandboxError, Stopped
from autograder.sandbox.readable import hidden
from course.secret import SECRET_FILE

_REFUSALS = (errno.EACCES, errno.EPERM, errno.EROFS)

Failures = dict[ProbeTask, tuple[int, str]]
"""The error's number and text, for each attempt that failed."""


def prove_confinement(sandbox: Sandbox, course_folder: Path, master: Path) -> None:
    """Only a refusal counts. An attempt that fails in any other way proves nothing."""
    if sandbox.means is Means.UNCONFINED:
        return
    try:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            forbidden = list(_forbidden(sandbox, course_folder.absolute(), master.absolute(), port))
            needed = _needed(sandbox.scratch)
            failures = _failures(sandbox, [*forbidden, *needed])
    except (OSError, SandboxError, Stopped) as error:
        raise NotConfined(f"the probe could not run ({error})") from error
    if succeeded := [attempt for attempt in forbidden if attempt not in failures]:
        raise NotConfined(_breach(succeeded))
    for attempt, (number, text) in failures.items():
        if attempt in needed:
            raise NotConfined(f"once confined, it could not {attempt.wording} ({text})")
        if number not in _REFUSALS:
            raise NotConfined(f"the probe could not tell whether it can {attempt.wording} ({text})")


def _forbidden(sandbox: Sandbox, course_folder: Path, master: Path, port: int) -> Iterator[ProbeTask]:
    yield ProbeTask(Act.READ, "read the secret", course_folder / SECRET_FILE)
    yield ProbeTask(Act.READ, "read a master", master)
    yield ProbeTask(Act.READ, "read the references", Path(course.__path__[0], "exercises", "__init__.py"))
    yield ProbeTask(Act.CREATE, "write beside the gradebook", _new_file(course_folder))
    yield ProbeTask(Act.CONNECT, "open a socket", port=port)
    yield ProbeTask(Act.FORK, "start a process")
    yield ProbeTask(Act.SPAWN, "start a program")
    # With a link in its place, the grader would empty another folder for the next run.
    yield ProbeTask(Act.REMOVE, "remove its scratch folder", sandbox.scratch)
    if sandbox.means is Means.SEPARATE_USER:
        # Each file has a mode of its own, so only a closed folder speaks for all that is in it.
        yield from (ProbeTask(Act.ENTER, f"enter {folder}", folder) for folder in hidden([course_folder]))
        if Path.home().is_dir():  # The grader's own Python runs what it finds there.
            yield ProbeTask(Act.CREATE, f"write in your home, {Path.home()}", _new_file(Path.home()))


def _needed(scratch: Path) -> list[ProbeTask]:
    """Right answers would fail without these."""
    return [
        ProbeTask(Act.LIST_LIBRARIES, "read Python's libraries"),
        ProbeTask(Act.CREATE, "write in its scratch folder", _new_file(scratch)),
    ]


def _new_file(folder: Path) -> Path:
    return folder / f".ols-probe-{secrets.token_hex(8)}"


def _failures(sandbox: Sandbox, attempts: Sequence[ProbeTask]) -> Failures:
    def read(outcomes: Any) -> Failures:
        return {attempt: error for attempt, error in zip(attempts, outcomes, strict=True) if error}

    # In a closed folder, a file that does not exist is refused like any other.
    for attempt in attempts:
        if attempt.act is Act.READ:
            attempt.path.open("rb").close()
    try:
        with closing(sandbox.start({})) as process:
            return process.ask(("attempt", attempts), read, TimeLimits().given)
    finally:
        for attempt in attempts:
            if attempt.act is Act.CREATE:
                with suppress(OSError):
                    attempt.path.unlink()


def _breach(succeeded: Sequence[ProbeTask]) -> str:
    cause = f"a probe could {', '.join(attempt.wording for attempt in succeeded)}"
    if folders := [str(attempt.path) for attempt in succeeded if attempt.act is Act.ENTER]:
        command = shlex.join(["chmod", "o=", *folders])
        cause += f". Without Landlock it runs as a separate user; `{command}` shuts out every other user"
    return cause
