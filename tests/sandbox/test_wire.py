import json

import numpy as np
import pytest

from autograder.sandbox import wire
from course.checking.answer import Outcome, Raised
from course.checking.diagnosis.faults import MOST_MARKED, Certainty, EditEffect, FaultKind, Pointer
from course.checking.plain import Opaque, plain


def across(packed):
    return json.loads(wire.dumps(packed))


@pytest.mark.parametrize(
    "value",
    [
        None,
        ...,
        True,
        -3,
        0.1 + 0.2,
        float("inf"),
        "β̂",
        ["array", "f"],
        (1, [2.0, {"a": ()}]),
        np.arange(6.0).reshape(2, 3).T,
        np.empty((0, 2)),
        np.array([True, False]),
        np.arange(3, dtype=np.int8),
        len,
    ],
    ids=repr,
)
def test_a_plain_value_arrives_as_it_was_sent(value):
    assert repr(wire.unpack(across(wire.pack(plain(value))))) == repr(plain(value))


def test_an_outcome_arrives_as_it_was_sent():
    outcome = Outcome(Opaque("a thing"), Raised(("KeyError", "LookupError"), "m", 2, "x[1]", "f"), "hi", (1,))
    assert wire.unpack_outcome(across(wire.pack_outcome(outcome)), arguments=2) == outcome


@pytest.mark.parametrize(
    "packed",
    [
        {"a": 1},
        10**30,
        ["array", "O", [1], "AAAAAAAAAAA="],
        ["array", "f", [2], "AAAAAAAAAAA="],
        ["array", "f", [0, 10**12], ""],
        ["opaque", 5],
        json.loads('["list", [' * 20 + "]]" * 20),
    ],
    ids=lambda packed: str(packed)[:30],
)
def test_anything_else_is_refused(packed):
    with pytest.raises(wire.MALFORMED):
        wire.unpack(packed)


def test_positions_that_are_not_arguments_are_dropped():
    assert wire.unpack_outcome([1, None, "", [0, 7, -1], False], arguments=2).changed == (0,)


def test_half_a_surrogate_pair_cannot_reach_a_page():
    assert wire.unpack(across("a\ud800")).encode() == b"a?"


def test_a_doubt_about_the_kind_of_fault_arrives():
    pointer = Pointer(
        "dot", 2, FaultKind.INDEX, effect=EditEffect.ADDS, is_kind_sure=False, other_kind=FaultKind.NAME
    )
    assert wire.unpack_pointers(across(wire.pack_pointers([pointer]))) == [pointer]


def test_every_marked_line_arrives_with_or_without_a_kind_of_fault():
    others = [Pointer("dot", 3 + i, None, Certainty.ONE_OF) for i in range(MOST_MARKED - 1)]
    pointers = [Pointer("dot", 2, FaultKind.SIGN, Certainty.ONE_OF), *others]
    assert wire.unpack_pointers(across(wire.pack_pointers(pointers))) == pointers
