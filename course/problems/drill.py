"""One sitting of practice: which problem comes next, and what each answer leads to. It draws nothing."""

import secrets
import time
from collections.abc import Callable, Sequence

from course.problems.family import Family, Problem
from course.problems.keys import Marking
from course.workspace import recall
from course.workspace.folder import NewerFormat, Workspace
from course.workspace.recall import Recall, Try

BETWEEN = 2
"""So many other problems stand between two of one family, or its method would be copied and not recalled."""


class Drill:
    family: Family
    problem: Problem
    marking: Marking | None
    """Of the latest answer to this problem."""
    is_over: bool
    """Whether the solution is out."""

    def __init__(
        self, pool: Sequence[Family], workspace: Workspace, clock: Callable[[], float] = time.time
    ) -> None:
        self.pool, self._workspace, self.now = pool, workspace, clock
        self.recalls: dict[str, Recall] = {}
        self.results: list[bool] = []
        self.trouble = ""
        self._shown: list[Family] = []
        self._skipped: set[Family] = set()
        self._is_counted = True
        self.another()

    def another(self) -> None:
        if not self._is_counted:
            self._skipped.add(self.family)
        self._catch_up()
        self.family = min(self.pool, key=self._place_in_line)
        self.problem = self.family.version(secrets.token_hex(8))
        self._shown.append(self.family)
        self.earlier = self.recalls.get(self.family.name)
        self.marking, self.is_over, self._is_counted = None, False, False

    def answer(self, text: str) -> None:
        self.marking = self.problem.key.mark(text)
        self.is_over = self.marking.state == "right"
        if self.marking.state != "unread":
            self._count(right=self.is_over)

    def give_up(self) -> None:
        self._count(right=False)
        self.is_over = True

    def _place_in_line(self, family: Family) -> tuple[bool, int, bool, int, float]:
        """What was missed, what is due, what is new, the rest; and where it can, another lesson's."""
        known, is_skipped = self.recalls.get(family.name), family in self._skipped
        if is_skipped or (known and not known.is_due(self.now())):
            urgency = 3
        else:
            urgency = 2 if known is None else 0 if known.was_missed else 1
        last_shown = max((at for at, each in enumerate(self._shown) if each is family), default=-1)
        follows_its_lesson = any(each.lesson == family.lesson for each in self._shown[-1:])
        is_fresh_in_mind = family in self._shown[-BETWEEN:]
        return is_fresh_in_mind, urgency, follows_its_lesson, last_shown, known.due if known else 0

    def _count(self, *, right: bool) -> None:
        """Only the first answer to a problem tells what the learner knew."""
        if self._is_counted:
            return
        self._is_counted = True
        self._skipped.discard(self.family)
        self.results.append(right)
        latest = Recall(self.family.name, self.family.lesson, self.family.title, (Try(self.now(), right),))
        self._remember(latest)
        try:
            recall.add(self._workspace, self.recalls[latest.family])
            self.trouble = ""
        except (NewerFormat, OSError) as error:
            self.trouble = f"Your practice is not being saved. {error}"

    def _catch_up(self) -> None:
        """Another card may have been in use meanwhile."""
        try:
            for stored in recall.recalls(self._workspace):
                self._remember(stored)
        except NewerFormat as error:
            self.trouble = str(error)

    def _remember(self, news: Recall) -> None:
        self.recalls[news.family] = news.joined(self.recalls.get(news.family))
