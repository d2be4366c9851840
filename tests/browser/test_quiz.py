"""A student sits a quiz from its hand-out in JupyterLab, and what they save is graded."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, serve
from tests.quiz.quizzes import QUIZ, keys_of, right_answers, small_quiz
from tests.teaching import exported, teach

pytestmark = pytest.mark.slow


def test_answers_typed_without_quotes_are_confirmed_in_form_and_earn_their_marks(browser, tmp_path):
    folder = small_quiz(tmp_path / "course")
    teach(folder, "bundle", QUIZ)
    with zipfile.ZipFile(folder.root / f"handout-{QUIZ}.zip") as archive:
        archive.extractall(tmp_path)
    keys = keys_of(folder, "007ab")
    answers = right_answers(keys) | {"answer_1": "1/3", "answer_2": f"√{keys['answer_2'].right ** 2:.0f}"}
    with serve(tmp_path / "least-squares") as server:
        lab = Lab(browser, server).open(f"{QUIZ}/{QUIZ}.ipynb")
        lab.run("setup")
        lab.run("student_id")
        expect(lab.run("answer_1-problem")).to_contain_text("Type your id")
        lab.type("student_id", "student_id = 007ab")
        lab.run("student_id")
        for name, text in answers.items():
            expect(lab.run(f"{name}-problem")).to_contain_text("Type")
            lab.type(name, f"{name} = {text}")
            lab.run(name)
            expect(lab.run(f"{name}-check")).to_contain_text("has the right form")
        expect(lab.cell("answer_3-problem").get_by_alt_text("An arrow to")).to_be_visible()
        lab.save()
        lab.close()
    folder.submitted("student", QUIZ).mkdir(parents=True)
    shutil.copy(tmp_path / "least-squares" / QUIZ / f"{QUIZ}.ipynb", folder.submitted("student", QUIZ))
    teach(folder, "grade", QUIZ)
    row = exported(folder)["student"]
    assert (row["status"], float(row["score"])) == ("graded", 5)
