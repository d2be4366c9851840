import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup

from autograder.quiz.drawing import draw_problems
from autograder.store.files import digest
from autograder.store.folder import CourseFolder
from course.checking.lesson import Lesson
from course.problems import catalog
from course.quiz.stored import add_problems, exercises_file, problems_in
from course.workspace.outline import outline_of
from tests.quiz.quizzes import QUIZ, course_with_a_topic, families, keys_of, with_the_tests_families
from tests.teaching import teach

FORMAT_1 = """{"format": 1, "problems": [{"family": "gone", "title": "T", "name": "answer_1",
"form": "number", "advice": "", "options": 0, "pictures": "", "versions": [
{"statement": "", "solution": "", "key": {"kind": "numbers", "right": 0, "mistakes": []}},
{"statement": "", "solution": "", "key": {"kind": "numbers", "right": 1, "mistakes": [["off", 5, "Off."]]}},
{"statement": "", "solution": "", "key": {"kind": "numbers", "right": 2, "mistakes": [], "within": 0.1}}
]}]}"""
PINNED = [1, 0, 0, 2, 1, 1, 2, 0]


def reloaded(problems):
    space = {}
    exec(exercises_file(QUIZ, problems), space)
    return space["lesson"].exercises[1:]


def test_a_stored_quiz_gives_each_id_the_version_that_it_always_did():
    add_problems(lesson := Lesson(QUIZ), FORMAT_1)
    problem = lesson.exercises[1]
    assert [problem.question.version_for(student) for student in "abcdefgh"] == PINNED
    assert [problem.verdict(student, "2.05").passed for student in "abcdefgh"] == [n == 2 for n in PINNED]
    with pytest.raises(ValueError, match="newer version"):
        add_problems(lesson, '{"format": 2}')


def test_no_two_of_two_thousand_ids_have_one_paper(released_quiz):
    questions = [each.question for each in problems_in(released_quiz.master(QUIZ).parent).values()]
    papers = {tuple(each.statement(each.version_for(str(n))) for each in questions) for n in range(2000)}
    assert len(papers) == 2000


def test_the_seed_decides_the_numbers_and_a_family_used_twice_repeats_no_version():
    def statements(seed):
        return [each.question.statements for each in draw_problems([families.all[:2]], 4, seed)]

    assert (first := statements("one")) == statements("one") != statements("two")
    assert not {*first[0]} & {*first[1]}


def test_a_choice_is_passed_over_in_a_short_quiz():
    chosen = draw_problems([[families.all[0], families.all[-1]]], 2, "seed")
    assert [each.family for each in chosen] == ["quotient", "quotient"]


def test_the_hand_out_holds_statements_alone_and_works_by_itself(released_quiz, tmp_path):
    teach(released_quiz, "bundle", QUIZ, "--output", tmp_path / "handout.zip")
    with zipfile.ZipFile(tmp_path / "handout.zip") as archive:
        archive.extractall(tmp_path)
        everything = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    home, secret = tmp_path / "least-squares" / QUIZ, released_quiz.secret()
    assert not any(word in everything for word in ("WORKED", "mathit{top}", secret, digest(secret, QUIZ)))
    assert [path.name for path in (home / "course/problems/lessons").iterdir()] == ["__init__.py"]
    record = json.loads((home / "recorded-checks.json").read_bytes())
    fields = {name for each in record["exercises"] for name, _ in each["fields"]["dict"]}
    assert fields == {"name", "hints", "form", "advice", "options", "statements", "pictures"}

    key = keys_of(released_quiz, "ab1")["answer_1"]
    typed = [key.typed(key.right), key.typed(key.mistakes[0].value), "5000", "(1, 2)", "x", ...]
    program = f"""from course import check, practice, quiz
print(practice(), quiz.show(1, "AB1"))
print([check("answer_1", ("ab1", each)).state for each in {typed!r}], check("answer_1", ("ab2", "1")))"""
    shown = subprocess.run(
        [sys.executable, "-Xutf8", "-c", program], cwd=home, capture_output=True, encoding="utf-8"
    )
    top, bottom = map(int, re.search(r"Divide \$(\d+)\$ by \$(\d+)", shown.stdout).groups())
    assert top / bottom == key.right
    assert str(["deferred"] * 3 + ["failed"] * 2 + ["not_attempted"]) in shown.stdout
    assert "A quiz comes without it" in shown.stdout
    assert "The problem above is that of the id `ab1`" in shown.stdout


