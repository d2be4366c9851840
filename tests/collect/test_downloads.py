import errno
import io
import os
import stat
import unicodedata
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.collect import attempts, entries, keep
from autograder.collect.downloads import sort_download
from autograder.store.files import files_in
from autograder.store.folder import CourseFolder
from autograder.store.receipts import read_receipt
from tests.platforms import not_on_windows
from tests.systems import SYSTEMS, A, B, Blackboard, Brightspace, C, Canvas, Moodle, zipped
from tests.teaching import teach

LESSON, NEXT = "03-line", "04-matrices"
NOTEBOOK = f"{LESSON}.ipynb"


def bare_course(root):
    folder = CourseFolder(root / "course")
    for lesson in (LESSON, NEXT):
        folder.master(lesson).parent.mkdir(parents=True)
        folder.master(lesson).write_text("{}")
    return folder


@pytest.fixture
def folder(tmp_path):
    return bare_course(tmp_path)


def collect(folder, files, lesson=LESSON, expect=0):
    path = folder.root.parent / "download.zip"
    path.write_bytes(zipped(files))
    return teach(folder, "collect", lesson, path, expect=expect)


def notebooks(folder, lesson=LESSON):
    paths = {
        student: folder.submitted(student, lesson) / f"{lesson}.ipynb" for student in folder.submitters()
    }
    return {student: path.read_text() for student, path in paths.items() if path.exists()}


def everything_kept(folder):
    return sorted(path.read_text() for path in (folder.root / "submitted").rglob("*.ipynb"))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("wrapper", ["", "submissions/", "Downloads/week 3/"])
def test_each_download_is_recognised_whatever_the_files_are_called(folder, system, wrapper):
    lms = system(LESSON)
    files = (
        lms.files(A, "a", NOTEBOOK) | lms.files(B, "b", "my_2_3 (1).IPYNB") | lms.files(C, "c", "作业.ipynb")
    )
    litter = {"__MACOSX/._x.ipynb": "", ".DS_Store": "", f"{wrapper}Thumbs.db": ""}
    printed = collect(folder, {wrapper + name: data for name, data in files.items()} | litter)
    assert notebooks(folder) == {lms.id(A): "a", lms.id(B): "b", lms.id(C): "c"}
    assert printed == f"Collected 3 submissions of {LESSON} from {system.__name__}: 3 new.\n"


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_unzipped_download_is_the_same_as_its_zip(folder, system, tmp_path):
    lms = system(LESSON)
    download = lms.download(tmp_path / "download.zip", {A: "a", B: "b"})
    zipfile.ZipFile(download).extractall(tmp_path / "unzipped")
    teach(folder, "collect", LESSON, tmp_path / "unzipped")
    assert "2 unchanged" in teach(folder, "collect", LESSON, download)


@pytest.mark.parametrize(
    "name, student",
    [
        ("anon_Ab3dE_77_x.ipynb", "anon_Ab3dE"),
        ("LATE_anon_12345_77_x.ipynb", "anon_12345"),
        ("under_score_LATE_12_77_x_5_6_y.ipynb", "12"),
        ("group_1_104_9004_x.ipynb", "104"),
        ("team_12_LATE_104_9004_2027_x.ipynb", "104"),
        ("studenta_104_9004_20270001_x.ipynb", "104"),
        ("studenta_12_77_03_line.ipynb", "12"),
        ("104-55 - Student A - Jan 4, 2027 926 PM - my - work.ipynb", "104"),
        ("104-55 - s1234567 Student A - 4 januari 2027 2126/x.ipynb", "104"),
        ("Week 3_con_attempt_2027-01-15-16-00-00_x.ipynb", "_con"),
        ("Student A_12_assignsubmission_file_x.ipynb", "Student A"),
        ("Student A_12_assignsubmission_file_/x.ipynb", "Student A"),
        (unicodedata.normalize("NFD", "Student Ä_12_assignsubmission_file/x.ipynb"), "Student Ä"),
        ("Week 3_s123_poging_2027-01-15-16-00-00_x.ipynb", "s123"),
        (f"{LESSON}_s_1_attempt_2027-01-15-16-00-00_x.ipynb", "s_1"),
        ("student-a/x.ipynb", "student-a"),
        (f"student-a/{LESSON}/x.ipynb", "student-a"),
        ("student-a\\work\\x.ipynb", "student-a"),
    ],
)
def test_the_rarer_forms_of_names_are_read(folder, name, student):
    collect(folder, {name: "work"})
    assert notebooks(folder) == {student: "work"}


