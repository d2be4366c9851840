import site

import pytest

from autograder.sandbox.readable import readable
from tests.platforms import needs_links


@pytest.fixture
def packages(tmp_path, monkeypatch):
    """A site-packages with the wheel installed in it."""
    home = tmp_path / "site-packages"
    for name in ("course/exercises/a.py", "course/data/b.csv", "ols_course_lessons/source/c", "scipy/d.py"):
        (home / name).parent.mkdir(parents=True)
        (home / name).touch()
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(home)])
    return home


def may_read(path, private=()):
    return any(path.is_relative_to(allowed) for allowed in readable(private))


def test_of_an_installed_wheel_the_references_and_masters_are_left_out(packages):
    assert may_read(packages / "scipy/d.py")
    assert may_read(packages / "course/data/b.csv")
    assert not may_read(packages / "course/exercises/a.py")
    assert not may_read(packages / "ols_course_lessons/source/c")


def test_a_course_folder_among_the_libraries_stays_private(packages):
    assert not may_read(packages / "scipy/d.py", private=[packages / "scipy"])


def test_libraries_inside_a_private_folder_can_still_be_imported(packages):
    assert may_read(packages / "scipy/d.py", private=[packages.parent])
    assert not may_read(packages.parent / "gradebook.db", private=[packages.parent])


@needs_links
def test_a_link_among_the_libraries_opens_nothing(packages):
    (packages / "shortcut").symlink_to(packages / "ols_course_lessons")
    assert not may_read(packages / "shortcut")
