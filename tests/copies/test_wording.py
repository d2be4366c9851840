import pytest

from autograder.copies import likeness
from autograder.copies.phrases import phrases, with_marks
from autograder.standing.groups import Team
from tests.copies.classes import independent, listed, models, work
from tests.copies.written_class import ANSWERS, LESSON, WRITTEN
from tests.masters import cells


def says(student, text, **more):
    return work(student, {WRITTEN: text}, **more)


def test_fifty_answers_in_their_own_words_are_not_listed():
    assert listed(independent()) == {}


@pytest.mark.parametrize(("source", "copy"), [("s10", "s54"), ("s23", "s55"), ("s34", "s56"), ("s48", "s57")])
def test_a_reworded_answer_is_found_also_in_a_class_of_two(source, copy):
    pair = [says(student, ANSWERS[student][WRITTEN]) for student in (source, copy)]
    assert listed(pair) == {f"{source} {copy}": [WRITTEN]}


def test_an_answer_with_every_third_word_changed_is_found():
    text = ANSWERS["s23"][WRITTEN]
    changed = " ".join("so" if place % 3 == 0 else word for place, word in enumerate(text.split()))
    assert listed([says("a", text), says("b", changed)]) == {"a b": [WRITTEN]}


def test_a_copy_is_found_although_the_class_uses_all_its_pairs_of_words():
    words = ANSWERS["s23"][WRITTEN].split()[:40]
    pairs = [" ".join(words[place : place + 2]) for place in range(len(words) - 1)]
    others = [
        says(
            f"o{n}",
            " ".join(f"{pair} {n}0{place} {n}1{place}" for place, pair in enumerate(pairs[n % 4 :: 4])),
        )
        for n in range(16)
    ]
    assert listed([*others, *(says(student, " ".join(words)) for student in "ab")]) == {"a b": [WRITTEN]}


@pytest.mark.parametrize(("length", "expected"), [(33, {"a b": [WRITTEN]}), (25, {})])
def test_thirty_words_the_same_are_found_although_every_phrase_is_common_or_the_lessons(length, expected):
    text = (
        "Nobody ever weighed a flipperless bird, so the line through the origin buys us nothing, while the "
        "sum of squared residuals doubles, and centring merely shifts our ruler along to the average penguin."
    )
    words = text.split()[:length]
    others = [
        says(f"o{n}", " ".join([*words[n : n + 6], *(f"{n}0{k}" for k in range(20, 40))]))
        for n in range(length)
    ]
    assert listed([*others, *(says(student, " ".join(words)) for student in "ab")]) == expected


def test_a_large_circle_does_not_hide_itself_by_making_its_phrases_common():
    words = ANSWERS["s23"][WRITTEN].split()
    reworded = (
        ["so" if (place + n) % 13 == 0 else word for place, word in enumerate(words)] for n in range(30)
    )
    circle = [says(f"c{number:02}", " ".join(text)) for number, text in enumerate(reworded)]
    (group,) = listed([*independent(), *circle])
    assert group.split() == [*(each.mark.student for each in circle), "s23"]


def test_short_answers_and_the_question_quoted_are_not_listed():
    question = cells(LESSON)[f"{WRITTEN}-question"]["source"]
    texts = [ANSWERS["s11"][WRITTEN], f"{question} No idea.", "YOUR ANSWER HERE", ""]
    assert listed([says(f"s{number}", text) for number, text in enumerate(2 * texts)]) == {}


def test_the_model_answer_is_found_when_the_whole_class_pasted_it():
    assert listed([says(student, models()[WRITTEN]) for student in "abc"]) == {"a b c": [WRITTEN]}


def test_a_declared_group_is_listed_only_with_someone_outside_it_or_for_the_model_answer():
    team, text = Team("Gulls", ("a", "b")), ANSWERS["s10"][WRITTEN]
    members = [says(student, text, team=team) for student in "ab"]
    assert listed(members) == {}
    assert listed([*members, says("c", text)]) == {"a b c": [WRITTEN]}
    assert listed([says(student, models()[WRITTEN], team=team) for student in "ab"]) == {"a b": [WRITTEN]}


def test_the_same_long_comments_are_found_in_short_right_code():
    code = f"def variance(x):\n    # {ANSWERS['s10'][WRITTEN]}\n    return ((x - x.mean()) ** 2).mean()"
    assert listed([work(student, {"variance": code}) for student in "ab"]) == {"a b": ["comments"]}


def test_marks_cover_what_is_shared_and_lose_no_text():
    shown = with_marks("Well, the LINE is too flat <here>.", phrases("A line is too flat"))
    assert shown.stretches() == [("Well, the ", False), ("LINE is too flat", True), (" <here>.", False)]


def test_an_answer_meets_only_a_few_others_however_many_are_alike():
    answers = dict.fromkeys(range(500), frozenset(range(20)))
    assert max(len(near) for _, near in likeness.neighbours(answers)) == 4
    assert likeness.circles(answers, 0.9) == [list(answers)]
