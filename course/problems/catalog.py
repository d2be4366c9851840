"""Every family that the course has."""

import importlib
import pkgutil
from functools import cache

from course.problems import lessons
from course.problems.family import Family


@cache
def families() -> dict[str, Family]:
    """By name, in the order of the course."""
    modules = pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}.")
    declared = [importlib.import_module(each.name).families for each in modules if "._" not in each.name]
    return {
        family.name: family for each in sorted(declared, key=lambda each: each.lesson) for family in each.all
    }
