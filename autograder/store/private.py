"""Which of the files beside a master are not for students, at home or in grading."""

import re
from collections.abc import Mapping
from pathlib import Path

from course.checking import catalog
from course.notebooks.cells import cells_of
from course.notebooks.read import Notebook

Files = Mapping[Path, bytes]

_SECRET_MARKS = (b"BEGIN SOLUTION", b"BEGIN HIDDEN TESTS", b"BEGIN MARK SCHEME")
_OWN = Path(catalog.OWN_EXERCISES)
_IMPORT = re.compile(r"(?m)(?:^|;)[ \t]*(?:from ([\w.]+) import|import ([\w., ]+))")


def gives_away(path: Path, content: bytes, master: Path) -> bool:
    """Backups and exports of the master hold its solutions. Those of exercises.py, and bytecode, do too."""
    is_copy = ".ipynb" in path.name or path.name == f"{master.stem}.pdf" or path.suffix == ".pyc"
    declares = catalog.DECLARATION in content and (b"course." in content or _OWN.stem in path.name)
    return is_copy or declares or any(mark in content for mark in _SECRET_MARKS)


def used_by_exercises(files: Files) -> set[Path]:
    """The modules and data that an instructor's exercises.py uses: any of them may hold an answer."""
    source = files.get(_OWN, b"")
    text = source.decode(errors="replace") if catalog.DECLARATION in source else ""
    return _reached(text, text, files)


def used_by_notebook(notebook: Notebook, files: Files) -> set[Path]:
    cells = cells_of(notebook)
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    return _reached(code, "\n".join(cell.source for cell in cells), files)


def _reached(code: str, text: str, files: Files) -> set[Path]:
    """What the code imports and the text names, and so on through each module among those."""
    found = {_OWN}
    unread = [(code, text)]
    while unread:
        code, text = unread.pop()
        modules = set(re.findall(r"\w+", " ".join(map("".join, _IMPORT.findall(code)))))
        for path in files.keys() - found:
            is_module = path.suffix == ".py"
            is_imported = is_module and not modules.isdisjoint({path.stem, path.parts[0]})
            if is_imported or re.search(rf"(?<![\w.-]){re.escape(path.name)}(?![\w-])", text):
                found.add(path)
                source = files[path].decode(errors="replace") if is_module else ""
                unread.append((source, source))
    return found - {_OWN}
