"""The one folder that a submission may write in."""

import os
import shutil
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path

from autograder.sandbox import limits


def fill(scratch: Path, files: Mapping[str, Path]) -> None:
    """Leave nothing of the last run, and copy in `files` under their relative names."""
    for entry in scratch.iterdir():
        remove(entry)
    if os.name == "posix" and any(scratch.iterdir()):
        raise OSError(f"The scratch folder {scratch} could not be emptied.")
    for name, source in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, scratch / name)


def remove(path: Path) -> None:
    if os.name != "posix":
        shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(missing_ok=True)
    elif path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    else:
        # Python's own rmtree gives up on folders that are nested deeply or made without permissions.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, path], check=False, stderr=subprocess.DEVNULL)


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
            return True
    return size > limits.DISK or count > limits.FILES
