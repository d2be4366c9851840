"""A class for a real lesson, made without grading it."""

from functools import cache

from autograder.copies.steps import look_alikes
from autograder.copies.work import ClassWork, Work
from autograder.standing.marks import Mark
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.questions import model_answer
from autograder.store.results import Scored
from tests.copies.written_class import ANSWERS, LESSON, PLANTED
from tests.masters import ROOT

FOLDER = CourseFolder(ROOT)


@cache
def models(lesson=LESSON):
    return {cell.grade_id: model_answer(cell) for cell in read_cells(FOLDER.master(lesson)) if cell.is_answer}


def wrong(behaviour, mistake=None):
    return Scored("", 0, 1, False, True, "", behaviour=behaviour, mistake=mistake)


def work(student, answers, verdicts=None, *, team=None, own_code=()):
    code, written = _by_kind(answers)
    return Work(Mark(student, LESSON, "", 0, team=team), code, written, list(own_code), verdicts or {})


def independent():
    return [work(student, answers) for student, answers in ANSWERS.items() if student not in PLANTED]


def listed(works, lesson=LESSON):
    """Each group's ids, joined by spaces, with the places that it is listed for."""
    everyone = ClassWork(FOLDER, lesson, "", _released(lesson), *_by_kind(models(lesson)), works)
    return {
        " ".join(each.mark.student for each in group.works): [finding.where for finding in group.findings]
        for group in look_alikes(everyone)
    }


@cache
def _released(lesson):
    return read_cells(FOLDER.released(lesson))


def _by_kind(answers):
    written = {name: text for name, text in answers.items() if name.startswith("written-")}
    return {name: text for name, text in answers.items() if name not in written}, written
