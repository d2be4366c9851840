"""Which cell of the master each cell of a learner's notebook is a copy of."""

from collections import defaultdict
from dataclasses import replace

from course.notebooks.cells import Cell


class Matching:
    """Matches by grade id, then cell id, then text. A cell of the master is called a slot."""

    def __init__(self, cells: list[Cell], master: list[Cell], earlier: list[Cell]) -> None:
        self.cells, self.master = cells, master
        self._earlier = _by_id(earlier)
        self._earlier_texts = {cell.text for cell in earlier}
        slots = _by_id(master)
        self.slot: dict[Cell, Cell] = {cell: slot for cell in cells if (slot := _find(cell, slots))}
        self._match_by_text()
        self.copies: dict[Cell, list[Cell]] = {slot: [] for slot in master}
        self.anchor: dict[Cell, int] = {}
        """For each cell, the position in the master of the nearest matched cell at or above it."""
        above = -1
        for cell in cells:
            if slot := self.slot.get(cell):
                self.copies[slot].append(cell)
                above = slot.position
            self.anchor[cell] = above

    def original(self, cell: Cell) -> Cell | None:
        """The cell as the learner was given it, as far as that is known."""
        return _find(cell, self._earlier) or self.slot.get(cell)

    def is_new(self, slot: Cell) -> bool:
        """Whether the lesson has gained this cell since the learner was given it."""
        return bool(self._earlier) and _find(slot, self._earlier) is None

    def is_gone(self, slot: Cell) -> bool:
        """Whether the learner was given this cell, and has it no longer."""
        return not self.copies[slot] and not self.is_new(slot)

    def is_untouched(self, cell: Cell) -> bool:
        """Whether the cell holds nothing of the learner's."""
        slot = self.slot.get(cell)
        text = slot.text if slot and slot.source == cell.source else cell.text
        if not text:
            return not cell.attachments
        if slot is None:
            return text in self._earlier_texts and self.original(cell) is not None
        original = self.original(cell) or slot
        return text in (slot.text, original.text) or (cell.is_as_released() and not self._is_pasted(cell))

    def typed(self, cell: Cell) -> Cell | None:
        """What is the learner's in a cell: of our prose, only their lines; of code, the whole cell."""
        original = self.original(cell)
        if self.is_untouched(cell):
            return None
        if original is None or original.is_answer or original.is_playground:
            return cell
        given = set(original.text.splitlines())
        lines = [line for line in cell.source.splitlines() if line.rstrip() not in given or not line.strip()]
        if not (source := "\n".join(lines).strip("\n")).strip():
            return None
        return cell if "code" in (cell.kind, original.kind) else replace(cell, source=source)

    def _is_pasted(self, cell: Cell) -> bool:
        """Every lesson has a `setup`. Beside this lesson's own, another is not an older version of it."""
        return self.slot[cell].kind == "code" and len(self.copies[self.slot[cell]]) > 1

    def _match_by_text(self) -> None:
        """Text that the learner typed again stays their own. A stub never does: it would undo an answer."""
        taken, by_text = set(self.slot.values()), defaultdict(list)
        for slot in self.master:
            by_text[slot.text].append(slot)
        above = -1
        for cell in self.cells:
            if cell not in self.slot and cell.text:
                slots = [slot for slot in by_text[cell.text] if slot not in taken or slot.is_answer]
                if slots:
                    self.slot[cell] = min(slots, key=lambda slot: slot.position < above)
                    taken.add(self.slot[cell])
            if cell in self.slot:
                above = self.slot[cell].position


def _by_id(cells: list[Cell]) -> dict[str, Cell]:
    return {name: cell for cell in cells for name in cell.ids} | {c.grade_id: c for c in cells if c.grade_id}


def _find(cell: Cell, by_id: dict[str, Cell]) -> Cell | None:
    return next((by_id[name] for name in cell.ids if name in by_id), None)