def test_utf8_names_are_read_from_a_zip_that_does_not_declare_them(folder, tmp_path):
    path = tmp_path / "download.zip"
    path.write_bytes(zipped({"S XX_7_assignsubmission_file/x.ipynb": "a"}).replace(b"XX", "Ä".encode()))
    teach(folder, "collect", LESSON, path)
    assert notebooks(folder) == {"S Ä": "a"}


@pytest.mark.parametrize(
    "names",
    [
        ["student-a.ipynb", "student-b.ipynb"],
        ["work/student-a.ipynb", "work/student-b.ipynb"],
        [f"{LESSON}/{NOTEBOOK}"],
        ["Week_3_student_a_attempt_2027-01-15-16-00-00_x.ipynb"],
        ["Lesson_2_123_ann.ipynb", "Lesson_2_124_bob.ipynb"],
        ["lesson_2_123_ann.ipynb", "lesson_2_124_bob.ipynb"],
        ["lesson_2_123_ann.ipynb", "homework_2_124_bob.ipynb"],
        ["team_101_104_9004_x.ipynb", "team_102_105_9005_x.ipynb"],
        ["Student A 2027-01-04 21.26/x.ipynb", "Student A 2027-01-05 08.00/x.ipynb"],
        ["104-55-Student A/x.ipynb"],
        ["Student A - 4.1.2027/x.ipynb"],
    ],
)
def test_a_file_whose_owner_is_unsure_is_listed_and_not_placed(folder, names):
    printed = collect(folder, dict.fromkeys(names, "work"), expect=1)
    assert folder.submitters() == []
    assert all(name.split("/")[-1] in printed for name in names)


def test_a_file_that_blackboard_renamed_goes_to_the_student_whose_note_lists_it(folder):
    listed = "Files:\r\n\tOriginal filename: 作业.ipynb\r\n\tFilename: 4f2a.ipynb\r\n"
    notes = {"a": listed, "b": "Comments:\r\n\tFilename: 4f2a.ipynb\r\n\r\nFiles:\r\nNone."}
    files = {f"Week 3_{who}_attempt_2027-01-15-16-00-00.txt": note for who, note in notes.items()}
    collect(folder, files | {"4f2a.ipynb": "work"})
    assert notebooks(folder) == {"a": "work"}


def test_a_stray_file_is_listed_and_the_rest_collected(folder):
    printed = collect(folder, Canvas(LESSON).files(A, "a", NOTEBOOK) | {"emailed\x1b[2J.ipynb": "b"})
    assert notebooks(folder) == {"1001": "a"}
    assert r"emailed\x1b[2J.ipynb" in printed


def test_a_file_named_like_anothers_stays_with_the_student_who_sent_it(folder):
    lms = Canvas(LESSON)
    collect(
        folder, lms.files(A, "a", NOTEBOOK) | lms.files(B, "b", "x_1001_attempt_2027-01-15-16-00-00_y.ipynb")
    )
    assert notebooks(folder) == {"1001": "a", "1002": "b"}


def test_an_id_from_one_system_does_not_replace_the_same_id_from_another(folder):
    collect(folder, Canvas(LESSON).files(A, "a", NOTEBOOK))
    printed = collect(folder, Blackboard(LESSON).files(replace(B, username="1001"), "b", NOTEBOOK))
    assert notebooks(folder) == {"1001": "a"}
    assert "already holds the work of 1001 from Canvas" in printed


