import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course.problems.keys import NumbersKey
from course.quiz.cells import paper_id, typed_in, with_quotes


@pytest.mark.parametrize(
    ("cell", "right"),
    [
        ("answer_1 = 3/4  # YOUR ANSWER HERE", 0.75),
        ('answer_1 = "3/4"', 0.75),
        ("answer_1 = “3/4”", 0.75),
        ("answer_1='3/4", 0.75),
        ("answer_1 = ...3/4", 0.75),
        ("answer_1 = 3/4...", 0.75),
        ("answer_1 = ...  # YOUR ANSWER HERE\n3/4", 0.75),
        ("answer_1 = ...\n\n3/4", 0.75),
        ("answer_1 = 3/4\nanswer_1 = ...", 0.75),
        ("answer_1 = 1\nanswer_1 = 3/4\nprint(answer_1)", 0.75),
        ("3/4  # and no name", 0.75),
        ("top = 6\r\nanswer_1 = 6/8\r\n  = 3/4\r\n", 0.75),
        ("answer_1 = 2^3", 8),
        ("answer_1 = 2√3", 12**0.5),
        ("answer_1 = np.sqrt(2)", 2**0.5),
        ("answer_1 = (1, -2)", [1, -2]),
        ("answer_1 = 1 -2", [1, -2]),
        ("answer_1 = [1, -2]'", [1, -2]),
        ("answer_1 = ['1/2', '-2']", [0.5, -2]),
        ("answer_1 = 1, 2; 3, 4", [[1, 2], [3, 4]]),
        ("answer_1 = 1 2\n           3 4", [[1, 2], [3, 4]]),
        ("answer_1 = np.array([\n    [1, 2],  # first row\n    [3, 4],\n])", [[1, 2], [3, 4]]),
        ('answer_1 = """\n1 2\n3 4\n"""', [[1, 2], [3, 4]]),
    ],
)
def test_an_answer_is_read_as_it_was_meant_with_quotes_or_without(cell, right):
    assert typed_in(with_quotes(cell), "answer_1") == typed_in(cell, "answer_1")
    assert NumbersKey(right).mark(typed_in(cell, "answer_1")).state == "right"


def test_a_transposed_matrix_is_not_taken_for_the_matrix():
    text = typed_in(with_quotes("answer_1 = [1 2; 3 4]'"), "answer_1")
    assert NumbersKey([[1, 2], [3, 4]]).mark(text).state == "unread"


def test_a_blank_and_other_code_and_comments_are_left():
    for cell in ("answer_1 = ...  # YOUR ANSWER HERE", "x = 3/4\nanswer_1 == 2", "my_answer_1 = 2"):
        assert with_quotes(cell) == cell
    assert with_quotes("answer_2 = b  # not a\nx = 1") == 'answer_2 = "b"  # not a\nx = 1'


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("\"'\\#()[];,.= \t\r\f1x√’"), max_size=12))
def test_whatever_follows_the_name_becomes_one_string(typed):
    (statement,) = ast.parse(with_quotes(f"answer_1 = 7{typed}")).body
    assert statement.value.value.startswith("7")


def test_an_id_is_the_same_however_it_is_spelt():
    cells = ["student_id = AB 0123", "student_id = 'ab0123'  # me", "student_id = ａｂ0123\u200b"]
    assert {paper_id(typed_in(cell, "student_id")) for cell in cells} == {"ab0123"}
