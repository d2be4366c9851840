"""How far the learner has come: what the start page and `ols-learn progress` both show."""

import filecmp
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

from course.notebooks.cells import cells_of
from course.notebooks.read import UnreadableNotebook
from course.workspace.filling import released_lessons
from course.workspace.folder import NewerFormat, Workspace
from course.workspace.outline import Outline, Question, Track, outline_of
from course.workspace.progress import check_of, checks_of, refuse_newer
from course.workspace.recall import RecallGroups, review
from course.workspace.updating import what_a_checkpoint_lacks
from course.workspace.work import OtherNotebooks, checkpoint_of, is_outdated, read_work, rebuild_work

Mark = Literal["done", "deferred", "tried", "unchecked", "open"]


@dataclass(frozen=True)
class Task:
    """An exercise is done when its answer as it stands has passed; a written question, when it has one."""

    question: Question
    state: Mark
    time: float = 0
    """When a new version of its answer was last checked."""

    @property
    def name(self) -> str:
        return "written question" if self.question.is_written else self.question.name

    @property
    def is_done(self) -> bool:
        """As with a written answer, nothing is left to do if the verdict comes with the feedback."""
        return self.state in ("done", "deferred")

    @property
    def is_due(self) -> bool:
        return not self.is_done and not self.question.is_optional


class Remedy(Enum):
    """Each value is the text of its button."""

    UPDATE = "Update, keeping my work"
    REPAIR = "Repair, keeping my work"
    RECOVER = "Go back to the checkpoint"
    TAKE_RENAMED = "Bring that work back"
    FRESH_COPY = "Make a fresh copy"


@dataclass(frozen=True)
class Trouble:
    text: str
    remedies: tuple[Remedy, ...] = ()
    blocks: bool = False
    """Whether the lesson's notebook cannot be opened as it is."""


@dataclass(frozen=True)
class LessonProgress:
    outline: Outline
    tasks: tuple[Task, ...]
    trouble: Trouble | None

    @property
    def required(self) -> list[Task]:
        return [task for task in self.tasks if not task.question.is_optional]

    @property
    def done(self) -> int:
        return sum(task.is_done for task in self.required)

    @property
    def is_done(self) -> bool:
        return self.done == len(self.required)

    @property
    def is_worked_through(self) -> bool:
        """Whether the learner has come as far as its last exercise, right or not."""
        exercises = [task for task in self.required if not task.question.is_written]
        return any(task.state != "open" for task in exercises[-1:])

    @property
    def is_outdated(self) -> bool:
        return self.trouble is not None and Remedy.UPDATE in self.trouble.remedies

    @property
    def latest(self) -> Task | None:
        """The task last worked on. Where no check tells, the furthest one with an answer."""
        begun = [task for task in reversed(self.tasks) if task.state != "open"]
        return max(begun, key=lambda task: task.time, default=None)


@dataclass(frozen=True)
class Place:
    """Where to go on."""

    lesson: LessonProgress
    next_task: Task | None = None
    cells: tuple[str, ...] = ()
    """The cell for the cursor, then another in case the notebook lacks it. Empty for the top."""


@dataclass(frozen=True)
class Overview:
    lessons: tuple[LessonProgress, ...]
    practice: RecallGroups

    @property
    def tracks(self) -> dict[Track, list[LessonProgress]]:
        groups = {track: [each for each in self.lessons if each.outline.track is track] for track in Track}
        return {track: lessons for track, lessons in groups.items() if lessons}

    @property
    def required(self) -> list[LessonProgress]:
        return [lesson for lesson in self.lessons if not lesson.outline.track.is_optional]

    @property
    def done(self) -> int:
        return sum(lesson.done for lesson in self.required)

    @property
    def deferred(self) -> int:
        """How many of those that are done have had only their form checked."""
        return sum(task.state == "deferred" for lesson in self.required for task in lesson.required)

    @property
    def has_deferred(self) -> bool:
        return any(task.state == "deferred" for lesson in self.lessons for task in lesson.tasks)

    @property
    def total(self) -> int:
        return sum(len(lesson.required) for lesson in self.required)

    @property
    def place(self) -> Place | None:
        """An optional lesson is the place only while the latest work is there. None once nothing is due."""
        latest = _last_worked_on(list(self.lessons))
        return _place_in(latest) if latest and not latest.is_done else self._required_place

    @property
    def other_place(self) -> Place | None:
        """Preparation for one who has not begun, and the way back for one who is in an optional lesson."""
        if not any(lesson.latest for lesson in self.lessons):
            return next(map(Place, self.tracks.get(Track.PREPARATION, [])), None)
        place = self.place
        return self._required_place if place and place.lesson.outline.track.is_optional else None

    @property
    def _required_place(self) -> Place | None:
        lessons = self.required
        start = lessons.index(latest) if (latest := _last_worked_on(lessons)) else 0
        return next((_place_in(each) for each in lessons[start:] + lessons if not each.is_done), None)


