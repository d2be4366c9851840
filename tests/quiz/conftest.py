import pytest

from tests.quiz.quizzes import small_quiz


@pytest.fixture(scope="session")
def released_quiz(tmp_path_factory):
    """To read, or to copy."""
    return small_quiz(tmp_path_factory.mktemp("quiz") / "course")
