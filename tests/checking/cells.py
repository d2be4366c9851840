"""Run source as a notebook does, so that Python keeps its text."""

import linecache

import numpy as np

from course import check
from course.checking.answer import LocalAnswer


class Unsearched(LocalAnswer):
    """An answer in which the search finds nothing, so that only its results speak."""

    def search(self, goal, stand_ins):
        return ()


def run_cell(source, names=None):
    names = {"__name__": "__main__", "np": np} if names is None else names
    file = f"<cell {hash(source):x}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


def checked(name, source):
    return check(name, run_cell(source)[name])


def verdict_on(heading, lines):
    return checked(heading.partition("(")[0], "\n    ".join([f"def {heading}:", *lines]))
