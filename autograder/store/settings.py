"""The instructor's choices, in `course.toml`: for the whole course, and for single lessons."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from autograder.errors import TeachError
from autograder.store.folder import CourseFolder
from course.files import replace_file

SETTINGS_FILE = "course.toml"

TEMPLATE = """\
# Settings for this course. Remove a line's "#" to change it.

# The zone of due times, and of the times in Blackboard's and Brightspace's downloads.
# time_zone = "Europe/Berlin"

# With false, written questions carry no points and need no marking.
# score_written = true

# The share of a late submission's score that is taken off for each day begun.
# late_percent_per_day = 0
# grace_minutes = 0

# Where you put what `ols-teach site` built. A hand-out's guide then offers it first.
# site = "https://example.org/least-squares/"

# For one lesson alone, put the setting at the end, under a heading like [lessons.02-dot-products].

"""


@dataclass(frozen=True)
class Settings:
    time_zone: ZoneInfo | None = None
    score_written: bool = True
    late_percent_per_day: float = 0
    grace_minutes: float = 0
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    """Each student's own due time."""
    site: str | None = None


def read_settings(folder: CourseFolder, lesson: str) -> Settings:
    """What holds for one lesson. A misspelt setting is refused, since it would change grades unseen."""
    course = _stored(folder)
    lessons = course.pop("lessons", {})
    if not (isinstance(lessons, dict) and all(isinstance(table, dict) for table in lessons.values())):
        raise TeachError(f"{SETTINGS_FILE}: a lesson's settings go under a heading like [lessons.{lesson}].")
    _refuse_unknown(course, RULES.keys() - {"extensions"}, "setting for the course")
    _refuse_unknown(lessons, folder.lessons(), "lesson")
    _refuse_unknown(lessons.get(lesson, {}), RULES, "setting for a lesson")
    chosen = course | lessons.get(lesson, {})
    for name, value in chosen.items():
        accepts, wanted = RULES[name]
        if not accepts(value):
            raise TeachError(f"{SETTINGS_FILE}: {name} must be {wanted}, not {value!r}.")
    if "time_zone" in chosen:
        chosen["time_zone"] = named_zone(chosen["time_zone"])
    return Settings(**chosen)


def change_setting(folder: CourseFolder, keys: tuple[str, ...], value: object) -> None:
    """Set the value under the nested keys, or remove it if None, keeping the instructor's comments."""
    import tomlkit

    path = folder.root / SETTINGS_FILE
    document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else TEMPLATE)
    table: Any = document
    for key in keys[:-1]:
        table = table.setdefault(key, {})
    if value is None:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value
    replace_file(path, tomlkit.dumps(document).encode())


def named_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise TeachError(f"{name!r} is not a time zone. Use a name such as America/New_York.") from None


def _stored(folder: CourseFolder) -> dict[str, Any]:
    try:
        return tomllib.loads((folder.root / SETTINGS_FILE).read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise TeachError(f"{SETTINGS_FILE} cannot be read: {error}") from None


def _refuse_unknown(table: Mapping[str, object], known: Collection[str], kind: str) -> None:
    for name in table:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            advice = f" Did you mean {close[0]}?" if close else ""
            raise TeachError(f"{SETTINGS_FILE}: {name!r} is no {kind}.{advice}")


def _number_up_to(most: float) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and 0 <= value <= most


def _is_address(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"https?://\S+", value) is not None


def _zoned_times(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(due, datetime) and due.tzinfo for due in value.values())


RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "time_zone": (lambda value: isinstance(value, str), "a zone's name in quotes"),
    "score_written": (lambda value: isinstance(value, bool), "true or false"),
    "late_percent_per_day": (_number_up_to(100), "a number from 0 to 100"),
    "grace_minutes": (_number_up_to(1440), "a number from 0 to 1440"),
    "site": (_is_address, "an address in quotes that begins with https:// or http://"),
    "extensions": (_zoned_times, "a table of lines like student-a = 2027-01-17T17:00:00+01:00"),
}