def test_the_start_page_lists_a_quiz_as_one_and_not_as_optional(released_quiz):
    track = outline_of(released_quiz.released(QUIZ)).track
    assert (track.value, track.is_optional) == ("Quizzes", False)


def test_next_terms_folder_has_no_old_quiz(released_quiz, tmp_path):
    old = CourseFolder(shutil.copytree(released_quiz.root, tmp_path / "old"))
    (old.root / "course.toml").write_text("[lessons.quiz-1]\nscore_written = false\n")
    assert "quiz-1 was left behind" in teach(old, "init", tmp_path / "next", "--from", ".")
    assert QUIZ not in (tmp_path / "next" / "course.toml").read_text()
    assert [path.name for path in (tmp_path / "next" / "source").iterdir()] == ["30-sums"]


def test_each_printed_version_has_its_own_line_in_the_key(released_quiz):
    teach(released_quiz, "quiz", QUIZ, "--print", 3)
    papers, key = (
        BeautifulSoup((released_quiz.root / "reports" / f"{QUIZ}-{part}.html").read_bytes(), "html.parser")
        for part in ("papers", "key")
    )
    assert "WORKED" not in papers.text
    assert "$" not in papers.text + key.text
    assert len({str(each.select(":not(h2) > math, img")) for each in papers.select(".for-a-number")}) == 6
    for paper, answers in zip(papers.select(".paper"), key.select(".keys > div"), strict=True):
        assert paper.h1.span.text == answers.h2.text
        assert (len(paper.select(".box")), len(paper.select("img")), len(answers.select("li"))) == (6, 1, 6)
        top, bottom = (int(number.text) for number in paper.select_one(".problem").select("mn"))
        assert float(answers.li.text.split(" or ")[1]) == round(top / bottom, 2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["quiz-2"], "Name the quiz and then its lessons"),
        (["30", "30"], "30 stands for 30-sums"),
        (["30-SUMS", "30"], "source/30-sums/ exists"),
        (["../up", "30"], "cannot name a quiz"),
        (["quiz-2", "31"], "There is no lesson"),
        (["quiz-2", "30", "--problems", 13], "at most 12 problems"),
        (["quiz-2", "--print", 3], "There is no quiz quiz-2"),
    ],
)
def test_a_slip_in_the_command_is_named_and_nothing_is_written(tmp_path, words, cause):
    folder = course_with_a_topic(tmp_path)
    with with_the_tests_families():
        assert cause in teach(folder, "quiz", *words, expect=1)
    assert [path.name for path in (tmp_path / "source").iterdir()] == ["30-sums"]


@pytest.mark.slow
@pytest.mark.parametrize("family", catalog.families().values(), ids=catalog.families())
def test_every_family_of_the_course_marks_the_same_once_stored(family, monkeypatch):
    monkeypatch.setattr("autograder.quiz.drawing.ENOUGH_PAPERS", 1)
    (drawn,) = draw_problems([[family]], 1, "seed")
    (stored,) = reloaded([drawn])
    assert len(stored.keys) >= 50
    for version, (key, again) in enumerate(zip(drawn.keys, stored.keys, strict=True)):
        assert version in stored.versions_answered_by(key.typed(key.right))
        assert again.mark(key.typed(key.right)).state == "right"
        assert [again.mark(key.typed(each.value)).mistake for each in key.mistakes] == [
            each.name for each in key.mistakes
        ]
