"""The student's process: do what the grader asks, one request at a time."""

import builtins
import functools
import os
import pickle
import random
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import matplotlib.pyplot as plt
import numpy as np

import course
import course.checking.diagnosis.search.finding  # Loaded once here, and not in each forked process.
from autograder.sandbox import limits, wire
from autograder.sandbox.child.attempts import outcome_of
from autograder.sandbox.child.changes import Changes
from autograder.sandbox.child.shell import Shell, collector
from autograder.sandbox.means import ProbeTask
from course.checking.answer import Case, LocalAnswer, Outcome, StandIns, describe
from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.plain import Opaque, plain


def prepare() -> Shell:
    """A shell in which the course's own functions give nothing away."""
    for name in ("check", "hint", "solution"):
        setattr(course, name, functools.partial(_skipped, name))
    return Shell.start()


def _skipped(function: str, /, *_: Any, **__: Any) -> None:
    print(f"{function}() is skipped here during grading.")


def serve(shell: Shell, requests: IO[bytes], replies: IO[bytes], scratch: Path) -> None:
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    sys.path.append(str(scratch))
    # So that grading twice gives the same score.
    random.seed(0)
    np.random.seed(0)
    server = _Server(shell, requests, replies)
    server.reply("done", os.getpid())
    while True:
        try:
            name, *arguments = server.receive()
        except EOFError:
            return
        server.reply("done", getattr(server, name)(*arguments))


class _Server:
    def __init__(self, shell: Shell, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._shell, self._requests, self._replies = shell, requests, replies
        self._held: dict[str, tuple[LocalAnswer, dict[str, Any]]] = {}

    def receive(self) -> Any:
        return pickle.loads(wire.receive(self._requests))

    def reply(self, kind: str, content: Any) -> None:
        """`content` is JSON already if it is bytes."""
        encoded = content if isinstance(content, bytes) else wire.dumps(content)
        wire.send(self._replies, wire.listed([wire.dumps(kind), encoded]))

    def run(self, source: str, students: bool, shown: bool, testing: bool) -> list[Any]:
        collector.take()
        collector.testing = testing
        error = self._shell.execute(source, students=students, shown=shown)
        return [
            wire.pack_outcome(Outcome(raised=None if error is None else describe(error))),
            collector.take(),
        ]

    def hold(self, key: str, expression: str) -> list[Any]:
        """Keep an answer, and the names around it, as they are where its check stands in the notebook."""
        namespace = self._shell.user_ns
        try:
            answer = LocalAnswer(eval(expression, namespace))
            value = answer.value()
        except Exception as error:
            answer, value = LocalAnswer(...), Outcome(raised=describe(error))
        self._held[key] = answer, dict(namespace)
        return wire.pack_outcome(value)

    def call(self, key: str, cases: Sequence[Case], stand_ins: Sequence[str]) -> bytes:
        outcomes = self._answer(key).call(cases, self._callbacks(stand_ins))
        room = limits.MESSAGE // (len(cases) + 1)
        return wire.listed([_encoded_within(outcome, room) for outcome in outcomes])

    def search(self, key: str, goal: SearchGoal, stand_ins: Sequence[str]) -> list[Any]:
        return wire.pack_pointers(self._answer(key).search(goal, self._callbacks(stand_ins)))

    def uses(self, key: str, stop_at: Sequence[str]) -> list[str]:
        return list(self._answer(key).uses(stop_at))

    def changes(self) -> list[str]:
        return self._changes.since_last()

    def attempt(self, attempts: Sequence[ProbeTask]) -> list[tuple[int, str] | None]:
        return [outcome_of(attempt) for attempt in attempts]

    def reset(self, draws: bool) -> None:
        """Make way for a master. A student's notebook always gets a new process."""
        self._shell.reset(new_session=False)
        self._shell.draws, self._changes = draws, Changes(self._shell.user_ns)
        plt.close("all")

    def _answer(self, key: str) -> LocalAnswer:
        answer, names = self._held[key]
        self._shell.user_ns.clear()
        self._shell.user_ns.update(names)
        return answer

    def _callbacks(self, stand_ins: Sequence[str]) -> StandIns:
        return {name: functools.partial(self._call_back, name) for name in stand_ins}

    def _call_back(self, name: str, /, *arguments: Any, **named: Any) -> Any:
        """The reference stays with the grader, which works out each call."""
        self.reply("stand-in", [name, wire.pack(plain(arguments)), wire.pack(plain(named))])
        value, raised = self.receive()
        if raised:
            known = vars(builtins) | vars(np.linalg)
            raise next(known[kind] for kind in raised.kinds if kind in known)(raised.message)
        return value


def _encoded_within(outcome: Outcome, room: int) -> bytes:
    encoded = wire.dumps(wire.pack_outcome(outcome))
    if len(encoded) <= room:
        return encoded
    return wire.dumps(wire.pack_outcome(replace(outcome, value=Opaque("something far too large"))))
