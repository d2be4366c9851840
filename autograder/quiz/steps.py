"""Make a quiz in source/, and print its papers."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from autograder.errors import TeachError
from autograder.listing import counted
from autograder.pages.outline import title_of
from autograder.pages.render import render
from autograder.quiz.drawing import draw_problems
from autograder.quiz.master import master
from autograder.store.files import digest, read_lesson
from autograder.store.folder import CourseFolder
from course.checking.catalog import OWN_EXERCISES
from course.files import replace_file
from course.notebooks.cells import cells_of
from course.problems import catalog
from course.problems.family import Family
from course.quiz.problem import QuizProblem
from course.quiz.stored import exercises_file, problems_in

MOST_PAPERS = 1_000

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}")
_CLASS = 200


def quiz(folder: CourseFolder, name: str, lessons: Sequence[str], count: int | None) -> list[str]:
    """Return the lines to print."""
    _require_new(folder, name)
    problems = draw_problems([_families(each) for each in lessons], count, digest(folder.secret(), name))
    topics = [_title(folder, lesson).rpartition(" · ")[2] for lesson in lessons]
    notebook = master(_in_words(name), [f"*{topic}*" for topic in topics], problems)
    # A folder is a lesson once it has its notebook, so that comes last.
    replace_file(folder.master(name).with_name(OWN_EXERCISES), exercises_file(name, problems).encode())
    replace_file(folder.master(name), notebook.encode())
    return [
        f"Wrote source/{name}/, with {counted(len(problems), 'problem')}:",
        *(f"  {n}. {each.title} ({len(each.keys)} versions)" for n, each in enumerate(problems, 1)),
        *_odds(problems),
        f"To hand it out, run `ols-teach release {name}`; for paper, `ols-teach quiz {name} --print 30`.",
    ]


def print_papers(folder: CourseFolder, name: str, count: int) -> list[str]:
    """Return the lines to print."""
    if not folder.is_quiz(name):
        raise TeachError(f"There is no quiz {name}. To make one, name its lessons too, as in `01 02`.")
    if count > MOST_PAPERS:
        raise TeachError(f"At most {MOST_PAPERS:,} papers can be printed.")
    kept = {cell.exercise for cell in cells_of(read_lesson(folder.master(name)))}
    problems = [each for each in problems_in(folder.master(name).parent).values() if each.name in kept]
    papers = {number + 1: list(_paper(number, problems)) for number in range(count)}
    targets = {part: Path("reports", f"{name}-{part}.html") for part in ("papers", "key")}
    for part, target in targets.items():
        page = render(f"quiz-{part}.html", title=_title(folder, name), papers=papers)
        replace_file(folder.root / target, page)
    return [
        f"Wrote {targets['papers']}, with {counted(count, 'numbered version')}, and {targets['key']}.",
        "Open each in a browser, and print it.",
    ]


def _paper(number: int, problems: Iterable[QuizProblem]) -> Iterator[tuple[QuizProblem, int]]:
    """The versions in turn, so that neighbours share none. Each later round combines them differently."""
    for place, problem in enumerate(problems):
        yield problem, (number + place * (number // len(problem.keys))) % len(problem.keys)


def _require_new(folder: CourseFolder, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise TeachError(f"{name!r} cannot name a quiz. Use up to 60 letters, digits, - and _, as in quiz-1.")
    for taken in (folder.root / "source").iterdir():
        is_half_made = folder.is_quiz(taken.name) and not folder.master(taken.name).exists()
        if taken.name.casefold() == name.casefold() and not is_half_made:
            raise TeachError(f"source/{taken.name}/ exists, so nothing was changed. Choose another name.")
    number = name.partition("-")[0].zfill(2)
    for lesson in folder.lessons():
        if number.isdecimal() and lesson.partition("-")[0] == number:
            raise TeachError(
                f"{number} stands for {lesson}, so {name} cannot name a quiz. The quiz's own name comes "
                f"first, as in `ols-teach quiz quiz-1 {number}`."
            )
    if any(folder.submitted(student, name).is_dir() for student in folder.submitters()):
        raise TeachError(f"Work has been handed in for an earlier {name}. Choose another name.")


def _families(lesson: str) -> list[Family]:
    """A lesson that was given another number keeps its problems."""
    topic = lesson.partition("-")[2]
    if found := [each for each in catalog.families().values() if each.lesson.partition("-")[2] == topic]:
        return found
    known = ", ".join(dict.fromkeys(each.lesson for each in catalog.families().values()))
    raise TeachError(f"There are no quiz problems for {lesson}. These lessons have some: {known}.")


def _odds(problems: Sequence[QuizProblem]) -> list[str]:
    copied = sum(each.chance_of_a_shared_answer for each in problems) / len(problems)
    twins = -math.expm1(-math.comb(_CLASS, 2) / math.prod(len(each.keys) for each in problems))
    lines = [f"Another student's right answers, copied, earn {copied:.0%} on average."]
    if twins >= 0.001:
        lines.append(f"With so few problems, the chance that two of {_CLASS} have one paper is {twins:.1%}.")
    return lines


def _title(folder: CourseFolder, lesson: str) -> str:
    return title_of(cells_of(read_lesson(folder.master(lesson)))) or lesson


def _in_words(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name)
    return words[0].upper() + words[1:]
