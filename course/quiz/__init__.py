"""A quiz, as its notebook uses it: the id that a student types picks one version of each problem."""

from course.quiz.session import begin, show

__all__ = ["begin", "show"]
