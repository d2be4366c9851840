"""The kinds of fault that a line can have, and what is said of each. Nothing here gives the fix."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

MOST_MARKED = 4


class FaultKind(Enum):
    """What the verdict says of the line, and the question that the first hint asks."""

    OPERATOR = (
        "an operator is not the right one",
        "Read the line aloud beside the formula. What does each operator do to the things on either side?",
    )
    SIGN = (
        "a sign is wrong",
        "Work the line by hand on the case that `check` shows. Which term pushes the result the wrong way?",
    )
    ORDER = (
        "two things are in the wrong order",
        "For each pair on the line: does it matter which comes first, and which does the exercise put first?",
    )
    BRACKETS = (
        "the right steps are grouped wrongly, so they happen in the wrong order",
        "Python does brackets first, then `**`, then `*`, `/` and `@`, then `+` and `-`. Number the steps "
        "of the line in that order, and then those of the formula.",
    )
    CONSTANT = ("a fixed value is wrong", "Find each fixed value of the line in the exercise's text.")
    NAME = (
        "a variable is not the one that is needed there",
        "Say in words what each name on the line holds at that moment. Is that what the formula has there?",
    )
    FUNCTION = (
        "a function is not the one that is needed, or is not called as it must be",
        "Try each call of the line on a small array in a new cell. Does it do what you meant?",
    )
    INDEX = (
        "an index picks the wrong entries",
        "Print what each pair of square brackets picks out. Rows come first, and positions count from 0.",
    )
    BOUND = (
        "a loop or a slice does not cover the right positions",
        "Write out the positions that it visits on the case that `check` shows, and those that it should.",
    )
    AXIS = (
        "a step runs along the wrong axis",
        "Should the step give one number in all, one for each row, or one for each column? Print its shape.",
    )
    SHAPE = (
        "a size or a shape is wrong",
        "Write the shape under each part of the line, for an input whose sizes all differ.",
    )
    TRANSPOSE = (
        "rows and columns are the wrong way round",
        "Write the shape under each matrix on the line. Which one has its rows where its columns should be?",
    )
    COMPARISON = (
        "a test does not ask the right question",
        "Take one case where the test should hold and one where it should not, and work out each by hand.",
    )
    QUANTITY = (
        "a part of the line works out the wrong quantity",
        "Say in words what each part of the line is meant to be. Then print it, on the case shown.",
    )
    MISSING_STEP = (
        "a step is missing",
        "List the steps of the formula, and tick each one off in your code. Which is left over?",
    )
    EXTRA_STEP = (
        "there is a step too many",
        "Find each step of the line in the formula. Which one is not there, or has been done already?",
    )
    ACCUMULATION = (
        "the new value is not combined rightly with what the earlier turns built up",
        "After two turns of the loop, what should the variable hold, and what does it hold?",
    )
    START = (
        "a value that the loop builds on does not get the right start",
        "What must the variable hold before the first turn, so that the first turn gives the right value?",
    )
    PLACE = (
        "the line is in the wrong place, so it runs too often, too seldom or at the wrong moment",
        "Indentation decides what belongs to a loop or an `if`. How often should this line run, and when?",
    )
    COUNTER = (
        "the variable that controls the loop does not change as it should",
        "Which variable in the loop's test has to change, and where does it?",
    )
    RESULT_DROPPED = (
        "a result is worked out and then lost",
        "Most operations make a new value and leave the old one as it was. Where does the new value go?",
    )
    SHARED = (
        "an array or a list is changed in place while something else still needs it as it was",
        "`b = a`, a slice and `[row] * n` make no copy. Which other name sees what this line changes?",
    )
    INTEGERS = (
        "whole numbers are made or kept where fractions are needed",
        "An array of integers stays one, and so does a copy of it. Print the `dtype` on the case shown.",
    )
    TYPE = (
        "a value is not of the type that is needed (number, list, array or table)",
        "Print the `type` of each part of the line, and of what the exercise asks for.",
    )
    RAISING = (
        "the error is not raised as the exercise asks",
        "Which error does the exercise name, and which Python word stops a function with an error?",
    )

    @property
    def mistake(self) -> str:
        """The name under which a report counts it."""
        others = {"shared": "changed_in_place", "integers": "cut_to_integers"}
        name = self.name.lower()
        return others.get(name) or (name if "_" in name else f"wrong_{name}")


class EditEffect(Enum):
    """What the mend does with the index, the function or whatever else its kind of fault speaks of."""

    ALTERS = auto()
    ADDS = auto()
    REMOVES = auto()
    RESTORES = auto()
    REDIRECTS = auto()
    """It puts to use what was worked out already, or exchanges arguments. No step is lacking."""


_SAID_OF_AN_EFFECT = {
    (FaultKind.INDEX, EditEffect.ADDS): "an index is missing, so the wrong entries are used",
    (FaultKind.INDEX, EditEffect.REMOVES): "there is an index too many",
    (FaultKind.BOUND, EditEffect.ADDS): "the positions that are covered are not the right ones",
    (FaultKind.AXIS, EditEffect.ADDS): "a step is not told which axis to run along",
    (FaultKind.FUNCTION, EditEffect.ADDS): "an operator stands where a function is needed",
    (FaultKind.CONSTANT, EditEffect.REMOVES): "a fixed number is added or subtracted that does not belong",
    (FaultKind.SHARED, EditEffect.ADDS): "no copy is made, so a change in one place shows in another too",
    (FaultKind.SHARED, EditEffect.RESTORES): "an input is overwritten, though later turns need it as it was",
}


class Certainty(Enum):
    """Of the line. Its kind of fault can be in doubt though the line is not."""

    SURE = auto()
    NOT_ALONE = auto()
    """The line is faulty, and so is another that cannot be told for sure."""
    ONE_OF = auto()
    """One line has to change, and it could be any of those marked."""
    SOME_OF = auto()
    """One change is not enough, and none of the marked lines is sure to need one."""

    @property
    def is_in_doubt(self) -> bool:
        return self in (Certainty.ONE_OF, Certainty.SOME_OF)


@dataclass(frozen=True)
class Pointer:
    """A line of the learner's code."""

    function: str
    line: int
    kind: FaultKind | None = None
    """None for a line that is only known to have raised, to hold a named mistake or to adjoin a suspect."""
    certainty: Certainty = Certainty.SURE
    nearer: tuple[str, ...] = ()
    """Hints that close in on the fault, in the learner's own code."""
    removes: str = ""
    """The function whose call has to go, if that is the fault."""
    effect: EditEffect = EditEffect.ALTERS
    is_kind_sure: bool = True
    other_kind: FaultKind | None = None
    """That of another edit which mends the same line."""

    @property
    def fault(self) -> str:
        assert self.kind
        return _SAID_OF_AN_EFFECT.get((self.kind, self.effect), self.kind.value[0])

    @property
    def likely_faults(self) -> str:
        return f"{self.fault}; or else {self.other_kind.value[0]}" if self.other_kind else self.fault

    @property
    def hints(self) -> tuple[str, ...]:
        return (f"About line {self.line}: {self.kind.value[1]}", *self.nearer) if self.kind else ()


