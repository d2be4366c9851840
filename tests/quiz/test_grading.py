import json
import shutil
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from autograder.grade.gradescope.run import results
from autograder.nbgrader_hooks.formgrader_cells import for_marking
from autograder.store.folder import CourseFolder
from autograder.store.results import read_result
from course.problems import catalog
from course.quiz.stored import problems_in
from tests.copies.score import groups
from tests.grade.cohort import hand_in
from tests.quiz.quizzes import QUIZ, filled, honest_answers, keys_for, keys_of, right_answers
from tests.sandbox.needs import needs_landlock
from tests.systems import Canvas, Student
from tests.teaching import as_colab_saves, cell, edited, exported, find, nbgrader, region, teach, text_of


def copy_of(released_quiz, root):
    return CourseFolder(shutil.copytree(released_quiz.root, root / "course"))


@pytest.fixture(scope="module")
def folder(released_quiz, tmp_path_factory):
    """The families that made this quiz are not among the course's, so it is graded by what was stored."""
    folder = copy_of(released_quiz, tmp_path_factory.mktemp("sat"))

    def paper(named, worked=None, **changes):
        return filled(folder, named, right_answers(keys_of(folder, worked or named)) | changes)

    first = keys_of(folder, "ab200")["answer_1"]
    notebooks = {
        "right": paper("ab100"),
        "mistaken": paper("ab200", answer_1=first.typed(first.mistakes[0].value), answer_2="..."),
        "copied-answers": paper("xy917", worked="ab100"),
        "copied-notebook": paper("AB 100", worked="ab100"),
        "mended-id": paper("cd4567", worked="cd4576"),
        "changed-id": paper("ef300", answer_1=right_answers(keys_of(folder, "zz9"))["answer_1"]),
        "no-id": paper("...", worked="gh400"),
        "code": paper("ij500", answer_1="__import__('os').mkdir('<b>ran</b>')"),
        "two-ids": paper("kl600", worked="mn700"),
        "scratch": paper("op800"),
        "in-the-comment": paper("wx350", answer_1="...  # 3/4"),
        "other-quiz": paper("st150", worked="uv250"),
    }
    shown = new_output("execute_result", {"text/plain": "Problem 1, for the id zz9\n\nDivide"})
    find(notebooks["changed-id"], "answer_1-problem").outputs = [shown]
    find(notebooks["other-quiz"], "setup").source += "0"
    notebooks["two-ids"].cells.insert(4, new_code_cell("globals()['student_id'] = 'mn700'"))
    # Python could not read the answer in its own cell, and could read the trial above it.
    squared = round(float(keys_of(folder, "op800")["answer_2"].right) ** 2)
    find(notebooks["scratch"], "answer_2").source = f"answer_2 = √{squared}"
    notebooks["scratch"].cells[4:4] = [new_code_cell("answer_2 = 1"), new_code_cell("while True: pass")]
    for student, notebook in notebooks.items():
        hand_in(folder, QUIZ, student, notebook)
    hand_in(folder, QUIZ, "colab", as_colab_saves(paper("qr900")).encode())
    teach(folder, "grade", QUIZ)
    return folder


@pytest.fixture(scope="module")
def rows(folder):
    return exported(folder)


def held_for(folder, student):
    return " ".join(reason.text for reason in read_result(folder.autograded(student, QUIZ)).review)


@pytest.mark.parametrize(
    ("student", "score"),
    [("right", 6), ("mistaken", 4), ("colab", 6), ("scratch", 6), ("copied-notebook", 6)],
)
def test_the_versions_that_the_notebook_names_are_graded(rows, student, score):
    assert (rows[student]["status"], float(rows[student]["score"])) == ("graded", score)


@pytest.mark.parametrize("student", ["copied-answers", "two-ids", "mended-id", "no-id"])
def test_answers_to_another_paper_earn_no_more_than_a_guess(rows, student):
    assert float(rows[student]["score"]) <= 1


@pytest.mark.parametrize(
    ("student", "cause"),
    [
        ("mended-id", "answer_1: it is right for the id cd4576"),
        ("changed-id", "answer_1: it is right for the id zz9, whose problems are shown"),
        ("other-quiz", "the notebook is another quiz's"),
        ("in-the-comment", "answer_1: it is blank, and may stand in the comment"),
        ("no-id", "student_id is blank"),
        ("code", "answer_1: the answer is neither right nor surely wrong"),
    ],
)
def test_a_doubt_earns_nothing_and_is_held(folder, rows, student, cause):
    assert rows[student]["status"] == "needs_review"
    assert cause in held_for(folder, student)
    assert not read_result(folder.autograded(student, QUIZ)).tests[0].passed


def test_feedback_has_the_students_own_problem_mistake_and_solution(folder):
    page = folder.feedback("mistaken", QUIZ)
    top, bottom = text_of(page, "#exercise-2").split("WORKED ")[1].split("/")
    assert int(top) / int(bottom) == keys_of(folder, "ab200")["answer_1"].right
    assert f"Divide {top} by {bottom}" in text_of(page, "#exercise-2")
    assert "Not right: upside down It was read as" in text_of(page, "#exercise-2")
    assert "Not attempted Worked solution WORKED sqrt" in text_of(page, "#exercise-3")
    assert "$" not in text_of(page)
    assert BeautifulSoup(page.read_bytes(), "html.parser").select_one("#exercise-4 img")["alt"]
    assert "<b>ran</b>" in text_of(folder.feedback("code", QUIZ))


