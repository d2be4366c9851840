"""What a hand-out holds of a problem: the statement of each version, and the form of the answer."""

import base64
import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from course.checking.answer import Answer
from course.checking.exercise import Exercise
from course.checking.show import show
from course.checking.verdict import Verdict
from course.problems.forms import LETTERS, AnswerForm, Reply, written_shape
from course.problems.typed import NotUnderstood
from course.quiz.cells import ID, paper_id

PICTURE = "(picture.svg)"
"""In a statement, the address of its picture."""

last_shown: dict[str, str] = {}
"""For each problem, the id for which this kernel last showed it."""


@dataclass(kw_only=True, eq=False)
class QuizId(Exercise):
    """It carries no points. It is declared so that its cell gets a stub that does not raise."""

    name: str = ID

    @property
    def stub(self) -> str:
        return f"{ID} = ...  # YOUR ID HERE"

    def handed_out(self) -> Exercise:
        return self

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        return self.deferred() if paper_id(answer.value().value) else self.not_attempted()


@dataclass(kw_only=True, eq=False)
class QuizQuestion(Exercise):
    """All its versions have one form and one number of options, so neither says anything of one."""

    gives_verdicts = False
    form: str
    advice: str
    options: int
    statements: Sequence[str]
    """Markdown, with any options."""
    pictures: str
    """From `packed_pictures`."""

    def version_for(self, student: str) -> int:
        """Stored quizzes rest on this, so it never changes. `student` is from `paper_id`."""
        digest = hashlib.sha256(f"{self.name}:{student}".encode()).digest()
        return int.from_bytes(digest) % len(self.statements)

    def statement(self, version: int) -> str:
        """Markdown that holds its own picture."""
        picture = base64.b64encode(self._pictures[version].encode()).decode()
        return self.statements[version].replace(PICTURE, f"(data:image/svg+xml;base64,{picture})")

    @cached_property
    def _pictures(self) -> list[str]:
        return list(json.loads(zlib.decompress(base64.b64decode(self.pictures))))

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        student, text = id_and_text(answer)
        if not text:
            return self.not_attempted()
        if not student:
            return self.without_an_id()
        if last_shown.get(self.name, student) != student:
            advice = (
                f"The problem above is that of the id `{last_shown[self.name]}`, and you will be marked on "
                f"that of `{student}`. Put the first id back, or show the problem again and answer that one."
            )
            return Verdict(self.name, "failed", advice=(advice,))
        try:
            return self.deferred(f"It is read as {_in_plain_text(self._read(text))}.")
        except NotUnderstood as error:
            return Verdict(self.name, "failed", f"You gave {text[:80]}", (str(error),))

    def without_an_id(self) -> Verdict:
        return Verdict(
            self.name, "failed", advice=(f"`{ID}` is blank, so no problem goes with this answer.",)
        )

    def _read(self, text: str) -> Reply:
        form = AnswerForm(self.form)
        reply = form.read(text)
        if misfit := form.misfit(reply):
            raise NotUnderstood(misfit)
        if isinstance(reply.value, str) and reply.value not in LETTERS[: self.options]:
            raise NotUnderstood(f"The letters go from `a` to `{LETTERS[self.options - 1]}`.")
        return reply


def packed_pictures(svgs: Sequence[str]) -> str:
    """Versions differ in a few marks on the same paper, so together they take little room."""
    return base64.b64encode(zlib.compress(json.dumps(svgs).encode(), 9)).decode()


def id_and_text(answer: Answer) -> tuple[str, str]:
    """Of what a quiz's cells give `check`: the id, and then the answer."""
    given = answer.value().value
    student, typed = given if isinstance(given, list | tuple) and len(given) == 2 else (..., given)
    return paper_id(student), "" if typed is ... else str(typed).strip()


def _in_plain_text(reply: Reply) -> str:
    if isinstance(reply.value, np.ndarray):
        return show(reply.value if reply.value.ndim else float(reply.value))
    return f"({reply.value})" if isinstance(reply.value, str) else written_shape(reply.value)
