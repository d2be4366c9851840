"""Read and hand in a model-written class, such as that of class-03.txt."""

import re
from pathlib import Path

from tests.grade.cohort import filled_in, hand_in, solutions

LESSON = "03-fitting-a-line"
WRITTEN = "written-negative-intercept"
_HEADING = re.compile(r"^=== (\w+)(?: copies (.+))?\n", re.MULTILINE)


def read_written_class(path):
    """Everyone's answers; and each copy, with the student or "the course" that it is taken from."""
    parts = _HEADING.split(path.read_text("utf-8"))[1:]
    planted = {student: source for student, source in zip(parts[::3], parts[1::3], strict=True) if source}
    return dict(zip(parts[::3], map(_answers, parts[2::3]), strict=True)), planted


def _answers(text):
    functions = re.finditer(r"^def (\w+).*\n(?:(?: .*)?\n)*", text, re.MULTILINE)
    written = "\n".join(re.findall(r"^> (.*)", text, re.MULTILINE))
    return {found[1]: found[0] for found in functions} | ({WRITTEN: written} if written else {})


ANSWERS, PLANTED = read_written_class(Path(__file__).with_name("class-03.txt"))
BLIND = Path(__file__).with_name("class-03-blind.txt")


def hand_in_written_class(folder, students=ANSWERS):
    """Everyone also has the model's first answers, less its comments: there is hardly another way to them."""
    shared = {
        name: re.sub(r"^ *#.*\n", "", source, flags=re.MULTILINE)
        for name, source in solutions(LESSON).items()
        if name not in ("fit_line", "correlation", "r_squared", "slopes_without")
    }
    for student, answers in students.items():
        hand_in(folder, LESSON, student, filled_in(folder, LESSON, shared | answers))
