"""`nbgrader release_assignment` and Formgrader's button, where release/ still holds an exercises.py."""

import tempfile
from pathlib import Path

from nbgrader.exchange.default import ExchangeReleaseAssignment

from autograder.errors import TeachError
from autograder.release.publish import publish, released_files
from autograder.store.folder import CourseFolder
from course.checking.catalog import declares_exercises


class ReleaseWithoutSecrets(ExchangeReleaseAssignment):
    src_path: str

    def copy_files(self) -> None:
        if not declares_exercises(Path(self.src_path)):
            super().copy_files()
            return
        try:
            files = released_files(CourseFolder(Path(self.coursedir.root)), self.coursedir.assignment_id)
        except TeachError as error:
            self.fail(str(error))
        with tempfile.TemporaryDirectory() as staging:
            publish(Path(staging), files)
            self.src_path = staging
            super().copy_files()
