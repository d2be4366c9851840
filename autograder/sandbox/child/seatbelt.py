"""Confine a process on macOS, with a Seatbelt profile."""

import ctypes
import json
from collections.abc import Collection
from pathlib import Path

from autograder.sandbox.child.confine import limit_resources
from autograder.sandbox.readable import hidden, roots

# The third line denies what `default` is reported to leave open.
_GENERAL = """\
(version 1)
(deny default)
(deny process-info* file-map-executable file-link file-clone)
(allow process-info* (target self))
(allow file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os"))
(allow sysctl-read (sysctl-name "kern.hostname") (sysctl-name "kern.version"))
(allow file-read-data file-write-data (literal "/dev/null"))
"""
# Not file-read*, which would also deny the metadata of a private folder that Python lies in.
_READ = "file-read-data file-read-xattr file-map-executable"
# Not file-write*: a file with other flags or modes could not always be cleared away.
_WRITE = "file-write-create file-write-data file-write-unlink"


def enter(scratch: Path, private: Collection[Path]) -> None:
    """There is no way back."""
    rules = profile(scratch, private)
    limit_resources()
    _apply(rules)


def profile(scratch: Path, private: Collection[Path]) -> str:
    """The last rule that matches wins, so a folder's rule stands after those of the folders around it."""
    rules = dict.fromkeys(roots(), f"allow {_READ}") | dict.fromkeys(hidden(private), f"deny {_READ}")
    rules[scratch] = f"allow {_READ} {_WRITE}"
    lines = [f"({rules[path]} (subpath {_quoted(path)}))" for path in sorted(rules)]
    return _GENERAL + "\n".join([*lines, f"(deny {_WRITE} (literal {_quoted(scratch)}))"])


def _quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def _apply(rules: str) -> None:
    cause = ctypes.c_char_p()
    system = ctypes.CDLL("/usr/lib/libSystem.B.dylib")
    if system.sandbox_init(rules.encode(), ctypes.c_uint64(0), ctypes.byref(cause)):
        raise OSError(f"Seatbelt refused the profile: {(cause.value or b'').decode(errors='replace')}")
