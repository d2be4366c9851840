"""Which row of an LMS's file is which student, and which column is which lesson. Doubt is no match."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from autograder.errors import TeachError
from autograder.export.grade_files import GradeColumn, GradeFile, Person
from autograder.standing.groups import GROUPS_FILE
from autograder.standing.marks import Mark, Status
from autograder.store.people import group_key, name_words, plain

Aliases = Mapping[str, Sequence[str]]


@dataclass
class Matched:
    pairs: list[tuple[Person, Mark]] = field(default_factory=list)
    without_work: list[Person] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    """Students whom the LMS once knew by this id, and who are not in the file: they left, perhaps."""
    doubtful: list[str] = field(default_factory=list)
    """Students who may own one of the rows that seem to be without work."""
    unshared: list[str] = field(default_factory=list)
    """Work that seems to be a group's, whose other members are not known."""

    @property
    def shows_who_is_missing(self) -> bool:
        return not (self.doubtful or self.unshared) and len(self.absent) <= len(self.pairs)


def match_students(file: GradeFile, marks: Sequence[Mark], aliases: Aliases) -> Matched:
    rows, matched = _Rows(file, aliases), Matched()
    claims: list[tuple[int, Mark]] = []
    # The worksheet in hand says who is in a group, whatever an earlier one said.
    by_worksheet = {mark.student: places for mark in marks if (places := rows.of_group(mark))}
    for mark in marks:
        if mark.author in by_worksheet:
            claims += [(place, mark) for place in by_worksheet.get(mark.student, [])]
        elif mark.status is not Status.MISSING and not mark.is_account:
            claims += [(place, mark) for place in _own_row(rows, mark, matched)]

    claimed = Counter(place for place, _ in claims)
    matched.doubtful += [f"{m.who}: another student has the same row" for at, m in claims if claimed[at] > 1]
    matched.pairs = [(file.people[place], mark) for place, mark in claims if claimed[place] == 1]
    matched.without_work = [person for place, person in enumerate(file.people) if place not in claimed]
    matched.unshared = [
        f"{mark.who}: handed in under another name than {person.name}"
        for person, mark in matched.pairs
        if file.system == "Canvas" and not mark.team and _is_another_name(mark, person)
    ]
    owners = {place: mark for place, mark in claims if not mark.team}
    for mark in marks:
        if mark.team and mark.status is Status.MISSING:
            matched.doubtful += [
                f"{mark.student} in {GROUPS_FILE} seems to be {owners[place].student}: write that id there"
                for place in rows.of_student(mark)
                if place in owners and not by_worksheet
            ]
    return matched


class _Rows:
    """The places of a file's people, by each thing that they are known by."""

    def __init__(self, file: GradeFile, aliases: Aliases) -> None:
        self.file, self._aliases = file, aliases
        self._by_key, self._by_alias = defaultdict(list), defaultdict(list)
        self._by_name, self._by_group = defaultdict(list), defaultdict(list)
        for place, person in enumerate(file.people):
            self._by_key[plain(person.key)].append(place)
            self._by_name[name_words(person.name)].append(place)
            if not person.worksheet.says_nothing_came:  # Two groups may have one name.
                self._by_group[group_key(person.worksheet.group)].append(place)
            for alias in set(map(plain, person.aliases)):
                self._by_alias[alias].append(place)
        self.unpadded = {key.lstrip("0") for key in self._by_key}

    def of_student(self, mark: Mark) -> list[int]:
        if key := _own_key(self.file, mark):
            return self._by_key[plain(key)]
        ids, name = list(self._aliases.get(mark.student, ())), mark.name or mark.student if mark.team else ""
        if mark.receipt and mark.receipt.source == "Brightspace":
            # The id in its download is in no gradebook, and could be another student's number.
            ids, name = ids + mark.receipt.student_numbers, mark.receipt.bare_name
        else:
            ids.append(mark.student)
        by_id = sorted({place for one in ids for place in self._by_alias[plain(one)]})
        return by_id or (self._by_name[name_words(name)] if name_words(name) else [])

    def of_group(self, mark: Mark) -> list[int]:
        """The members, if Moodle delivered this work under the name of one of the worksheet's groups."""
        receipt = mark.receipt
        if not receipt or receipt.source != "Moodle" or mark.shared_from or mark.status is Status.MISSING:
            return []
        own = [self.file.people[place] for place in self._by_key[receipt.key]]
        is_a_student = any(name_words(person.name) == name_words(receipt.name) for person in own)
        return [] if is_a_student or not group_key(receipt.name) else self._by_group[group_key(receipt.name)]


