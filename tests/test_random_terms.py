"""Whatever an instructor does, in whatever order, a score exported as graded is the right one.

The engine, the gradebook and the commands are real. Only the pool and the self-check, which start
interpreters, are left out. The right score is worked out here, from the answers that stand in submitted/.
"""

import random
import shutil
from contextlib import suppress
from types import SimpleNamespace

import nbformat
import pytest

from autograder.errors import TeachError
from autograder.grade import keep, steps, worker
from autograder.grade.submission import Grader
from autograder.gradebook.connection import transaction
from autograder.gradebook.entering import ManualMark, enter_marks
from autograder.release import steps as releasing
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.parent.launch import open_sandbox
from autograder.store.files import read_cells
from tests.platforms import can_grade
from tests.teaching import (
    LESSON,
    RIGHT,
    SQUARES,
    WRITTEN,
    answered,
    edited,
    exported,
    find,
    small_course,
    small_master,
    teach,
)

pytestmark = can_grade

STUDENTS = ("student-a", "student-b", "student-c")
FLOORS = {"halved": "def halved(a):\n    return a // 2"}
ATTEMPTS = [
    RIGHT,
    SQUARES,
    RIGHT | FLOORS,
    SQUARES | FLOORS,
    RIGHT | WRITTEN,
    RIGHT | {"twice_four": "twice_four = 9"},
]
STRICT = "\nassert halved(3) == 1.5"