def test_two_sections_downloads_in_one_folder_are_not_taken_for_two_students(folder):
    files = Canvas(LESSON).files(A, "a", NOTEBOOK) | Canvas(LESSON).files(B, "b", NOTEBOOK)
    printed = collect(
        folder, {f"{section}/{name}": "x" for section in ("one", "two") for name in files}, expect=1
    )
    assert folder.submitters() == []
    assert "collected by itself" in printed


def test_another_lessons_download_is_refused(folder, tmp_path):
    download = Canvas(NEXT).download(tmp_path / "download.zip", {A: "a", B: "b"})
    assert f"are {NEXT}, not {LESSON}" in teach(folder, "collect", LESSON, download, expect=1)
    assert folder.submitters() == []


def test_the_latest_attempt_counts_and_the_others_are_kept(folder):
    canvas, blackboard = Canvas(LESSON), Blackboard(LESSON)
    collect(folder, canvas.files(A, "2", f"{LESSON}-1.ipynb", attempt=1))
    collect(folder, canvas.files(A, "1", NOTEBOOK))
    later = blackboard.files(B, "4", "b.ipynb", time="2027-01-16-08-00-00")
    collect(folder, later | blackboard.files(B, "3", "a.ipynb"))
    assert notebooks(folder) == {"1001": "2", "student-b": "4"}
    assert everything_kept(folder) == ["1", "2", "3", "4"]


def test_two_notebooks_in_one_canvas_submission_both_reach_the_grader(folder):
    lms = Canvas(LESSON)
    collect(folder, lms.files(A, "work", NOTEBOOK) | lms.files(A, "blank", f"{LESSON} (1).ipynb", attempt=1))
    assert {path.read_text() for path in folder.submitted("1001", LESSON).iterdir()} == {"work", "blank"}


def test_a_lessons_number_in_loose_files_names_is_no_canvas_id(folder):
    loose = zipped({"Lesson_03_2027001_A.ipynb": "a", "Lesson_03_2027002_B.ipynb": "b"})
    (folder.root / "loose.zip").write_bytes(loose)
    with entries.open_download(folder.root / "loose.zip") as found:
        attempts, unplaced = sort_download(found, folder, LESSON)
    assert (attempts, len(unplaced)) == ([], 2)


def test_a_last_attempt_with_no_notebook_points_to_the_earlier_one(folder):
    lms = Blackboard(LESSON)
    later = lms.files(B, "sorry", "note.pdf", time="2027-01-16-08-00-00")
    printed = collect(folder, lms.files(B, "work", NOTEBOOK) | later | lms.files(A, "a", "a.pdf"))
    assert f"student-b: an earlier attempt has one, in submitted/student-b/.{LESSON}.attempts" in printed
    assert printed.count("an earlier attempt has one") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_collecting_again_loses_nothing_and_an_old_download_displaces_nothing(folder, system):
    lms = system(LESSON)
    times = {Blackboard: {"time": "2027-01-16-08-00-00"}, Brightspace: {"time": "Feb 2, 2027 1205 AM"}}
    again = (times | {Canvas: {"attempt": 1}}).get(system, {})
    first, second = lms.files(A, "first", NOTEBOOK), lms.files(A, "second", NOTEBOOK, **again)
    collect(folder, first)
    assert "1 replaced" in collect(folder, second)
    assert "1 earlier" in collect(folder, first)
    assert notebooks(folder) == {lms.id(A): "second"}
    assert everything_kept(folder) == ["first", "second"]


def test_work_put_in_by_hand_is_kept_when_a_download_replaces_it(folder):
    folder.submitted("1001", LESSON).mkdir(parents=True)
    (folder.submitted("1001", LESSON) / NOTEBOOK).write_text("by hand")
    collect(folder, Canvas(LESSON).files(A, "downloaded", NOTEBOOK))
    assert everything_kept(folder) == ["by hand", "downloaded"]