def _own_row(rows: _Rows, mark: Mark, matched: Matched) -> list[int]:
    """The one place that is surely this student's, or none, with the cause noted in `matched`."""
    places, key, file = rows.of_student(mark), _own_key(rows.file, mark), rows.file
    by_name = mark.receipt and mark.receipt.source == "Brightspace"
    command = f"`nbgrader db student add {mark.student} --lms-user-id NUMBER`"
    advice = f"; run {command}, or if it is a group, list it in {GROUPS_FILE}" if by_name else ""
    if not places and key and key.lstrip("0") not in rows.unpadded:
        matched.absent.append(mark.who)
    elif not places and key:
        matched.doubtful.append(f"{mark.who}: a spreadsheet has dropped the id's leading zeros")
    elif len(places) != 1:
        how_many = f"{len(places)} rows have" if places else "no row has"
        matched.doubtful.append(f"{mark.who}: {how_many} this {'name' if by_name else 'id'}{advice}")
    elif key and file.system == "Moodle" and not _same_name(mark, file.people[places[0]]):
        matched.doubtful.append(
            f"{mark.who}: participant {key} is {file.people[places[0]].name} in this file"
        )
    else:
        return places
    return []


def is_groups_row(person: Person, mark: Mark) -> bool:
    """Whether the row has this mark because Moodle's worksheet puts it in the group that did the work."""
    delivered = group_key(mark.receipt.name) if mark.receipt else ""
    return bool(delivered) and group_key(person.worksheet.group) == delivered != group_key(person.name)


def match_column(file: GradeFile, lesson: str, named: str | None) -> GradeColumn | None:
    """The column that the instructor has named, or else the one whose title is the lesson's name."""
    header = file.table.rows[0]
    exact = [column for column in file.columns if named and named.strip() == header[column.index].strip()]
    found = exact or [column for column in file.columns if _title(column.title) == _title(named or lesson)]
    if len(found) > 1:
        choices = ", ".join(repr(header[column.index]) for column in found)
        raise TeachError(f'{lesson} could be any of {choices}. Choose one with --column "{lesson}=NAME".')
    if named and not found:
        raise TeachError(f"The file has no column {named!r}. It has: {titles(file)}.")
    return found[0] if found else None


def titles(file: GradeFile) -> str:
    return ", ".join(repr(column.title) for column in file.columns) or "none for grades"


def worksheet_lesson(
    file: GradeFile, name: str, marks: Mapping[str, Sequence[Mark]], aliases: Aliases
) -> str:
    """A Moodle worksheet is for one assignment, which only its participant ids and its file's name show."""
    matched = {lesson: match_students(file, marks[lesson], aliases) for lesson in marks}
    possible = [lesson for lesson in matched if matched[lesson].pairs]
    by_id = [lesson for lesson in possible if any(_own_key(file, mark) for _, mark in matched[lesson].pairs)]
    by_name = [lesson for lesson in possible if _title(lesson) in _title(name)]
    undoubted = [lesson for lesson in by_id if not matched[lesson].doubtful]
    if not possible:
        raise TeachError(
            f"No participant in {name} matches a submission of {', '.join(marks)}. "
            "Moodle numbers them anew for each assignment: download that assignment's own worksheet."
        )
    for lessons in (by_id, by_name, undoubted, list(marks)):
        if len(lessons) == 1:
            return lessons[0]
    raise TeachError(f"{name} does not show its lesson. Name it: ols-teach export {possible[0]} --into FILE")


def _own_key(file: GradeFile, mark: Mark) -> str | None:
    """The id under which this very LMS delivered the work. An anonymous one is in no file of grades."""
    receipt = mark.receipt
    if not receipt or receipt.source != file.system or receipt.source == "Brightspace":
        return None
    return None if receipt.key.startswith("anon_") else receipt.key


def _same_name(mark: Mark, person: Person) -> bool:
    """Moodle's number may be a group's, or come from another assignment, so the name must agree too."""
    delivered, listed = name_words(mark.receipt.name if mark.receipt else ""), name_words(person.name)
    return listed <= delivered or delivered <= listed | name_words(person.cells[0])


def _is_another_name(mark: Mark, person: Person) -> bool:
    """Canvas runs a name's letters together. In a group assignment it gives the group's name instead."""
    delivered = mark.receipt.name if mark.receipt and mark.receipt.source == "Canvas" else ""
    letters, listed = (Counter(filter(str.isalnum, plain(name))) for name in (delivered, person.name))
    return not (letters <= listed or listed <= letters)


def _title(text: str) -> str:
    """`Lesson 3: Line` and `03-line` are one title."""
    words = re.findall(r"[^\W\d_]+|\d+", plain(text).removeprefix("lesson"))
    return f" {' '.join(word.lstrip('0') for word in words)} "
