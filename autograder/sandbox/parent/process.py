"""The grader's end of one student's process."""

import json
import pickle
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, TypeVar

from autograder.errors import TeachError
from autograder.sandbox import limits, wire
from autograder.sandbox.parent.watchdog import Clock, Watchdog
from course.checking.answer import Raised, StandIns, describe
from course.checking.plain import Opaque, plain

Reply = TypeVar("Reply")

_CRASH = Raised(("Crash",), "the Python interpreter stopped.")


class Stopped(Exception):
    """The process is gone, through something that the code in it did."""

    def __init__(self, cause: Raised) -> None:
        super().__init__(cause.message)
        self.cause = cause


class SandboxError(TeachError):
    """A fault of the grading machine's. It must never become a student's zero."""


class Process:
    def __init__(
        self,
        requests: IO[bytes],
        replies: IO[bytes],
        is_overfull: Callable[[], bool],
        end: Callable[[], bool],
    ) -> None:
        """`end` kills the process, and tells whether someone else had done so."""
        self._requests, self._replies, self._end = requests, replies, end
        self.closed = False
        self.seconds = 0.0
        """What the last request took, as the time limits count."""
        try:
            kind, content = json.loads(wire.receive(replies))
        except (EOFError, OSError) as error:
            kind, content = wire.FAILED, "it ended without a word" if isinstance(error, EOFError) else error
        if kind == wire.FAILED:
            self._release()
            raise SandboxError(f"the process that runs notebooks did not start: {content}")
        self._watchdog = Watchdog(content, is_overfull)

    def ask(
        self,
        request: tuple[Any, ...],
        read: Callable[[Any], Reply],
        seconds: float,
        stand_ins: StandIns | None = None,
    ) -> Reply:
        """Send a request, and pass its reply through `read`."""
        clock = self._watchdog.clock = Clock(seconds)
        try:
            wire.send(self._requests, pickle.dumps(request))
            while True:
                message = wire.receive(self._replies, limits.MESSAGE)
                kind, content = json.loads(message)
                if kind == "done":
                    # A limit passed at the last moment is this request's, and not the next one's.
                    if self._watchdog.stop_clock():
                        raise EOFError
                    return read(content)
                wire.send(self._requests, _stand_in(stand_ins or {}, clock, len(message), *content))
        except (EOFError, OSError, *wire.MALFORMED) as error:
            if self.close() and not self._watchdog.cause:
                raise SandboxError("its process was killed from outside; is memory short?") from error
            raise Stopped(self._watchdog.cause or _CRASH) from error
        finally:
            self.seconds = clock.used

    def close(self) -> bool:
        if self.closed:
            return False
        self.closed = True
        self._watchdog.stop()
        return self._release()

    def _release(self) -> bool:
        killed = self._end()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        return killed


def _stand_in(
    stand_ins: Mapping[str, Any], clock: Clock, size: int, name: str, arguments: Any, named: Any
) -> bytes:
    """One call of a reference on the student's behalf, on the student's clock."""
    reference, started = stand_ins[name], time.thread_time()
    clock.paused = True
    try:
        if size > limits.STAND_IN_INPUT:
            raise MemoryError("these inputs are too large for a check")
        with warnings.catch_warnings(action="ignore"):  # They would reach the instructor's terminal.
            value = reference(*wire.unpack(arguments), **wire.unpack(named))
        if isinstance(plain(value), Opaque):
            raise MemoryError("this result is too large for a check")
        return pickle.dumps((value, None))
    except Exception as error:
        return pickle.dumps((None, describe(error)))
    finally:
        clock.paused = False
        clock.used += time.thread_time() - started
