"""Which file is the submission, and what cannot be read."""

import os

import pytest

from tests.grade.cohort import filled_in, solutions
from tests.platforms import needs_links, not_on_windows

NAME = "02-dot-products.ipynb"


@pytest.mark.parametrize(
    "name",
    [
        "02-dot-products (1).ipynb",
        "02-dot-products-1.ipynb",
        "Übung 2.IPYNB",
        "02-dot-products.ipynb.txt",
        "homework",
        "workspace/02-dot-products/02-dot-products.ipynb",
    ],
)
def test_a_lone_notebook_is_no_guess_whatever_its_name(bench, name):
    result = bench.grade({name: bench.solved(), "numbers.csv": b"hello", "settings.json": b"{}"})
    assert (result.score, result.file, result.review) == (result.max_score, name, ())
    assert name in result.repairs[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_every_encoding_of_json_is_read(bench, encoding):
    assert bench.lost({NAME: bench.solved().bytes(encoding)}) == []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "truncated"),
        (lambda whole: b"", "empty"),
        (lambda whole: whole.replace(b"\n", b"\n<<<<<<< HEAD\n", 1), "conflict markers"),
        (lambda whole: b"%PDF-1.7", "PDF"),
    ],
)
def test_what_cannot_be_read_has_a_cause_and_no_score(bench, damage, cause):
    result = bench.grade({NAME: damage(bench.solved().bytes())})
    assert cause in result.unreadable
    assert result.tests == ()


def test_a_folder_with_no_notebook_says_what_it_holds(bench):
    assert "report.pdf" in bench.grade({"report.pdf": b"%PDF"}).unreadable
    assert "no notebook" in bench.grade({}).unreadable


def test_the_wrong_lesson_is_not_a_zero(bench):
    other = filled_in(bench.folder, "01-vectors", solutions("01-vectors"))
    assert "not this lesson" in bench.grade({NAME: other}).unreadable


def test_the_lesson_is_picked_out_of_a_whole_workspace(bench):
    other = filled_in(bench.folder, "01-vectors", solutions("01-vectors"))
    litter = {f".ipynb_checkpoints/{NAME}": bench.untouched(), f"__MACOSX/._{NAME}": b"\0\5"}
    result = bench.grade({"01/01-vectors.ipynb": other, f"02/{NAME}": bench.solved(), **litter})
    assert (result.score, result.review) == (result.max_score, ())


def test_an_untouched_file_of_the_right_name_does_not_beat_the_solved_copy(bench):
    result = bench.grade({NAME: bench.untouched(), "Copy of it.ipynb": bench.solved()})
    assert (result.score, result.review) == (result.max_score, ())


def test_a_broken_file_beside_an_untouched_one_is_not_a_zero(bench):
    result = bench.grade({NAME: bench.untouched(), "mine.ipynb": bench.solved().bytes()[:-50]})
    assert "mine.ipynb" in result.unreadable


def test_two_files_with_different_answers_need_review(bench):
    result = bench.grade({NAME: bench.solved(), "final.ipynb": bench.solved(dot_by_hand="dot_by_hand = 1")})
    assert result.file == NAME
    assert "final.ipynb" in result.review[0].text


def test_a_checkpoint_is_graded_only_if_there_is_nothing_else_and_then_needs_review(bench):
    result = bench.grade({f".ipynb_checkpoints/{NAME}": bench.solved()})
    assert result.score == result.max_score
    assert "hidden" in result.review[0].text


def test_the_master_in_a_clone_of_the_project_is_not_taken_for_the_students_work(bench):
    master = bench.folder.master(bench.lesson).read_bytes()
    assert bench.grade({f"source/02/{NAME}": master, f"workspace/02/{NAME}": bench.untouched()}).score == 0


@not_on_windows("every name is Unicode")
def test_a_file_name_that_is_not_unicode_is_graded_and_can_be_reported(bench):
    result = bench.grade({os.fsdecode(b"\xdcbung.ipynb"): bench.solved()})
    assert (result.score, result.file) == (result.max_score, "?bung.ipynb")


@needs_links
def test_a_link_to_the_master_earns_nothing(bench):
    submitted = bench.hand_in({})
    (submitted / NAME).symlink_to(bench.folder.master(bench.lesson))
    (submitted / "folder").symlink_to(bench.folder.master(bench.lesson).parent)
    assert bench.grader.grade(submitted, bench.model).result.unreadable


def test_an_answer_may_import_a_file_that_was_handed_in_with_it(bench):
    paper = bench.solved(dot="from mine import add_up\ndef dot(x, y):\n    return add_up(x * y)")
    assert bench.lost({NAME: paper, "mine.py": b"add_up = sum", "numpy.py": b"raise SystemExit"}) == []
