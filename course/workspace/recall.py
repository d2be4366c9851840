"""What became of each practice problem, and when its family should come back."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from fsrs import Card, Rating, Scheduler

from course.files import once_free, replace_file
from course.workspace.folder import NewerFormat, Workspace

FORMAT = 1
KEPT_TRIES = 200
FIRM_DAYS = 7
"""Right answers within one day never add up to this, so a family cannot be crammed until it is firm."""

# A miss is due again at once. The card puts other problems in between.
_AT_ONCE = [timedelta(0)]
_SCHEDULER = Scheduler(
    learning_steps=_AT_ONCE, relearning_steps=_AT_ONCE, maximum_interval=180, enable_fuzzing=False
)


@dataclass(frozen=True, order=True)
class Try:
    """The first answer to one problem."""

    time: float
    right: bool


@dataclass(frozen=True)
class Recall:
    """A learner's history with one family. It holds the title, so that the start page loads no family."""

    family: str
    lesson: str
    title: str
    tries: tuple[Try, ...]
    """The oldest first, and at least one. Only these are stored: the schedule is worked out from them."""

    @cached_property
    def _card(self) -> Card:
        card = Card(card_id=0)
        for each in self.tries:
            rating = Rating.Good if each.right else Rating.Again
            card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(each.time, UTC))
        return card

    @property
    def was_missed(self) -> bool:
        return not self.tries[-1].right

    @property
    def due(self) -> float:
        return self._card.due.timestamp()

    def is_due(self, now: float) -> bool:
        return self.was_missed or self.due <= now

    def is_firm(self, now: float) -> bool:
        return not self.is_due(now) and self.due - self.tries[-1].time >= FIRM_DAYS * 86400

    def joined(self, other: "Recall | None") -> "Recall":
        tries = {*self.tries, *(other.tries if other else ())}
        return replace(self, tries=tuple(sorted(tries)[-KEPT_TRIES:]))


@dataclass(frozen=True)
class RecallGroups:
    """The families that a learner has met, by how they stand now."""

    due: list[Recall]
    growing: list[Recall]
    firm: list[Recall]

    def __bool__(self) -> bool:
        return bool(self.due or self.growing or self.firm)

    def __str__(self) -> str:
        return f"{len(self.due)} due, {len(self.growing)} to come back soon, {len(self.firm)} firm"


def review(workspace: Workspace) -> RecallGroups:
    now, groups = time.time(), RecallGroups([], [], [])
    for each in sorted(recalls(workspace), key=lambda each: each.lesson):
        (groups.due if each.is_due(now) else groups.firm if each.is_firm(now) else groups.growing).append(
            each
        )
    return groups


def recalls(workspace: Workspace) -> Iterator[Recall]:
    for path in sorted(workspace.practice("*").parent.glob("*.json")):
        with suppress(OSError):
            yield from filter(None, [_read(path)])


def add(workspace: Workspace, recall: Recall) -> None:
    """Joins it with what is stored, which another kernel or another computer may have added to."""
    path = workspace.practice(recall.family)
    joined = recall.joined(_read(path))
    entry = {"format": FORMAT, "lesson": joined.lesson, "title": joined.title}
    replace_file(path, json.dumps(entry | {"tries": [asdict(each) for each in joined.tries]}).encode())


def _read(path: Path) -> Recall | None:
    """A damaged record counts as none, and is written again. One that will not open may be whole."""
    try:
        entry = json.loads(once_free(path, path.read_bytes))
        if entry["format"] > FORMAT:
            raise NewerFormat(path, entry["format"], FORMAT)
        tries = sorted(Try(float(each["time"]), each["right"] is True) for each in entry["tries"])
        recall = Recall(path.stem, str(entry["lesson"]), str(entry["title"]), tuple(tries))
        return recall if tries and recall.due else None  # `due` fails on a time that is no date.
    except (FileNotFoundError, ValueError, LookupError, TypeError, OverflowError):
        return None
