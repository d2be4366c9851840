import shutil

import nbformat
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeFetchAssignment, ExchangeFetchFeedback, ExchangeSubmit

from autograder.gradebook.orm import COURSE_ID
from tests.platforms import needs_exchange
from tests.teaching import LESSON, SQUARES, answered, graded_class, teach, text_of


@needs_exchange
def test_a_lesson_goes_out_and_its_feedback_comes_back_even_to_a_renamed_notebook(tmp_path_factory, tmp_path):
    folder = graded_class(tmp_path_factory)
    shutil.rmtree(folder.root / "submitted")
    with (folder.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}\n")

    def as_student(step):
        coursedir = CourseDirectory(course_id=COURSE_ID, assignment_id=LESSON)
        places = {"root": tmp_path / "exchange", "cache": tmp_path / "cache", "assignment_dir": tmp_path}
        places = {name: str(path) for name, path in places.items()}
        step(coursedir=coursedir, authenticator=Authenticator(), **places).start()

    teach(folder, "release", LESSON, "--exchange")
    as_student(ExchangeFetchAssignment)
    fetched = tmp_path / LESSON / f"{LESSON}.ipynb"
    nbformat.write(answered(fetched, SQUARES), fetched.with_name("my work.ipynb"))
    fetched.unlink()
    as_student(ExchangeSubmit)
    teach(folder, "collect", LESSON)
    # One damaged receipt must not hold back the others' pages.
    damaged = shutil.copytree(
        next(folder.root.glob(f"submitted/*/{LESSON}")), folder.submitted("damaged", LESSON)
    )
    (damaged / "submission_secret.txt").write_bytes(b"")
    teach(folder, "grade", LESSON)
    assert "Returned 1 page through the exchange" in teach(folder, "feedback", LESSON, "--send")
    as_student(ExchangeFetchFeedback)

    (page,) = (tmp_path / LESSON / "feedback").rglob("*.html")
    assert "You squared each entry." in text_of(page)
