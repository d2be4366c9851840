"""Writing a file so that a kill or a full disk never leaves half of it."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Done = TypeVar("Done")

_PAUSES = (0.001, 0.003, *[0.01] * 20, *[0.1] * 10)


def replace_file(path: Path, content: bytes, *, durable: bool = False) -> None:
    """`durable` waits for the disk, so that the file survives a power cut too."""
    if path.is_dir():  # Windows would only say that access is denied.
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        once_free(path, lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def once_free(path: Path, action: Callable[[], Done]) -> Done:
    """Windows refuses to replace or move what any program has open, and to read what is being replaced.

    A virus scanner, OneDrive or another kernel lets go within a moment, so it is given about a second.
    """
    if sys.platform != "win32":
        return action()
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    raise PermissionError(errno.EACCES, "it is open in another program, or is read-only", str(path))