def test_the_report_and_formgrader_show_the_problem_that_was_set(folder):
    assert "1 student on answer_1: upside down" in teach(folder, "report", QUIZ)
    assert "One of their problems Divide" in text_of(folder.root / "reports" / f"{QUIZ}.html")
    assert "answer_2 A length" in text_of(folder.root / "reports" / f"{QUIZ}.html", "#pass-rates")
    graded = nbformat.read(folder.graded_notebook("mistaken", QUIZ), as_version=4)
    marked = [each.source for each in for_marking(graded, folder.autograded("mistaken", QUIZ)).cells]
    place = next(place for place, source in enumerate(marked) if source.startswith("Divide"))
    assert marked[place + 1].startswith("answer_1 =")
    assert "You divided by" in marked[place + 3]
    assert "WORKED" in marked[place + 4]


def test_gradescope_keeps_the_solutions_until_the_marks_are_published(folder):
    teach(folder, "gradescope", QUIZ, "--output", "autograder.zip")
    with zipfile.ZipFile(folder.root / "autograder.zip") as archive:
        assert json.loads(archive.read("job.json"))["visibility"] == "after_published"
    tests = results(read_result(folder.autograded("mistaken", QUIZ)), "after_published")["tests"]
    assert all(words in tests[0]["output"] for words in ("Divide", "You divided by", "WORKED"))
    assert "[An arrow to" in tests[2]["output"]
    assert "base64" not in tests[2]["output"]


def test_a_shared_id_and_answers_that_fit_another_are_listed(folder):
    assert "copies quiz-1` shows (1):\n  copied-notebook, right\n" in teach(folder, "grade", QUIZ)
    printed = teach(folder, "copies", QUIZ)
    assert groups(printed) == [["copied-answers", "copied-notebook", "right"], ["copied-notebook", "right"]]
    assert "wrong for copied-answers, and right for the numbers of the id ab100" in printed


@pytest.mark.slow
def test_a_quiz_can_be_given_other_exercises_and_other_points(released_quiz, tmp_path):
    folder = copy_of(released_quiz, tmp_path)
    with edited(folder.master(QUIZ)) as master:
        find(master, "answer_1-check").metadata.nbgrader.points = 3
        master.cells += [
            cell(new_code_cell, "halved", "def halved(a):\n" + region("return a / 2", "    "), solution=True),
            cell(new_code_cell, "halved-test", "assert halved(4) == 2", points=2),
            cell(new_markdown_cell, "why", region("Because."), solution=True, points=1),
        ]
    teach(folder, "release", QUIZ)
    notebook = filled(folder, "ab1", right_answers(keys_of(folder, "ab1")))
    find(notebook, "halved").source = "def halved(a):\n    return a * 0.5"
    hand_in(folder, QUIZ, "student", notebook)
    teach(folder, "grade", QUIZ)
    assert float(exported(folder)["student"]["score"]) == 10


@pytest.mark.slow
@needs_landlock
def test_nbgraders_own_commands_keep_the_key_and_give_the_same_score(released_quiz, tmp_path):
    folder = copy_of(released_quiz, tmp_path)
    nbgrader(folder.root, "generate_assignment", QUIZ, "--force")
    assert not any(b"WORKED" in path.read_bytes() for path in folder.released(QUIZ).parent.iterdir())
    hand_in(
        folder, QUIZ, "s", filled(folder, "ab1", right_answers(keys_of(folder, "ab1")) | {"answer_2": "0"})
    )
    nbgrader(folder.root, "autograde", QUIZ)
    assert float(exported(folder)["s"]["score"]) == 5


@pytest.mark.slow
def test_a_quiz_for_two_hundred_goes_from_the_command_to_the_lms_file(tmp_path):
    teach(CourseFolder(tmp_path), "init", "course")
    folder, lms = CourseFolder(tmp_path / "course"), Canvas(QUIZ, maximum=10)
    (folder.root / ".ols-secret").write_text("5ec2e7" * 10)
    teach(folder, "quiz", QUIZ, *{each.lesson for each in catalog.families().values()}, "--problems", 10)
    teach(folder, "release", QUIZ)
    problems = problems_in(folder.master(QUIZ).parent)
    students = [Student(number, "A.", "Student", f"{number * 7919:07}") for number in range(200)]
    honest, copiers, sharers = students[:180], students[180:190], students[190:]
    work = {each: (each.username, honest_answers(problems, each.username)) for each in honest}
    for copier, sharer, one, other in zip(copiers, sharers, honest, honest[50:], strict=False):
        work[one] = (one.username, right_answers(keys_for(problems, one.username)))
        work[copier], work[sharer] = (copier.username, work[one][1]), work[other]
    notebooks = {student: json.dumps(filled(folder, *paper)).encode() for student, paper in work.items()}
    teach(folder, "collect", QUIZ, lms.download(tmp_path / "submissions.zip", notebooks))
    teach(folder, "grade", QUIZ)
    teach(
        folder, "export", "--into", lms.grade_file(tmp_path / "canvas.csv", students), "--output", "out.csv"
    )

    scores = {row[1]: row[6] for row in lms.read(folder.root / "out.csv")[3:]}
    papers = {tuple(keys_for(problems, each.username).values()) for each in students}
    assert len(papers) == 200
    for each in honest:
        keys, (_, answers) = keys_for(problems, each.username), work[each]
        due = sum(keys[name].mark(text).state == "right" for name, text in answers.items())
        assert scores[lms.id(each)] in (str(due), "")
    assert sum(not score for score in scores.values()) <= 2
    assert sum(float(scores[lms.id(each)] or 0) for each in copiers) / len(copiers) < 2
    pairs = [*zip(honest, copiers, strict=False), *zip(honest[50:], sharers, strict=False)]
    listed = [[who.split()[0] for who in group] for group in groups(teach(folder, "copies", QUIZ))]
    assert listed == sorted([lms.id(one), lms.id(other)] for one, other in pairs)
