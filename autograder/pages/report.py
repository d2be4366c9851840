"""The class report: its scores counted, and its wrong answers grouped."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from autograder.gradebook.reading import CellMark
from autograder.pages.anonymous import CommonWords, Disguise
from autograder.pages.outline import LessonOutline, read_outline
from autograder.pages.render import explanation, in_words, is_overruled, is_right, render
from autograder.standing.marks import Mark, Status
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.results import Scored
from course.checking.diagnosis.faults import FaultKind

MOST_BARS = 20
GROUPS_IN_FULL = 15
_SLIPS = {kind.mistake for kind in FaultKind}


@dataclass(frozen=True)
class Histogram:
    step: int
    counts: tuple[int, ...]
    """Bar i counts the scores from i·step up to the next bar's."""
    median: float


@dataclass(frozen=True)
class PassRate:
    name: str
    right: int
    wrong: int
    not_attempted: int

    @property
    def share(self) -> float:
        return self.right / (self.right + self.wrong + self.not_attempted)


@dataclass(frozen=True)
class WrittenMarks:
    name: str
    max_score: float
    scores: tuple[float, ...]
    unmarked: int


@dataclass(frozen=True)
class Group:
    """Students whose answers to one exercise are wrong in the same way."""

    example: Scored
    """The verdict of the first of them."""
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class ClassSummary:
    statuses: Counter[Status]
    scored: int
    max_score: float
    histogram: Histogram
    pass_rates: list[PassRate]
    written: list[WrittenMarks]
    named: list[Group]
    unexplained: list[Group]


def summarise(marks: Sequence[Mark]) -> ClassSummary:
    """At least one of the marks must have a score. Late penalties are left out: they show no mistake."""
    scored = [mark for mark in marks if mark.raw_score is not None]
    groups = _groups(scored)
    return ClassSummary(
        statuses=Counter(mark.status for mark in marks),
        scored=len(scored),
        max_score=scored[0].max_score,
        histogram=_histogram([mark.raw_score or 0.0 for mark in scored], scored[0].max_score),
        pass_rates=_pass_rates(scored),
        written=_written(scored),
        named=[group for group in groups if _known(group.example)],
        unexplained=[group for group in groups if not _known(group.example)],
    )


def _histogram(scores: list[float], max_score: float) -> Histogram:
    step = max(1, math.ceil(max_score / MOST_BARS))
    last = int(max_score // step)
    counts = Counter(min(last, max(0, int(score // step))) for score in scores)
    return Histogram(step, tuple(counts[bar] for bar in range(last + 1)), statistics.median(scores))


def _pass_rates(marks: list[Mark]) -> list[PassRate]:
    """In the lesson's order."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in marks:
        for cell, test in _checked(mark):
            is_blank = test and not test.attempted and not is_overruled(cell)
            tally = tallies[test.name if test else cell.name.removesuffix("-check")]
            tally["right" if is_right(cell, test) else "none" if is_blank else "wrong"] += 1
    return [PassRate(name, tally["right"], tally["wrong"], tally["none"]) for name, tally in tallies.items()]


def _checked(mark: Mark) -> list[tuple[CellMark, Scored | None]]:
    """Each automatic mark, with its verdict if it has one."""
    cells = {cell.name: cell for cell in mark.cells if not cell.written}
    if mark.result is None:
        return [(cell, None) for cell in cells.values()]
    return [(cells[test.grade_id], test) for test in mark.result.tests if test.grade_id in cells]


def _written(marks: list[Mark]) -> list[WrittenMarks]:
    columns = zip(*([cell for cell in mark.cells if cell.written] for mark in marks), strict=True)
    return [
        WrittenMarks(
            cells[0].name,
            cells[0].max_score,
            scores=tuple(cell.score for cell in cells if not cell.needs_marking),
            unmarked=sum(cell.needs_marking for cell in cells),
        )
        for cells in columns
    ]


def _known(test: Scored) -> str | None:
    """A kind of slip, such as a missing step, is no one mistake: unlike answers share it."""
    return None if test.mistake in _SLIPS else test.mistake


def _groups(marks: list[Mark]) -> list[Group]:
    """The largest first."""
    members: dict[tuple[str, str | None], list[Mark]] = defaultdict(list)
    examples: dict[tuple[str, str | None], Scored] = {}
    for mark in marks:
        for cell, test in _checked(mark):
            if test and test.attempted and not (test.passed or is_right(cell, test)):
                key = (test.grade_id, _known(test) or test.behaviour or test.message)
                members[key].append(mark)
                examples.setdefault(key, test)
    groups = (Group(examples[key], tuple(alike)) for key, alike in members.items())
    return sorted(groups, key=lambda group: -len(group.marks))


def report_page(folder: CourseFolder, lesson: str, summary: ClassSummary, roster: Sequence[str]) -> bytes:
    outline = read_outline(folder.released(lesson))
    common = CommonWords(read_cells(folder.master(lesson)), roster)
    return render(
        "report.html",
        title=outline.title,
        summary=summary,
        in_full=GROUPS_IN_FULL,
        example_of=partial(_example, folder, outline, common),
        in_words=in_words,
        headings=_headings(outline) if folder.is_quiz(lesson) else {},
    )


def _headings(outline: LessonOutline) -> dict[str, str]:
    """A name such as `answer_4` does not say what was asked."""
    named = ((name, part) for part in outline.parts for name in part.answers if name.startswith("answer_"))
    return {name: part.statement.striptags().rpartition(" · ")[2] for name, part in named}


def _example(
    folder: CourseFolder, outline: LessonOutline, common: CommonWords, group: Group
) -> tuple[str, Markup]:
    """What the group's first student wrote, and its verdict, both fit to show in class."""
    mark = group.marks[0]
    notebook = folder.graded_notebook(mark.student, mark.lesson)
    if not notebook.is_file():
        return "", Markup()
    names = [name for part in outline.parts if group.example.grade_id in part.graded for name in part.answers]
    cells = [cell for cell in read_cells(notebook) if cell.kind == "code"]
    disguise = Disguise([cell.source for cell in cells if cell.text not in outline.given], common)
    answer = "\n\n".join(disguise.code(cell.source) for cell in cells if cell.grade_id in names)
    return answer, disguise.verdict(explanation(group.example))