def test_work_sent_by_other_means_keeps_the_students_place_in_the_lms(folder):
    download = Moodle(LESSON).files(A, "broken", NOTEBOOK)
    collect(folder, download)
    collect(folder, {"Ä. Student/mended.ipynb": "mended"})
    collect(folder, download)
    assert notebooks(folder) == {"Ä. Student": "mended"}
    assert read_receipt(folder, "Ä. Student", LESSON).key == "71"


def test_a_moodle_student_keeps_one_id_though_the_participant_id_changes(folder):
    collect(folder, Moodle(LESSON).files(A, "a3", NOTEBOOK))
    collect(folder, Moodle(NEXT, first_participant=69).files(B, "b4", "x.ipynb"), NEXT)
    collect(folder, Moodle(NEXT, first_participant=80).files(A, "a4", "x.ipynb"), NEXT)
    assert notebooks(folder) == {"Ä. Student": "a3"}
    assert notebooks(folder, NEXT) == {"Ä. Student": "a4", "B. Student, Jr": "b4"}


def test_moodle_namesakes_are_never_merged(folder):
    twin, lms = replace(A, number=9), Moodle(LESSON)
    collect(folder, lms.files(A, "one", NOTEBOOK))
    collect(folder, lms.files(A, "one", NOTEBOOK) | lms.files(twin, "other", NOTEBOOK))
    collect(folder, Moodle(NEXT, first_participant=80).files(twin, "next", "x.ipynb"), NEXT)
    assert notebooks(folder) == {"Ä. Student": "one", "Ä. Student_79": "other"}
    assert notebooks(folder, NEXT) == {"Ä. Student_89": "next"}


def test_a_student_cannot_set_their_own_time_and_none_is_made_up(folder):
    lms = Moodle(LESSON)
    collect(folder, lms.files(A, "a", NOTEBOOK) | lms.files(A, "2020-01-01 00:00:00 UTC", "timestamp.txt"))
    collect(folder, Blackboard(LESSON).files(B, "b", NOTEBOOK))
    assert list(folder.root.rglob("timestamp.txt")) == []


def test_blackboards_time_is_read_in_the_courses_zone(folder):
    (folder.root / "course.toml").write_text('time_zone = "America/New_York"')
    collect(folder, Blackboard(LESSON).files(B, "b", NOTEBOOK))
    stamp = folder.submitted("student-b", LESSON) / "timestamp.txt"
    assert stamp.read_text() == "2027-01-15 21:00:00.000000 UTC"


def test_zips_inside_are_opened_up_to_the_stated_depth(folder):
    lms, nested = Canvas(LESSON), zipped({"work/x.ipynb": "deep", "__MACOSX/work/._x.ipynb": ""})
    for _ in range(attempts.MAX_ZIP_DEPTH - 1):
        nested = zipped({"inner.zip": nested})
    printed = collect(
        folder, lms.files(A, nested, "a.zip") | lms.files(B, zipped({"z.zip": nested}), "b.zip")
    )
    assert notebooks(folder) == {"1001": "deep"}
    assert "limit of 3 zips" in printed


def test_a_download_that_was_zipped_again_is_opened(folder):
    collect(folder, {"submissions.zip": zipped(Canvas(LESSON).files(A, "a", NOTEBOOK))})
    assert notebooks(folder) == {"1001": "a"}


