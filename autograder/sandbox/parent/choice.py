"""Which means of confinement this machine offers, and what to say when there is none that holds."""

import os
import platform
import sys
from pathlib import Path

from autograder.errors import TeachError
from autograder.sandbox.means import Means
from autograder.sandbox.syscalls import syscall_filter

CAPABILITIES = {"chown": 0, "dac_override": 1, "fowner": 3, "kill": 5, "setgid": 6, "setuid": 7}
"""What it takes to become a separate user, end its process and clear its files; with the kernel's numbers."""
_IN_CONTAINER = "OLS_IN_CONTAINER"


class NotConfined(TeachError):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return "\n".join([f"Students' code cannot be confined here: {self.cause}.", *_ways_on()])


def best_means() -> Means:
    """Only the probe shows whether it holds."""
    if sys.platform == "darwin":
        return Means.SEATBELT
    if sys.platform != "linux":
        raise NotConfined(f"confinement needs Linux or macOS, and this is {platform.system()}")
    try:
        syscall_filter()
    except (RuntimeError, OSError) as error:
        raise NotConfined(f"the system library libseccomp cannot be used ({error})") from error
    if has_landlock():
        return Means.LANDLOCK
    if _can_change_user():
        return Means.SEPARATE_USER
    raise NotConfined(
        "Landlock is missing, switched off or refused (it needs Linux 5.13 or later), "
        "and a separate user needs root"
    )


def has_landlock() -> bool:
    import landlockpy

    try:
        return landlockpy.supported()
    except OSError:  # A container's own filter may answer EPERM.
        return False


def _can_change_user() -> bool:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return all(int(status["CapEff"], 16) >> number & 1 for number in CAPABILITIES.values())


def _ways_on() -> list[str]:
    if _IN_CONTAINER in os.environ:
        return ["With --unconfined too, the container protects your machine but not the course folder."]
    return [
        "None of it is run unconfined unless you ask. `ols-teach grade` has these ways on:",
        "  --container    grades in Docker or Podman, with no network",
        "  --unconfined   runs it with your own rights, as stock nbgrader does",
        *(["Or install the course inside WSL 2, and grade there."] if os.name == "nt" else []),
    ]
