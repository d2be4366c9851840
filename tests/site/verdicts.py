"""The verdict on each model solution and known mistake of a lesson. Pyodide runs this file's text too."""

from contextlib import suppress

from course.checking import catalog
from course.checking.answer import LocalAnswer
from course.checking.function import FunctionExercise
from course.checking.value import ValueExercise


class InnocentAnswer(LocalAnswer):
    """A declared mistake lives beside the reference and may use any shortcut."""

    def uses(self, stop_at):
        return frozenset()


def verdicts(lesson, cells):
    """By exercise, and then by answer. None for an exercise that needs a package which is not there."""
    models, found = {"__name__": "__main__"}, {}
    for cell in cells:
        with suppress(ModuleNotFoundError):
            exec(cell, models)
    for exercise in catalog.exercises(lesson):
        found[exercise.name] = None
        with suppress(ModuleNotFoundError):
            answers = {"the model": LocalAnswer(models.get(exercise.name)), **_mistakes(exercise)}
            found[exercise.name] = {name: _told(exercise.judge(each)) for name, each in answers.items()}
    return found


def _mistakes(exercise):
    if isinstance(exercise, FunctionExercise):
        return {each.name: InnocentAnswer(each.implementation) for each in exercise.mistakes}
    if isinstance(exercise, ValueExercise):
        return {each.name: InnocentAnswer(each.value) for each in exercise.mistakes}
    return {}


def _told(verdict):
    return [verdict.state, verdict.mistake, verdict.message]