def test_a_submission_past_the_limits_costs_nobody_else(folder, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_ATTEMPT_BYTES", 2**20)
    monkeypatch.setattr(attempts, "MAX_ATTEMPT_FILES", 10)
    lms, large = Canvas(LESSON), zipped({"data.csv": bytes(2**21), "x.ipynb": "b"})
    many = zipped({f"{number}.txt": "" for number in range(20)} | {"x.ipynb": "c"})
    printed = collect(
        folder, lms.files(A, "a", NOTEBOOK) | lms.files(B, large, "b.zip") | lms.files(C, many, "c.zip")
    )
    assert notebooks(folder) == {"1001": "a", "1002": "b", "1003": "c"}
    assert "data.csv: it is past the limit of 1 MiB" in printed
    assert "past the limit of 10 a submission" in printed


def test_a_download_past_the_limits_is_refused_before_anything_is_written(folder, monkeypatch):
    monkeypatch.setattr(entries, "MAX_DOWNLOAD_BYTES", 100)
    assert "past the limit" in collect(folder, {"a/x.ipynb": "a", "b/x.ipynb": "b" * 100}, expect=1)
    assert folder.submitters() == []


def test_a_zip_inside_with_countless_files_is_not_even_listed(folder, monkeypatch):
    monkeypatch.setattr(entries, "MAX_DOWNLOAD_FILES", 5)
    countless = zipped(dict.fromkeys("abcdef", ""))
    assert "a.zip: it holds over 5 files" in collect(folder, Canvas(LESSON).files(A, countless, "a.zip"))


def test_a_download_cut_short_is_named_as_such(folder, tmp_path):
    (tmp_path / "download.zip").write_bytes(zipped({"a/x.ipynb": "a"})[:-30])
    assert "cut short" in teach(folder, "collect", LESSON, tmp_path / "download.zip", expect=1)


@not_on_windows("a folder holds no pipes, and a link needs a privilege")
def test_links_and_pipes_in_a_folder_are_listed_and_not_read(folder, tmp_path):
    work = tmp_path / "handed-in" / "student-a"
    work.mkdir(parents=True)
    (work / NOTEBOOK).symlink_to(folder.master(LESSON))
    (work / "source").symlink_to(folder.root / "source")
    os.mkfifo(work / "pipe")
    assert "Files left out (3)" in teach(folder, "collect", LESSON, work.parent)
    assert list(folder.submitted("student-a", LESSON).iterdir()) == []


PIECES = [
    "..",
    ".",
    "",
    "a",
    "A",
    "C:",
    "x.ipynb",
    "z.zip",
    "\\",
    "é" * 200,
    f".{LESSON}.json",
    "timestamp.txt",
]
PATHS = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("/".join), max_size=6)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(outer=PATHS, inner=PATHS)
def test_no_path_in_an_archive_reaches_outside_submitted_or_another_student(tmp_path_factory, outer, inner):
    root = tmp_path_factory.mktemp("paths")
    folder, lms = bare_course(root), Moodle(LESSON)
    files = lms.files(A, "a", NOTEBOOK) | lms.files(B, zipped({p: "stray" for p in inner if p}), "b.zip")
    for path in outer:
        files |= lms.files(B, "stray", path) | {f"/{path}": "stray", f"../{path}": "stray"}
    collect(folder, files)
    strays = [path for path in root.rglob("*") if path.is_file() and path.read_bytes() == b"stray"]
    assert all(path.is_relative_to(folder.submitted(lms.id(B), LESSON)) for path in strays)
    assert notebooks(folder)[lms.id(A)] == "a"


def kept_files(folder, student):
    home = folder.submitted(student, LESSON)
    return {path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()}


def test_brightspace_attempts_whose_order_cannot_be_read_are_not_guessed(folder):
    lms = Brightspace(LESSON)
    first, second = (lms.files(A, "a", NOTEBOOK, f"4 {month} 2027 2126") for month in ("janv.", "févr."))
    printed = collect(folder, first | second | lms.files(B, "b", NOTEBOOK, "4 janv. 2027 2126"))
    assert notebooks(folder) == {"5002": "b"}
    assert "which attempt is the latest cannot be read" in printed


def test_canvas_groups_with_one_number_stay_apart(folder):
    lms = Canvas(LESSON)
    collect(
        folder, lms.files(A, "a", "x.ipynb", group="Group_1") | lms.files(B, "b", "x.ipynb", group="Team_1")
    )
    assert notebooks(folder) == {"1001": "a", "1002": "b"}


def test_where_canvas_ids_are_as_small_as_groups_numbers_neither_reading_is_guessed(folder):
    printed = collect(folder, {"studenta_12_77_x.ipynb": "a", "studentb_13_78_2027_x.ipynb": "b"})
    assert notebooks(folder) == {"12": "a"}
    assert "could be 13 or 78" in printed


