"""What every kind of exercise has in common."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from course.checking.answer import Answer, Raised
from course.checking.show import show_raised
from course.checking.verdict import Verdict


@dataclass(kw_only=True, eq=False)
class Exercise(ABC):
    name: str
    hints: tuple[str, ...] = ()
    lesson: str = field(default="", init=False)
    gives_verdicts: ClassVar[bool] = True
    """False for what stands in a hand-out and confirms only an answer's form."""

    @property
    def stub(self) -> str | None:
        """What replaces the model solution in a released notebook, or None for nbgrader's own stub."""
        return f"{self.name} = ...  # YOUR ANSWER HERE"

    @abstractmethod
    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        """With a secret, also try inputs that the learner has not seen. The verdict never shows those."""

    def decide(self, answer: Answer, secret: str | None = None) -> Verdict:
        """Right or wrong, as `judge` has it. The slow search for a cause waits for `Verdict.explained`."""
        return self.judge(answer, secret)

    def handed_out(self) -> "Exercise":
        """What stands for an instructor's exercise in a hand-out, where students can read all of it.

        Its class is defined in course/, and its fields are plain data: see `packing.pack`.
        """
        from course.checking.form import FormExercise

        return FormExercise(name=self.name, hints=self.hints)

    def generator(self, secret: str | None = None) -> "np.random.Generator":
        digest = hashlib.sha256(f"{self.name}:{secret or ''}".encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))

    def not_attempted(self, placeholder: str = "...") -> Verdict:
        advice = f"Replace `{placeholder}` with your answer, run that cell, and then run this one again."
        return Verdict(self.name, "not_attempted", advice=(advice,))

    def deferred(self, evidence: str = "") -> Verdict:
        """The verdict, in a hand-out, on an answer that can be graded as it stands."""
        advice = "This check cannot tell whether your answer is right, so go over it yourself."
        return Verdict(self.name, "deferred", evidence, (advice,), offers_hint=bool(self.hints))

    def undefined(self, raised: Raised) -> Verdict:
        """The verdict on an answer whose cell raised before it gave the answer a value."""
        if "NotImplementedError" in raised.kinds:
            return self.not_attempted("raise NotImplementedError()")
        evidence = f"The answer's cell did not finish. {show_raised(raised)}"
        return Verdict(self.name, "failed", evidence, behaviour=raised.kinds[0])
