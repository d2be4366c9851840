"""Signs in a quiz: one id in several notebooks, and wrong answers that are right for someone else."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from autograder.copies.findings import Finding
from autograder.copies.side import Side
from autograder.copies.work import ClassWork, Work
from course.quiz.cells import ID, paper_id

ODDS_AGAINST_CHANCE = 20
"""For the whole class, however large, to have one pair listed by chance."""


def id_shared(everyone: ClassWork) -> Iterator[Finding]:
    for works in _by_id(everyone).values():
        if len(works) > 1:
            yield Finding(ID, "the same quiz id", {work: _answers(work, list(work.quiz)) for work in works})


def answers_fit_another(everyone: ClassWork) -> Iterator[Finding]:
    by_id, problems = _by_id(everyone), list(everyone.quiz.values())
    ids = list(by_id)
    versions = {each: np.array([each.question.version_for(other) for other in ids], int) for each in problems}
    enough = math.log(ODDS_AGAINST_CHANCE * max(1, len(everyone.works) * (len(ids) - 1)))
    for work in everyone.works:
        failed = (each for each in problems if (test := work.verdicts.get(each.name)) and not test.passed)
        wrong = {each: each.evidence(work.quiz.get(each.name, "")) for each in failed}
        if sum(weights.max() for weights in wrong.values()) < enough:
            continue
        totals = np.sum([weights[versions[each]] for each, weights in wrong.items()], axis=0)
        if totals[best := int(totals.argmax())] >= enough:
            fitting = [each for each, weights in wrong.items() if weights[versions[each][best]] > 0]
            keys = {each.name: each.keys[versions[each][best]] for each in fitting}
            theirs = "\n".join(f"{name} = {key.typed(key.right)}" for name, key in keys.items())
            yield Finding(
                ", ".join(keys),
                f"wrong for {work.mark.who}, and right for the numbers of the id {ids[best]}",
                {each: _answers(each, list(keys)) for each in (work, *by_id[ids[best]])},
                (f"The right answers for the id {ids[best]}", Side(theirs)),
            )


def _answers(work: Work, names: list[str]) -> Side:
    return Side("\n".join(f"{name} = {work.quiz.get(name, '')}" for name in names))


def _by_id(everyone: ClassWork) -> dict[str, list[Work]]:
    holders = defaultdict(list)
    for work in everyone.works:
        if student := paper_id(work.quiz.get(ID, "")):
            holders[student].append(work)
    return holders
