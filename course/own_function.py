"""`your`, with which a lesson puts the learner's own function to work and never depends on it."""

import os
import sys
from collections.abc import Callable
from typing import Any

Function = Callable[..., Any]


def your(name: str, *, otherwise: Function) -> Function:
    """Give your function of this name if it passes its check, and `otherwise` if not. It says which.

    As in `length = your("norm", otherwise=np.linalg.norm)`. Your progress is not changed.
    """
    __tracebackhide__ = True
    # In grading the references cannot be read, and no score may depend on another answer.
    if "NBGRADER_EXECUTION" in os.environ:
        return otherwise
    # The name is looked up here, since passing an undefined function would raise in the lesson's cell.
    answer = sys._getframe(1).f_globals.get(name, ...)
    if obstacle := _obstacle(name, answer):
        print(f"Your {name} {obstacle}, so this uses the lesson's version.")
        return otherwise
    print(f"This uses your own {name}, which passes its check.")
    return answer


def _obstacle(name: str, answer: object) -> str | None:
    # Imported late: every graded notebook imports this module, and none needs the checker.
    from course.checking import catalog
    from course.checking.answer import LocalAnswer

    try:
        catalog.load_beside_notebook()
    except catalog.UnreadableExercises:
        return "cannot be checked here (its check says why)"
    verdict = catalog.find(name).decide(LocalAnswer(answer))
    if answer is ...:
        return "is not defined yet"
    if verdict.state == "not_attempted":
        return "is not written yet"
    if verdict.state == "deferred":
        return "gets its verdict only with your feedback"
    if not verdict.passed:
        return "does not pass its check yet"
    if verdict.leans_on:
        return f"relies on your {verdict.leans_on[0]}, which does not pass its check yet"
    return None
