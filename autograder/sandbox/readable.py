"""The files that a confined process may read: Python, its libraries, and course/ less the references."""

import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy

import course
from course import lessons

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/System/Library", "/Library/Fonts", "/private/var/db/timezone"),
)
_ANSWER_KEYS = ("course/exercises", "ols_course_lessons")


def libraries() -> list[Path]:
    """The folders that imports look in. Their listings may be read, whatever is hidden in them."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    return _existing([*python, *_package_folders(), *course.__path__])


def roots() -> list[Path]:
    """All that may be read lies in these."""
    # A framework build on macOS keeps the interpreter's own library in the file Python.
    python = [Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"), Path(sys.base_prefix, "Python")]
    return [*libraries(), *_existing([*_SYSTEM, *python])]


def hidden(private: Collection[Path]) -> list[Path]:
    """The `private` folders, and every installed copy of the references and the masters."""
    # Another Python on this machine may have the course installed too.
    others = [
        found for root in roots() for found in (*root.glob("python3*/*-packages"), root / "site-packages")
    ]
    homes = [*_package_folders(), *others, Path(course.__file__).parent.parent]
    keys = [home / key for home in homes for key in _ANSWER_KEYS]
    return sorted(set(_existing([*private, *keys, *filter(None, [lessons.masters()])])))


def readable(private: Collection[Path]) -> list[Path]:
    """Landlock can only allow, so a folder with something private in it is allowed piece by piece."""
    closed = hidden(private)
    return sorted({piece for root in set(roots()) for piece in _around(root, closed)})


def _package_folders() -> list[Path]:
    named = [*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])]
    return [*map(Path, named), Path(numpy.__file__).parent.parent]


def _around(path: Path, closed: Collection[Path]) -> Iterator[Path]:
    inside = [each for each in closed if each.is_relative_to(path)]
    if not inside:
        yield path
    elif path not in inside:
        for child in path.iterdir():
            # A rule on a link would open up whatever it points to.
            if not child.is_symlink():
                yield from _around(child, inside)


def _existing(paths: Collection[str | Path]) -> list[Path]:
    # Path.exists raises for a path inside a closed folder, as another Python's packages may be.
    return [Path(path).resolve() for path in paths if os.path.exists(path)]  # noqa: PTH110
