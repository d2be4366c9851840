"""`python -m tests.copies.score FILE`: how `copies` does on a class that is written as class-03.txt is."""

import re
import sys
import tempfile
from pathlib import Path

from autograder.store.folder import CourseFolder
from tests.copies.written_class import LESSON, hand_in_written_class, read_written_class
from tests.teaching import teach


def groups(printed):
    return [ids.split(", ") for ids in re.findall(r"^Item \d+: (.*)", printed, re.MULTILINE)]


def score(path, scratch):
    """The planted copies that are found, those that are missed, and the other students who are listed."""
    answers, planted = read_written_class(path)
    teach(CourseFolder(scratch), "init", "course")
    teach(folder := CourseFolder(scratch / "course"), "release", LESSON)
    hand_in_written_class(folder, answers)
    teach(folder, "grade", LESSON)
    listed = groups(teach(folder, "copies", LESSON))
    found = {
        copy
        for copy, source in planted.items()
        if any(copy in group and source in (*group, "the course") for group in listed)
    }
    others = {student for group in listed for student in group} - {*planted, *planted.values()}
    return sorted(found), sorted(planted.keys() - found), sorted(others)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        outcome = score(Path(sys.argv[1]), Path(scratch))
    for what, students in zip(("found", "missed", "others listed"), outcome, strict=True):
        print(f"{what}: {len(students)}", *students)
