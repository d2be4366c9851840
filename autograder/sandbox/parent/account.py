"""The separate user of one sandbox: a number that nobody else has. No account is made for it."""

import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from autograder.sandbox import scratch
from autograder.sandbox.means import STUDENTS_GROUP
from autograder.sandbox.parent.process import SandboxError

# systemd assigns none of these, and a rootless container still has them.
_NUMBERS = range(STUDENTS_GROUP + 1, 61184)
_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


class Account:
    def __init__(self) -> None:
        self._claim = socket.socket(socket.AF_UNIX)
        for self.number in _NUMBERS:
            if not _is_known(self.number) and not self.strays() and self._claimed():
                return
        raise SandboxError("no user id is free for students' code")

    def strays(self) -> list[os.DirEntry[str]]:
        """What it has made in the folders that every user may write in."""
        found = []
        for folder in {*_OPEN_TO_ALL, tempfile.gettempdir()}:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    with suppress(FileNotFoundError):
                        found += [entry] if entry.stat(follow_symlinks=False).st_uid == self.number else []
        return found

    def sweep(self) -> None:
        """A file left there could carry a hidden input into a run whose output is shown."""
        for entry in self.strays():
            scratch.remove(Path(entry.path))

    def release(self) -> None:
        self.sweep()
        self._claim.close()

    def _claimed(self) -> bool:
        """A name in Linux's abstract namespace is a lock that leaves no file, and ends with its holder."""
        try:
            self._claim.bind(f"\0ols-grading-{self.number}")
        except OSError:
            return False
        return True


def _is_known(number: int) -> bool:
    import grp
    import pwd

    for look_up in (pwd.getpwuid, grp.getgrgid):
        with suppress(KeyError):
            return bool(look_up(number))
    return False
