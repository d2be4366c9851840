"""A quiz on families of the tests' own, one for each form of answer, and students who sit a quiz."""

import random
from unittest import mock

import nbformat
import numpy as np
from nbformat.v4 import new_markdown_cell, new_notebook

from autograder.store.folder import CourseFolder
from course import lessons
from course.explorers.frame import WHOLE, plane
from course.problems import catalog
from course.problems.authoring import Families, Illustration, NumbersKey, Problem, ShapeKey, Skill, Wrong
from course.problems.tex import exact
from course.quiz.stored import problems_in
from tests.teaching import answered, teach

QUIZ, TOPIC = "quiz-1", "30-sums"
families = Families(TOPIC)


@families.add("A quotient", Skill.CALCULATE)
def quotient(draw):
    top, bottom = draw.whole(100, 999), draw.one_of([7, 11, 13])
    upside_down = Wrong("upside_down", bottom / top, r"You divided by $\mathit{top}$.")
    return Problem(
        f"Divide ${top}$ by ${bottom}$.", NumbersKey(top / bottom, upside_down), [f"WORKED {top}/{bottom}"]
    )


@families.add("A length", Skill.CALCULATE)
def length(draw):
    x = draw.vector(3, -20, 20)
    return Problem(f"How long is ${exact(x)}$?", NumbersKey(np.sqrt(x @ x)), [f"WORKED sqrt({x @ x:g})"])


@families.add("An arrow, doubled", Skill.PICTURE)
def arrow(draw):
    x, paper = draw.vector(2, -8, 8, but=[0]), plane(WHOLE, 8)
    paper.arrow((0, 0), x, "blue", "**x**")
    picture = Illustration([paper], f"An arrow to [{x[0]:g}, {x[1]:g}].")
    return Problem("Double the arrow.", NumbersKey(2 * x), ["WORKED"], picture)


@families.add("A transpose", Skill.CALCULATE)
def transpose(draw):
    matrix = draw.matrix(2, 2)
    return Problem(f"Transpose ${exact(matrix)}$.", NumbersKey(matrix.T), ["WORKED"])


@families.add("A shape", Skill.SHAPE)
def shape(draw):
    rows, inner, columns = (draw.whole(2, 30) for _ in range(3))
    fits = draw.whole(0, 9) > 0
    statement = f"What is the shape of ({rows}, {inner}) times ({inner + (not fits)}, {columns})?"
    key = ShapeKey((rows, columns), Wrong("none", None, "They fit.")) if fits else ShapeKey(None)
    return Problem(statement, key, ["WORKED"])


@families.add("The largest", Skill.INTERPRET)
def largest(draw):
    *others, most = sorted(draw.distinct(range(100), 3))
    wrong = [Wrong("smaller", f"${each}$", "One is larger.") for each in others]
    return Problem("Which is the largest?", draw.choice(f"${most}$", *wrong), ["WORKED"])


def with_the_tests_families():
    return mock.patch.object(catalog, "families", lambda: {each.name: each for each in families.all})


def course_with_a_topic(root):
    folder = CourseFolder(root)
    folder.master(TOPIC).parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# 30 · Sums")]), folder.master(TOPIC))
    (root / "nbgrader_config.py").write_bytes((lessons.home() / "nbgrader_config.py").read_bytes())
    (root / ".ols-secret").write_text("5ec2e7" * 10)
    return folder


def small_quiz(root):
    folder = course_with_a_topic(root)
    with with_the_tests_families():
        teach(folder, "quiz", QUIZ, "30")
    teach(folder, "release", QUIZ)
    return folder


def keys_for(problems, student):
    return {name: each.keys[each.question.version_for(student)] for name, each in problems.items()}


def keys_of(folder, student):
    return keys_for(problems_in(folder.master(QUIZ).parent), student)


def right_answers(keys):
    return {name: key.typed(key.right) for name, key in keys.items()}


def filled(folder, student, answers):
    """With no quotes, as a beginner types."""
    cells = {name: f"{name} = {text}  # YOUR ANSWER HERE" for name, text in answers.items()}
    return answered(folder.released(QUIZ), cells | {"student_id": f"student_id = {student}"})


def honest_answers(problems, student):
    """Of ten answers, seven are right, one is a named mistake, one is another version's and one is blank."""
    rng, answers = random.Random(student), {}
    for name, key in keys_for(problems, student).items():
        other, luck = rng.choice(problems[name].keys), rng.randrange(10)
        if luck == 0 and key.mistakes:
            answers[name] = key.typed(rng.choice(key.mistakes).value)
        elif luck != 1:
            answers[name] = other.typed(other.right) if luck == 2 else key.typed(key.right)
    return answers
