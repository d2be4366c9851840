"""The kind of exercise whose answer is a derivation, written as text with one step a line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from course.checking.answer import Answer
from course.checking.diagnosis.faults import Pointer
from course.checking.exercise import Exercise
from course.checking.verdict import Verdict
from course.derivations.completeness import Demands
from course.derivations.evaluating import Evaluator
from course.derivations.exhibit import as_html, as_text, numbered
from course.derivations.following import SameSolution, SameValue, Standard, for_one_check
from course.derivations.forms import Goal, Like, WorkedOut
from course.derivations.locating import line_in_cell
from course.derivations.reading import WrittenLine, written_lines
from course.derivations.reviewing import Review, Reviewer
from course.derivations.showing import Milestone
from course.derivations.symbols import Shape, diagonal, symmetric
from course.derivations.task import DerivationTask, Gauge
from course.derivations.tree import Fault
from course.derivations.typesetting import Typesetter

STUB = "# YOUR STEPS HERE"
_STRUCTURED = (symmetric, diagonal)
# The draws differ in size too, so that a number cannot pass for n.
_PUBLIC_SIZES, _HIDDEN_SIZE = (3, 4), 5


@dataclass(kw_only=True, eq=False)
class Derivation(Exercise):
    name: str = field(kw_only=False)
    symbols: Mapping[str, Shape | str]
    start: str
    """The first line, which the learner is given: an expression, or an equation with one solution."""
    goal: Goal
    shows: Sequence[Milestone] = ()
    """What must be shown on the way."""
    least: int = 0
    """The least number of distinct lines, the first included."""
    unknown: str | None = None
    """What an equation is solved for."""

    def __post_init__(self) -> None:
        if ("=" in self.start) != (self.unknown in self.symbols):
            raise ValueError(
                f"{self.name}: an equation, and only an equation, names a symbol as its `unknown`."
            )
        if not (self.shows or self.least):
            raise ValueError(
                f"{self.name}: say in `shows` what must be shown, or the bare result would pass."
            )
        models = [self.goal.model] if isinstance(self.goal, Like) else []
        try:
            self._task = DerivationTask(self.symbols, self.start, self.unknown)
            for form in (*models, *(form for milestone in self.shows for form in milestone.forms)):
                self._task.formula(form)
        except Fault as fault:
            raise ValueError(f"{self.name}: {fault.message}") from None

    @property
    def stub(self) -> str:
        return STUB

    def handed_out(self) -> Exercise:
        """The goal and the milestones hold the answer. The symbols and the first line are given."""
        return StepsOnly(
            self.name,
            hints=self.hints,
            symbols={name: s if isinstance(s, str) else tuple(s) for name, s in self.symbols.items()},
            structures={
                name: make.__name__
                for name, shape in self.symbols.items()
                for make in _STRUCTURED
                if type(shape) is type(make(""))
            },
            start=self.start,
            unknown=self.unknown,
        )

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        given = answer.value()
        if given.raised:
            return self.undefined(given.raised)
        try:
            written = written_lines(given.value)
        except Fault as fault:
            return Verdict(self.name, "failed", advice=(fault.message,), mistake=fault.mistake)
        review = self._review(written, secret)
        if len(review.working) == 1:
            return self.not_attempted(STUB)
        return self._verdict(review, given.value)

    def _review(self, written: Sequence[WrittenLine], secret: str | None) -> Review:
        if secret not in self._standards:
            self._standards[secret] = self._standard(secret)
        standard = for_one_check(self._standards[secret])
        gauge = Gauge(self._task, standard.evaluator, standard.draws[: len(_PUBLIC_SIZES)])
        review = Reviewer(standard, gauge).review(written)
        try:
            if review.fault is None:
                self._require_the_whole(review, standard, gauge)
        except Fault as fault:
            return replace(review, fault=fault)
        return review

    @cached_property
    def _standards(self) -> dict[str | None, Standard]:
        """By secret. The draws, and what the first line comes to on them, are the same for every answer."""
        return {}

    def _standard(self, secret: str | None) -> Standard:
        task, generator = self._task, self.generator()
        public = [task.symbols.draw(generator, size) for size in _PUBLIC_SIZES]
        draws = [*public, task.symbols.draw(self.generator(secret), _HIDDEN_SIZE)] if secret else public
        if task.unknown:
            return SameSolution(Evaluator(task.symbols), task.start, draws, task.unknown)
        return SameValue(Evaluator(task.symbols), task.start, draws)

    def _require_the_whole(self, review: Review, standard: Standard, gauge: Gauge) -> None:
        Demands(self.goal, self.shows, self.least).require(review.working, standard, gauge)

    def _verdict(self, review: Review, text: object) -> Verdict:
        evidence = as_text(review)
        exhibit = as_html(review, Typesetter(self._task.symbols), is_chain=self.unknown is None)
        fault = review.fault
        if fault is None:
            return Verdict(self.name, "passed", evidence, exhibit=exhibit)
        number, last = list(numbered(review))[-1]
        is_wrong = last.role == "wrong"
        line = line_in_cell(text, last.number) if is_wrong and last.number and isinstance(text, str) else None
        return Verdict(
            self.name,
            "failed",
            evidence,
            advice=(f"Line {number}: {fault.message}" if is_wrong else fault.message,),
            mistake=fault.mistake,
            behaviour="".join(last.source.split()),
            exhibit=exhibit,
            pointers=(Pointer(self.name, line),) if line else (),
            offers_hint=bool(self.hints) and fault.mistake in (None, "not_finished", "too_few_steps"),
        )


@dataclass(kw_only=True, eq=False)
class StepsOnly(Derivation):
    """What stands for a derivation in a hand-out. That each line follows needs no answer to check."""

    gives_verdicts = False
    structures: Mapping[str, str]
    """The matrices that are symmetric or diagonal."""
    goal: Goal = field(default=WorkedOut(), init=False)
    shows: Sequence[Milestone] = field(default=(), init=False)
    least: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        makers = {make.__name__: make for make in _STRUCTURED}
        structured = {name: makers[kind](self.symbols[name][0]) for name, kind in self.structures.items()}
        self._task = DerivationTask({**self.symbols, **structured}, self.start, self.unknown)

    def _require_the_whole(self, review: Review, standard: Standard, gauge: Gauge) -> None:
        pass

    def _verdict(self, review: Review, text: object) -> Verdict:
        verdict = super()._verdict(review, text)
        advice = (
            "Every line follows. This check cannot tell whether you have finished and shown what is asked."
        )
        deferred = replace(self.deferred(verdict.evidence), advice=(advice,), exhibit=verdict.exhibit)
        return deferred if verdict.passed else verdict
