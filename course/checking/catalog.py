"""Find an exercise by its name: one of the course's, or an instructor's own."""

import importlib
from collections.abc import Callable, Iterable
from contextlib import chdir
from functools import cache
from pathlib import Path

from course.checking.answer import describe
from course.checking.exercise import Exercise
from course.checking.lesson import Lesson
from course.checking.show import show_raised
from course.misspelling import closest

OWN_EXERCISES = "exercises.py"
RECORDED_CHECKS = "recorded-checks.json"
DECLARATION = b"Lesson("

_own: dict[Path, tuple[bytes, dict[str, Exercise]]] = {}


class UnknownExercise(LookupError):
    pass


class UnreadableExercises(UnknownExercise):
    """Any name may be declared beside a notebook, so not even the course's own exercises can be trusted."""


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise UnknownExercise('The exercise\'s name comes first, in quotes, as in `check("dot", dot)`.')
    if found := _instructors().get(name) or _ours(name):
        return found
    close = closest(name.lower(), _all())
    advice = f'Did you mean "{close}"?' if close else "Its name stands in the exercise's heading."
    raise UnknownExercise(f'There is no exercise called "{name}". {advice}')


def exercises(lesson: str | None = None) -> list[Exercise]:
    return [exercise for exercise in _all().values() if lesson in (None, exercise.lesson)]


def declares_exercises(folder: Path) -> bool:
    """A learner may keep an exercises.py for their own purposes, and that must not be run."""
    path = folder / OWN_EXERCISES
    return path.is_file() and DECLARATION in path.read_bytes()


def load_own(folder: Path, *, afresh: bool = False) -> None:
    """Add the exercises that an instructor declared in a lesson's folder. Their names win over ours.

    `afresh` runs the file even if it is unchanged, since the data that it reads may have changed.
    """
    path = (folder / OWN_EXERCISES).absolute()

    def run(_: bytes) -> dict[str, Exercise]:
        import runpy

        with chdir(folder):
            return _declared(runpy.run_path(str(path), run_name="course.exercises.own").values())

    if declares_exercises(folder):
        _load(path, run, afresh)


def load_beside_notebook() -> None:
    """A master has its exercises.py beside it, and a hand-out the record of that."""
    name = OWN_EXERCISES
    try:
        if declares_exercises(Path()):
            load_own(Path())
        elif Path(name := RECORDED_CHECKS).is_file():
            _load(Path(name), in_record, afresh=False)
    except (Exception, SystemExit) as error:
        from course.checking.record_file import RefusedRecord

        is_refused = isinstance(error, RefusedRecord)
        cause = f": {error}." if is_refused else f". It stopped with {show_raised(describe(error))}"
        raise UnreadableExercises(
            f"Get a fresh copy of `{name}` from whoever set the lesson. "
            f"The one beside this notebook could not be read{cause}"
        ) from error


def declared_in(folder: Path) -> dict[str, Exercise]:
    """The exercises that were last loaded from this folder."""
    return _own.get(folder.resolve(), (b"", {}))[1]


def record_of(folder: Path) -> bytes:
    """What goes out in place of the exercises that were last loaded from this folder."""
    from course.checking.record_file import write_record

    return write_record(declared_in(folder).values(), _ours)


def in_record(record: bytes) -> dict[str, Exercise]:
    from course.checking.record_file import read_record

    return read_record(record, _ours)


def _load(path: Path, read: Callable[[bytes], dict[str, Exercise]], afresh: bool) -> None:
    folder, text = path.parent.resolve(), path.read_bytes()
    before, declared = _own.pop(folder, (None, {}))
    _own[folder] = (text, read(text) if afresh or text != before else declared)


def _instructors() -> dict[str, Exercise]:
    return {name: exercise for _, declared in _own.values() for name, exercise in declared.items()}


def _all() -> dict[str, Exercise]:
    return _built_in() | _instructors()


def modules() -> dict[str, Lesson]:
    """The course's own lessons, by the name of the module that declares each.

    In a hand-out, a module that only lends its helpers to another declares none.
    """
    return {module: lesson for module in _sources() if (lesson := _lesson_in(module))}


@cache
def _ours(name: str) -> Exercise | None:
    """Importing every lesson would double a first check, so those whose text seems to declare it go first."""
    signs = (f")\ndef {name}(", f'    "{name}",\n')
    likeliest = sorted(_sources(), key=lambda module: not any(sign in _sources()[module] for sign in signs))
    lessons = filter(None, map(_lesson_in, likeliest))
    return next((each for lesson in lessons for each in lesson.exercises if each.name == name), None)


@cache
def _sources() -> dict[str, str]:
    paths = sorted(Path(importlib.import_module("course.exercises").__path__[0]).glob("[!_.]*.py"))
    return {f"course.exercises.{path.stem}": path.read_text(encoding="utf-8") for path in paths}


def _lesson_in(module: str) -> Lesson | None:
    return getattr(importlib.import_module(module), "lesson", None)


@cache
def _built_in() -> dict[str, Exercise]:
    return _declared(modules().values())


def _declared(things: Iterable[object]) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for lesson in sorted(
        (thing for thing in things if isinstance(thing, Lesson)), key=lambda each: each.name
    ):
        for exercise in lesson.exercises:
            if found.setdefault(exercise.name, exercise) is not exercise:
                raise ValueError(f"Two exercises are called {exercise.name!r}; a name may be used once.")
    return found
