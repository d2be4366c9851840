"""Find answers that share many pieces, without comparing every pair. A piece is a phrase or a bit of code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key")
Pieces = frozenset[int]

# An answer meets only the first few holders of each piece, so its cost does not grow with the class.
# A piece with more holders is either a commonplace, or leads to the same circle through any of them.
_HOLDERS_KEPT = 8
_CANDIDATES = 4


def overlap(one: Pieces, other: Pieces) -> float:
    """The share of the shorter that the longer holds, so that dropping or adding a part hides nothing."""
    return len(one & other) / max(1, min(len(one), len(other)))


def neighbours(answers: Mapping[Key, Pieces]) -> Iterator[tuple[Key, list[Key]]]:
    """Each answer, the longest first, with the few before it that share the most with it."""
    holders: dict[int, list[int]] = defaultdict(list)
    keys = sorted(answers, key=lambda key: -len(answers[key]))
    for place, key in enumerate(keys):
        met = Counter(earlier for piece in answers[key] for earlier in holders[piece])
        nearest = sorted(met, key=lambda earlier: (-met[earlier], earlier))[:_CANDIDATES]
        yield key, [keys[earlier] for earlier in nearest]
        for piece in answers[key]:
            if len(holders[piece]) < _HOLDERS_KEPT:
                holders[piece].append(place)


def circles(answers: Mapping[Key, Pieces], least: float) -> list[list[Key]]:
    """Every answer, in one circle. Each overlaps the first of its circle, so no chain of likeness forms."""
    first_of: dict[Key, Key] = {}
    members: dict[Key, list[Key]] = defaultdict(list)
    for key, near in neighbours(answers):
        firsts = (first_of[other] for other in near)
        first_of[key] = next((f for f in firsts if overlap(answers[key], answers[f]) >= least), key)
        members[first_of[key]].append(key)
    return list(members.values())


def tally(answers: Iterable[Iterable[int]]) -> Counter[int]:
    return Counter(piece for pieces in answers for piece in pieces)


def rarity(others: Iterable[int]) -> float:
    """From how many others have each piece. With none it counts 1, with one ½, with two ⅓, and so on."""
    return round(sum(1 / (1 + count) for count in others), 6)
