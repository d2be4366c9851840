import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell
from openpyxl import load_workbook

from autograder.store.folder import CourseFolder
from tests.copies.score import groups, score
from tests.copies.written_class import ANSWERS, WRITTEN, read_written_class
from tests.teaching import LESSON, RIGHT, exported, small_course, submit, teach, text_of

MARKUP = '<script>window.ran=1</script><img src="beacon.png">'
ODD = "def doubled(x):\n    out = [x[i - 1] + x[i] * len(x) / 3 for i in range(len(x))]\n    return out"
HALVED = (
    "def halved(a):\n    return sum(abs(k - a) % 3 for k in range(int(a * a) + 1)) / (1 + max(a, 7) ** 2)"
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = small_course(tmp_path_factory.mktemp("copies") / "course")
    teach(folder, "release")
    for student, source, code in [
        ("a", "s10", {}),
        ("b", "s04", {"doubled": ODD, "halved": HALVED}),
        ("c", "s12", {}),
        ("d", "s18", {"doubled": ODD.replace("out", "twice"), "halved": HALVED.replace("k", "step")}),
        ("e", "s23", {}),
        ("f", "s54", {}),
    ]:
        own = [new_code_cell(f"import exercises  # {MARKUP}")] if student == "c" else []
        submit(folder, student, RIGHT | code | {"written-length": MARKUP + ANSWERS[source][WRITTEN]}, own)
    teach(folder, "grade", LESSON)
    return folder


@pytest.fixture
def folder(graded, tmp_path):
    return CourseFolder(shutil.copytree(graded.root, tmp_path / "course"))


def test_groups_are_printed_and_shown_as_text_and_no_mark_changes(folder):
    before = exported(folder)
    printed = teach(folder, "copies", LESSON)
    assert groups(printed) == [["a", "f"], ["b", "d"], ["c"]]
    assert "  doubled, halved: the same unusual wrong code" in printed
    page = folder.root / "reports" / f"{LESSON}-copies.html"
    assert text_of(page, "#item-1").count(MARKUP) == 2
    assert MARKUP in text_of(page, "#item-3")
    assert "the same unusual wrong code" in text_of(page, "table")
    assert text_of(page, "#item-3 h2").startswith("Item 3")
    assert "group" not in (printed + text_of(page, ".copies")).replace(str(folder.root), "").lower()
    assert not BeautifulSoup(page.read_bytes(), "html.parser").select("script, img")
    assert exported(folder) == before


def test_a_declared_group_is_not_listed_and_ungraded_work_is_named(folder):
    (folder.root / "groups.csv").write_text("group,student\nGulls,a\nGulls,f\n")
    submit(folder, "late", RIGHT)
    printed = teach(folder, "copies", LESSON, "--output", "elsewhere.html")
    assert groups(printed) == [["b", "d"], ["c"]]
    assert "await `grade` (1):\n  late\n" in printed
    assert (folder.root / "elsewhere.html").is_file()


def test_before_grading_it_says_to_grade(tmp_path):
    teach(folder := small_course(tmp_path), "release")
    assert "Run `ols-teach grade" in teach(folder, "copies", LESSON, expect=1)


def test_sheets_keep_each_group_with_one_marker(folder):
    assert "looks alike has one marker" in teach(folder, "sheets", LESSON, "--markers", "one", "two", "three")
    sheets = (
        load_workbook(folder.root / "marking" / LESSON / f"{name}.xlsx") for name in ("one", "two", "three")
    )
    assert [[cell.value for cell in sheet.active["A"][1:]] for sheet in sheets] == [
        ["a", "f"],
        ["b", "d"],
        ["c", "e"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "missed"),
    # s57 took right code, which is not compared between students.
    [("class-03.txt", []), ("class-03-blind.txt", ["s57"]), ("class-03-fresh.txt", [])],
)
def test_in_a_class_of_sixty_the_planted_copies_are_listed_and_nobody_else(name, missed, tmp_path):
    path = Path(__file__).with_name(name)
    answers, planted = read_written_class(path)
    assert (len(answers), len(planted)) == (60, 10)
    assert score(path, tmp_path) == (sorted(planted.keys() - missed), missed, [])
