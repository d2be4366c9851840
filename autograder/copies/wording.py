"""Signs in what students wrote in words: the model answer's wording, or one another's."""

from collections.abc import Iterator, Sequence

from autograder.copies.findings import Finding, connected
from autograder.copies.likeness import Pieces, circles, neighbours, overlap, rarity, tally
from autograder.copies.phrases import LENGTHS, TRIPLES, comments, phrases, with_marks, words_covered
from autograder.copies.side import Side
from autograder.copies.work import ClassWork, Work

# Two people who answer one question share a clause here and there, but not a whole sentence's worth of
# phrases that are nobody else's, making up a quarter of an answer.
SENTENCE = 15
LEAST_SHARE = 1 / 4
ONE_VOICE = 0.5
"""Answers as alike as this count once in how common a phrase is, or a large circle would hide itself."""
WORD_FOR_WORD = 0.9
PASSAGE = 30
"""So many words the same are listed however common each phrase is. A count of phrases would fall short,
since any answer has some that the lesson happens to use too."""


def model_answer_pasted(everyone: ClassWork) -> Iterator[Finding]:
    given = everyone.given_phrases
    for name, model in everyone.model_written.items():
        wording = phrases(model) - given
        answers = {work: phrases(work.written.get(name, "")) - given for work in everyone.works}
        if shared := _like_the_model(answers, wording):
            sides = {work: with_marks(work.written[name], both) for work, both in shared.items()}
            original = ("The model answer", with_marks(model, frozenset().union(*shared.values())))
            yield Finding(name, "much of the model answer's wording", sides, original)


def written_alike(everyone: ClassWork) -> Iterator[Finding]:
    given = everyone.given_phrases
    for name, model in everyone.model_written.items():
        texts = {work: work.written.get(name, "") for work in everyone.works}
        for sides in _alike(texts, given.union(*(phrases(model, n) for n in LENGTHS)), LENGTHS):
            yield Finding(name, "much of the same wording", sides)


def comments_alike(everyone: ClassWork) -> Iterator[Finding]:
    """This finds a notebook that was handed on whole, even if its code is all short and right."""
    given = everyone.given_phrases | phrases(comments("\n".join(everyone.model_code.values())))
    texts = {work: comments("\n".join(work.code.values())) for work in everyone.works}
    for sides in _alike(texts, given, [TRIPLES]):
        yield Finding("comments", "nearly the same comments in the code", sides)


def _like_the_model(answers: dict[Work, Pieces], wording: Pieces) -> dict[Work, Pieces]:
    """Half a class may have pasted it. So only the rest say what is common, and plenty always counts."""
    close = {
        work: shared
        for work, own in answers.items()
        if len(shared := own & wording) >= SENTENCE and overlap(own, wording) >= LEAST_SHARE
    }
    others = tally(own for work, own in answers.items() if work not in close)
    return {
        work: shared
        for work, shared in close.items()
        if len(shared) >= 2 * SENTENCE or rarity(others[phrase] for phrase in shared) >= SENTENCE
    }


def _alike(texts: dict[Work, str], given: Pieces, lengths: Sequence[int]) -> Iterator[dict[Work, Side]]:
    """Likeness in the phrases of any one length is enough."""
    readings = [{work: phrases(text, length) - given for work, text in texts.items()} for length in lengths]
    for works in connected(link for reading in readings for link in _links(texts, reading)):
        counts = tally(reading[work] for reading in readings for work in works)
        shared = frozenset(phrase for phrase, count in counts.items() if count > 1)
        yield {work: with_marks(texts[work], shared) for work in works}


def _links(texts: dict[Work, str], reading: dict[Work, Pieces]) -> Iterator[tuple[Work, Work]]:
    answers = {work: own for work, own in reading.items() if len(own) >= SENTENCE}
    voices = circles(answers, ONE_VOICE)
    voice_of = {work: number for number, voice in enumerate(voices) for work in voice}
    used_by = tally(frozenset().union(*(answers[work] for work in voice)) for voice in voices)

    def are_alike(one: Work, other: Work) -> bool:
        shared, share = answers[one] & answers[other], overlap(answers[one], answers[other])
        if share >= WORD_FOR_WORD and words_covered(texts[one], shared) >= PASSAGE:
            return True
        theirs = len({voice_of[one], voice_of[other]})
        return share >= LEAST_SHARE and rarity(used_by[phrase] - theirs for phrase in shared) >= SENTENCE

    return ((work, other) for work, near in neighbours(answers) for other in near if are_alike(work, other))
