import codecs
import csv
import os
import shutil
import sys

import pytest
from nbgrader.plugins import CsvExportPlugin

from autograder.gradebook.orm import open_gradebook
from autograder.standing.marks import MarkReader, lesson_marks
from autograder.store.receipts import Receipt, write_receipt
from tests.graded import exported, graded_class, standing
from tests.teaching import LESSON, RIGHT, SQUARES, mark_by_hand, submit, teach


@pytest.fixture
def folder(tmp_path_factory):
    return graded_class(tmp_path_factory)


def nbgraders_scores(folder, student):
    with open_gradebook(folder) as gradebook:
        CsvExportPlugin(to=str(folder.root / "stock.csv")).export(gradebook)
    with (folder.root / "stock.csv").open() as file:
        row = next(row for row in csv.DictReader(file) if row["student_id"] == student)
    return float(row["score"]), float(row["max_score"])


def test_a_mark_read_by_itself_is_the_one_that_is_read_with_the_class(folder):
    reader = MarkReader.open(folder, LESSON)
    mark_by_hand(folder, "007", 1.5, "Good.")
    marks = lesson_marks(folder, LESSON)
    assert [reader.regraded(mark.student) for mark in marks] == marks


def test_the_export_has_each_status_and_no_score_for_what_was_not_read(folder):
    rows = exported(folder)
    assert {id: (row["status"], row["auto_score"], row["score"]) for id, row in rows.items()} == {
        "007": ("needs_review", "5", "5"),
        "'=1+1": ("needs_review", "3", "3"),
        "absent": ("missing", "", ""),
        "blank": ("graded", "5", "5"),
        "cut-short": ("unreadable", "", ""),
    }
    zeroed = exported(folder, "--zero-missing")
    assert (zeroed["absent"]["score"], zeroed["cut-short"]["score"]) == ("0", "")


def test_work_taken_from_a_students_folder_stops_counting_until_it_is_put_back(folder):
    work, aside = folder.submitted("blank", LESSON), folder.root / "aside"
    before = standing(folder, "blank")
    work.rename(aside)
    assert standing(folder, "blank")[:2] == ("missing", "")
    aside.rename(work)
    assert standing(folder, "blank") == before


def test_marks_are_kept_but_held_when_all_the_submissions_are_gone(folder):
    shutil.rmtree(folder.root / "submitted")
    assert standing(folder, "blank")[:2] == ("needs_review", "5")
    assert "no longer in submitted/" in exported(folder)["blank"]["note"]


def test_reading_the_marks_writes_nothing_to_the_gradebook(folder):
    teach(folder, "due", LESSON, "2027-01-15 17:00Z")
    (folder.root / "course.toml").write_text("late_percent_per_day = 10\n")
    before = folder.gradebook.read_bytes()
    for command in ("export", "report", "feedback", "sheets"):
        teach(folder, command, LESSON)
    assert standing(folder, "007")[1] == "4"
    assert folder.gradebook.read_bytes() == before


@pytest.mark.parametrize(
    ("written", "standing_then"),
    [("\ufeff16.01.2027 23:30", ("graded", "5.6")), ("02/01/2027 12:00", ("needs_review", "7"))],
)
def test_a_timestamp_is_read_in_the_courses_zone_or_holds_the_mark(folder, written, standing_then):
    (folder.root / "course.toml").write_text('late_percent_per_day = 10\ntime_zone = "America/New_York"\n')
    (folder.submitted("007", LESSON) / "timestamp.txt").write_text(written, "utf-8")
    teach(folder, "due", LESSON, "2027-01-15 23:00")
    mark_by_hand(folder, "007", 2)
    teach(folder, "grade", LESSON)
    assert standing(folder, "007")[:2] == standing_then


def test_grade_lists_work_in_a_folder_that_is_named_for_no_lesson(folder):
    misnamed = folder.submitted("absent", "homework")
    shutil.copytree(folder.submitted("blank", LESSON), misnamed)
    printed = teach(folder, "grade", LESSON)
    assert f"submitted/absent/homework/{LESSON}.ipynb" in printed
    assert "submitted/blank" not in printed


def test_a_name_stays_text_in_its_own_column(folder):
    with open_gradebook(folder) as gradebook:
        gradebook.update_or_create_student("blank", last_name='@Student, Jr.;=2+2\r"', first_name="Ä.")
    row = exported(folder)["blank"]
    assert (row["name"], row["score"]) == ("'@Student, Jr.;'=2+2\r\", Ä.", "5")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take no such name")
def test_a_folder_whose_name_is_not_utf8_stops_no_export(folder):
    submit(folder, os.fsdecode(b"student-\xfc"), RIGHT)
    assert exported(folder)[r"student-\udcfc"]["status"] == "needs_review"