class Term:
    def __init__(self, folder, sandbox, rng, monkeypatch):
        self.folder, self.sandbox, self.rng, self.monkeypatch = folder, sandbox, rng, monkeypatch
        self.backups, self.meanwhile, self.downloads = [], lambda: None, 0
        monkeypatch.setattr(steps, "grade_all", self._grade_here)
        monkeypatch.setattr(releasing, "faults_in_model_solutions", lambda masters, *_: [()] * len(masters))
        self.release()

    def collect(self):
        self.downloads += 1
        download = self.folder.root / f"download-{self.downloads}"
        for student in self.rng.sample(STUDENTS, self.rng.randint(2, 3)):
            (download / student).mkdir(parents=True)
            notebook = answered(self.folder.released(LESSON), self.rng.choice(ATTEMPTS))
            text = nbformat.writes(notebook) if self.rng.random() < 0.9 else "{"
            (download / student / f"{LESSON}.ipynb").write_text(text)
        teach(self.folder, "collect", LESSON, download)

    def grade(self):
        only = self.rng.sample(self.folder.submitters(), 1) if self.folder.submitters() else []
        job = worker.Job(self.folder, LESSON, True, TimeLimits())
        with suppress(TeachError):
            steps.grade_class(job, only * (self.rng.random() < 0.2), force=self.rng.random() < 0.2)

    def grade_and_be_interrupted(self):
        home, name = self.rng.choice(
            [(worker, "replace_file"), (keep, "record_result"), (keep, "write_result")]
        )
        with self.monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(home, name, self._interrupted(getattr(home, name), self.rng.randint(0, 2)))
            self.grade()

    def collect_while_grading(self):
        self.meanwhile = self.collect
        self.grade()

    def edit(self):
        with edited(self.folder.master(LESSON)) as master:
            ids, test = [each.id for each in master.cells], find(master, "halved-test")
            match self.rng.choice(["strictness", "points", "a test more or less"]):
                case "strictness":
                    test.source = (
                        test.source.removesuffix(STRICT) if STRICT in test.source else test.source + STRICT
                    )
                case "points":
                    test.metadata.nbgrader.points = self.rng.randint(1, 4)
                case _ if "twice_four-check" in ids:
                    del master.cells[ids.index("twice_four-check")]
                case _:
                    master.cells.insert(ids.index("twice_four") + 1, find(small_master(), "twice_four-check"))
        if self.rng.random() < 0.8:
            self.release()

    def release(self):
        teach(self.folder, "release")
        self.tests = {each.grade_id: each for each in read_cells(self.folder.master(LESSON)) if each.is_test}

    def mark(self):
        student, name = self.rng.choice(STUDENTS), self.rng.choice(["written-length", "halved-test"])
        enter_marks(
            self.folder, LESSON, [ManualMark(student, name, self.rng.choice([0.5, 1]), "")], [student]
        )

    def back_up(self):
        self.backups.append(self.folder.root.with_name(f"backup-{len(self.backups)}"))
        shutil.copytree(self.folder.root, self.backups[-1])

    def restore(self):
        backup = self.rng.choice(self.backups or [None])
        part = self.rng.choice(["gradebook.db", "gradebook.db", "autograded", "submitted"])
        if backup and (backup / part).is_dir():
            shutil.rmtree(self.folder.root / part, ignore_errors=True)
            shutil.copytree(backup / part, self.folder.root / part)
        elif backup and (backup / part).exists():
            shutil.copy(backup / part, self.folder.gradebook)

    def remove(self):
        student = self.rng.choice(STUDENTS)
        homes = [self.folder.submitted(student, LESSON), self.folder.autograded(student, LESSON)]
        shutil.rmtree(self.rng.choice([*homes, self.folder.root / "submitted"]), ignore_errors=True)

    def right_score(self, student):
        work = {
            c.grade_id: c.source
            for c in read_cells(self.folder.submitted(student, LESSON) / f"{LESSON}.ipynb")
        }
        is_right = {
            "doubled-check": work["doubled"] == RIGHT["doubled"],
            "twice_four-check": work["twice_four"] == RIGHT["twice_four"],
            "halved-test": work["halved"] == RIGHT["halved"]
            or STRICT not in self.tests["halved-test"].source,
        }
        scores = {name: test.points * is_right[name] for name, test in self.tests.items()}
        with transaction(self.folder, writing=False) as db:
            by_hand = dict(db.execute(BY_HAND, (student,)))
        assert "written-length" in by_hand or work["written-length"] != WRITTEN["written-length"]
        return sum((scores | by_hand).values())

    def _grade_here(self, job, students, _):
        grader = Grader.open(self.folder, LESSON, self.sandbox, job.times)
        self.monkeypatch.setattr(worker, "_worker", SimpleNamespace(job=job, grader=grader), raising=False)
        model = grader.survey() if students else None
        for student in students:
            result = worker.grade(student, model)
            meanwhile, self.meanwhile = self.meanwhile, lambda: None
            meanwhile()
            yield student, result

    def _interrupted(self, function, calls):
        left = iter(range(calls))

        def perhaps(*arguments):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return function(*arguments)

        return perhaps


BY_HAND = """
    SELECT c.name, g.manual_score FROM grade g JOIN base_cell c ON c.id = g.cell_id
    JOIN submitted_notebook n ON n.id = g.notebook_id JOIN submitted_assignment a ON a.id = n.assignment_id
    WHERE a.student_id = ? AND g.manual_score IS NOT NULL
"""
HOW_OFTEN = {
    **{"grade": 6, "collect": 3, "restore": 3, "back_up": 2, "edit": 2, "mark": 2},
    **{"release": 1, "remove": 1, "grade_and_be_interrupted": 2, "collect_while_grading": 1},
}


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    with open_sandbox(tmp_path_factory.getbasetemp(), confined=True) as opened:
        yield opened


@pytest.mark.parametrize("seed", range(3))
def test_a_score_exported_as_graded_is_that_of_the_current_work(seed, sandbox, tmp_path, monkeypatch):
    rng, graded, played = random.Random(seed), 0, []
    term = Term(small_course(tmp_path / "course"), sandbox, rng, monkeypatch)
    for step in [
        "collect",
        "grade",
        "back_up",
        *rng.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()), k=25),
    ]:
        played.append(step)
        getattr(term, step)()
        for student, row in exported(term.folder).items():
            if row["status"] == "graded":
                graded += 1
                assert float(row["score"]) == term.right_score(student), (student, played)
    assert graded
