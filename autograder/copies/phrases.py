"""A text as its phrases of a few words, which outlast a changed word here and a moved sentence there."""

import re
import unicodedata

from autograder.copies.likeness import Pieces
from autograder.copies.side import Side

TRIPLES = 3
PAIRS = 2
"""Only these outlast a change of every third word. But a large class makes most of them common."""
LENGTHS = (PAIRS, TRIPLES)

# A formula counts as one word: there are few ways to write it, however many symbols it has.
_WORD = re.compile(r"\$[^$\n]{1,200}\$|\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)?")
_ARTICLES = frozenset({"a", "an", "the"})
_COMMENT = re.compile(r'#+(.*)|^[ \t]+"""((?s:.*?))"""', re.MULTILINE)


def phrases(text: str, length: int = TRIPLES) -> Pieces:
    return frozenset(phrase for phrase, _, _ in _placed(text, length))


def with_marks(text: str, shared: Pieces) -> Side:
    stretches: list[tuple[int, int]] = []
    placed = (each for length in LENGTHS for each in _placed(text, length))
    for phrase, start, end in sorted(placed, key=lambda each: each[1:]):
        if phrase in shared:
            joins_the_last = stretches and start <= stretches[-1][1] + 1
            stretches.append((stretches.pop()[0] if joins_the_last else start, end))
    return Side(text, marked=stretches)


def words_covered(text: str, shared: Pieces) -> int:
    return sum(len(_WORD.findall(text[start:end])) for start, end in with_marks(text, shared).marked)


def comments(code: str) -> str:
    """With docstrings, and with the remarks in a derivation, which stand inside a string."""
    return "\n".join((comment or docstring).strip() for comment, docstring in _COMMENT.findall(code))


def _placed(text: str, length: int) -> list[tuple[int, int, int]]:
    """Each phrase, with where it starts and ends."""
    found = [word for word in _WORD.finditer(text) if word[0].casefold() not in _ARTICLES]
    words = [re.sub(r"[\s,'’$]", "", unicodedata.normalize("NFKC", word[0]).casefold()) for word in found]
    return [
        (hash(tuple(words[first : first + length])), found[first].start(), found[first + length - 1].end())
        for first in range(len(words) - length + 1)
    ]
