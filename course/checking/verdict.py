"""What a check found, and how it is shown."""

import os
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from course.checking.card import Tone, card, listing, paragraph
from course.checking.diagnosis.faults import Pointer

State = Literal["passed", "failed", "not_attempted", "deferred", "blocked", "unknown"]
"""Only a hand-out gives "deferred", where it holds no answer, and "blocked", where it holds no stand-in."""

_LOOKS: dict[State, tuple[Tone, str]] = {
    "passed": ("right", "✓ {} is right"),
    "failed": ("wrong", "✗ {} is not right yet"),
    "not_attempted": ("waiting", "○ {} is not attempted yet"),
    "deferred": ("hint", "… {} has the right form; the verdict comes with your feedback"),
    "blocked": ("wrong", "? {} does not work yet, and the fault may lie in an earlier answer"),
    "unknown": ("wrong", "? Nothing was checked"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    exercise: str
    state: State
    evidence: str = ""
    """What happened, as preformatted text."""
    advice: tuple[str, ...] = ()
    """Sentences, in which `backticks` mark code."""
    mistake: str | None = None
    """The short name of the mistake, if it is known for sure."""
    behaviour: str = ""
    """Equal for two wrong answers that do the same thing."""
    exhibit: str = ""
    """HTML of our own making, shown in place of the evidence."""
    leans_on: tuple[str, ...] = ()
    """Earlier answers that this one calls and that had to be replaced, as wrong or absent."""
    missing_name: str | None = None
    """The name that the answer used and that had no value, if that is what stopped it."""
    offers_hint: bool = False
    """Whether it ends by offering `hint`, which is of use only while the work goes on."""
    not_run: tuple[str, ...] = ()
    """Those of `leans_on` that are not wrong but absent, because their cells have not been run."""
    pointers: tuple[Pointer, ...] = ()
    """The lines that it marks."""
    explain: Callable[["Verdict"], "Verdict"] | None = field(default=None, compare=False)
    """What is left to do if only right or wrong has been decided so far."""

    def explained(self) -> "Verdict":
        return self.explain(replace(self, explain=None)) if self.explain else self

    @property
    def line(self) -> int | None:
        """The first marked line of the learner's cell, counted from 1. One with a kind of fault leads."""
        suspects = [pointer for pointer in self.pointers if pointer.kind] or self.pointers
        return suspects[0].line if suspects else None

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    @property
    def headline(self) -> str:
        return _LOOKS[self.state][1].format(self.exercise)

    @property
    def message(self) -> str:
        body = "\n".join(filter(None, [self.evidence, *self._sentences]))
        return f"{self.headline}\n{textwrap.indent(body, '  ')}".rstrip()

    @property
    def _sentences(self) -> tuple[str, ...]:
        offer = f'For a hint, run `hint("{self.exercise}")` in a new cell.'
        return (*self.advice, offer) if self.offers_hint else self.advice

    def html(self) -> str:
        shown = self.exhibit or (listing(self.evidence) if self.evidence else "")
        return card(_LOOKS[self.state][0], self.headline, shown + "".join(map(paragraph, self._sentences)))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # nbgrader reads the plain text: a number is the score, and anything else earns the cell's points.
        # A student's Validate gives no points, and must not call an answer wrong that has no verdict yet.
        is_valid = self.state == "deferred" and os.environ.get("NBGRADER_EXECUTION") == "validate"
        return {"text/html": self.html(), "text/plain": self.state if self.passed or is_valid else "0.0"}