@pytest.mark.parametrize(
    ("time", "utc"),
    [
        ("Jan 4, 2027 926 PM", "2027-01-05 02:26"),
        ("Jan 4, 2027 1205 AM", "2027-01-04 05:05"),
        ("4 January 2027 0926", "2027-01-04 14:26"),
        ("04 January, 2027 9_26 PM", "2027-01-05 02:26"),
    ],
)
def test_brightspaces_latest_attempt_counts_with_its_time(folder, time, utc):
    (folder.root / "course.toml").write_text('time_zone = "America/New_York"')
    lms = Brightspace(LESSON)
    collect(
        folder, lms.files(A, "new", NOTEBOOK, time) | lms.files(A, "old", NOTEBOOK, "Dec 30, 2026 900 AM")
    )
    assert notebooks(folder) == {"5001": "new"}
    assert (folder.submitted("5001", LESSON) / "timestamp.txt").read_text().startswith(utc)


@pytest.mark.parametrize(
    ("handed_in", "kept"),
    [
        ({"work.zip": {"x.ipynb": "", "data/a.csv": ""}}, {"data/a.csv"}),
        ({"work.zip": {"mine/x.ipynb": "", "mine/a.csv": ""}, "helpers.py": ""}, {"a.csv", "helpers.py"}),
        ({"x.ipynb": "", "data.zip": {"data/a.csv": ""}}, {"data/a.csv", "data.zip"}),
        ({"work.zip": {"x.ipynb": "", "timestamp.txt": ""}}, {"own-timestamp.txt"}),
        ({"x-1.ipynb": "import helpers", "helpers-1.py": ""}, {"helpers.py"}),
        ({"x-1.ipynb": "'a-1.csv' 'b-1.csv'", "a-1.csv": "", "b-1-2.csv": ""}, {"a-1.csv", "b-1.csv"}),
        ({"x.ipynb": "import helpers", "helpers.py": "", "helpers-1.py": ""}, {"helpers.py", "helpers-1.py"}),
        (
            {"w.zip": {"x.ipynb": "", "aux.py": "", "CON/nul": "", "auxin": ""}},
            {"_aux.py", "_CON/_nul", "auxin"},
        ),
    ],
)
def test_the_notebook_finds_its_files_where_the_student_had_them(folder, handed_in, kept):
    files = {}
    for name, content in handed_in.items():
        files |= Canvas(LESSON).files(A, zipped(content) if isinstance(content, dict) else content, name)
    collect(folder, files)
    assert kept_files(folder, "1001") == {NOTEBOOK, *kept}


def test_a_notebook_stays_in_its_folder_where_moving_up_would_overwrite_a_file(folder):
    collect(folder, {"a/work/x.ipynb": "", "a/work/data.csv": "inner", "a/data.csv": "outer"})
    assert kept_files(folder, "a") == {"work/x.ipynb", "work/data.csv", "data.csv"}


def test_names_that_windows_refuses_are_changed_on_every_system(folder):
    names = ["x.ipynb", "aux.py", "NUL/a.txt", "why?.txt", "dot.", "Data.csv", "data.csv"]
    assert "aux.py is now _aux.py" in collect(folder, {f"CON/{name}": name for name in names})
    kept = {path.read_text(): name for name, path in files_in(folder.submitted("_CON", LESSON)).items()}
    assert kept.pop("data.csv").endswith("~data.csv")
    assert kept == {
        "x.ipynb": NOTEBOOK,
        "aux.py": "_aux.py",
        "NUL/a.txt": "_NUL/a.txt",
        "why?.txt": "why_.txt",
        "dot.": "dot_",
        "Data.csv": "Data.csv",
    }


def test_ids_that_differ_only_in_case_never_share_a_folder(folder):
    printed = collect(folder, {"Ann/x.ipynb": "upper", "ann/x.ipynb": "lower"})
    if (folder.root / "SUBMITTED").exists():
        assert notebooks(folder) == {"Ann": "upper"} and "already holds the work of Ann" in printed
    else:
        assert notebooks(folder) == {"Ann": "upper", "ann": "lower"}


