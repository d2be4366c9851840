"""The file that goes out in place of an instructor's exercises.py."""

import hashlib
import importlib
import json
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Any

from course.checking.exercise import Exercise
from course.checking.function import FunctionExercise
from course.checking.packing import pack, unpack
from course.checking.recorded import RecordedFunction

FORMAT = 1
MOST_RECORD_BYTES = 50_000_000

BuiltIn = Callable[[str], Exercise | None]
"""Gives the course's own exercise of a name."""


class RefusedRecord(ValueError):
    """Its message says why, as a clause."""


def write_record(exercises: Iterable[Exercise], built_in: BuiltIn) -> bytes:
    entries = [_entry(exercise, built_in(exercise.name)) for exercise in exercises]
    return _as_json({"format": FORMAT, "digest": _digest(entries), "exercises": entries})


def read_record(text: bytes, built_in: BuiltIn) -> dict[str, Exercise]:
    """Only the course's own classes are built, from plain data. Nothing in the text is run."""
    found: dict[str, Exercise] = {}
    for entry in _entries(text):
        given = unpack(entry["fields"])
        if entry["kind"]:
            exercise = _kind(entry["kind"])(**given)
        elif ours := built_in(given["name"]):
            exercise = replace(ours, **given)
        else:
            raise RefusedRecord(f"this copy of the course has no exercise called {given['name']}")
        exercise.lesson = entry["lesson"]
        if isinstance(exercise, RecordedFunction):
            earlier = (found.get(name) or built_in(name) for name in exercise.earlier_names)
            exercise.earlier = [each for each in earlier if isinstance(each, FunctionExercise)]
        found[exercise.name] = exercise
    return found


def names_in_record(text: bytes) -> set[str]:
    """Of the exercises that need nothing of the course's own of the same name."""
    return {unpack(entry["fields"])["name"] for entry in _entries(text) if entry["kind"]}


def _entries(text: bytes) -> Any:
    """One changed digit would otherwise pass for a result, and fail a right answer."""
    if len(text) > MOST_RECORD_BYTES:
        raise RefusedRecord(f"it is larger than {MOST_RECORD_BYTES // 10**6} MB")
    try:
        record = json.loads(text)
        is_newer = record["format"] > FORMAT
        is_whole = not is_newer and record["digest"] == _digest(record["exercises"])
    except (ValueError, LookupError, TypeError, RecursionError):
        is_newer = is_whole = False
    if is_newer:
        raise RefusedRecord("it was made by a newer version of the course than this one")
    if not is_whole:
        raise RefusedRecord("it has been damaged or edited since it was made")
    return record["exercises"]


def _as_json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), sort_keys=True).encode()


def _digest(entries: Any) -> str:
    return hashlib.sha256(_as_json(entries)).hexdigest()


def _entry(exercise: Exercise, ours: Exercise | None) -> dict[str, Any]:
    if ours and _only_the_hints_differ(exercise, ours):
        kind, given = None, {"name": exercise.name, "hints": exercise.hints}
    else:
        public = exercise.handed_out()
        kind, given = f"{type(public).__module__}:{type(public).__name__}", _fields(public)
    return {"kind": kind, "lesson": exercise.lesson, "fields": pack(given)}


def _only_the_hints_differ(exercise: Exercise, ours: Exercise) -> bool:
    """A copy of a function shares its list of mistakes with ours, so an added one would not show here."""
    if type(exercise) is not type(ours) or isinstance(exercise, FunctionExercise):
        return False
    return all(value is getattr(ours, name) for name, value in _fields(exercise).items() if name != "hints")


def _fields(exercise: Exercise) -> dict[str, Any]:
    return {each.name: getattr(exercise, each.name) for each in fields(exercise) if each.init}


def _kind(path: str) -> type[Exercise]:
    module, _, name = path.partition(":")
    kind = getattr(importlib.import_module(module), name, None) if module.startswith("course.") else None
    if not (isinstance(kind, type) and issubclass(kind, Exercise)):
        raise RefusedRecord(f"{path} is not one of the course's kinds of exercise")
    return kind
