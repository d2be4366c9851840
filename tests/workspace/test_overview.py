import subprocess
import sys
import time

from course.checking.verdict import Verdict
from course.cli import main
from course.workspace.overview import survey
from course.workspace.progress import add_check, record
from course.workspace.start_page import render
from tests.notebooks.lesson import cell, exercise, graded, insert_after, master
from tests.workspace.installed import FIRST, SECOND, attempt, edit, publish, write


def place(workspace):
    found = survey(workspace).place
    return found.lesson.outline.name, found.next_task and found.next_task.name, next(iter(found.cells), "")


def finish_first(workspace):
    edit(workspace, FIRST, **{"written-why": "Because."})
    for name in ("dot", "norm", "by_hand", "steps"):
        attempt(workspace, FIRST, name, "passed")


def test_no_workspace_means_no_progress_and_makes_none(workspace, tmp_path, capsys):
    assert main(["progress", "--workspace", str(tmp_path / "new")]) == 0
    assert "0 of 6 done" in capsys.readouterr().out
    assert not (tmp_path / "new").exists()


def test_progress_shows_each_task_and_where_to_go_on(workspace, capsys):
    attempt(workspace, FIRST, "dot", "passed")
    attempt(workspace, FIRST, "norm", "failed")
    edit(workspace, FIRST, **{"written-why": "Because."})
    main(["progress"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].split() == ["01", "Small", "things", "2/5", "#x..#"]
    assert lines[-1] == f"Continue in {FIRST}/{FIRST}.ipynb. Next: norm."


def test_an_answer_whose_form_alone_was_checked_is_shown_as_neither_right_nor_wrong(workspace, run, capsys):
    assert "feedback" not in render(workspace)
    edit(workspace, FIRST, dot="dot = 1")
    run("dot = 1")
    record(Verdict("dot", "deferred"), 1)
    page = render(workspace)
    assert "dot: right form; the verdict comes with your feedback" in page
    assert "1 of 6 done, 1 of them without a verdict yet" in page
    assert place(workspace)[1] == "norm"
    main(["progress"])
    assert "~...." in capsys.readouterr().out


def test_the_place_is_where_the_learner_stopped_and_not_the_first_gap(workspace):
    assert place(workspace) == (FIRST, None, "")
    attempt(workspace, FIRST, "norm", "passed")
    assert place(workspace) == (FIRST, "by_hand", "by_hand-text")
    time.sleep(0.02)  # Some systems' clocks tick no faster.
    attempt(workspace, SECOND, "outer", "failed")
    assert place(workspace) == (SECOND, "outer", "outer")


def test_a_finished_lesson_leads_to_the_next_and_a_finished_course_to_none(workspace):
    finish_first(workspace)
    assert place(workspace) == (SECOND, None, "")
    attempt(workspace, SECOND, "outer", "passed")
    assert "You have finished the course" in render(workspace)


def test_starting_a_lesson_afresh_clears_its_progress(workspace):
    finish_first(workspace)
    write(workspace.notebook(FIRST), master())
    assert survey(workspace).done == 0


def test_the_page_offers_to_update_or_repair_and_shows_titles_as_text(workspace):
    assert "data-remedy" not in render(workspace)
    publish(FIRST, master() | {"cells": master()["cells"][:-1]})
    workspace.notebook(SECOND).write_text("")
    page = render(workspace)
    assert "Update, keeping my work" in page
    assert "cannot be read: it is empty" in page
    assert "More &lt;b&gt;things" in page


def test_opening_repairing_or_running_an_old_lesson_again_does_not_move_the_place(workspace):
    attempt(workspace, FIRST, "dot", "passed")
    time.sleep(0.02)
    attempt(workspace, SECOND, "outer", "failed")
    time.sleep(0.02)
    edit(workspace, FIRST, setup="damaged")
    main(["update"])
    edit(workspace, FIRST)
    add_check(workspace, "dot", "dot = 1", passed=True)
    assert place(workspace) == (SECOND, "outer", "outer")


def test_with_no_record_the_place_is_the_furthest_answer(workspace):
    edit(workspace, FIRST, dot="dot = 1", norm="norm = 1")
    assert place(workspace) == (FIRST, "norm", "norm")


def add_lessons(workspace, *names):
    for name in names:
        stem = name.partition("-")[2]
        publish(
            name, master() | {"cells": [*exercise(f"{stem}_a", "a = ..."), *exercise(f"{stem}_b", "b = ...")]}
        )
    main(["update"])


def test_lessons_are_grouped_and_a_new_learner_starts_at_01_with_00_offered(workspace):
    add_lessons(workspace, "00-before", "10-last", "11-practice", "13-further", "40-later")
    overview = survey(workspace)
    groups = {
        track.value: [each.outline.number for each in group] for track, group in overview.tracks.items()
    }
    assert groups == {
        "Optional preparation": ["00"],
        "Core": ["01", "02", "10"],
        "In practice": ["11"],
        "Optional further lessons": ["13", "40"],
    }
    assert (place(workspace), overview.other_place.lesson.outline.name) == ((FIRST, None, ""), "00-before")
    assert overview.total == 10
    assert "Start lesson 00" in render(workspace)


def test_an_optional_lesson_is_the_place_only_while_the_learner_works_in_it(workspace):
    add_lessons(workspace, "00-before", "13-further")
    attempt(workspace, "00-before", "before_a", "passed")
    assert place(workspace)[:2] == ("00-before", "before_b")
    assert survey(workspace).other_place.lesson.outline.name == FIRST
    time.sleep(0.02)
    finish_first(workspace)
    assert place(workspace) == (SECOND, None, "")
    attempt(workspace, SECOND, "outer", "passed")
    assert (survey(workspace).place, survey(workspace).other_place) == (None, None)


def divide_first_lesson():
    lesson = master()
    insert_after(lesson, "setup", graded("one", "## Sitting 1 · Products", "markdown"))
    code = "```python\n## Sitting 9 · A comment\n```"
    insert_after(lesson, "norm-check", graded("two", f"## Sitting 2 · Paper\n\n{code}", "markdown"))
    cell(lesson, "norm-text")["source"] = "#### Exercise · `norm` (optional)"
    cell(lesson, "steps-text")["source"] = "### A proof (optional)\n\n#### Exercise · `steps`"
    publish(FIRST, lesson)


def test_the_place_does_not_wait_for_an_optional_exercise_or_part(workspace):
    divide_first_lesson()
    main(["update"])
    attempt(workspace, FIRST, "dot", "passed")
    attempt(workspace, FIRST, "norm", "failed")
    assert place(workspace) == (FIRST, "by_hand", "two")
    attempt(workspace, FIRST, "by_hand", "passed")
    assert place(workspace)[1] == "written question"
    edit(workspace, FIRST, **{"written-why": "Because."})
    assert (place(workspace), survey(workspace).done, survey(workspace).total) == ((SECOND, None, ""), 3, 4)


def test_sittings_are_places_to_start_again_once_the_notebook_has_them(workspace):
    divide_first_lesson()
    sittings = survey(workspace).lessons[0].outline.sittings
    assert [(each.title, [question.name for question in each.questions]) for each in sittings] == [
        ("Products", ["dot", "norm"]),
        ("Paper", ["by_hand", "steps", "written-why"]),
    ]
    assert "Sitting 2" not in render(workspace)
    main(["update"])
    assert 'data-cells="two"><small>Sitting 2' in render(workspace)


def test_progress_imports_nothing_heavy(tmp_path):
    script = "import sys, course.cli; course.cli.main(['progress']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True)
    assert b"Start with" in run.stdout
    assert not {b"numpy", b"nbformat", b"nbgrader", b"jupyter_server", b"IPython"} & set(run.stdout.split())