def test_a_mark_and_a_flag_in_formgrader_reach_the_export_with_no_regrade(folder):
    mark_by_hand(folder, "007", 1.5)
    assert standing(folder, "007") == ("graded", "6.5", "7")
    assert nbgraders_scores(folder, "007") == (6.5, 7)
    with open_gradebook(folder) as gradebook:
        gradebook.find_submission_notebook(LESSON, LESSON, "007").flagged = True
        gradebook.db.commit()
    assert standing(folder, "007") == ("needs_review", "6.5", "7")


def test_one_setting_leaves_written_questions_unscored_and_can_be_taken_back(folder):
    mark_by_hand(folder, "=1+1", 2)
    (folder.root / "course.toml").write_text("score_written = false")
    assert standing(folder, "007") == ("graded", "5", "5")
    assert standing(folder, "'=1+1") == ("graded", "3", "5")
    (folder.root / "course.toml").unlink()
    assert standing(folder, "007") == ("needs_review", "5", "7")
    assert standing(folder, "'=1+1") == ("graded", "5", "7")


def test_a_late_penalty_falls_on_the_final_score_and_an_extension_lifts_it(folder):
    printed = teach(folder, "due", LESSON, "2027-01-15 17:00", "--zone", "America/New_York")
    assert "due 2027-01-15 17:00 EST" in printed
    assert (exported(folder)["007"]["late"], standing(folder, "007")[1]) == ("yes", "5")

    settings = folder.root / "course.toml"
    settings.write_text(f"late_percent_per_day = 10\n{settings.read_text()}")
    mark_by_hand(folder, "007", 2)
    assert standing(folder, "007") == ("graded", "5.6", "7")
    teach(folder, "due", LESSON)
    assert nbgraders_scores(folder, "007") == pytest.approx((5.6, 7))
    assert standing(folder, "blank") == ("graded", "5", "7")

    assert "007: 5.6 → 7" in teach(folder, "due", LESSON, "2027-01-16", "--student", "007")
    assert nbgraders_scores(folder, "007") == (7, 7)
    assert "007: 7 → 5.6" in teach(folder, "due", LESSON, "--clear", "--student", "007")
    assert "5.6" in folder.feedback("007", LESSON).read_text("utf-8")


def test_an_extension_costs_nothing_when_the_due_time_moves_past_it(folder):
    teach(folder, "due", LESSON, "2027-01-16 12:00", "--zone", "UTC", "--student", "007")
    teach(folder, "due", LESSON, "2027-01-20")
    assert exported(folder)["007"]["late"] == ""


def test_work_that_awaits_grading_is_not_exported_as_graded_or_missing(folder):
    submit(folder, "absent", RIGHT)
    submit(folder, "blank", SQUARES)
    rows = exported(folder, "--zero-missing")
    assert (rows["absent"]["status"], rows["absent"]["score"]) == ("needs_review", "")
    assert rows["blank"]["status"] == "needs_review"
    assert "ols-teach grade" in rows["blank"]["note"]


def test_the_export_can_have_a_column_for_each_exercise_and_excel_reads_its_names(folder):
    rows = exported(folder, "--by-exercise")
    assert list(rows["'=1+1"].items())[11:] == [
        ("doubled (out of 2)", "0"),
        ("twice_four (out of 1)", "1"),
        ("halved-test (out of 2)", "2"),
        ("written-length (out of 2)", ""),
    ]
    assert set(list(rows["cut-short"].values())[11:]) == {""}
    assert (folder.root / "grades.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_due_promises_no_penalty_for_canvas_and_an_extension_lifts_its_word_late(folder):
    for student in ("007", "=1+1", "blank", "cut-short"):
        write_receipt(folder, student, LESSON, Receipt("Canvas", student, late=True))
    (folder.root / "course.toml").write_text("late_percent_per_day = 10\n")
    printed = teach(folder, "due", LESSON, "2027-01-20 17:00Z")
    assert "Work from Canvas has no time" in printed and "loses 10%" not in printed
    assert exported(folder)["blank"]["late"] == "yes"
    teach(folder, "due", LESSON, "2027-01-22 17:00Z", "--student", "blank")
    assert exported(folder)["blank"]["late"] == ""


def test_a_time_that_a_penalty_needs_and_that_is_not_known_holds_the_mark(folder):
    write_receipt(folder, "blank", LESSON, Receipt("Brightspace", "blank", time="2027-01-21T09:00:00"))
    teach(folder, "due", LESSON, "2027-01-20 17:00Z")
    assert standing(folder, "blank")[:2] == ("graded", "5")
    (folder.root / "course.toml").write_text("late_percent_per_day = 10\n")
    assert "set time_zone" in exported(folder)["blank"]["note"]
    (folder.root / "course.toml").write_text('late_percent_per_day = 10\ntime_zone = "UTC"')
    assert standing(folder, "blank")[:2] == ("graded", "4.5")
