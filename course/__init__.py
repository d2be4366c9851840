"""Least Squares from Scratch: what a learner imports."""

import importlib
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from course import datasets, explore
    from course.own_function import your
    from course.problems.practising import practice
    from course.session import check, hint
    from course.solutions import solution

__all__ = ["check", "datasets", "explore", "hint", "practice", "solution", "your"]

_HOMES = {
    "check": "course.session",
    "hint": "course.session",
    "practice": "course.problems.practising",
    "solution": "course.solutions",
    "your": "course.own_function",
}


def __getattr__(name: str) -> object:
    """Load each name on first use, so that the commands start without NumPy."""
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    if name in __all__:
        return importlib.import_module(f"course.{name}")
    raise AttributeError(f"module 'course' has no attribute {name!r}")


if "IPython" in sys.modules:
    importlib.import_module("course.guidance").install()
