"""What a sign reports, and the groups of students that its findings make."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scipy.cluster.hierarchy import DisjointSet

from autograder.copies.side import Side
from autograder.copies.work import Work

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Finding:
    where: str
    """The exercise or question."""
    what: str
    """What was seen, in a few words that accuse nobody."""
    sides: dict[Work, Side]
    original: tuple[str, Side] | None = None
    """The course's own text, under a heading, where that is what the work is like."""


@dataclass(frozen=True)
class LookAlikes:
    """Everything that was found for just these students."""

    works: tuple[Work, ...]
    findings: list[Finding]


def grouped(findings: Iterable[Finding]) -> list[LookAlikes]:
    """By student id. Likeness within one declared group is left out."""
    groups: dict[tuple[Work, ...], list[Finding]] = defaultdict(list)
    for finding in findings:
        if len(finding.sides) == 1 or finding.original or len({work.party for work in finding.sides}) > 1:
            groups[tuple(sorted(finding.sides, key=lambda work: work.mark.student))].append(finding)
    ordered = sorted(groups, key=lambda works: [work.mark.student for work in works])
    return [LookAlikes(works, groups[works]) for works in ordered]


def connected(links: Iterable[Sequence[Thing]]) -> list[set[Thing]]:
    """Links that have a member in common are joined."""
    sets = DisjointSet()
    for link in links:
        for member in link:
            sets.add(member)
            sets.merge(link[0], member)
    return sets.subsets()
