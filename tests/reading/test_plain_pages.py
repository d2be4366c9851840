"""A class's plain pages, from a small course with one more lesson that tries to trip them up."""

import base64
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.errors import TeachError
from autograder.release.reading import kernel
from autograder.release.reading.steps import write_plain_pages
from autograder.release.site.contents import for_class
from tests.own_lesson import own_course, secrets_in
from tests.quiz.quizzes import QUIZ, small_quiz
from tests.teaching import LESSON, cell, edited, small_course, teach

DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
PROSE = """## On links

[back](../20-doubling/20-doubling.ipynb#In-your-own-words) [up](#On-links) [data](sizes.txt)
[gone](none.csv) [key](../../course/lessons.py) [far](//example.com/a)

![A drawing](drawing.svg) ![Far](https://example.com/a.png) <script>alert(1)</script>"""
GIVEN = {
    "needs-answer": "print(halved(2 * 4567))",
    "reach": "from course import lessons\nlessons.masters(), [*lessons.home().glob('**/exercises.py')]",
    "warns": "import warnings\nwarnings.warn('old')\nprint(open('sizes.txt').read(), '<b>')",
    "plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.xlabel('day')\nplt.ylabel('mass');",
    "explorer": "from course import explore\nexplore.fit_line()",
    "card": "from course import practice\npractice('01')",
}


def pages_of(folder, *lessons):
    unshown = write_plain_pages(for_class(folder, list(lessons)).files, target := folder.root / "read")
    return target, unshown


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = small_course(tmp_path_factory.mktemp("reading"))
    (folder.master(LESSON).parent / "sizes.txt").write_text("170 181")
    (folder.master(LESSON).parent / "drawing.svg").write_bytes(DRAWING)
    teach(folder, "release")
    for name in ("sizes.txt", "drawing.svg"):
        assert (folder.released(LESSON).parent / name).exists()
    with edited(folder.released(LESSON)) as notebook:
        notebook.cells += [cell(new_markdown_cell, "links", PROSE)]
        notebook.cells += [cell(new_code_cell, name, source) for name, source in GIVEN.items()]
    return pages_of(folder, LESSON)


@pytest.fixture(scope="module")
def page(built):
    return parsed(built[0] / LESSON / "index.html")


def test_the_contents_lead_to_the_page_and_the_page_to_the_live_lesson(built, page):
    assert parsed(built[0] / "index.html").find("a", string="20 · Doubling")["href"] == f"{LESSON}/index.html"
    assert page.select_one(".button")["href"] == f"../../lab/index.html?path={LESSON}/{LESSON}.ipynb"


def test_an_exercise_shows_its_stub_and_a_way_to_answer_in_place_of_a_verdict(page):
    assert page.select_one("#doubled-task math") and "YOUR CODE HERE" in page.select_one("#doubled").text
    assert page.select_one("#doubled-check").text.strip().endswith("have it checked.")
    assert page.select_one("#written-length").text.strip() == "Open it live to write your answer."
    assert page.select_one("#halved-test").text.strip() == "assert halved(4) == 2"


def test_no_solution_is_shown_nor_a_result_that_needs_one(built, page):
    assert built[1] == (f"needs-answer in {LESSON}",)
    assert "stops with an error" in page.select_one("#needs-answer").text
    assert page.select_one("#reach .outputs").text.strip() == "(None, [])"
    for secret in ("4567.0", "# model", "7654", "Lengths scale", "Traceback"):
        assert secret not in page.text


def test_a_cells_text_and_plot_are_shown_without_its_warnings(page):
    assert page.select_one("#warns .outputs").text.strip() == "170 181 <b>"
    assert page.select_one("#plot img")["alt"] == "A plot. mass against day"


def test_an_explorer_is_one_still_picture_and_the_practice_card_a_link(page):
    assert len(page.select("#explorer img")) == 1 and "SSE" in page.select_one("#explorer table").text
    assert "practice problems" in page.select_one("#card .outputs").text and page.select_one("#card a")


def test_links_lead_within_the_site_or_nowhere_and_nothing_is_fetched_or_run(page):
    assert {link.text: link.get("href") for link in page.select("#links a")} == {
        "back": f"../{LESSON}/index.html#written-length-question",
        "up": f"../{LESSON}/index.html#links",
        "data": f"../../lab/index.html?path={LESSON}/sizes.txt",
        **dict.fromkeys(["gone", "key", "far"]),
    }
    (drawing,) = page.select("#links img")
    assert drawing["src"] == f"data:image/svg+xml;base64,{base64.b64encode(DRAWING).decode()}"
    assert not page.select("script, link")


def lessons_of(**sources):
    """As a site holds them."""
    return {
        Path("release", name, f"{name}.ipynb"): nbformat.writes(
            nbformat.v4.new_notebook(cells=[new_code_cell(each, id=f"c{n}") for n, each in enumerate(cells)])
        ).encode()
        for name, cells in sources.items()
    }


@pytest.mark.slow
def test_a_lesson_leaves_nothing_to_the_next_and_an_endless_cell_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "SECONDS_A_CELL", 20)
    imports = "import numpy as np, pandas as pd, matplotlib.pyplot as plt\n"
    meddle = "np.set_printoptions(precision=1); pd.options.display.precision = 1; plt.rc('font', size=30)"
    ask = "print(np.array([0.125]), pd.options.display.precision, plt.rcParams['font.size'], 'x' in dir())"
    files = lessons_of(a=[f"{imports}{meddle}; x = 1", "while True: pass", "input()"], b=[imports + ask])
    assert write_plain_pages(files, tmp_path) == ("c1 in a", "c2 in a")
    assert parsed(tmp_path / "b/index.html").select_one(".outputs").text.strip() == "[0.125] 6 10.0 False"


@pytest.mark.slow
def test_a_cell_that_ends_python_is_named(tmp_path):
    with pytest.raises(TeachError, match="a: the cell c0 ends Python"):
        write_plain_pages(lessons_of(a=["import os; os._exit(1)"]), tmp_path)


def test_a_kernel_that_cannot_start_says_why(tmp_path):
    (tmp_path / "ipykernel_launcher.py").write_text("raise OSError('no room')")
    with (
        pytest.raises(TeachError, match=r"could not be started .*: OSError: no room"),
        kernel.kernel_for(new_notebook(), tmp_path, {}),
    ):
        pass


@pytest.mark.slow
def test_the_pages_hold_no_secret_of_an_instructors_exercises_or_quiz(tmp_path):
    teach(folder := own_course(tmp_path / "own"), "release")
    target, unshown = pages_of(folder, LESSON)
    assert not unshown and not secrets_in({"page": parsed(target / LESSON / "index.html").text.encode()})
    target, unshown = pages_of(small_quiz(tmp_path / "quiz"), QUIZ)
    text = parsed(target / QUIZ / "index.html").text
    assert not unshown and "Type your id" in text and "WORKED" not in text and "Divide" not in text
