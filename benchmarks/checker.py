"""Check a labelled set of answers, and print each verdict beside its label, with the counts.

A set is a text file of cells. Each begins with `# %% EXERCISE right` or `# %% EXERCISE wrong`, and each
slip's line ends with `#! KIND`, or `#! KIND|KIND` if either would describe it, and then any remark:

    # %% dot wrong
    def dot(x, y):
        total = 1  #! start
        for i in range(len(x)):
            total = x[i] * y[i]  #! accumulation  it should add
        return total

The labels are taken off, and the cell is run after its lesson's set-up and the model's earlier answers.
"""

import argparse
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from course.checking import catalog
from course.checking.answer import LocalAnswer
from course.checking.diagnosis.faults import FaultKind
from course.checking.verdict import Verdict
from tests import masters
from tests.checking.cells import run_cell

SETS = Path(__file__).with_name("answers")
_HEADING = re.compile(r"^# %% *(\w+) +(right|wrong)\b.*\n", re.MULTILINE)
_LABEL = re.compile(r"#! *([\w|]+)")


class Finding(StrEnum):
    PASSED = "passed"
    REFUSED = "REFUSED"
    ACCEPTED = "ACCEPTED"
    LINE_AND_KIND = "a slip's line and kind"
    NAMED = "a mistake named"
    LINE_ONLY = "a slip's line, with another kind or none"
    ONE_OF = "a slip's line and kind, as one of several that it could be"
    IN_DOUBT = "another line, given as doubtful"
    ELSEWHERE = "ANOTHER LINE"
    UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Labelled:
    where: str
    exercise: str
    is_right: bool
    text: str
    slips: tuple[tuple[int, frozenset[FaultKind]], ...]

    @property
    def group(self) -> str:
        return "right" if self.is_right else "two or more slips" if len(self.slips) > 1 else "one slip"

    def verdict(self) -> Verdict:
        return self.timed_verdict()[0]

    def timed_verdict(self) -> tuple[Verdict, float]:
        """With the CPU time of the check alone: a lesson's set-up can take seconds to import and draw."""
        exercise = catalog.find(self.exercise)
        names = {"__name__": "__main__"}
        answers = masters.answer_sources(exercise.lesson)
        earlier = list(answers.values())[: list(answers).index(self.exercise)]
        for cell in (masters.cells(exercise.lesson)["setup"]["source"], *earlier):
            run_cell(cell, names)
        run_cell(re.sub(r" *#!.*", "", self.text), names)
        start = time.process_time()
        verdict = exercise.judge(LocalAnswer(names.get(self.exercise, ...)))
        return verdict, time.process_time() - start

    def finding(self, verdict: Verdict) -> Finding:
        if self.is_right or verdict.passed:
            return (
                Finding.REFUSED
                if not verdict.passed
                else Finding.PASSED
                if self.is_right
                else Finding.ACCEPTED
            )
        lines = {line for line, _ in self.slips}
        hit = any(p.line == line and p.kind in kinds for p in verdict.pointers for line, kinds in self.slips)
        if strays := [pointer for pointer in verdict.pointers if pointer.kind and pointer.line not in lines]:
            if not strays[0].certainty.is_in_doubt:
                return Finding.ELSEWHERE
            return Finding.ONE_OF if hit else Finding.IN_DOUBT
        if hit:
            return Finding.LINE_AND_KIND
        if verdict.mistake and verdict.mistake not in {p.kind.mistake for p in verdict.pointers if p.kind}:
            return Finding.NAMED
        return Finding.LINE_ONLY if verdict.line in lines else Finding.UNEXPLAINED


def read_set(path: Path) -> Iterator[Labelled]:
    text = path.read_text(encoding="utf-8")
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=True):
        cell = text[heading.end() : end].rstrip()
        where = f"{path.name}:{text.count(chr(10), 0, heading.end())}"
        labels = [(n, label) for n, line in enumerate(cell.split("\n"), 1) for label in _LABEL.findall(line)]
        try:
            slips = tuple(
                (n, frozenset(FaultKind[k.upper()] for k in label.split("|"))) for n, label in labels
            )
        except KeyError as error:
            raise SystemExit(f"{where}: {error} is not one of {', '.join(FaultKind.__members__)}") from error
        yield Labelled(where, heading[1], heading[2] == "right", cell, slips)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(SETS.glob("*.txt")))
    parser.add_argument(
        "--doubtful", action="store_true", help="leave out the verdicts that match their label"
    )
    options = parser.parse_args()
    counts: dict[str, Counter[Finding]] = {}
    seconds: dict[bool, list[float]] = {}
    for answer in (answer for path in options.sets for answer in read_set(path)):
        verdict, taken = answer.timed_verdict()
        seconds.setdefault(answer.is_right, []).append(taken)
        finding = answer.finding(verdict)
        counts.setdefault(answer.group, Counter())[finding] += 1
        if not (options.doubtful and finding in (Finding.PASSED, Finding.LINE_AND_KIND)):
            print(f"━━ {answer.where} · {finding} · {verdict.mistake}\n{answer.text}\n{verdict.message}\n")
    for group, found in sorted(counts.items()):
        print(f"{group}: {found.total()}")
        for finding, count in found.most_common():
            print(f"  {count:4}  {count / found.total():4.0%}  {finding}")
    for is_right, times in seconds.items():
        middle, most = statistics.median(times) * 1000, max(times) * 1000
        print(f"CPU time, {'right' if is_right else 'wrong'}: median {middle:.0f} ms, longest {most:.0f} ms")


if __name__ == "__main__":
    main()
