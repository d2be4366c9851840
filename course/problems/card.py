"""The practice card. The notebook typesets its text; only the box and the buttons are ours."""

import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from course.explorers.frame.card import show_over, with_kernel_watch
from course.explorers.frame.still import stand_in_outputs
from course.problems import display
from course.problems.drill import Drill
from course.problems.family import Family

HERE = Path(__file__).parent


class AnswerBox(anywidget.AnyWidget):
    _esm = with_kernel_watch(HERE / "card.js")
    _css = (HERE / "card.css").read_text(encoding="utf-8")
    state = traitlets.Dict().tag(sync=True)


class PracticeCard:
    """`pools` are what the learner can switch between, by their labels. The drill begins on the first."""

    def __init__(self, drill: Drill, pools: Mapping[str, Sequence[Family]]) -> None:
        self.drill, self._pools, self._pool = drill, pools, next(iter(pools))
        self._still, self._number, self._checked = f"ols-still-{uuid.uuid4().hex}", 0, ""
        self.heading = widgets.HTML().add_class("ols-heading")
        self.question, self.verdict, self.solution = (
            widgets.Output().add_class(f"ols-{part}") for part in ("question", "verdict", "solution")
        )
        self.box, self.tally = AnswerBox(), widgets.HTML().add_class("ols-tally")
        self.box.on_msg(lambda _box, message, _buffers: self.press(message))
        self._refresh()

    def show(self) -> None:
        parts = [self.heading, self.question, self.box, self.verdict, self.solution, self.tally]
        stand_in = stand_in_outputs(self._still, "Run this cell for practice problems.")
        show_over(stand_in, widgets.VBox(parts).add_class("ols-practice"))

    def press(self, message: Mapping[str, Any]) -> None:
        # A slow kernel may hear of a key that was pressed before this problem was on the screen.
        if message["number"] != self._number:
            return
        button, text = message["button"], message["text"].strip()
        if button == "pool":
            self._pool, self.drill.pool = message["pool"], self._pools[message["pool"]]
        if button in ("another", "pool") or self.drill.is_over:
            self.drill.another()
            self._number += 1
        elif button == "solution" or (button == "enter" and self._is_known_to_be_wrong(text)):
            self.drill.give_up()
        else:
            self.drill.answer(text)
            self._checked = text
        self._refresh()

    def _is_known_to_be_wrong(self, text: str) -> bool:
        return (
            text == self._checked and self.drill.marking is not None and self.drill.marking.state == "wrong"
        )

    def _refresh(self) -> None:
        drill = self.drill
        self.heading.value = display.heading(drill)
        self.question.outputs = tuple(display.question(drill.problem))
        self.box.state = {
            "number": self._number,
            "advice": display.advice(drill),
            "isOver": drill.is_over,
            "tone": drill.marking.state if drill.marking else "",
            "pools": list(self._pools),
            "pool": self._pool,
            "still": self._still,
        }
        self.verdict.outputs = tuple(display.verdict(drill))
        self.solution.outputs = tuple(display.solution(drill))
        self.tally.value = display.tally(drill)
