"""The one folder that a submission may write in."""

import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from autograder.sandbox import limits
from course.files import once_free


def fill(scratch: Path, files: Mapping[str, Path]) -> None:
    """Leave nothing of the last run, and copy in `files` under their relative names."""
    for entry in scratch.iterdir():
        remove(entry)
    if any(scratch.iterdir()):
        raise OSError(f"The scratch folder {scratch} could not be emptied.")
    for name, source in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, scratch / name)


def remove(path: Path) -> None:
    if os.name != "posix":
        with suppress(OSError):  # A process that was killed holds its files a moment longer.
            once_free(path, lambda: _remove_on_windows(path))
    elif path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    else:
        # Python's own rmtree gives up on folders that are nested deeply or made without permissions.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, path], check=False, stderr=subprocess.DEVNULL)


def _remove_on_windows(path: Path) -> None:
    for each in (path, *path.rglob("*")):
        each.chmod(0o700)  # A read-only file cannot be deleted there.
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def is_overfull(scratch: Path, strays: Collection[os.DirEntry[str]] = ()) -> bool:
    """`strays` were written elsewhere, and count too. A folder that cannot be measured is too full."""
    size, count = sum(entry.stat(follow_symlinks=False).st_size for entry in strays), len(strays)
    folders = [str(scratch), *(entry.path for entry in strays)]
    while folders and size <= limits.DISK and count <= limits.FILES:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            if sys.platform != "win32":  # There it only means that the folder is just being made or removed.
                return True
    return size > limits.DISK or count > limits.FILES
