"""Signs that code is the course's own: a model solution or a reference, pasted or called."""

import inspect
import math
import re
from collections import defaultdict
from collections.abc import Iterator

from autograder.copies.findings import Finding
from autograder.copies.likeness import Pieces, rarity, tally
from autograder.copies.phrases import comments, phrases
from autograder.copies.side import Side
from autograder.copies.structure import ALIKE, ONE_SLIP, UNUSUAL, annotations, layout, pieces
from autograder.copies.wording import LEAST_SHARE, SENTENCE
from autograder.copies.work import ClassWork, Work
from course.checking import catalog
from course.checking.function import FunctionExercise
from course.notebooks.names import imported_by
from course.notebooks.statements import statements

ENOUGH_OTHERS = 10
"""To tell whether a model solution is one way among many, or the way that the lesson leads everyone."""
SHORTEST_COMMENT = 5
LONG_ODDS = 1_000

_THE_KEY = re.compile(r"\bcourse[./](?:exercises|checking)\b")
_THE_REFERENCES_TYPES = frozenset({"Vector", "Matrix"})


def reference_called(everyone: ClassWork) -> Iterator[Finding]:
    for work in everyone.works:
        for where, code in [*work.code.items(), *(("a cell of their own", code) for code in work.own_code)]:
            verdict = work.verdicts.get(where)
            if (verdict and verdict.mistake == "calls_the_reference") or _reaches_for_the_key(code):
                what = "imports or calls the course's reference"
                yield Finding(where, what, {work: Side(code, is_code=True)})


def reference_pasted(everyone: ClassWork) -> Iterator[Finding]:
    """A reference is written another way than the lesson teaches, so its pieces add up over the exercises."""
    sources: dict[str, str] = {}
    weights: dict[Work, dict[str, float]] = defaultdict(dict)
    for exercise in catalog.exercises():
        if isinstance(exercise, FunctionExercise) and exercise.name in everyone.model_code:
            sources[exercise.name], helpers = _reference(exercise)
            for work, weight in _like_reference(everyone, exercise.name, sources[exercise.name], helpers):
                weights[work][exercise.name] = max(weight, weights[work].get(exercise.name, 0))
    for work, found in weights.items():
        for name in found if sum(found.values()) >= UNUSUAL else ():
            original = ("The reference", Side(sources[name], is_code=True))
            yield Finding(name, "like the hand-out's reference", {work: work.shown(name)}, original)


def model_solution_pasted(everyone: ClassWork) -> Iterator[Finding]:
    throughout, reworded = _laid_out_as_the_models(everyone), _commented_as_the_models(everyone)
    for name, model in everyone.model_code.items():
        commented, works = _with_comments(everyone, name, model), everyone.who_answered(name)
        unusual = _holders(everyone, name, pieces(model), everyone.given_pieces) if layout(model) else {}
        can_tell = len(works) - len(unusual) >= ENOUGH_OTHERS
        for work in works:
            if work in commented or name in reworded.get(work, ()):
                what = "comments like the model solution's"
            elif can_tell and unusual.get(work, 0) >= UNUSUAL:
                what = "the model solution's code, where the class went other ways"
            elif name in throughout.get(work, ()):
                what = "one of several functions that follow the model solution line by line"
            else:
                continue
            original = ("The model solution", Side(model, is_code=True))
            yield Finding(name, what, {work: work.shown(name)}, original)


def _like_reference(
    everyone: ClassWork, name: str, source: str, helpers: str
) -> Iterator[tuple[Work, float]]:
    """Its comments, or the types that only references use, are enough by themselves."""
    model = everyone.model_code[name]
    types = annotations(source) & _THE_REFERENCES_TYPES - annotations(model)
    yield from ((work, UNUSUAL) for work in _with_comments(everyone, name, source))
    # Whoever pastes it either calls its helpers too, or writes them out.
    for form in {pieces(source), pieces(f"{helpers}\n{source}") - pieces(helpers)}:
        for work, weight in _holders(everyone, name, form, everyone.given_pieces | pieces(model)).items():
            if any(each in work.code[name] for each in types) and types & annotations(work.code[name]):
                yield work, UNUSUAL
            elif weight >= ONE_SLIP:
                yield work, weight


def _holders(everyone: ClassWork, name: str, original: Pieces, given: Pieces) -> dict[Work, float]:
    """Those who have the original, each with how much of it is neither given nor usual among the rest."""
    built = {work: work.pieces[name] for work in everyone.who_answered(name)}
    held = {work: both for work, own in built.items() if len(both := own & original) >= ALIKE * len(original)}
    others = tally(own for work, own in built.items() if work not in held)
    return {work: rarity(others[piece] for piece in both - given) for work, both in held.items()}


def _with_comments(everyone: ClassWork, name: str, original: str) -> set[Work]:
    shared = _comments_shared(everyone, name, original, ALIKE)
    return {work for work, count in shared.items() if count >= SHORTEST_COMMENT}


def _commented_as_the_models(everyone: ClassWork) -> dict[Work, list[str]]:
    """Part of one comment says nothing. Parts of several add up, as the clauses of a written answer do."""
    counts: dict[Work, dict[str, int]] = defaultdict(dict)
    for name, model in everyone.model_code.items():
        for work, count in _comments_shared(everyone, name, model, LEAST_SHARE).items():
            counts[work][name] = count
    return {work: list(found) for work, found in counts.items() if sum(found.values()) >= SENTENCE}


def _comments_shared(everyone: ClassWork, name: str, original: str, share: float) -> dict[Work, int]:
    """Those whose comments hold this share of the phrases in the original's, each with how many."""
    wording = phrases(comments(original)) - everyone.given_phrases
    works = everyone.who_answered(name) if wording else ()
    counts = {work: len(phrases(comments(work.code[name])) & wording) for work in works}
    return {work: count for work, count in counts.items() if count >= share * len(wording)}


def _laid_out_as_the_models(everyone: ClassWork) -> dict[Work, list[str]]:
    """One short function like the model's says nothing. Many do, if few in the class wrote each that way."""
    matches: dict[Work, dict[str, float]] = defaultdict(dict)
    for name, model in everyone.model_code.items():
        if lines := layout(model):
            works, built = everyone.who_answered(name), pieces(model)
            same = [w for w in works if w.pieces[name] == built and layout(w.code[name]) == lines]
            for work in same:
                matches[work][name] = len(same) / len(works)
    return {
        work: list(shares)
        for work, shares in matches.items()
        if math.prod(shares.values()) * len(everyone.works) <= 1 / LONG_ODDS
    }


def _reference(exercise: FunctionExercise) -> tuple[str, str]:
    """Its source without the declaration above it, and that of the helpers that it calls."""
    function = exercise.reference
    named = (function.__globals__.get(name) for name in function.__code__.co_names)
    helpers = (each for each in named if inspect.isfunction(each) and each.__module__.startswith("course."))
    source = inspect.getsource(function)
    return source[source.find(f"def {function.__name__}(") :], "\n".join(map(inspect.getsource, helpers))


def _reaches_for_the_key(code: str) -> bool:
    """A comment that mentions it does not count."""
    if "exercises" not in code and "checking" not in code:
        return False
    run = [part.source for part in statements(code) if part.node]
    modules = list(imported_by(code))
    return any(map(_THE_KEY.search, [*run, *modules])) or any(m.split(".")[0] == "exercises" for m in modules)
