"""Release lessons: generate, check, record, publish."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.errors import TeachError
from autograder.gradebook.lessons import record_lesson
from autograder.gradebook.reading import recorded_lesson
from autograder.release.notebook import Generated, generate
from autograder.release.publish import Handout, handout, publish, without_verdicts
from autograder.release.self_check import faults_for_students, faults_in_model_solutions
from autograder.store.exchange import hand_out
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.staleness import note_edition
from course.checking import catalog


@dataclass(frozen=True)
class ReleaseReport:
    lesson: str
    headline: str
    details: tuple[str, ...]
    refused: bool = False

    def __str__(self) -> str:
        details = (textwrap.indent(detail, "  ") for detail in self.details)
        return "\n".join([f"{self.lesson}: {self.headline}", *details])


def release(folder: CourseFolder, lessons: list[str], *, exchange: bool) -> Iterator[ReleaseReport]:
    """A lesson with a fault is refused before anything of it is written. The others go out."""
    generated, given = {}, {}
    for lesson in lessons:
        try:
            notebook = generate(folder, lesson)
            given[lesson], generated[lesson] = handout(folder, notebook), notebook
        except TeachError as error:
            yield ReleaseReport(lesson, "refused", (str(error),), refused=True)
    masters, files = list(map(folder.master, generated)), [each.files for each in given.values()]
    checked = faults_in_model_solutions(masters, folder.secret(), files)
    for lesson, faults in zip(generated, checked, strict=True):
        if faults:
            headline = "refused, because its model solutions do not run to full marks"
            yield ReleaseReport(lesson, headline, (*faults, *_left_out(given[lesson])), refused=True)
        elif faults := tuple(
            faults_for_students(read_cells(folder.master(lesson)), generated[lesson].released)
        ):
            yield ReleaseReport(
                lesson, "refused, because it would not run for students", faults, refused=True
            )
        else:
            yield _release(folder, generated[lesson], given[lesson], exchange)


def _release(folder: CourseFolder, generated: Generated, given: Handout, exchange: bool) -> ReleaseReport:
    lesson = generated.lesson
    changes = record_lesson(folder, lesson, generated.graded)
    publish(folder.released(lesson).parent, given.files)
    note_edition(folder, lesson)

    details = [*_left_out(given), *_form_only(given)]
    recorded = recorded_lesson(folder, lesson)
    if recorded.submissions:
        details += [*changes, f"Run `ols-teach grade {lesson}` to bring the work already graded up to date."]
    if exchange:
        details.append(f"handed out in {hand_out(folder, lesson)}")
    points = sum(cell.max_score for cell in recorded.cells)
    return ReleaseReport(lesson, f"released, {points:g} points", tuple(details))


def _left_out(given: Handout) -> list[str]:
    copies = [f"{path} is left out: it looks like a copy of the solutions" for path in given.withheld]
    why = f"{catalog.OWN_EXERCISES} uses it, and the students' notebook neither imports nor names it"
    return copies + [f"{path} is left out: {why}" for path in given.private]


def _form_only(given: Handout) -> list[str]:
    names = without_verdicts(given.files)
    return [f"Students' checks confirm only the form of {', '.join(names)}."] if names else []
