"""The practice card in real JupyterLab, by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import OLS_LEARN, Lab, serve, write_notebook

# The numbers are new each time, so the test asks the kernel what to type.
PEEK = """import gc
from course.problems.drill import Drill
key = next(each for each in gc.get_objects() if isinstance(each, Drill)).problem.key
print(key.typed(key.right), key.typed(key.mistakes[0].value), key.mistakes[0].sentence.split()[0], sep="|")"""


@pytest.fixture
def lab(browser, tmp_path):
    (root := tmp_path / "workspace").mkdir()
    write_notebook(root / "card.ipynb", 'from course import practice\n\npractice("02")', PEEK)
    with serve(root, OLS_LEARN) as server:
        yield Lab(browser, server).open("card.ipynb")


def tab_to_the_box(lab):
    box = lab.cell(0).get_by_label("Your answer")
    expect(box).to_be_visible()
    lab.command("notebook:enter-command-mode")
    for _ in range(20):
        lab.page.keyboard.press("Tab")
        if box.evaluate("box => box === document.activeElement"):
            return box
    raise AssertionError("Tab does not lead to the box")


def enter(lab, text=""):
    lab.page.keyboard.type(text)
    lab.page.keyboard.press("Enter")


def test_a_miss_is_explained_and_its_family_comes_back_after_a_restart(lab):
    card = lab.run(0).locator(".ols-practice")
    title = card.locator(".ols-heading b")
    expect(title).not_to_be_empty()
    first = title.inner_text()
    tab_to_the_box(lab)
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past Check and Show the solution, to Another.
        lab.page.keyboard.press(key)
    expect(title).not_to_have_text(first)
    missed = title.inner_text()

    _, wrong, first_word = lab.printed_by(1).split("|")
    box = tab_to_the_box(lab)
    enter(lab, wrong)
    expect(card.locator(".ols-verdict")).to_contain_text("✗ Not")
    expect(card.locator(".ols-verdict")).to_contain_text(first_word)
    expect(card.locator(".ols-solution")).to_have_text("")
    enter(lab)
    expect(card.locator(".ols-solution mjx-container").first).to_be_visible()
    expect(box).to_be_focused()

    lab.page.get_by_role("tab", name="Start page").click()
    review = lab.page.locator(".ols-review")
    review.get_by_text("1 due, 0 to come back soon, 0 firm").click()
    expect(review.get_by_role("definition")).to_have_text(f"Lesson 02: {missed}")
    review.get_by_role("button", name="Practise what is due").click()
    expect(lab.await_kernel("practice.ipynb").cell("card").locator(".ols-heading b")).to_have_text(missed)

    lab.open("card.ipynb").restart_kernel()
    expect(card).to_contain_text("Run this cell again")
    lab.await_kernel("card.ipynb").run(0)
    expect(card.locator(".ols-heading")).to_contain_text("you missed the last one like it")
    expect(title).to_have_text(missed)

    right, *_ = lab.printed_by(1).split("|")
    box = tab_to_the_box(lab)
    enter(lab, right)
    expect(card.locator(".ols-verdict")).to_have_text("✓ Right.")
    enter(lab)
    expect(title).not_to_have_text(missed)
    expect(box).to_have_value("")
    expect(box).to_be_focused()
    expect(card).to_contain_text("1 of 1 right at the first try")


EVERY_FAMILY = """from IPython.display import Markdown
from course.problems.catalog import families
problems = [family.version(0) for family in families().values()]
texts = [(p.question, p.solution, *(mistake.sentence for mistake in p.key.mistakes)) for p in problems]
Markdown("\\n\\n".join(text for each in texts for text in each) + "\\n\\n$\\\\heartsuit$")"""


@pytest.mark.slow
def test_jupyterlab_typesets_every_family(lab):
    lab.type(1, EVERY_FAMILY)
    output = lab.run(1)
    expect(output.locator("p:last-child mjx-mi", has=lab.page.locator(".mjx-c2661"))).to_be_attached()
    expect(output.locator("mjx-merror, [style*='color: red']")).to_have_count(0)
    assert not re.findall(r".*(?:[$\\]|\|-).*", output.inner_text())
