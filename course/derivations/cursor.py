"""A place in the tokens of one step, and what to say when the step cannot be read from there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from course.derivations import functions
from course.derivations.tokens import Token
from course.derivations.tree import Fault, Node
from course.derivations.vocabulary import Vocabulary

MAX_LINE_LENGTH = 300
MAX_NESTING = 30
_MAX_EFFORT = 2000


class TokenCursor:
    def __init__(self, tokens: Sequence[Token], text: str, vocabulary: Vocabulary) -> None:
        self.tokens, self.text, self.vocabulary = tokens, text, vocabulary
        self.at = self.depth = self.effort = 0
        self.whole = text[tokens[0].start : tokens[-1].end] if tokens else ""
        if len(self.whole) > MAX_LINE_LENGTH:
            raise Fault(f"It is longer than {MAX_LINE_LENGTH} characters. Take a smaller step.", "too_large")
        opened, closed = (sum(map(self.whole.count, marks)) for marks in ("([{", ")]}"))
        if opened != closed:
            raise Fault(f"`{self.whole}` opens {opened} brackets and closes {closed}.", "unreadable")

    @property
    def _next(self) -> Token:
        return self._ahead(0)

    def _ahead(self, distance: int) -> Token:
        at = self.at + distance
        return self.tokens[at] if at < len(self.tokens) else Token("sign", "", len(self.text), len(self.text))

    def _advance(self) -> Token:
        self.at += 1
        return self._ahead(-1)

    def _sees(self, *signs: str) -> bool:
        return self._next.is_sign(*signs)

    def _take(self, *signs: str) -> str:
        return self._advance().text if self._sees(*signs) else ""

    def _spaced(self, at: int) -> bool:
        return self.tokens[at].start > self.tokens[at - 1].end

    def _since(self, first: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[self.at - 1].end]

    def _sourced(self, node: Node, first: int) -> Node:
        return Node(node.op, node.args, node.text, self._since(first), node.indexed)

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        """Reading ahead and going back is counted too, since nested, it would take exponential time."""
        self.depth, self.effort = self.depth + 1, self.effort + 1
        if self.depth > MAX_NESTING or self.effort > _MAX_EFFORT:
            raise too_deep()
        yield
        self.depth -= 1

    def _unexpected(self) -> Fault:
        token = self._next
        if token.kind in ("unknown", "prose"):
            if len(token.text) > 1 and self.text[token.end :].startswith("("):
                return no_function(token.text)
            return self.vocabulary.unknown(token.text)
        if token.kind == "sign" and token.text and token.text not in "=+-**/@^·,)]}'ᵀ|":
            return Fault(f"The character {token.text!r} is not part of the notation.", "unreadable")
        if token.is_sign("=", "") and (self.at == 0 or self._ahead(-1).is_sign("=")):
            return Fault("An `=` has nothing on one side.", "unreadable")
        return Fault(
            f"`{self.whole}` is not a formula. Look for a missing or doubled operator.", "unreadable"
        )


def no_function(name: str) -> Fault:
    return Fault(
        f"`{name}` is not a function here. The functions are {functions.LISTED}.", "unknown_function"
    )


def too_deep() -> Fault:
    return Fault(f"It is nested more than {MAX_NESTING} deep. Take a smaller step.", "too_large")
