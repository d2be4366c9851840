"""Confine a process on Linux. Landlock or a separate user keeps it from files, and seccomp from the rest."""

import ctypes
import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection
from pathlib import Path

from autograder.sandbox import limits
from autograder.sandbox.means import STUDENTS_GROUP
from autograder.sandbox.readable import libraries, readable
from autograder.sandbox.syscalls import syscall_filter

_PR_SET_PDEATHSIG = 1
_CAPABILITY_VERSION_3 = 0x20080522


class Confinement(ABC):
    """Prepared once by the fork server, and entered by each of its children."""

    def __init__(self) -> None:
        self._syscalls = syscall_filter()
        self._libc = ctypes.CDLL(None, use_errno=True)

    def enter(self) -> None:
        """There is no way back. The process must have one thread."""
        limit_resources()
        self._restrict_files()
        self._libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # A change of user would clear it.
        self._syscalls.load()

    @abstractmethod
    def _restrict_files(self) -> None: ...


class Landlock(Confinement):
    def __init__(self, scratch: Path, private: Collection[Path]) -> None:
        from landlockpy import AccessFS, Ruleset

        super().__init__()
        read = AccessFS.READ_FILE | AccessFS.READ_DIR
        write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        manage = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
        self._files = Ruleset()
        for path in readable(private):
            self._files.allow_path(path, read if path.is_dir() else AccessFS.READ_FILE)
        for path in libraries():
            self._files.allow_path(path, AccessFS.READ_DIR)
        self._files.allow_path(os.devnull, AccessFS.READ_FILE | write)
        self._files.allow_path(scratch, read | write | manage | AccessFS.REFER)

    def _restrict_files(self) -> None:
        with self._files:
            self._files.restrict()


class SeparateUser(Confinement):
    def __init__(self, scratch: Path, account: int) -> None:
        super().__init__()
        self._scratch, self._account = scratch, account

    def _restrict_files(self) -> None:
        self._hand_over_scratch()
        os.setgroups([STUDENTS_GROUP])
        os.setgid(self._account)
        os.setuid(self._account)
        # Only a change from root drops capabilities, and in the container the grader need not be root.
        this_process, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
        if self._libc.capset(this_process, none):
            raise OSError(ctypes.get_errno(), "capabilities could not be dropped")

    def _hand_over_scratch(self) -> None:
        """The folder itself stays the grader's, since its owner could move it."""
        os.chown(self._scratch, -1, self._account)
        self._scratch.chmod(0o770)
        for path in self._scratch.rglob("*"):
            os.chown(path, self._account, self._account, follow_symlinks=False)


def limit_resources() -> None:
    import resource

    wanted = {
        resource.RLIMIT_FSIZE: limits.FILE_SIZE,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    if sys.platform == "linux":  # macOS maps far more than this into every process, and refuses the limit.
        wanted[resource.RLIMIT_AS] = limits.ADDRESS_SPACE
    for kind, limit in wanted.items():
        ceiling = resource.getrlimit(kind)[1]
        most = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
        resource.setrlimit(kind, (most, most))