def say_faults(pointers: Sequence[Pointer]) -> list[str]:
    clauses = list(dict.fromkeys(map(_say_suspect, (pointer for pointer in pointers if pointer.kind))))
    certainties = {pointer.certainty for pointer in pointers if pointer.kind}
    if Certainty.SOME_OF in certainties:
        which = "a marked line" if clauses[1:] else "the marked line"
        return [f"There seems to be more than one fault, though {which} may be sound. {_say_maybe(clauses)}"]
    if Certainty.ONE_OF in certainties:
        return [" ".join([_say_either(clauses, [p for p in pointers if p.kind]), *_say_otherwise(pointers)])]
    more = ["Mend that and check again: there may be one more fault."] * (Certainty.NOT_ALONE in certainties)
    return [*dict.fromkeys(_say_faulty_line(pointer) for pointer in pointers if pointer.kind), *more]


def _say_suspect(pointer: Pointer) -> str:
    return f"line {pointer.line}, {pointer.likely_faults}"


def _say_maybe(clauses: Sequence[str]) -> str:
    first, *others = clauses
    return " ".join([f"It may be that on {first}.", *(f"Or perhaps on {clause}." for clause in others)])


def _say_faulty_line(pointer: Pointer) -> str:
    if pointer.is_kind_sure:
        return f"On line {pointer.line}, {pointer.fault}."
    return f"Line {pointer.line} has a fault. Probably {pointer.likely_faults}."


def _say_either(clauses: Sequence[str], suspects: Sequence[Pointer]) -> str:
    if len(clauses) == 1:
        return f"Probably on {clauses[0]}."
    if not all(pointer.is_kind_sure for pointer in suspects):
        lines = " or ".join(dict.fromkeys(f"line {pointer.line}" for pointer in suspects))
        faults = {pointer.likely_faults for pointer in suspects}
        if len(faults) == 1:
            return f"Either {lines} has to change. Probably {faults.pop()}."
        return f"The slip could be in more than one place. {_say_maybe(clauses)}"
    if len({pointer.fault for pointer in suspects}) == 1:
        earlier = "".join(f"line {pointer.line} or " for pointer in suspects[:-1])
        return f"Either on {earlier}{clauses[-1]}."
    return f"The slip could be in more than one place. Either on {'; or on '.join(clauses)}."


def _say_otherwise(pointers: Sequence[Pointer]) -> list[str]:
    """Of the lines that have no kind of fault: those that a suspect builds on, and those that build on it."""
    suspects = {pointer.line for pointer in pointers if pointer.kind}
    others = [pointer.line for pointer in pointers if not pointer.kind]
    earlier = " and ".join(f"line {line}" for line in others if line < max(suspects))
    later = " or ".join(f"line {line}" for line in others if line > max(suspects))
    steps = [f"check what comes from {earlier}"] * bool(earlier) + [f"see how {later} uses it"] * bool(later)
    those = "that line is as you meant it" if len(suspects) == 1 else "those lines are as you meant them"
    return [f"If {those}, {', and '.join(steps)}."] if steps else []
