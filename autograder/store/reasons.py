"""Why a mark is held for a person. Code goes by a reason's kind, and only people read its text."""

from enum import StrEnum, auto
from typing import Any, NamedTuple


class Why(StrEnum):
    """These values are stored."""

    # Found in grading, and flagged in the gradebook.
    FILE = auto()
    GUESS = auto()
    PACKAGE = auto()
    CONFINEMENT = auto()
    REDEFINED = auto()
    CHECKER = auto()
    OVERLOOKED = auto()
    KEY = auto()
    PAPER = auto()
    ANSWER_CHANGED = auto()
    SCORE_CHANGED = auto()
    UNREADABLE = auto()
    # Found whenever the marks are read.
    TO_MARK = auto()
    FLAGGED = auto()
    STALE = auto()
    REMOVED = auto()
    TIME = auto()
    GROUP = auto()


class Reason(NamedTuple):
    why: Why
    text: str
    about: str = ""
    """The exercise, cell or file that it concerns."""

    @property
    def key(self) -> tuple[Why, str]:
        """The same for a reason that a later grading finds again, in whatever words."""
        return self.why, self.about


def stored_reasons(stored: list[Any]) -> tuple[Reason, ...]:
    return tuple(Reason(Why(why), text, about) for why, text, about in stored)
