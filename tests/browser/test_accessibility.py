"""What we put on a page has no serious fault, by axe-core. JupyterLab's own chrome is not ours to mend."""

import pytest
from playwright.sync_api import expect

from autograder.release.reading.steps import write_plain_pages
from autograder.release.site.contents import whole_course
from course.problems.catalog import families
from tests.browser.axe import serious_faults
from tests.browser.lab import OLS_LEARN, PATIENCE, Lab, serve, write_notebook
from tests.grade.cohort import hand_in
from tests.masters import LESSONS
from tests.quiz.quizzes import QUIZ, filled, keys_of, right_answers, small_quiz
from tests.site.hosting import hosting
from tests.teaching import LESSON, graded_class, mark_by_hand, teach

pytestmark = pytest.mark.slow

PHONE = {"width": 375, "height": 700}
CARD = """from pathlib import Path
from course.problems.card import PracticeCard
from course.problems.catalog import families
from course.problems.drill import Drill
from course.workspace.folder import Workspace
pool = [families()[{!r}]]
drill = Drill(pool, Workspace.around(Path.cwd()))
PracticeCard(drill, {{"This lesson": pool, "All my lessons": pool}}).show()"""
PEEK = "key = drill.problem.key\nprint(key.typed(key.mistakes[0].value), key.typed(key.right))"


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport=PHONE) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


def test_axe_does_find_a_fault(phone):
    phone.set_content('<main><p style="color: #ccc">Faint</p><input></main>')
    assert {fault.partition(":")[0] for fault in serious_faults(phone, "main")} == {"color-contrast", "label"}


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_start_page_and_the_practice_card(browser, tmp_path, theme):
    drawn = ((name, family.version("0")) for name, family in families().items())
    name = next(name for name, problem in drawn if problem.picture and problem.options)
    (root := tmp_path / "workspace").mkdir()
    write_notebook(root / "card.ipynb", CARD.format(name), PEEK)
    with serve(root, OLS_LEARN) as server:
        lab = Lab(browser, server, height=1400).visit()
        lab.theme(theme)
        expect(lab.page.locator(".ols-go")).to_be_visible()
        expect(lab.page.locator(".ols-review")).to_have_count(0)
        faults = serious_faults(lab.page, "#ols-start")

        card = lab.open("card.ipynb").run(0).locator(".ols-practice")
        wrong, right = lab.printed_by(1).split()
        expect(card.locator(".ols-question img")).to_be_visible()
        for typed, verdict in ((wrong, "✗ Not"), (right, "✓ Right")):
            card.get_by_label("Your answer").fill(typed)
            card.get_by_role("button", name="Check").click()
            expect(card.locator(".ols-verdict")).to_contain_text(verdict)
            expect(card.locator(".ols-solution")).to_contain_text("Solution" * (typed == right))
            faults += serious_faults(lab.page, ".ols-practice")

        lab.page.get_by_role("tab", name="Start page").click()
        lab.page.locator(".ols-review summary").click()
        # Each state of an exercise has its own colours.
        lab.page.evaluate(
            """["done", "tried", "unchecked"].forEach(state =>
                document.querySelector(".ols-tasks .ols-open").className = `ols-${state}`)"""
        )
        faults += serious_faults(lab.page, "#ols-start")
        lab.close()
    assert faults == []


def test_the_feedback_pages_of_a_lesson_and_of_a_quiz(phone, tmp_path_factory):
    lesson, quiz = graded_class(tmp_path_factory), small_quiz(tmp_path_factory.mktemp("quiz"))
    mark_by_hand(lesson, "student-a", 1.5, "Say **why**, as [this page](https://example.com) does.")
    teach(lesson, "feedback", LESSON)
    answers = right_answers(keys_of(quiz, "ab100")) | {"answer_1": "1", "answer_2": "..."}
    hand_in(quiz, QUIZ, "ab100", filled(quiz, "ab100", answers))
    teach(quiz, "grade", QUIZ)
    pages = [lesson.feedback(name, LESSON) for name in ("student-a", "student-b", "student-e", "untouched")]
    faults = []
    for path in (*pages, quiz.feedback("ab100", QUIZ)):
        phone.goto(path.as_uri())
        faults += serious_faults(phone)
    assert faults == []


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("read")
    assert write_plain_pages(whole_course().files, folder) == ()
    with hosting(folder) as host:
        yield host


@pytest.mark.parametrize("lesson", ["", *LESSONS])
def test_a_plain_page_has_no_fault_and_fits_a_phone(phone, host, lesson):
    phone.goto(host.url(f"{lesson}/index.html".lstrip("/")))
    fonts = phone.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))")
    assert fonts == ["loaded" if lesson else "unloaded"]
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert phone.locator("a:not([href]), code:text-matches('^[$]')").all_inner_texts() == []
    assert serious_faults(phone) == []
    assert host.elsewhere == [] and set(host.not_found) <= {"/favicon.ico"}
