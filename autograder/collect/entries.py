"""The files in a zip or a folder, listed alike and not yet read."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from autograder.errors import TeachError
from autograder.store.files import JUNK, is_real_folder

MAX_DOWNLOAD_FILES = 200_000
MAX_DOWNLOAD_BYTES = 20 * 2**30
MAX_FOLDER_DEPTH = 30

_UTF8_FLAG = 0x800
_NO_ZIP = (zipfile.BadZipFile, NotImplementedError, ValueError)


class Unreadable(Exception):
    """One file cannot be taken. The rest of the download can."""


class Damaged(Unreadable):
    """Reading it failed, and may succeed from another download or at another time."""


class Entry(NamedTuple):
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    saved: str = ""
    """A zip's date for the file. It orders two downloads, and is not when the work was handed in."""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def named(self, *parts: str) -> "Entry":
        return self._replace(parts=parts)


@contextmanager
def open_download(path: Path) -> Iterator[list[Entry]]:
    if path.is_dir():
        yield within_limits(folder_entries(path), path)
        return
    if not path.exists():
        raise TeachError(f"There is no zip or folder {path}.")
    try:
        archive = zipfile.ZipFile(path)
    except _NO_ZIP:
        raise TeachError(f"{path} is neither a folder nor a whole zip. Was its download cut short?") from None
    with archive:
        yield within_limits(zip_entries(archive), path)


def inner_zip(content: bytes) -> Iterator[Entry] | None:
    """None for what is no zip, whatever its name."""
    # Counting the marks that begin the entries is far quicker than listing them.
    if content.count(b"PK\x01\x02") > MAX_DOWNLOAD_FILES:
        raise Unreadable(f"it holds over {MAX_DOWNLOAD_FILES:,} files")
    try:
        return zip_entries(zipfile.ZipFile(io.BytesIO(content)))
    except _NO_ZIP:
        return None


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = _member_name(member)
        parts = tuple(part for part in name.split("/") if part != ".")
        if parts and parts[-1] and not any(map(JUNK.fullmatch, parts)):
            saved = "-".join(f"{number:02}" for number in member.date_time)
            yield Entry(parts, member.file_size, partial(_read_member, archive, member), saved)


def folder_entries(root: Path, parts: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Links are listed and never followed: one could point at the solutions, or at another's work."""
    with os.scandir(root) as listed:
        found = sorted(listed, key=lambda item: item.name)
    for item in found:
        if JUNK.fullmatch(item.name):
            continue
        here = (*parts, unicodedata.normalize("NFC", item.name))
        try:
            status = os.lstat(item)  # On Windows the listing's own `stat` has no inode.
            if is_real_folder(status) and len(here) < MAX_FOLDER_DEPTH:
                yield from folder_entries(Path(item), here)
            else:
                yield Entry(here, status.st_size, partial(_read_file, Path(item), status))
        except OSError as error:
            yield Entry((*here, "…") if item.is_dir() else here, 0, partial(_fail, error))


def within_limits(entries: Iterator[Entry], path: Path | str) -> list[Entry]:
    kept, size = [], 0
    for entry in entries:
        kept.append(entry)
        size += entry.size
        if len(kept) > MAX_DOWNLOAD_FILES or size > MAX_DOWNLOAD_BYTES:
            raise TeachError(
                f"{path} is past the limit of {MAX_DOWNLOAD_FILES:,} files or "
                f"{MAX_DOWNLOAD_BYTES // 2**30} GiB unpacked. Nothing was collected."
            )
    return kept


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        # Canvas and macOS write UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Unreadable("it is a link")
    if member.flag_bits & 1:
        raise Unreadable("it needs a password")
    # Only for these does zipfile stop at the size that the entry declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("it is not compressed in the usual way (deflate)")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except (*_NO_ZIP, zlib.error, EOFError):
        raise Damaged("it is damaged") from None


def _read_file(path: Path, listed: os.stat_result) -> bytes:
    if not stat.S_ISREG(listed.st_mode):
        raise Unreadable("it is a link, a special file, or a folder that is too deep")
    try:
        with path.open("rb") as file:
            if not os.path.samestat(listed, os.fstat(file.fileno())):
                raise Damaged("it was replaced while being collected")
            return file.read(listed.st_size)
    except OSError as error:
        _fail(error)


def _fail(error: OSError) -> NoReturn:
    raise Damaged(error.strerror) from None
