"""Read a derivation from the top, as a marker would, and stop at the first line that is wrong."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from course.derivations.diagnosing import diagnose
from course.derivations.evaluating import Exhausted
from course.derivations.following import Standard, follows
from course.derivations.parsing import parse_step
from course.derivations.prose import WrittenClaim, as_derivative, statements
from course.derivations.reading import WrittenLine, learn_definitions
from course.derivations.task import Gauge
from course.derivations.tokens import tokenize
from course.derivations.tree import Fault, Node, meant, terms

Role = Literal["given", "again", "step", "aside", "remark", "wrong"]

MAX_STEPS = 100
_MOST_RUN_ON = 4
_X_AS_TIMES = "Does ` x ` stand for times here? It is read as the symbol `x`. For times, write `*` or `×`."


@dataclass(frozen=True)
class ReviewedLine:
    role: Role
    written: Node | str
    """Text, if it is no mathematics or cannot be read."""
    number: int | None = None
    """Its line in the learner's text."""

    @property
    def source(self) -> str:
        return self.written if isinstance(self.written, str) else self.written.source


@dataclass(frozen=True)
class Review:
    """A fault is in the last line if that is "wrong", or else in the whole."""

    lines: tuple[ReviewedLine, ...]
    fault: Fault | None = None

    @property
    def working(self) -> list[ReviewedLine]:
        """Without the given line in the learner's own spelling, which is shown and counts for nothing."""
        return [line for line in self.lines if line.role != "again"]


class Reviewer:
    """Serves one check."""

    def __init__(self, standard: Standard, gauge: Gauge) -> None:
        self.standard, self.gauge, self.task = standard, gauge, gauge.task
        self.vocabulary = self.task.vocabulary()
        self.lines = [ReviewedLine("given", self.task.start)]
        self.above = self.task.start
        """The last step."""
        self.left_side = self.task.start.args[0]
        """What a line that begins with `=` is said to equal."""

    def review(self, written: Sequence[WrittenLine]) -> Review:
        at = 0
        while at < len(written):
            before = len(self.lines)
            try:
                self._read(written[at], written[at + 1 : at + 2])
                at += 1
            except Fault as fault:
                wrong = self.lines.pop()
                taken = len(self.lines) == before and self._read_run_on(written[at : at + _MOST_RUN_ON])
                if not taken:
                    return Review((*self.lines, wrong), self._explained(fault, wrong))
                at += taken
        return Review(tuple(self.lines))

    def _read(self, line: WrittenLine, following: Sequence[WrittenLine]) -> None:
        """Raises a Fault once the wrong line has been added."""
        learn_definitions(line, self.vocabulary)
        is_continued = any(later.text.startswith("=") for later in following)
        tokens = tokenize(line.text, self.vocabulary)
        derivative = as_derivative(tokens) if self.task.start.has("diff") else None
        if derivative and self._take(derivative, line, is_continued):
            return
        used = [self._take(statement, line, is_continued) for statement in statements(tokens)]
        if not any(used):
            self.lines.append(ReviewedLine("remark", line.text, line.number))

    def _read_run_on(self, lines: Sequence[WrittenLine]) -> int:
        """A minus may begin a new step, or the rest of one. Gives the number of lines that made one step."""
        joined, before = lines[0], len(self.lines)
        for count, line in enumerate(lines[1:], 2):
            if not line.text.startswith("-"):
                break
            joined = replace(joined, text=f"{joined.text} {line.text}")
            with suppress(Fault):
                self._read(joined, ())
                return count
            del self.lines[before:]
        return 0

    def _take(self, statement: WrittenClaim, line: WrittenLine, is_continued: bool) -> bool:
        written: Node | str = line.text
        try:
            if len(self.lines) >= MAX_STEPS:
                raise Exhausted
            written = parse_step(statement.tokens, line.text, self.vocabulary)
            if self.task.unknown and len(written.args) == 1 and is_continued and not statement.continues:
                self.left_side = written.args[0]
                return True
            written = self._completed(written, statement)
            role = self._role(meant(written), statement)
        except Fault as fault:
            in_other_letters = statement.force == "cited" and isinstance(written, str)
            is_excused = statement.force == "mentioned" or (in_other_letters and fault.mistake != "ambiguous")
            if is_excused and not isinstance(fault, Exhausted):
                return False
            self.lines.append(ReviewedLine("wrong", written, line.number))
            if not isinstance(fault, Exhausted) and self._follows_with_x_as_times(statement, line):
                raise Fault(_X_AS_TIMES, "ambiguous") from fault
            raise
        if role == "remark":
            return False
        self.left_side = written.args[0]
        if written != self.task.start or any(each.role != "again" for each in self.lines[1:]):
            self.lines.append(ReviewedLine(role, written, line.number))
        elif written.source.replace(" ", "") != self.task.start.source.replace(" ", ""):
            self.lines.append(ReviewedLine("again", written, line.number))
        if role == "step":
            self.above = meant(written)
        return True

    def _follows_with_x_as_times(self, statement: WrittenClaim, line: WrittenLine) -> bool:
        tokens = [
            replace(token, kind="sign", text="*")
            if line.text[token.start - 1 : token.end + 1] == " x "
            else token
            for token in statement.tokens
        ]
        with suppress(Fault):
            if tokens != list(statement.tokens):
                return self._is_true(meant(parse_step(tokens, line.text, self.vocabulary)))
        return False

    def _completed(self, written: Node, statement: WrittenClaim) -> Node:
        """The line with the left side that it leaves out, if it does."""
        if statement.of_a_piece and len(written.args) == 1 and not follows(self.standard, meant(written)):
            whole = (written.with_args((piece, *written.args)) for piece in self._pieces())
            return next((line for line in whole if self.standard.is_aside(meant(line))), written)
        whole_line = written.with_args((self.left_side, *written.args))
        if not self.task.unknown:
            goes_on = statement.continues and self.lines[-1].role == "aside"
            return whole_line if goes_on and self.standard.is_aside(meant(whole_line)) else written
        if statement.continues and (len(written.args) == 1 or self._is_true(meant(whole_line))):
            return whole_line
        derivative = written.with_args((self.task.start.args[0], *written.args))
        is_bare = len(written.args) == 1 and self.task.start.has("diff")
        return derivative if is_bare and self.standard.is_aside(meant(derivative)) else written

    def _pieces(self) -> list[Node]:
        """The brackets and terms of the first line, and their derivatives."""
        sums = [node for node in self.task.start.walk() if node.op == "+"]
        pieces = [*sums, *(term for total in sums for term in terms(total))]
        variable = self.vocabulary.variable
        return pieces + [Node("diff", (piece,), variable) for piece in pieces if variable]

    def _is_true(self, line: Node) -> bool:
        return follows(self.standard, line) or self.standard.is_aside(line)

    def _role(self, line: Node, statement: WrittenClaim) -> Role:
        try:
            self.standard.require(line)
        except Fault:
            continues_the_chain = (
                statement.continues and not self.task.unknown and self.lines[-1].role != "aside"
            )
            if not continues_the_chain and self.standard.is_aside(line):
                return "aside"
            if statement.of_a_piece and len(line.args) == 1:
                return "remark"
            raise
        self.standard.require_right_derivative(line, self.above)
        return "step"

    def _explained(self, fault: Fault, wrong: ReviewedLine) -> Fault:
        if isinstance(wrong.written, str) or fault.mistake == "ambiguous":
            return fault
        return diagnose(fault, meant(wrong.written), self.above, self.standard, self.task.symbols.names)
