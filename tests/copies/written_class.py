"""Hand in the model-written class of class-03.txt."""

import re
from pathlib import Path

from tests.grade.cohort import filled_in, hand_in, solutions

LESSON = "03-fitting-a-line"
WRITTEN = "written-negative-intercept"
_TEXT = Path(__file__).with_name("class-03.txt").read_text("utf-8")
_HEADING = re.compile(r"^=== (\w+)(?: copies (.+))?\n", re.MULTILINE)
_PARTS = _HEADING.split(_TEXT)[1:]
PLANTED = {student: source for student, source in zip(_PARTS[::3], _PARTS[1::3], strict=True) if source}
"""Each copy, and the student or "the course" that it is taken from."""


def _answers(text):
    functions = re.finditer(r"^def (\w+).*\n(?:(?: .*)?\n)*", text, re.MULTILINE)
    written = "\n".join(re.findall(r"^> (.*)", text, re.MULTILINE))
    return {found[1]: found[0] for found in functions} | ({WRITTEN: written} if written else {})


ANSWERS = dict(zip(_PARTS[::3], map(_answers, _PARTS[2::3]), strict=True))


def hand_in_written_class(folder, students=ANSWERS):
    """Everyone also has the model's first answers, less its comments: there is hardly another way to them."""
    shared = {
        name: re.sub(r"^ *#.*\n", "", source, flags=re.MULTILINE)
        for name, source in solutions(LESSON).items()
        if name not in ("fit_line", "correlation", "r_squared", "slopes_without")
    }
    for student, answers in students.items():
        hand_in(folder, LESSON, student, filled_in(folder, LESSON, shared | answers))