def test_a_junction_is_followed_neither_in_collecting_nor_in_grading(folder, tmp_path, monkeypatch):
    """Neither Linux nor Wine can make one, so a folder is described as Windows describes a junction."""
    (work := tmp_path / "handed-in" / "a").mkdir(parents=True)
    (work / "elsewhere").mkdir()
    (work / "elsewhere" / "master.ipynb").write_text("solutions")
    junction, lstat = SimpleNamespace(st_mode=stat.S_IFDIR, st_size=0, st_reparse_tag=0xA0000003), os.lstat
    monkeypatch.setattr(os, "lstat", lambda path: junction if Path(path).name == "elsewhere" else lstat(path))
    assert "elsewhere: it is a link" in teach(folder, "collect", LESSON, work.parent)
    assert files_in(work) == files_in(folder.submitted("a", LESSON)) == {}


def test_a_path_too_long_for_windows_is_shortened_and_listed(folder, monkeypatch):
    monkeypatch.setattr(keep, "LONGEST_PATH", 259)
    long = f"{'d' * 150}/{'e' * 150}.csv"
    assert long in collect(folder, {"a/x.ipynb": "a", f"a/{long}": "data"})
    assert sorted(path.read_text() for path in folder.submitted("a", LESSON).iterdir()) == ["a", "data"]
    assert max(len(str(path)) for path in folder.root.rglob("*")) <= 259


@pytest.mark.parametrize("damaged", [b"second notebook", b"second helper"])
def test_an_attempt_that_cannot_be_read_displaces_nothing_until_it_comes_whole(folder, tmp_path, damaged):
    collect(folder, {"a/x.ipynb": "first"})
    path = tmp_path / "again.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in {
            "a/x.ipynb": "second notebook",
            "a/h.py": "second helper",
            "b/x.ipynb": "b",
        }.items():
            archive.writestr(name, text)
    whole = path.read_bytes()
    path.write_bytes(whole.replace(damaged, damaged.upper()))
    assert "a: it could not be read" in teach(folder, "collect", LESSON, path, expect=1)
    assert notebooks(folder) == {"a": "first", "b": "b"}
    path.write_bytes(whole)
    teach(folder, "collect", LESSON, path)
    assert notebooks(folder)["a"] == "second notebook"


def test_a_zip_cut_short_displaces_no_earlier_attempt_in_the_same_download(folder):
    lms = Blackboard(LESSON)
    later = lms.files(A, zipped({"x.ipynb": "later"})[:-30], "work.zip", time="2027-01-16-08-00-00")
    collect(folder, later | lms.files(A, "first", NOTEBOOK), expect=1)
    assert notebooks(folder) == {lms.id(A): "first"}


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_failed_write_keeps_that_students_earlier_work_and_stops_nobody_else(folder, monkeypatch, step):
    collect(folder, {"a/x.ipynb": "first"})
    real = getattr(Path, step)

    def failing(path, argument):
        if f"submitted/a/.{LESSON}.partial" in path.as_posix():
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    printed = collect(folder, {"a/x.ipynb": "second", "b/x.ipynb": "b"}, expect=1)
    assert "a: it could not be written: No space left" in printed
    assert notebooks(folder) == {"a": "first", "b": "b"}
    assert everything_kept(folder) == ["b", "first"]


def test_a_folder_that_cannot_be_listed_displaces_nothing_and_stops_nobody_else(
    folder, tmp_path, monkeypatch
):
    collect(folder, {"a/x.ipynb": "first"})
    zipfile.ZipFile(io.BytesIO(zipped({"a/x.ipynb": "second", "b/x.ipynb": "b"}))).extractall(tmp_path / "in")
    real = os.scandir

    def closed(path):
        if path == tmp_path / "in" / "a":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", closed)
    assert "Permission denied" in teach(folder, "collect", LESSON, tmp_path / "in", expect=1)
    assert notebooks(folder) == {"a": "first", "b": "b"}
