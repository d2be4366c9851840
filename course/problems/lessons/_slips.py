"""Problems that show a piece of working with one slip in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from course.problems.authoring import Draw, LetterKey, Problem, Wrong, require


class Stage(NamedTuple):
    name: str
    rule: str
    """What the step has to do. It is true whether or not the step does it."""
    slip: str
    """What happened instead, when the slip is in this step."""


def find_the_slip(draw: Draw, task: str, work: Callable[[str], Sequence[str]], *steps: Stage) -> Problem:
    """`work` writes out every step, given the name of the one that is to slip, or "" for none."""
    at = draw.whole(0, len(steps) - 1)
    flawed, sound = work(steps[at].name), work("")
    require(flawed[at] != sound[at])
    mistakes = [
        Wrong(f"blames_{step.name}", line, f"That step follows from what stands before it. {step.rule}")
        for step, line in zip(steps, flawed, strict=True)
        if step is not steps[at]
    ]
    key = LetterKey(flawed, flawed[at], *mistakes)
    return Problem(
        f"{task}\n\nExactly one of these steps has a slip in it. Any later steps carry that slip along, and "
        "add none of their own. Which step has the slip?",
        key,
        [
            f"Check each step against what stands before it. The first to fail is {key.shown}. "
            f"{steps[at].rule} {steps[at].slip} From there on, the working should read:",
            *sound[at:],
        ],
    )
