"""A marker's sheet: written as a workbook, and read back as any workbook or as CSV."""

import io
import re
import zipfile
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from python_calamine import CalamineError, CalamineWorkbook

from autograder.errors import TeachError
from autograder.pages.pictures import lifted
from autograder.pages.render import render
from autograder.sheets.answers import WrittenAnswer
from autograder.spreadsheets import heading, read_table
from autograder.store.files import files_in
from autograder.store.folder import CourseFolder
from course.datasets.tables.limits import TableError
from course.datasets.tables.workbook import require_small
from course.files import replace_file

# Each column, and its width in characters.
COLUMNS = {
    "student": 14,
    "question": 14,
    "prompt": 45,
    "marking_guide": 55,
    "answer": 55,
    "out_of": 7,
    "mark": 7,
    "comment": 40,
    "ref": 6,
}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_CELL_LIMIT = 32_000
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Entered:
    """A row in which a marker wrote something."""

    place: str
    ref: str
    mark: str
    comment: str


def sheet_paths(folder: CourseFolder, lesson: str, markers: Sequence[str]) -> list[Path]:
    """A new file for each marker. One that is already there may hold an afternoon's marking."""
    home = folder.root / "marking" / lesson
    paths: list[Path] = []
    for marker in markers:
        stem = re.sub(r"[^\w-]+", "-", marker)
        names = (f"{stem}-{number}.xlsx" if number > 1 else f"{stem}.xlsx" for number in count(1))
        paths.append(next(path for name in names if not (path := home / name).exists() and path not in paths))
    return paths


def standing_files(folder: CourseFolder, lesson: str) -> list[Path]:
    """All that could be a sheet: not our pages of pictures, nor the lock files beside an open sheet."""
    found = files_in(folder.root / "marking" / lesson).values()
    pages = {pictures_page(path) for path in found if path.suffix != ".html"}
    return [path for path in found if path not in pages and not path.name.startswith("~")]


def pictures_page(sheet: Path) -> Path:
    return sheet.with_suffix(".html")


def share(
    answers: Sequence[WrittenAnswer], sheets: Sequence[Path], together: Sequence[set[str]]
) -> dict[Path, list[WrittenAnswer]]:
    """Even shares, each one run of answers, so that a question has as few markers as can be.

    The answers of students who belong `together` follow the first of them, and are never parted.
    """
    group_of = {student: number for number, group in enumerate(together) for student in group}
    blocks: dict[int | str, list[WrittenAnswer]] = defaultdict(list)
    for answer in answers:
        blocks[group_of.get(answer.student, answer.slot)].append(answer)
    waiting, left, shares = deque(blocks.values()), len(answers), {}
    for place, sheet in enumerate(sheets):
        part: list[WrittenAnswer] = []
        while waiting and len(part) < left / (len(sheets) - place):
            part += waiting.popleft()
        shares[sheet], left = part, left - len(part)
    return {sheet: part for sheet, part in shares.items() if part}


def write_sheet(answers: Sequence[WrittenAnswer], path: Path) -> None:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.freeze_panes = "A2"
    for column, (title, width) in enumerate(COLUMNS.items(), start=1):
        cell = sheet.cell(1, column, title)
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    wrapped, to_fill = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", fgColor="FFF8DC")
    for row, answer in enumerate(answers, start=2):
        for column, (title, value) in enumerate(
            zip(COLUMNS, _values(answer, row, path), strict=True), start=1
        ):
            cell = sheet.cell(row, column, _fitted(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if title not in ("out_of", "mark"):
                # Text stays text, also when it begins with "=" and a marker edits the cell.
                cell.data_type, cell.quotePrefix = "s", True
            if title in ("mark", "comment"):
                cell.fill = to_fill
    workbook.save(saved := io.BytesIO())
    _write_pictures(answers, path)
    replace_file(path, saved.getvalue())


def read_sheet(path: Path) -> list[Entered]:
    """A marker may have added tabs of their own, or shared the rows out among several."""
    tables = _tables(path)
    found = {tab: rows for tab, table in tables.items() if (rows := _entered(table, tab)) is not None}
    if not found:
        raise TeachError(f"{path} is no marking sheet: it needs the columns mark, comment and ref.")
    return [row for rows in found.values() for row in rows]


def _entered(table: list[list[str]], name: str) -> list[Entered] | None:
    entered, places = [], None
    for line, row in enumerate(table, start=1):
        if places is None:
            headings = list(map(heading, row))
            if {"ref", "mark", "comment"} <= set(headings):
                places = [headings.index(title) for title in ("ref", "mark", "comment")]
            continue
        ref, mark, comment = (row[place].strip() if place < len(row) else "" for place in places)
        if mark or comment:
            entered.append(Entered(f"{name} row {line}", ref.lower(), mark, comment))
    return None if places is None else entered


def _write_pictures(answers: Sequence[WrittenAnswer], sheet: Path) -> None:
    if rows := [(row, answer) for row, answer in enumerate(answers, start=2) if answer.has_pictures]:
        loose = {answer.student: answer.loose_pictures for _, answer in rows}
        page = render("answers.html", sheet=sheet.name, rows=rows, loose=loose, students=list(loose))
        replace_file(pictures_page(sheet), page)


def _values(answer: WrittenAnswer, row: int, sheet: Path) -> list[str | float | None]:
    notes = []
    if answer.has_pictures:
        notes.append(f"[PICTURE: open {pictures_page(sheet).name} at row {row} before you mark.]")
    if answer.other_files:
        notes.append(f"[Also handed in: {', '.join(answer.other_files[:10])}]")
    if answer.question.model.is_task:
        found = "What the student wrote below the task" if answer.work else "Nothing stands below the task"
        notes.append(f"[{found}. Formgrader shows the whole notebook.]")
    texts = (answer.question.prompt, answer.question.guide, "\n".join([*notes, answer.text]).strip())
    words = [lifted(text, {})[0] for text in texts]
    return [answer.student, answer.question.name, *words, answer.cell.max_score, None, None, answer.ref]


def _fitted(text: str) -> str:
    if len(text) > _CELL_LIMIT:
        text = f"[Too long for a cell: read all of it in Formgrader.]\n{text[:_CELL_LIMIT]}"
    return _NOT_IN_XML.sub("\ufffd", text)


def _tables(path: Path) -> dict[str, list[list[str]]]:
    """By the name that leads a marker to each."""
    if path.suffix.lower() in (".csv", ".tsv", ".txt"):
        return {path.name: read_table(path).rows}
    if path.suffix.lower() not in _WORKBOOKS:
        raise TeachError(f"{path} is of a kind that cannot be read. Save it as .xlsx, .ods or CSV UTF-8.")
    try:
        require_small(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            tabs = {
                tab: book.get_sheet_by_name(tab, load_merged_cells=False).to_python(skip_empty_area=False)
                for tab in book.sheet_names
            }
    except TableError as error:
        raise TeachError(f"{path}: {error}") from None
    except (CalamineError, zipfile.BadZipFile):
        raise TeachError(f"{path} is not a whole workbook. Save it again, or remove it.") from None
    return {
        f"{path.name}, tab {tab}," if len(tabs) > 1 else path.name: [list(map(_typed, row)) for row in rows]
        for tab, rows in tabs.items()
    }


def _typed(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
