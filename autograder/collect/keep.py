"""Put an attempt into `submitted/`. The latest stands in the lesson's folder, and every other is kept."""

import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import count
from pathlib import Path

from autograder.collect.attempts import Files
from autograder.store.folder import CourseFolder
from autograder.store.receipts import LMS_SOURCES, Receipt, read_receipt, write_receipt
from course.files import once_free

LONGEST_PATH = 259 if sys.platform == "win32" else 4095


class Fate(StrEnum):
    NEW = "new"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"
    EARLIER = "earlier"


def attempts_folder(folder: CourseFolder, student: str, lesson: str) -> Path:
    return folder.submitted(student, f".{lesson}.attempts")


def room_for_paths(folder: CourseFolder, student: str, lesson: str) -> int:
    """How long a path inside an attempt may be, also once it is kept as an earlier one."""
    label = "2027-01-15T16-00-00_00000000-268435456~1/"
    return max(
        LONGEST_PATH - len(str(attempts_folder(folder, student, lesson) / label)), len(f"{lesson}.ipynb")
    )


def keep_attempt(folder: CourseFolder, student: str, lesson: str, receipt: Receipt, files: Files) -> Fate:
    receipt = receipt._replace(digest=_digest(files, receipt.time))
    current, earlier = folder.submitted(student, lesson), attempts_folder(folder, student, lesson)
    kept, exists = read_receipt(folder, student, lesson), current.is_dir()
    if kept and exists:
        same_source = kept.source == receipt.source
        if kept.digest == receipt.digest:
            # The work is the same, but Canvas knows it by a new attachment id, or no longer calls it late.
            if same_source and receipt.order >= kept.order and receipt != kept:
                write_receipt(folder, student, lesson, receipt)
            return Fate.UNCHANGED
        seen = (earlier / _label(receipt)).is_dir()
        ordered = same_source and receipt.order and kept.order and receipt.order != kept.order
        if receipt.order < kept.order if ordered else seen:
            if not seen:
                with _draft(files, current) as draft:
                    earlier.mkdir(exist_ok=True)
                    _move(draft, earlier / _label(receipt))
            return Fate.EARLIER
    if kept and kept.source in LMS_SOURCES and receipt.source == "folder":
        # Work sent in some other way still belongs to the same row in the LMS.
        receipt = kept._replace(digest=receipt.digest, time=receipt.time, late=False)
    with _draft(files, current) as draft:
        aside = _unused(earlier / (_label(kept) if kept else "put-here-by-hand"))
        if exists:
            earlier.mkdir(exist_ok=True)
            _move(current, aside)
        try:
            _move(draft, current)
        except OSError:
            if exists:
                _move(aside, current)
            raise
    write_receipt(folder, student, lesson, receipt)
    return Fate.REPLACED if exists else Fate.NEW


@contextmanager
def _draft(files: Files, beside: Path) -> Iterator[Path]:
    """A folder of the files, to be renamed. So an attempt is whole before it displaces another."""
    draft = beside.with_name(f".{beside.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir(parents=True)
        for parts, content in files.items():
            path = draft.joinpath(*parts)
            if parts[1:]:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move(attempt: Path, target: Path) -> None:
    once_free(attempt, lambda: attempt.rename(target))


def _digest(files: Files, time: str) -> str:
    """It only tells one student's attempts apart, for which a checksum and a length are enough."""
    checksum = zlib.crc32(time.encode())
    for parts in sorted(files):
        checksum = zlib.crc32(files[parts], zlib.crc32("/".join(parts).encode(), checksum))
    return f"{checksum:08x}-{sum(map(len, files.values()))}"


def _label(receipt: Receipt) -> str:
    return f"{receipt.time[:19].replace(':', '-')}_{receipt.digest}".lstrip("_")


def _unused(path: Path) -> Path:
    candidates = (path.with_name(f"{path.name}~{number}") if number else path for number in count())
    return next(candidate for candidate in candidates if not candidate.exists())
