"""A lesson made whole again: the learner's answers and own cells, and the master's everything else."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, Literal

from course.notebooks.answers import Caution, Choice, Repair, choose_answers
from course.notebooks.cells import Cell, cells_of
from course.notebooks.damage import describe_damage
from course.notebooks.matching import Matching
from course.notebooks.ordering import place_own_cells
from course.notebooks.read import Notebook

# "edited" is the learner's copy of a given code cell in which they changed or removed a line of ours.
Origin = Literal["given", "answer", "own", "edited"]
_VALID_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class Rebuilt:
    notebook: Notebook
    """Valid in format 4.5, and without outputs. It shares its metadata with the master."""
    origins: tuple[Origin, ...]
    """One for each cell."""
    repairs: tuple[Repair, ...]
    answers: dict[str, str]
    """By grade id, the text of each answer cell that holds something of the learner's."""
    redefined: frozenset[str]
    """Those whose name a later cell of the learner's own defines in another way."""
    likeness: float
    """The share of the master's cells that were found."""

    @cached_property
    def cells(self) -> list[Cell]:
        return cells_of(self.notebook)

    @property
    def attempted(self) -> frozenset[str]:
        return frozenset(self.answers)


@dataclass(frozen=True)
class _Part:
    origin: Origin
    content: Cell
    slot: Cell | None = None


def rebuild(
    notebook: Notebook,
    master: Notebook,
    earlier: Notebook | None = None,
    caution: Caution | None = None,
    *,
    slots: list[Cell] | None = None,
) -> Rebuilt:
    """Nothing that the learner typed is lost, and no notebook that could be read raises.

    `master` holds stubs, never model solutions. `earlier` is the version of it that the learner
    started from, if that is known. `slots` are the master's cells, for one who rebuilds a whole class.
    """
    matching = Matching(cells_of(notebook), slots or cells_of(master), cells_of(earlier) if earlier else [])
    typed = {cell: part for cell in matching.cells if (part := matching.typed(cell))}
    if caution and not earlier:
        # Only its checksum can then tell that a cell which the lesson has dropped was ours.
        typed = {c: part for c, part in typed.items() if c in matching.slot or not c.is_as_released()}
    choices = choose_answers(matching, typed, caution)
    lesson = [_fill(slot, matching, typed, choices) for slot in matching.master]
    own = _left_over(typed, lesson, choices)
    places, moves = place_own_cells(own, matching, choices, caution)
    parts = _interleave(lesson, {_own(typed[cell], matching.original(cell)): places[cell] for cell in own})

    found = [slot for slot in matching.master if matching.copies[slot] or choices.get(slot, Choice()).cell]
    answer_repairs = [repair for choice in choices.values() for repair in choice.repairs]
    return Rebuilt(
        notebook=_notebook(parts, master),
        origins=tuple(part.origin for part in parts),
        repairs=(*describe_damage(matching, choices), *answer_repairs, *moves),
        answers={slot.grade_id: choice.cell.source for slot, choice in choices.items() if choice.cell},
        redefined=frozenset(slot.grade_id for slot, choice in choices.items() if choice.redefined),
        likeness=len(found) / max(len(matching.master), 1),
    )


def _fill(slot: Cell, matching: Matching, typed: dict[Cell, Cell], choices: dict[Cell, Choice]) -> _Part:
    if slot.is_answer:
        return _Part("answer", choices[slot].cell or slot, slot)
    edits = [cell for cell in matching.copies[slot] if cell in typed and cell.kind == slot.kind]
    return _Part("own", edits[0], slot) if slot.is_playground and edits else _Part("given", slot, slot)


def _left_over(typed: dict[Cell, Cell], lesson: list[_Part], choices: dict[Cell, Choice]) -> list[Cell]:
    used = {part.content for part in lesson} | {cell for choice in choices.values() for cell in choice.used}
    twins = {(part.slot.grade_id, part.content.text) for part in lesson if part.slot and part.slot.is_answer}
    return [cell for cell in typed if cell not in used and (cell.grade_id, cell.text) not in twins]


def _own(cell: Cell, original: Cell | None) -> _Part:
    if original and original.kind == "code" and not (original.is_answer or original.is_playground):
        kept_ours = set(original.text.splitlines()) <= set(cell.text.splitlines())
        return _Part("own" if kept_ours else "edited", cell)
    return _Part("own", cell)


def _interleave(lesson: list[_Part], own: dict[_Part, int]) -> list[_Part]:
    below = defaultdict(list)
    for part, place in own.items():
        below[place].append(part)
    return [*below[-1], *(each for place, part in enumerate(lesson) for each in (part, *below[place]))]


def _notebook(parts: list[_Part], master: Notebook) -> Notebook:
    # An own cell must not keep an id of the master's, or the next rebuild would match it.
    reserved = {name for part in parts if part.slot for name in part.slot.ids}
    held = reserved | {part.content.id for part in parts}
    fresh = (name for number in count(1) if (name := f"own-{number}") not in held)
    cells, given_out = [], set()
    for part in parts:
        name = (part.slot or part.content).id
        if name in given_out or not _VALID_ID.fullmatch(name) or (not part.slot and name in reserved):
            name = next(fresh)
        given_out.add(name)
        cells.append(_cell(part, name))
    return {"cells": cells, "metadata": master["metadata"], "nbformat": 4, "nbformat_minor": 5}


def _cell(part: _Part, name: str) -> dict[str, Any]:
    kind, metadata = (part.slot.kind, part.slot.metadata) if part.slot else (part.content.kind, {})
    cell = {"id": name, "cell_type": kind, "metadata": metadata, "source": part.content.source}
    if kind == "code":
        return {**cell, "execution_count": None, "outputs": []}
    return {**cell, "attachments": part.content.attachments} if part.content.attachments else cell
