"""A family of problems, declared once: the same question in ever new numbers."""

import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

import numpy as np

from course.explorers.frame.drawing import draw_panels
from course.explorers.frame.plot import Plot
from course.explorers.frame.still import standalone_svg
from course.problems.draw import Draw, Unsuitable
from course.problems.keys import Key, LetterKey

MOST_DRAWS = 2000


class Skill(Enum):
    CALCULATE = "calculate"
    PICTURE = "read a picture"
    SHAPE = "give a shape"
    WRONG_STEP = "find the wrong step"
    NUMPY = "predict NumPy"
    INTERPRET = "interpret"


@dataclass(frozen=True)
class Illustration:
    plots: Sequence[Plot]
    description: str
    """For one who cannot see it: what is drawn, closely enough to solve the problem from."""

    def svg(self) -> str:
        return standalone_svg(draw_panels(self.plots), "ols-to-read-off")


@dataclass(frozen=True, eq=False)
class Problem:
    """All text is Markdown, with TeX between dollar signs."""

    statement: str
    key: Key
    working: Sequence[str]
    """A paragraph for each step. The last ends in the answer; for a choice, `solution` adds the letter."""
    picture: Illustration | None = None

    @property
    def options(self) -> list[str]:
        options = self.key.options if isinstance(self.key, LetterKey) else ()
        return [f"**({self.key.typed(option)})** {option}" for option in options]

    @property
    def question(self) -> str:
        return "\n\n".join([self.statement, *self.options])

    @property
    def solution(self) -> str:
        last = [f"So the answer is {self.key.shown}."] if self.options else []
        return "\n\n".join([*self.working, *last])


@dataclass(frozen=True)
class Family:
    name: str
    """It is stored in learners' records and in quizzes, so it never changes."""
    lesson: str
    title: str
    skill: Skill
    make: Callable[[Draw], Problem]

    def version(self, seed: object) -> Problem:
        """The first that the seed gives in which the answer and every mistake differ."""
        draw = Draw(f"{self.name}:{seed}")
        for _ in range(MOST_DRAWS):
            # A mistake may divide by zero, and then cannot be typed, which rules the numbers out.
            with suppress(Unsuitable), np.errstate(all="ignore"):
                if (problem := self.make(draw)).key.tells_its_mistakes_apart():
                    return problem
        raise RuntimeError(f"{self.name} gave no suitable problem in {MOST_DRAWS} draws.")


class Families:
    """Those of one lesson, in the order in which it teaches them."""

    def __init__(self, lesson: str) -> None:
        self.lesson, self.all = lesson, list[Family]()

    def add(self, title: str, skill: Skill) -> Callable[[Callable[[Draw], Problem]], Family]:
        def declare(make: Callable[[Draw], Problem]) -> Family:
            self.all.append(Family(make.__name__, self.lesson, title, skill, make))
            return self.all[-1]

        return declare


def code(source: str) -> str:
    """A block of Python, to stand in a statement or a step."""
    return f"\n\n```python\n{textwrap.dedent(source).strip()}\n```\n\n"


def table(*rows: Sequence[object]) -> str:
    """The first row is the heading."""
    head, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join(["\n", head, "|:--" + "|--:" * (len(rows[0]) - 1) + "|", *body, "\n"])
