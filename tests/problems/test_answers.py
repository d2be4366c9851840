"""Answers as people type them."""

import math
import random

import numpy as np
import pytest

from course.problems.authoring import LetterKey, NumbersKey, ShapeKey, Wrong
from course.problems.forms import AnswerForm
from course.problems.tex import decimal, exact

ROOT_2 = math.sqrt(2)
MATRIX = [[1, -2], [0.75, 4]]


@pytest.mark.parametrize(
    ("right", "spellings"),
    [
        (0.75, ["3/4", "0.75", ".75", " 3 / 4 ", "¾", "75%", "b = 3/4", "6/8", "7.5e-1", "(3/4)", "[0.75]"]),
        (-4, ["-4", "−4", "-4.0", "-4.", "-2^2", "-2**2", "-2²", "- 4", "2(-2)", "－４"]),
        (
            ROOT_2,
            ["sqrt(2)", "√2", "1.41", "1.414", "2/sqrt(2)", "np.sqrt(2)", "2^(1/2)", "SQRT(2)", "≈ 1.41"],
        ),
        (3 * ROOT_2, ["3√2", "3 sqrt(2)", "3*sqrt(2)", "3sqrt2", "sqrt(18)", "4.24"]),
        (90, ["90", "90°", "90 degrees"]),
        (
            [1, -2],
            ["(1, -2)", "[1,-2]", "1, -2", "1 -2", "1; -2", "<1, -2>", "np.array([1., -2.])", "[ 1. -2.]"],
        ),
        (
            [1, -2],
            [
                "[[1], [-2]]",
                "(1/2)(2, -4)",
                "x = (1, −2).",
                "(a, b) = (2, -4)/2 = (1, -2)",
                "(1, -2)^T",
                "(1, -2)ᵀ",
                "(1, -2)'",
            ],
        ),
        (MATRIX, ["1, -2; 3/4, 4", "1 -2; .75 4", "[[1, -2], [3/4, 4]]", "(1, -2), (3/4, 4)", "1 -2\n3/4 4"]),
        (MATRIX, ["[1 -2; 3/4 4]", "[[1 -2] [0.75 4]]", "1/4 [4, -8; 3, 16]", "[[4,-8],[3,16]]/4"]),
    ],
)
def test_each_spelling_is_right(right, spellings):
    key = NumbersKey(right)
    assert {text: key.mark(text).state for text in spellings} == dict.fromkeys(spellings, "right")


@pytest.mark.parametrize(
    ("right", "text", "word"),
    [
        (1.5, "1 1/2", "side by side"),
        (1.5, "1,5", "without commas"),
        (0.5, "1/2√3", "brackets"),
        (2, "1/0", "no value"),
        (2, "9^9^9^9", "out of place"),
        (2, "2 kg", "units"),
        (2, "__import__('os')", "not part of a number"),
        (2, "(" * 50 + "2" + ")" * 50, "deep"),
        (2, "1+" * 300 + "1", "at most"),
        (2, "", "Type a number"),
        (ROOT_2, "1.4", "rounded too far"),
        (2, "a = 1 and b = 2", "without their names"),
        ([1, 2], "β̂=2, α̂=1", "without their names"),
        ([1, 2], "(1, 2", "missing"),
        ([1, 2], "3", "the answer is a vector"),
        ([4, 6], "(1, 2) + (3, 4)", "Work out"),
        (MATRIX, "1, -2; 3", "equally long"),
        (MATRIX, "[1, 3/4; -2, 4]^T", "Work out"),
    ],
)
def test_a_doubtful_answer_is_neither_right_nor_wrong(right, text, word):
    marking = NumbersKey(right).mark(text)
    assert marking.state == "unread"
    assert word in marking.sentence


@pytest.mark.parametrize(("right", "text"), [(0.75, "0.76"), (1 / 3, "10/31"), (1 / 3, "0.35"), (2, "2.001")])
def test_a_near_miss_is_wrong(right, text):
    assert NumbersKey(right).mark(text).state == "wrong"


def test_a_mistake_is_named_only_if_no_other_gives_the_same():
    key = NumbersKey(1, Wrong("two", 2, "Two."), Wrong("three", 3, "Three."), Wrong("also", 3, "Also."))
    assert (key.mark("2").mistake, key.mark("3").mistake) == ("two", None)
    assert not key.tells_its_mistakes_apart()


def test_shapes_and_letters():
    assert all(ShapeKey((3, 2)).mark(t).state == "right" for t in ("(3, 2)", "3x2", "3 × 2", "3 by 2", "3,2"))
    assert [ShapeKey((3,)).mark(t).state for t in ("(3,)", "(3, 1)", "three")] == ["right", "wrong", "unread"]
    assert ShapeKey(None).mark("Error").state == ShapeKey(()).mark("()").state == "right"
    key = LetterKey(["no", "yes"], "yes")
    assert [key.mark(t).state for t in ("b", "(B)", "a", "e", "ab")] == ["right"] * 2 + ["wrong"] + [
        "unread"
    ] * 2


def test_any_text_gets_a_marking_that_can_be_shown():
    pieces = [*"0123456789+-*/^%()[]<>{},;. \n√π²½ex=`$'", "sqrt", "1e308", "^T", "٣"]
    rng = random.Random(0)
    keys = [NumbersKey(1), NumbersKey([1, 2]), NumbersKey(MATRIX), ShapeKey((1,)), LetterKey("ab", "a")]
    states = set()
    for _ in range(3000):
        marking = rng.choice(keys).mark("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        assert marking.state == "unread" or str(marking.reply)
        states.add(marking.state)
    assert {"wrong", "unread"} <= states


def test_a_form_reads_a_column_as_a_vector():
    np.testing.assert_array_equal(AnswerForm.VECTOR.read("[1; 2; 3]").value, [1, 2, 3])


def test_numbers_are_typeset_as_by_hand():
    assert [exact(v) for v in (-0.75, math.sqrt(12), 1 / ROOT_2, -0.0)] == [
        r"-\frac{3}{4}",
        r"2\sqrt{3}",
        r"\frac{\sqrt{2}}{2}",
        "0",
    ]
    assert [decimal(v, 2) for v in (0.125, 2.675, -0.001, 100)] == ["0.13", "2.68", "0", "100"]
