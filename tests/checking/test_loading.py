"""A first check loads its own lesson, and nothing that only another kind of check needs."""

import subprocess
import sys

from course.checking import catalog


def test_each_exercise_is_found_in_the_first_module_that_is_tried(monkeypatch):
    homes = {each: module for module, lesson in catalog.modules().items() for each in lesson.exercises}
    tried, lesson_in = [], catalog._lesson_in
    monkeypatch.setattr(catalog, "_lesson_in", lambda module: tried.append(module) or lesson_in(module))
    detours = {}
    for exercise, module in homes.items():
        tried.clear()
        assert catalog._ours.__wrapped__(exercise.name) is exercise
        if tried != [module]:
            detours[exercise.name] = tried.copy()
    assert not detours


def test_no_lesson_adds_a_mistake_to_an_earlier_one():
    """Otherwise a verdict would depend on which lessons the kernel had loaded."""
    lessons = catalog.modules()
    for lesson in lessons.values():
        mistakes = (mistake for each in lesson.exercises for mistake in getattr(each, "mistakes", ()))
        declared_in = {m.implementation.__module__ for m in mistakes if hasattr(m, "implementation")}
        assert all(lessons[module].name <= lesson.name for module in declared_in & lessons.keys())


def test_a_first_right_answer_loads_one_lesson_and_no_diagnosis(tmp_path):
    script = """
import sys
from course import check, datasets, explore, hint, solution, your
assert check("to_kilograms", lambda grams: grams / 1000)
print(*sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    loaded = set(printed.split())
    assert {name for name in loaded if name.startswith("course.exercises.")} == {"course.exercises.vectors"}
    unneeded = {"course.derivations", "course.checking.recorded", "course.checking.diagnosis.general"}
    assert not loaded & {*unneeded, "course.checking.diagnosis.search", "difflib", "decimal"}
