"""The file that goes out in place of an instructor's exercises.py."""

import importlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from course.checking.exercise import Exercise
from course.checking.function import FunctionExercise
from course.checking.packing import pack, unpack
from course.checking.recorded import RecordedFunction

FORMAT = 1

BuiltIn = Callable[[], Mapping[str, Exercise]]
"""Gives the course's own exercises, which are slow to load and seldom needed."""


def write_record(exercises: Iterable[Exercise], built_in: BuiltIn) -> bytes:
    entries = [_entry(exercise, built_in().get(exercise.name)) for exercise in exercises]
    return json.dumps({"format": FORMAT, "exercises": entries}, separators=(",", ":")).encode()


def read_record(text: bytes, built_in: BuiltIn) -> dict[str, Exercise]:
    record = json.loads(text)
    if record["format"] > FORMAT:
        raise ValueError("it was made by a newer version of the course than this one")
    found: dict[str, Exercise] = {}
    for entry in record["exercises"]:
        given = unpack(entry["fields"])
        exercise = (
            _kind(entry["kind"])(**given) if entry["kind"] else replace(built_in()[given["name"]], **given)
        )
        exercise.lesson = entry["lesson"]
        if isinstance(exercise, RecordedFunction):
            earlier = (found.get(name) or built_in().get(name) for name in exercise.earlier_names)
            exercise.earlier = [each for each in earlier if isinstance(each, FunctionExercise)]
        found[exercise.name] = exercise
    return found


def names_in_record(text: bytes) -> set[str]:
    """Of the exercises that need nothing of the course's own of the same name."""
    return {unpack(entry["fields"])["name"] for entry in json.loads(text)["exercises"] if entry["kind"]}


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
    kind = getattr(importlib.import_module(module), name) if module.startswith("course.") else None
    if not (isinstance(kind, type) and issubclass(kind, Exercise)):
        raise ValueError(f"{path} is not one of the course's kinds of exercise")
    return kind
