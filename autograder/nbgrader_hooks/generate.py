"""`nbgrader generate_assignment` and Formgrader's button release a lesson too."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.release.publish import beside
from autograder.store.files import files_in
from autograder.store.folder import CourseFolder
from autograder.store.private import gives_away
from autograder.store.staleness import note_edition
from course.checking.catalog import RECORDED_CHECKS
from course.files import replace_file


class KeepSecrets(NbGraderPreprocessor):
    """By now nbgrader has copied everything beside the notebook into release/, hidden files included."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        # nbgrader's converters work in the course's root.
        folder, names = CourseFolder(Path.cwd()), resources["nbgrader"]
        master, target = folder.master(names["assignment"]), folder.released(names["assignment"]).parent
        if names["notebook"] != master.stem and master.is_file():
            return nb, resources
        given = beside(master, nb)
        for name, path in files_in(target, hidden=True).items():
            is_secret = Path(name) in given.private or gives_away(Path(name), path.read_bytes(), master)
            if is_secret and path.suffix != ".ipynb":  # nbgrader clears the notebooks itself.
                path.unlink()
        if record := given.files.get(Path(RECORDED_CHECKS)):
            replace_file(target / RECORDED_CHECKS, record)
        return nb, resources


class NoteEdition(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        folder, lesson = CourseFolder(Path.cwd()), resources["nbgrader"]["assignment"]
        if resources["nbgrader"]["notebook"] == lesson:
            note_edition(folder, lesson)
        return nb, resources
