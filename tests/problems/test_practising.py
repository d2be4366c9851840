"""What comes next, what is remembered, and what `practice` offers."""

import json
from unittest.mock import Mock

import pytest

from course import practice
from course.problems import card, display
from course.problems.authoring import NumbersKey, Problem, Skill, Wrong
from course.problems.drill import Drill
from course.problems.family import Family
from course.workspace import recall
from course.workspace.folder import STATE, Workspace

DAY = 86400
PROBLEM = Problem("One?", NumbersKey(1, Wrong("doubled", 2, "You doubled it.")), ["It is $1$."])
POOL = [
    Family(name, f"0{name[1]}-lesson", name, Skill.CALCULATE, lambda _: PROBLEM)
    for name in ("a1", "b1", "c1", "a2", "b2", "c2")
]


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        self.now += 1
        return self.now


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    (tmp_path / STATE).mkdir()
    monkeypatch.chdir(tmp_path)
    return Workspace(tmp_path)


def work(drill, answers):
    """Gives the families met. A dash skips."""
    met = []
    for answer in answers:
        met.append(drill.family.name)
        if answer != "-":
            drill.answer(answer)
        drill.another()
    return " ".join(met)


def test_lessons_are_mixed_and_a_miss_comes_back_after_two_others(workspace):
    assert work(Drill(POOL, workspace, Clock()), "2111111") == "a1 a2 b1 a1 b2 c1 c2"


def test_skipping_goes_through_every_family_and_records_nothing(workspace):
    assert len(set(work(Drill(POOL, workspace), "------").split())) == 6
    assert not list(recall.recalls(workspace))


def test_only_the_first_readable_answer_counts(workspace):
    drill = Drill(POOL, workspace)
    for text in ("one", "2", "1"):
        drill.answer(text)
    [stored] = recall.recalls(workspace)
    assert (drill.is_over, [each.right for each in stored.tries]) == (True, [False])


def test_what_was_known_comes_back_days_later_and_only_then_grows_firm(workspace):
    clock = Clock()
    work(Drill(POOL[:1], workspace, clock), "1" * 30)
    [crammed] = recall.recalls(workspace)
    assert not crammed.is_due(clock.now) and not crammed.is_firm(clock.now)
    assert Drill(POOL, workspace, clock).family.name == "b1"

    clock.now += 3 * DAY
    assert work(Drill(POOL, workspace, clock), "1") == "a1"
    [known] = recall.recalls(workspace)
    assert known.is_firm(clock.now) and known.is_due(clock.now + 60 * DAY)


def test_the_card_says_when_to_stop(workspace):
    drill = Drill(POOL, workspace, Clock())
    work(drill, "11111")
    assert "1 new, 0 due" in display.tally(drill)
    work(drill, "1")
    assert "Come back in 2 days" in display.tally(drill)


def test_two_cards_lose_nothing_of_each_other(workspace):
    clock = Clock()
    for drill in [Drill(POOL, workspace, clock), Drill(POOL, workspace, clock)]:
        drill.answer("1")
    assert [len(each.tries) for each in recall.recalls(workspace)] == [2]


def test_format_1_is_read(workspace):
    workspace.practice("b2").parent.mkdir()
    workspace.practice("b2").write_text(
        '{"format": 1, "lesson": "02-lesson", "title": "B", "tries": [{"time": 18e8, "right": false}]}'
    )
    assert Drill(POOL, workspace).family.name == "b2"


@pytest.mark.parametrize(
    "tries", ["", [], [{"time": 1e99, "right": True}], [{"time": "NaN", "right": True}], [3]]
)
def test_a_damaged_record_is_written_afresh(workspace, tries):
    workspace.practice("a1").parent.mkdir()
    workspace.practice("a1").write_text(json.dumps({"format": 1, "lesson": "", "title": "", "tries": tries}))
    Drill(POOL, workspace).answer("1")
    assert [len(each.tries) for each in recall.recalls(workspace)] == [1]


def test_a_record_that_will_not_open_is_not_written_over(workspace, monkeypatch):
    Drill(POOL[:1], workspace).answer("1")
    stored = workspace.practice("a1").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.read_bytes", Mock(side_effect=OSError("it is locked")))
        (drill := Drill(POOL[:1], workspace)).answer("2")
    assert "not being saved. it is locked" in drill.trouble
    assert workspace.practice("a1").read_bytes() == stored


def test_a_record_in_a_newer_format_is_left_alone_and_practice_goes_on(workspace):
    workspace.practice("a1").parent.mkdir()
    workspace.practice("a1").write_text('{"format": 2}')
    drill = Drill(POOL, workspace)
    assert work(drill, "2111") == "a1 a2 b1 a1"
    assert workspace.practice("a1").read_text() == '{"format": 2}'
    assert "format 2" in display.tally(drill)


def test_a_key_pressed_before_the_problem_was_shown_does_nothing(workspace):
    shown = card.PracticeCard(Drill(POOL, workspace), {"All": POOL})
    for _ in range(3):
        shown.press({"button": "enter", "number": 0, "text": "1"})
    assert (shown.drill.family.name, shown.drill.results) == ("a2", [True])


@pytest.fixture
def cards(monkeypatch):
    monkeypatch.setattr(card.PracticeCard, "show", lambda self: shown.append(self))
    return (shown := [])


def lessons_of(shown):
    return {family.lesson[:2] for family in shown.drill.pool}


def test_practice_takes_the_lessons_named_or_else_those_begun(workspace, cards):
    practice()
    practice(2, "03")
    cards[-1].drill.give_up()
    practice()
    practice("01-vectors")
    assert list(map(lessons_of, cards)) == [{"01"}, {"02", "03"}, {"02"}, {"01"}]
    cards[-1].press({"button": "pool", "number": 0, "text": "", "pool": "All my lessons"})
    assert lessons_of(cards[-1]) == {"01", "02"}
    assert "There is no lesson '41'" in repr(practice(41))


def test_hand_outs_share_a_record_outside_their_folders(tmp_path, monkeypatch, cards):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    for folder in ("02-dot-products", "elsewhere"):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        practice()
        cards[-1].drill.give_up()
        assert not any((tmp_path / folder).iterdir())
    assert cards[1].drill.family is cards[0].drill.family
    assert lessons_of(cards[1]) == {"02"}


def test_grading_shows_no_card(workspace, cards, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert (practice("02"), cards) == (None, [])
