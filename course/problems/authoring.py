"""The names that a module of families is written with."""

from course.checking.value import Wrong
from course.problems.draw import Draw, require
from course.problems.family import Families, Illustration, Problem, Skill, code, table
from course.problems.keys import LetterKey, NumbersKey, ShapeKey

__all__ = [
    "Draw",
    "Families",
    "Illustration",
    "LetterKey",
    "NumbersKey",
    "Problem",
    "ShapeKey",
    "Skill",
    "Wrong",
    "code",
    "require",
    "table",
]