def _last_worked_on(lessons: list[LessonProgress]) -> LessonProgress | None:
    """By the times of checks. A file's own time moves when it is merely opened, repaired or copied."""
    times = [(lesson.latest.time, index) for index, lesson in enumerate(lessons) if lesson.latest]
    return lessons[max(times)[1]] if times else None


def _place_in(lesson: LessonProgress) -> Place:
    if lesson.latest is None:
        return Place(lesson)
    onward = lesson.tasks[lesson.tasks.index(lesson.latest) :]
    task = next(task for task in (*onward, *lesson.tasks) if task.is_due)
    if task.state != "open":
        return Place(lesson, task, (task.question.answer,))
    if task not in onward:
        return Place(lesson, task, (task.question.statement, task.question.answer))
    # There is text to read between the last answer and the next task.
    behind = [each.question for each in onward[: onward.index(task)] if each.state != "open"][-1]
    # An earlier version of the lesson has the same checks, but other text.
    return Place(lesson, task, (behind.last,) if lesson.is_outdated else (behind.following, behind.last))


def survey(workspace: Workspace) -> Overview:
    """Only reads. A workspace that does not exist has no progress yet."""
    refuse_newer(workspace)
    others = OtherNotebooks(workspace)
    lessons = tuple(_lesson(workspace, released, others) for released in released_lessons().values())
    return Overview(lessons, review(workspace))


def _lesson(workspace: Workspace, released: Path, others: OtherNotebooks) -> LessonProgress:
    outline, saved = outline_of(released), _saved_work(workspace, released)
    trouble = saved.trouble
    is_missing = not workspace.notebook(outline.name).exists()
    is_blank = not saved.answers and not (trouble and trouble.blocks)
    if (is_missing or is_blank) and (renamed := others.with_work_on(released)):
        lack = "The notebook is missing" if is_missing else "This notebook has no answers"
        remedies = (Remedy.TAKE_RENAMED, *(trouble.remedies if trouble else ()))
        text = f"{lack}, but {workspace.shown(renamed)} holds work of yours on this lesson."
        trouble = Trouble(text, remedies, blocks=is_missing)
    return LessonProgress(
        outline, tuple(_task(workspace, each, saved) for each in outline.questions), trouble
    )


@dataclass(frozen=True)
class _SavedWork:
    answers: dict[str, str]
    code: frozenset[str] = frozenset()
    """The notebook's code cells as they stand, before any repair."""
    trouble: Trouble | None = None


def _saved_work(workspace: Workspace, released: Path) -> _SavedWork:
    path = workspace.notebook(released.stem)
    if not path.exists():
        missing = Trouble("The notebook is missing.", (Remedy.FRESH_COPY,), blocks=True)
        return _SavedWork({}, trouble=missing if workspace.original(path.stem).exists() else None)
    with suppress(OSError):
        if filecmp.cmp(path, released, shallow=False) and not is_outdated(workspace, released):
            return _SavedWork({})  # Most lessons have not been opened yet.
    try:
        notebook = read_work(path)
    except NewerFormat as error:
        return _SavedWork({}, trouble=Trouble(str(error), blocks=True))
    except UnreadableNotebook as cause:
        return _SavedWork({}, trouble=_unreadable(path, cause))
    rebuilt, trouble = rebuild_work(workspace, released, notebook), None
    if is_outdated(workspace, released):
        trouble = Trouble("A newer version of this lesson is installed.", (Remedy.UPDATE,))
    elif rebuilt.repairs:
        trouble = Trouble(
            "Some of the lesson's cells were moved, copied, changed or deleted.", (Remedy.REPAIR,)
        )
    code = frozenset(cell.source for cell in cells_of(notebook) if cell.kind == "code")
    return _SavedWork(rebuilt.answers, code, trouble)


def _unreadable(path: Path, cause: UnreadableNotebook) -> Trouble:
    text = f"The notebook cannot be read: {cause}."
    try:
        read_work(checkpoint_of(path))
    except (UnreadableNotebook, NewerFormat):
        return Trouble(f"{text} There is no checkpoint. To start afresh, rename the file.", blocks=True)
    return Trouble(f"{text} {what_a_checkpoint_lacks(path)}.", (Remedy.RECOVER,), blocks=True)


def _task(workspace: Workspace, question: Question, saved: _SavedWork) -> Task:
    answer = saved.answers.get(question.name)
    if answer is None or question.is_written:
        return Task(question, "open" if answer is None else "done")
    worked = max((check.time for check in checks_of(workspace, question.name)), default=0)
    check = check_of(workspace, question.name, answer) if answer in saved.code else None
    if check is None:
        return Task(question, "unchecked", worked)
    return Task(question, "done" if check.passed else "deferred" if check.deferred else "tried", worked)
