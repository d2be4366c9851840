"""From a learner's text to lines of mathematics, and the names that the learner defines on the way."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from course.derivations.parsing import parse_step
from course.derivations.prose import statements
from course.derivations.spelling import ACCENTS, plain_spelling, with_backslashes
from course.derivations.tokens import FUNCTIONS, tokenize
from course.derivations.tree import Fault
from course.derivations.vocabulary import Vocabulary

MAX_TEXT = 20_000
MAX_LINES = 50
MAX_WRITTEN_LINE = 1000

_LABEL = re.compile(
    r"(?:[Ss]tep|[Ll]ine)\s*\d+\s*[:.)-]?|\d+(?:[.:]\s|\))|[*·>]\s|\([iv]+\)\s|[a-z]+\)\s|\*\*(?=[A-Za-z])"
)
_NUMBER_IN_FRONT = re.compile(r"(?:[(\[](?=\d+[)\]])|(?=\d+\s\s))(\d+)[)\]]?\s+(?![\s*/@·])")
_UNFINISHED = re.compile(r"(?:[-+/@·]|[^*]\*)$")
_DEFINITION = re.compile(
    r"(?:^|[,:;#]|(?<!\S)[(\[]|\b(?i:let|where|with|set|put|define|write|call|substitute|and|here|using|take))\s*"
    r"([^\W\d][\w\u0300-\u036f]*?)(?:_i)?(?:\([^()]*\))?\s*:?=(?![=>])"
)
_RESULTS = ("result", "answer", "ans", "solution", "total", "expanded", "final", "slope", "intercept")


@dataclass(frozen=True)
class WrittenLine:
    number: int
    """Counted from 1, in the text."""
    text: str
    comment: str


def written_lines(answer: object) -> list[WrittenLine]:
    """Plainly spelled, without blank lines or numbering, and joined where one runs on."""
    lines: list[WrittenLine] = []
    comment = ""
    for number, raw in enumerate(with_backslashes(_text(answer)).splitlines(), 1):
        if len(raw.partition("#")[0]) > MAX_WRITTEN_LINE:
            raise Fault(f"A line may have {MAX_WRITTEN_LINE:,} characters before its `#`.", "too_large")
        text, _, remark = plain_spelling(raw[:MAX_WRITTEN_LINE]).partition("#")
        text, comment = _unlabelled(text.strip()), f"{comment}#{remark}"[-MAX_WRITTEN_LINE:]
        if not text.strip(".-=_*"):
            continue
        if lines and _runs_on(lines[-1].text, text):
            above = lines.pop()
            number, text, comment = above.number, f"{above.text} {text}", above.comment + comment
        elif lines and lines[-1].text.endswith("=") and not text.startswith("="):
            text = f"= {text}"
        lines.append(WrittenLine(number, text, comment))
        comment = ""
    if len(lines) > MAX_LINES:
        raise Fault(f"A derivation may have {MAX_LINES} lines, and this has {len(lines)}.", "too_large")
    return _unnumbered(lines)


def _text(answer: object) -> str:
    if answer is ...:
        return ""
    if isinstance(answer, list | tuple) and all(isinstance(line, str) for line in answer):
        answer = "\n".join(answer)
    if not isinstance(answer, str):
        raise Fault('A derivation is text: write one step a line, between `"""` and `"""`.', "not_text")
    if len(answer) > MAX_TEXT:
        raise Fault(f"A derivation may have {MAX_TEXT:,} characters, comments included.", "too_large")
    return answer


def _unlabelled(text: str) -> str:
    while label := _LABEL.match(text):
        rest = text[label.end() :]
        text = (rest.replace("**", "", 1) if label[0] == "**" else rest).strip()
    return text


def _runs_on(above: str, text: str) -> bool:
    is_open = above.count("(") > above.count(")") and text.count(")") > text.count("(")
    ends_in_a_note = above.count("|") % 2  # What is done to both sides, as in `| A^-1 ·`.
    joins = is_open or text.startswith("+") or (_UNFINISHED.search(above) and not ends_in_a_note)
    return bool(joins) and len(above) < MAX_WRITTEN_LINE


def _unnumbered(lines: Sequence[WrittenLine]) -> list[WrittenLine]:
    """A `(2)` or a `- ` in front could be mathematics, so it goes only if the lines around it make a list."""
    found = [_NUMBER_IN_FRONT.match(line.text) for line in lines]
    numbers = [int(match[1][:3]) for match in found if match]
    numbered = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
    bulleted = len(lines) > 2 and all(line.text.startswith("- ") for line in lines[1:])
    bulleted = bulleted and any(not line.text[2].isdigit() for line in lines[1:])
    texts = (
        line.text[match.end() :] if match and numbered else line.text.removeprefix("- " * bulleted)
        for line, match in zip(lines, found, strict=True)
    )
    return [WrittenLine(line.number, text, line.comment) for line, text in zip(lines, texts, strict=True)]


def learn_definitions(line: WrittenLine, vocabulary: Vocabulary) -> None:
    """Takes in each `u = y − xb` for a new name, wherever it stands, so that the step itself can use it."""
    text = f"{line.text} {line.comment}"
    found = list(_new_names(text, vocabulary))[:5]
    # Either of two definitions in a line may use the other.
    for name, rest in found * min(len(found), 2):
        with suppress(Fault, StopIteration):
            tokens = next(statements(tokenize(rest, vocabulary))).tokens
            vocabulary.define(name, parse_step(tokens, rest, vocabulary).args[0])


def _new_names(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    for found in _DEFINITION.finditer(text):
        name = found[1]
        for accent, mark in ACCENTS.items():
            name = name.replace(mark, f"_{accent}")
        if name.lower() in (*_RESULTS, *FUNCTIONS) and len(name) > 1 and name != "inner":
            continue
        tokens = tokenize(found[1], vocabulary)
        is_taken = all(token.kind in ("name", "sign") for token in tokens)
        is_own = name in vocabulary.definitions or (
            name not in vocabulary.spellings and vocabulary.is_objective(name)
        )
        if is_own or not is_taken:
            yield name, re.split("[#=]", _until_unopened_bracket(text[found.end() :]))[0]


def _until_unopened_bracket(text: str) -> str:
    depth = 0
    for i, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth < 0:
            return text[:i]
    return text
