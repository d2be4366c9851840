"""The program that students' processes start from. It is given a scratch folder and nothing of the course.

python -m autograder.sandbox.child MEANS SCRATCH ACCOUNT MODULE,… PRIVATE…

With Landlock or a separate user it forks a confined process whenever it is asked.
With Seatbelt, or unconfined, it serves one notebook on its standard streams.
"""

import gc
import importlib
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn

from autograder.sandbox import scratch as scratch_folder
from autograder.sandbox import wire
from autograder.sandbox.child import seatbelt
from autograder.sandbox.child.confine import Confinement, Landlock, SeparateUser
from autograder.sandbox.child.serve import prepare, serve
from autograder.sandbox.child.shell import Shell, collector
from autograder.sandbox.means import Means

# Whatever this loads or caches, no submission has to.
_WARM_UP = """
import matplotlib.pyplot as plt, numpy as np, numpy.testing, pandas as pd, math, statistics
from course import datasets, explore
x = np.random.default_rng(0).normal(size=9)
print(pd.DataFrame({"x": x}).describe(), np.linalg.lstsq(np.outer(x, x), x))
figure, axes = plt.subplots()
axes.scatter(x, x, label="a")
axes.plot(x, x)
axes.set(title="$x^2$", xlabel="x", ylabel="y")
axes.legend()
"""
# Every student's process inherits what an import leaves open, so no other library is loaded ahead.
_KNOWN_LIBRARIES = ("numpy", "scipy", "pandas", "matplotlib")


def main(means: Means, scratch: Path, account: int, modules: list[str], private: list[Path]) -> None:
    shell = prepare()
    if means is Means.LANDLOCK:
        _fork_server(shell, Landlock(scratch, private), scratch, modules)
    if means is Means.SEPARATE_USER:
        _fork_server(shell, SeparateUser(scratch, account), scratch, modules)
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _silence(0, 1)
    if means is Means.SEATBELT:
        _warm_up(shell)  # It loads system libraries that the profile need then not know of.
        _serve(shell, lambda: seatbelt.enter(scratch, private), scratch, *pipes)
    _serve(shell, lambda: None, scratch, *pipes)


def _fork_server(shell: Shell, confinement: Confinement, scratch: Path, modules: list[str]) -> NoReturn:
    _load_ahead(modules)
    _warm_up(shell)
    gc.freeze()
    try:
        _fork_on_request(socket.socket(fileno=os.dup(0)), shell, confinement, scratch)
    finally:
        scratch_folder.remove(scratch)
        os._exit(0)


def _warm_up(shell: Shell) -> None:
    error = shell.execute(_WARM_UP, students=False, shown=True)
    sys.stderr = sys.__stderr__
    if error:
        raise error
    shell.reset(new_session=False)
    collector.take()


def _load_ahead(modules: list[str]) -> None:
    for name in modules:
        if name.partition(".")[0] in _KNOWN_LIBRARIES:
            with suppress(ImportError):  # In `from scipy.stats import t`, the last part is no module.
                importlib.import_module(name)


def _fork_on_request(control: socket.socket, shell: Shell, confinement: Confinement, scratch: Path) -> None:
    """A request brings two pipes. The next byte, or the grader's death, ends the child."""
    control.send(b".")
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        if (child := os.fork()) == 0:
            control.close()
            _serve(shell, confinement.enter, scratch, os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"))
        for pipe in pipes:
            os.close(pipe)
        try:
            asked = control.recv(1)
        finally:
            killed = _end(child)
        if asked:
            control.send(wire.KILLED if killed else b".")


def _end(child: int) -> bool:
    """Whether someone else had killed it. Stopping it first tells their signal from ours."""
    os.kill(child, signal.SIGSTOP)
    _, status = os.waitpid(child, os.WUNTRACED)
    if os.WIFSTOPPED(status):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    return os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGKILL, signal.SIGTERM)


def _serve(
    shell: Shell, confine: Callable[[], None], scratch: Path, requests: IO[bytes], replies: IO[bytes]
) -> NoReturn:
    try:
        _silence(0, 1, 2)
        confine()
    except Exception as error:
        wire.send(replies, wire.dumps([wire.FAILED, f"{type(error).__name__}: {error}"]))
    else:
        serve(shell, requests, replies, scratch)
    finally:
        os._exit(0)  # A thread that the student started must not keep the process alive.


def _silence(*streams: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in streams:
        os.dup2(nowhere, stream)
    os.close(nowhere)


if __name__ == "__main__":
    _, means, scratch, account, modules, *private = sys.argv
    main(Means(means), Path(scratch), int(account), modules.split(","), list(map(Path, private)))
