import sys

import pytest

from course import check
from course.checking import endless
from tests.checking.cells import checked
from tests.masters import run


def dot_with(*lines):
    return "\n    ".join(["def dot(x, y):", "i, total = 0, 0", *lines, "return sum(x * y)"])


@pytest.mark.parametrize(
    "loop",
    [
        ["while i < len(x):", "    total += x[i] * y[i]"],
        ["while True:", "    total += 1"],
        ["while i < len(x):", "    if x[i] > 2:", "        i += 1"],
        ["while i < 5:", "    i = (i + 1) % 3"],
        ["while i < 5:", "    i -= 1"],
        ["while i != 5:", "    i += 2"],
        ["seen = [1]", "while seen:", "    seen[0] = 1"],
        ["seen = [1]", "for v in seen:", "    seen.append(v)"],
        ["while i < 2:", "    try:", "        total = x[i]", "    except Exception:", "        pass"],
    ],
)
def test_an_endless_loop_is_named_with_its_line(loop):
    verdict = checked("dot", dot_with(*loop))
    line = 3 + max(i for i, text in enumerate(loop) if text.startswith(("while", "for")))
    assert verdict.mistake == "endless_loop" and f"loop on line {line} had to be stopped" in verdict.message
    assert sys.gettrace() is None


@pytest.mark.parametrize(
    "loop",
    [
        ["while i < 5000:", "    i += 1"],
        ["for _ in range(5000):", "    total += 1"],
        ["done = False", "while not done:", "    i += 1", "    done = i > 700"],
        ["while True:", "    i += 1", "    if i == 700:", "        break"],
        ["for _ in range(400):", "    i = 0", "    while i < 2:", "        i += 1"],
        ["todo = [700]", "for v in todo:", "    if v:", "        todo.append(v - 1)"],
        ["items = iter(range(700))", "while next(items, None) is not None:", "    pass"],
        [
            "try:",
            "    while True:",
            "        total = range(700)[(i := i + 1)]",
            "except IndexError:",
            "    pass",
        ],
    ],
)
def test_a_slow_but_right_answer_is_not_stopped(loop, monkeypatch):
    monkeypatch.setattr(endless, "MOST_TURNS", 1000)
    assert checked("dot", dot_with(*loop)).passed


def test_a_loop_whose_source_is_lost_is_stopped_by_its_count(monkeypatch):
    monkeypatch.setattr(endless, "MOST_TURNS", 1000)
    answer = run(dot_with("while i < len(x):", "    total += 1"))["dot"]
    assert "After 1,000 turns" in check("dot", answer).message


def test_a_loop_that_adds_to_its_own_list_under_a_test_is_stopped_by_its_count(monkeypatch):
    monkeypatch.setattr(endless, "MOST_TURNS", 1000)
    verdict = checked("dot", dot_with("seen = [1]", "for v in seen:", "    if v:", "        seen.append(v)"))
    assert verdict.mistake == "endless_loop" and "After 1,000 turns" in verdict.message
