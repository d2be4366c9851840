"""Choose a quiz's families, and draw many versions of each."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from autograder.errors import TeachError
from course.problems.draw import Draw
from course.problems.family import Family, Problem
from course.problems.keys import LetterKey
from course.quiz.cells import answer_name
from course.quiz.problem import QuizProblem
from course.quiz.question import PICTURE, QuizQuestion, packed_pictures

USUAL_PROBLEMS = 10
MOST_PROBLEMS = 40
MOST_USES = 2
"""Of one family. Its versions are shared out, so that nobody meets one twice."""
VERSIONS = 100
MOST_VERSIONS = 1_000
ENOUGH_PAPERS = 10**10
"""Among 2,000 ids, two then have the same paper in one quiz out of 5,000."""
GUESSABLE = 1 / 7
"""The chance that two versions have the same answer, above which a copy or a guess pays."""

_DRAWS_A_VERSION = 6
_SAMPLE = 40
_FOR_ALT_TEXT = str.maketrans("[]", "()", "$")


def draw_problems(lessons: Sequence[Sequence[Family]], count: int | None, seed: str) -> list[QuizProblem]:
    """`lessons` holds the families of each lesson. The problems come in the order of the course."""
    families = [family for lesson in lessons for family in lesson]
    count = count or min(USUAL_PROBLEMS, max(len(families), min(5, MOST_USES * len(families))))
    if count > (most := min(MOST_PROBLEMS, MOST_USES * len(families))):
        more = "" if most == MOST_PROBLEMS else ", or name more lessons"
        raise TeachError(f"This quiz can have at most {most} problems. Ask for fewer{more}.")
    chosen = _chosen(lessons, count, seed)
    size = min(MOST_VERSIONS, max(VERSIONS, math.ceil(ENOUGH_PAPERS ** (1 / count))))
    problems: list[QuizProblem] = []
    for family in families:
        uses = chosen.count(family)
        versions = _versions(family, uses * size, seed) if uses else []
        for use in range(uses):
            problems.append(_problem(answer_name(len(problems) + 1), family, versions[use::uses]))
    return problems


def _chosen(lessons: Sequence[Sequence[Family]], count: int, seed: str) -> list[Family]:
    """From each lesson in turn. Those that can be guessed make up a fifth, unless the others run out."""
    draw = Draw(f"{seed}:families")
    turns = zip_longest(*(draw.shuffled(lesson) for lesson in draw.shuffled(lessons)))
    chosen: list[Family] = []
    guessable: dict[Family, bool] = {}
    passed_over = []
    for family in [family for turn in turns for family in turn if family] * MOST_USES:
        if len(chosen) == count:
            break
        if family not in guessable:
            sample = [replace(each, picture=None) for each in _versions(family, _SAMPLE, seed)]
            guessable[family] = _problem("", family, sample).chance_of_a_shared_answer > GUESSABLE
        if guessable[family] and sum(guessable[each] for each in chosen) >= count // 5:
            passed_over.append(family)
        else:
            chosen.append(family)
    return [*chosen, *passed_over][:count]


def _versions(family: Family, wanted: int, seed: str) -> list[Problem]:
    """Distinct ones, of the form that most have, so that one form serves the whole class."""
    by_form: dict[object, list[Problem]] = defaultdict(list)
    for problem in _distinct(family, wanted * _DRAWS_A_VERSION, seed):
        (alike := by_form[problem.key.advice, len(problem.options)]).append(problem)
        if len(alike) == wanted:
            break
    return max(by_form.values(), key=len)


def _distinct(family: Family, draws: int, seed: str) -> Iterator[Problem]:
    """The same options in another order make no other version."""
    seen = set()
    for number in range(draws):
        problem = family.version(f"{seed}:{number}")
        options = sorted(problem.key.options) if isinstance(problem.key, LetterKey) else []
        identity = (problem.statement, *options, problem.picture and problem.picture.description)
        if identity not in seen:
            seen.add(identity)
            yield problem


def _problem(name: str, family: Family, versions: Sequence[Problem]) -> QuizProblem:
    question = QuizQuestion(
        name=name,
        form=versions[0].key.form.value,
        advice=versions[0].key.advice,
        options=len(versions[0].options),
        statements=list(map(_statement, versions)),
        pictures=packed_pictures([each.picture.svg() if each.picture else "" for each in versions]),
    )
    keys, solutions = [each.key for each in versions], [each.solution for each in versions]
    return QuizProblem(
        name=name, family=family.name, title=family.title, question=question, keys=keys, solutions=solutions
    )


def _statement(problem: Problem) -> str:
    """The picture stands between the statement and the options."""
    words = problem.picture and " ".join(problem.picture.description.translate(_FOR_ALT_TEXT).split())
    return "\n\n".join([problem.statement, *([f"![{words}]{PICTURE}"] if words else []), *problem.options])
