"""A quiz's problem with its keys. It stays in the instructor's exercises.py, which never goes out."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from course.checking.answer import Answer
from course.checking.exercise import Exercise
from course.checking.verdict import Verdict
from course.problems.keys import Key
from course.problems.typed import NotUnderstood
from course.quiz.question import QuizQuestion, id_and_text


@dataclass(kw_only=True, eq=False)
class QuizProblem(Exercise):
    family: str
    title: str
    question: QuizQuestion = field(repr=False)
    keys: Sequence[Key] = field(repr=False)
    solutions: Sequence[str] = field(repr=False)
    """Like `keys`, one for each version."""

    def handed_out(self) -> Exercise:
        return self.question

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        return self.verdict(*id_and_text(answer))

    def verdict(self, student: str, text: str) -> Verdict:
        """Its sentences are Markdown. Its behaviour is "unread" if the answer is neither right nor wrong."""
        if not text:
            return Verdict(self.name, "not_attempted")
        if not student:
            return self.question.without_an_id()
        marking = self.keys[self.question.version_for(student)].mark(text)
        if marking.state == "right":
            return Verdict(self.name, "passed")
        read = f"It was read as {marking.reply}." if marking.reply else "It could not be read."
        advice = tuple(filter(None, [read, marking.sentence]))
        return Verdict(self.name, "failed", "", advice, marking.mistake, marking.state)

    def versions_answered_by(self, text: str) -> Sequence[int]:
        key = self.keys[0]
        try:
            value = key.form.read(text).value
        except NotUnderstood:
            return ()
        return self._by_answer.get(value if isinstance(value, str) else key.typed(value), ())

    def evidence(self, text: str) -> "np.ndarray[tuple[int], np.dtype[np.float64]]":
        """For each version, how much a wrong answer speaks for its having been meant for that one.

        It is the logarithm of a likelihood ratio, to be added up over a paper. For a paper that has
        nothing to do with the answers, the sum reaches log(k) less than once in k times.
        """
        weights = np.zeros(len(self.keys))
        if fitting := list(self.versions_answered_by(text)):
            # Of the answers that were meant for another paper, half are taken to be right there.
            weights[:] = math.log(1 / 2)
            weights[fitting] = math.log(1 / 2 + len(self.keys) / len(fitting) / 2)
        return weights

    @property
    def chance_of_a_shared_answer(self) -> float:
        return sum((len(alike) / len(self.keys)) ** 2 for alike in self._by_answer.values())

    @cached_property
    def _by_answer(self) -> dict[str, list[int]]:
        versions = defaultdict(list)
        for version, key in enumerate(self.keys):
            versions[key.typed(key.right)].append(version)
        return versions
