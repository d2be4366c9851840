"""`check` and `hint`, as a learner calls them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from course import guidance
from course.checking import catalog
from course.checking.answer import LocalAnswer, describe
from course.checking.card import Note
from course.checking.exercise import Exercise
from course.checking.show import show_raised
from course.checking.verdict import Verdict
from course.secret import secret_under_stock_nbgrader
from course.workspace import progress

_hints_given: Counter[str] = Counter()
_hints_on_the_code: dict[str, tuple[str, ...]] = {}
"""For each exercise, about the lines that its last check marked."""


def check(name: str, answer: object = ...) -> Verdict:
    """Check an answer, as in `check("dot", dot)`, and say what is wrong with it if anything is."""
    __tracebackhide__ = True  # An interrupted check shows the learner's line and none of ours.
    try:
        verdict = _find(name).decide(LocalAnswer(answer), secret_under_stock_nbgrader())
        with suppress(Exception):  # The verdict stands, even if the search for its cause trips up.
            verdict = verdict.explained()
        _prepare_hints(verdict)
        return progress.record(_with_word_of_edits(_with_the_cell_to_run(verdict), answer), answer)
    except catalog.UnknownExercise as error:
        return Verdict(str(name), "unknown", advice=(guidance.on_written_question(name) or str(error),))
    except Exception as error:
        advice = "The check itself stopped, which says nothing of whether your answer is right."
        return Verdict(str(name), "unknown", show_raised(describe(error)), (advice,))


def hint(name: str) -> Note:
    """Give the next hint for an exercise, as in `hint("dot")`, below those already given.

    If the last check marked a line, the first hints are about that line.
    """
    try:
        general = _find(name).hints
    except catalog.UnknownExercise as error:
        return Note("No hint", (guidance.on_written_question(name) or str(error),))
    hints = (*_hints_on_the_code.get(name, ()), *general)
    if not hints:
        return Note(f"{name} has no hints", ())
    _hints_given[name] += 1
    given = hints[: _hints_given[name]]
    more = "run this again for the next" if len(given) < len(hints) else "the last one"
    steps = tuple(f"{number}. {text}" for number, text in enumerate(given, 1))
    return Note(f"Hint {len(given)} of {len(hints)} for {name} ({more})", steps)


def _prepare_hints(verdict: Verdict) -> None:
    hints = tuple(hint for pointer in verdict.pointers for hint in pointer.hints)
    if hints != _hints_on_the_code.get(verdict.exercise, ()):
        _hints_on_the_code[verdict.exercise] = hints
        del _hints_given[verdict.exercise]


def _with_the_cell_to_run(verdict: Verdict) -> Verdict:
    if verdict.missing_name and (where := guidance.where_to_run(verdict.missing_name)):
        return replace(verdict, advice=(where,))
    return replace(
        verdict, advice=(*verdict.advice, *filter(None, map(guidance.where_to_run, verdict.not_run)))
    )


def _with_word_of_edits(verdict: Verdict, answer: object) -> Verdict:
    stale = guidance.on_stale_answer(verdict.exercise, answer)
    return replace(verdict, advice=(*verdict.advice, stale)) if stale else verdict


def _find(name: str) -> Exercise:
    catalog.load_beside_notebook()
    return catalog.find(name)
