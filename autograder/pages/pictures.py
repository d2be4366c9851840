"""Pictures, wherever a student put them: attached to a cell, pasted into its text, or handed in as files."""

import base64
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from autograder.store.exchange import SUBMIT_TOKENS
from autograder.store.files import files_in
from autograder.store.folder import CourseFolder
from autograder.store.results import Result
from autograder.store.staleness import submission_digest

Bundle = Mapping[str, Any]
"""Base64 by media type, as a notebook holds an attachment or an output."""
Pictures = Mapping[str, Bundle]
"""By the name that a cell's text gives each."""

MOST_PICTURE_FILES = 20
MOST_PICTURE_BYTES = 20 * 2**20
KINDS = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
BITMAPS = tuple(dict.fromkeys(KINDS.values()))
_PASTED = re.compile(r"data:(image/[\w.+-]{1,20});base64,([A-Za-z0-9+/=]+)")
_IMAGE_TAG = re.compile(r"""<img\b[^<>]{0,300}?\bsrc=["']([^"'<>]{1,300})["'][^<>]{0,300}>""", re.IGNORECASE)


@dataclass(frozen=True)
class FilesBeside:
    """What a student handed in with the notebook, by each file's path from the notebook."""

    pictures: dict[str, Bundle] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    """No page can show these, or they are past the limits. By their paths from the course folder."""

    def unplaced(self, texts: Iterable[str]) -> dict[str, Bundle]:
        """The pictures that none of these texts names."""
        written = unquote("\n".join(texts))
        return {name: bundle for name, bundle in self.pictures.items() if not _is_shown(name, written)}

    def named_in(self, text: str) -> dict[str, Bundle]:
        return {name: bundle for name, bundle in self.pictures.items() if _is_shown(name, unquote(text))}


def lifted(text: str, pictures: Pictures) -> tuple[str, dict[str, Bundle]]:
    """The text with each picture as a short Markdown image, so that none counts towards a limit on text."""
    found = dict(pictures)

    def attach(pasted: re.Match[str]) -> str:
        name = f"pasted-picture-{len(found) + 1}"
        found[name] = {pasted[1].replace("/jpg", "/jpeg"): pasted[2]}
        return f"attachment:{name}"

    def as_markdown(tag: re.Match[str]) -> str:
        return f"![]({quote(name)})" if (name := picture_name(tag[1])) in found else tag[0]

    return _IMAGE_TAG.sub(as_markdown, _PASTED.sub(attach, text)), found


def picture_name(address: str) -> str:
    return unquote(address.removeprefix("attachment:").removeprefix("./"))


def files_beside_answers(
    folder: CourseFolder, student: str, lesson: str, result: Result | None
) -> FilesBeside:
    """None of the lesson's own, and none at all if the work has been replaced since it was graded."""
    submitted = folder.submitted(student, lesson)
    home = "".join(((result and result.file) or "").rpartition("/")[:2])
    files = {name.removeprefix(home): path for name, path in files_in(submitted).items()}
    files = {name: path for name, path in files.items() if _is_students(name, folder.released(lesson).parent)}
    if not files or (result and result.submission != submission_digest(submitted)):
        return FilesBeside()
    beside, room = FilesBeside(), MOST_PICTURE_BYTES
    for name, path in files.items():
        kind, size = KINDS.get(path.suffix.lower()), path.stat().st_size
        if kind and size <= room and len(beside.pictures) < MOST_PICTURE_FILES:
            beside.pictures[name], room = {kind: base64.b64encode(path.read_bytes()).decode()}, room - size
        else:
            beside.others.append(path.relative_to(folder.root).as_posix())
    return beside


def _is_students(name: str, released: Path) -> bool:
    is_plumbing = name in SUBMIT_TOKENS or "course" in PurePosixPath(name).parts[:-1]
    return not (is_plumbing or name.endswith(".ipynb") or (released / name).is_file())


def _is_shown(name: str, text: str) -> bool:
    return bool(re.search(rf"""(?:!\[[^]\n]{{0,300}}\]\(<?|src=["'])(?:\./)?{re.escape(name)}""", text))
