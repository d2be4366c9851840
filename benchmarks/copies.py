"""`copies` beside `grade` on one large class, and beside itself on a tenth of it."""

import os
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from autograder.store.folder import CourseFolder
from benchmarks.table import Row, main
from benchmarks.term import BIN, time_command
from tests.copies.written_class import ANSWERS, LESSON, WRITTEN, hand_in_written_class


def measure(quick: bool) -> list[Row]:
    size = 20 if quick else 200
    (_, few_seconds, few_memory), (grading, seconds, memory) = _costs(size), _costs(10 * size)
    what, fewer = f"`copies`, {10 * size:,} notebooks", f"{size} notebooks"
    return [
        Row(what, "`grade`", seconds, grading, 1),
        Row(f"{what}: time", fewer, seconds, few_seconds, 11),
        Row(f"{what}: peak memory", fewer, memory, few_memory, 11, "MB"),
    ]


def large_class(size: int) -> dict[str, dict[str, str]]:
    """Code from the class of 60, so that many share each wrong answer, and new prose in its words.

    Every twentieth student hands in the written answer of the one before.
    """
    rng, followers = random.Random(0), defaultdict(list)
    for word, following in pairwise(" ".join(each.get(WRITTEN, "") for each in ANSWERS.values()).split()):
        followers[word].append(following)
    students, words = {}, []
    for number in range(size):
        if number % 20 != 19:
            words = ["The"]
            for _ in range(rng.randrange(30, 150)):
                words.append(rng.choice(followers[words[-1]] or ["The"]))
        code = rng.choice(list(ANSWERS.values()))
        own = {name: f"# Attempt {number}\n{source}" for name, source in code.items()}
        students[f"student-{number:04}"] = own | {WRITTEN: " ".join(words)}
    return students


def _costs(size: int) -> tuple[float, float, float]:
    """The seconds of `grade`, and the seconds and megabytes of `copies`."""
    with tempfile.TemporaryDirectory() as scratch:
        root, teach = Path(scratch, "course"), BIN / "ols-teach"
        time_command(root.parent, teach, "init", root)
        time_command(root, teach, "release", LESSON)
        hand_in_written_class(CourseFolder(root), large_class(size))
        grading, start = time_command(root, teach, "grade", LESSON), time.perf_counter()
        with subprocess.Popen([teach, "copies", LESSON], cwd=root, stdout=subprocess.DEVNULL) as looking:
            _, status, usage = os.wait4(looking.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, looking.args)
        return grading, time.perf_counter() - start, usage.ru_maxrss / 2**10


if __name__ == "__main__":
    main(measure)
