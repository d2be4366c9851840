"""What stands in a hand-out for a value or a choice: its form, and nothing that tells right from wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from course.checking.answer import Answer
from course.checking.exercise import Exercise
from course.checking.plain import as_numbers
from course.checking.show import show
from course.checking.verdict import Verdict

# No sizes, since the size of a result can be what is asked.
_WORDING = {
    "number": "a single number",
    "vector": "a list of numbers",
    "matrix": "a matrix, as a list of rows",
    "truth": "`True` or `False`",
    "text": "text, in quotes",
    "letter": "one letter, in quotes",
}


def form_of(value: Any) -> str | None:
    """Of a plain value. None for one that has none of the usual forms."""
    if isinstance(value, bool | str):
        return "truth" if isinstance(value, bool) else "text"
    numbers = as_numbers(value)
    return None if numbers is None else {0: "number", 1: "vector", 2: "matrix"}.get(numbers.ndim)


def letter_in(value: Any) -> str:
    return value.strip(" ().").lower() if isinstance(value, str) else ""


def is_letter(value: Any) -> bool:
    return len(letter := letter_in(value)) == 1 and letter.isalpha()


@dataclass(kw_only=True, eq=False)
class FormExercise(Exercise):
    gives_verdicts = False
    forms: Sequence[str] = ()
    """Those that an answer may have. With none, it may have any."""

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        given = answer.value()
        if given.raised:
            return self.undefined(given.raised)
        if given.value is ...:
            return self.not_attempted()
        evidence = f"You gave {show(given.value)}."
        is_choice = "letter" in self.forms and is_letter(given.value)
        if is_choice or not self.forms or form_of(given.value) in self.forms:
            return self.deferred(evidence)
        wanted = ", or ".join(words for form, words in _WORDING.items() if form in self.forms)
        return Verdict(self.name, "failed", evidence, (f"Answer with {wanted}.",))
