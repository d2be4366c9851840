"""A quiz of ten problems for 200 students: `quiz`, `release` and `grade`, beside the shortest lesson."""

import tempfile
from pathlib import Path

from autograder.store.folder import CourseFolder
from benchmarks.table import Row, main
from benchmarks.term import BIN, LESSON, time_command
from course.quiz.stored import problems_in
from tests.grade.cohort import hand_in, hand_in_class
from tests.quiz.quizzes import QUIZ, filled, honest_answers


def measure(quick: bool) -> list[Row]:
    size = 20 if quick else 200
    with tempfile.TemporaryDirectory() as scratch:
        folder = CourseFolder(Path(scratch, "course"))

        def teach(*words: str) -> float:
            return time_command(folder.root, BIN / "ols-teach", *words)

        time_command(folder.root.parent, BIN / "ols-teach", "init", folder.root)
        (folder.root / ".ols-secret").write_text("5ec2e7" * 10)  # It decides which families are drawn.
        making = teach("quiz", QUIZ, "01", "02", "03", "--problems", "10")
        releasing, lessons_release = teach("release", QUIZ), teach("release", LESSON)
        problems = problems_in(folder.master(QUIZ).parent)
        for student in (f"{number * 7919:07}" for number in range(size)):
            hand_in(folder, QUIZ, student, filled(folder, student, honest_answers(problems, student)))
        hand_in_class(folder, LESSON, size)
        grading, lessons_grading = teach("grade", QUIZ), teach("grade", LESSON)
        return [
            Row("`quiz`, 10 problems", "`release` of lesson 2", making, lessons_release, 2),
            Row("`release` of that quiz", "`release` of lesson 2", releasing, lessons_release, 2),
            Row(f"`grade`, {size} quizzes", f"`grade`, {size} of lesson 2", grading, lessons_grading, 1),
            Row(f"`copies`, {size} quizzes", "their `grade`", teach("copies", QUIZ), grading, 1),
        ]


if __name__ == "__main__":
    main(measure)
