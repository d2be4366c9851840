"""Run released lessons as a learner finds them, with nothing solved, for their plots, tables and pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from autograder.errors import TeachError
from autograder.release.reading.kernel import kernel_for
from course.notebooks.cells import Cell
from course.workspace.outline import Outline

_BEGIN = "__import__('autograder.release.reading.in_kernel', fromlist=['*']).begin(get_ipython(), {!r})"


def with_outputs(root: Path, lessons: Sequence[Outline]) -> list[Outline]:
    """`root` holds the course/ and release/ that the cells are to see.

    Starting a kernel takes longer than a lesson does, so lessons share one. A lesson with files of its
    own does not: its modules and exercises would stay loaded, and stand in for the next one's.
    """
    alone = [each for each in lessons if len([*(root / "release" / each.name).iterdir()]) > 1]
    batches = [[each for each in lessons if each not in alone], *([each] for each in alone)]
    ran = {lesson.name: lesson for batch in batches if batch for lesson in _in_one_kernel(root, batch)}
    return [ran[lesson.name] for lesson in lessons]


def _in_one_kernel(root: Path, lessons: Sequence[Outline]) -> Iterator[Outline]:
    def run(source: str, *, may_raise: bool) -> list[NotebookNode]:
        client.allow_errors = may_raise
        client.nb.cells.append(cell := new_code_cell(source))
        return client.execute_cell(cell, len(client.nb.cells) - 1).outputs

    def shown(lesson: Outline, cell: Cell) -> Cell:
        try:
            # A test of an answer that is not written has nothing to show.
            is_run = cell.kind == "code" and not cell.is_test
            return replace(cell, outputs=run(cell.source, may_raise=True) if is_run else [])
        except DeadKernelError:
            raise TeachError(f"{lesson.name}: the cell {cell.name} ends Python when it is run.") from None

    # Neither the user's IPython settings nor their own practice may show on a page.
    private = {name: str(root / ".kernel") for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR")}
    with kernel_for(new_notebook(), root, private | {"PYTHONPATH": str(root)}) as client:
        for lesson in lessons:
            run(_BEGIN.format(str(root / "release" / lesson.name)), may_raise=False)
            yield replace(lesson, cells=[shown(lesson, cell) for cell in lesson.cells])
