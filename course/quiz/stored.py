"""A quiz's exercises.py. It holds every version whole, so grading asks no family for anything."""

import json
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from course.checking import catalog
from course.checking.lesson import Lesson
from course.checking.value import Wrong
from course.problems.keys import Key, LetterKey, NumbersKey, ShapeKey
from course.quiz.problem import QuizProblem
from course.quiz.question import QuizId, QuizQuestion

FORMAT = 1

# The keys stand in this file, and in none beside it, because every way of handing out holds it back.
_FILE = '''\
"""Written by `ols-teach quiz`: every version of each problem, with its answer. Never hand it out."""

from course.authoring import Lesson
from course.quiz.stored import add_problems

lesson = Lesson("{name}")

add_problems(lesson, r"""
{problems}
""")
'''


def exercises_file(name: str, problems: Sequence[QuizProblem]) -> str:
    text = json.dumps({"format": FORMAT, "problems": list(map(_stored, problems))}, ensure_ascii=False)
    text = text.replace('{"statement": ', '\n{"statement": ')  # An editor can open a line for each version.
    return _FILE.format(name=name, problems=text)


def add_problems(lesson: Lesson, stored: str) -> None:
    record = json.loads(stored)
    if record["format"] > FORMAT:
        raise ValueError("this quiz was made by a newer version of the course than this one")
    lesson.add(QuizId())
    for problem in record["problems"]:
        lesson.add(_problem(problem))


def problems_in(home: Path) -> dict[str, QuizProblem]:
    """Those of the master in this folder, by name."""
    catalog.load_own(home)
    return {name: each for name, each in catalog.declared_in(home).items() if isinstance(each, QuizProblem)}


def _stored(problem: QuizProblem) -> dict[str, Any]:
    question = {each.name: getattr(problem.question, each.name) for each in fields(QuizQuestion) if each.init}
    versions = [
        {"statement": statement, "key": _stored_key(key), "solution": solution}
        for statement, key, solution in zip(
            question.pop("statements"), problem.keys, problem.solutions, strict=True
        )
    ]
    del question["hints"]
    return {"family": problem.family, "title": problem.title, **question, "versions": versions}


def _problem(stored: dict[str, Any]) -> QuizProblem:
    family, title, versions = (stored.pop(name) for name in ("family", "title", "versions"))
    return QuizProblem(
        name=stored["name"],
        family=family,
        title=title,
        question=QuizQuestion(**stored, statements=[version["statement"] for version in versions]),
        keys=[_key(**version["key"]) for version in versions],
        solutions=[version["solution"] for version in versions],
    )


def _stored_key(key: Key) -> dict[str, Any]:
    more: dict[str, Any]
    match key:
        case NumbersKey():
            more = {"kind": "numbers", "places": key.places, "within": key.within}
        case LetterKey():
            more = {"kind": "letter", "options": list(key.options)}
        case ShapeKey():
            more = {"kind": "shape"}
        case _:
            raise TypeError(f"A quiz cannot store a {type(key).__name__}.")
    mistakes = [[each.name, np.asarray(each.value).tolist(), each.sentence] for each in key.mistakes]
    return {"right": np.asarray(key.right).tolist(), "mistakes": mistakes, **more}


def _key(kind: str, right: Any, mistakes: list[Any], **more: Any) -> Key:
    def value(stored: Any) -> Any:
        return tuple(stored) if kind == "shape" and stored is not None else stored

    wrong = [Wrong(name, value(stored), sentence) for name, stored, sentence in mistakes]
    if kind == "letter":
        return LetterKey(more["options"], right, *wrong)
    return ShapeKey(value(right), *wrong) if kind == "shape" else NumbersKey(right, *wrong, **more)
