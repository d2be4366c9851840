"""Kill a student's process when it passes a limit."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

from autograder.sandbox import limits
from course.checking.answer import Raised

_LOOK_EVERY = 0.05
_WAITING_ON_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


@dataclass
class Clock:
    """Times one request. It counts CPU time and sleep, so a busy machine does not wind it on."""

    allowed: float
    used: float = 0.0
    paused: bool = False
    """The process is waiting for the grader."""


class Watchdog:
    def __init__(self, pid: int, is_overfull: Callable[[], bool]) -> None:
        self.clock: Clock | None = None
        self.cause: Raised | None = None
        self._process, self._is_overfull = psutil.Process(pid), is_overfull
        self._stopped, self._looking = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop_clock(self) -> Raised | None:
        with self._looking:
            self.clock = None
            return self.cause

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        last_clock, last_cpu = None, 0.0
        with suppress(psutil.Error):
            while not self.cause and not self._stopped.wait(_LOOK_EVERY):
                with self._looking:
                    clock, cpu = self.clock, sum(self._process.cpu_times()[:2])
                    if clock and clock is last_clock:
                        clock.used += cpu - last_cpu or (0.0 if clock.paused else self._slept())
                    last_clock, last_cpu = clock, cpu
                    self.cause = self._passed_limit(clock)
        if self.cause:
            kill_with_children(self._process.pid)

    def _slept(self) -> float:
        # Only Linux tells a process that sleeps from one that waits for a core.
        waiting = sys.platform == "linux" and self._process.status() in _WAITING_ON_THE_MACHINE
        return 0.0 if waiting else _LOOK_EVERY

    def _passed_limit(self, clock: Clock | None) -> Raised | None:
        if clock and clock.used > clock.allowed:
            says = f"it was stopped after {clock.allowed:g} seconds. Is there a loop that never ends?"
            return Raised(("TimeLimit",), says)
        if self._process.memory_info().rss > (most := limits.memory()):
            return Raised(("MemoryLimit",), f"it used more than {most // limits.MB} MB of memory.")
        if self._process.num_threads() > limits.THREADS:
            return Raised(("ThreadLimit",), f"it started more than {limits.THREADS} threads.")
        if self._is_overfull():
            says = f"it wrote more than {limits.DISK // limits.MB} MB or {limits.FILES} files."
            return Raised(("DiskLimit",), says)
        return None


def kill_with_children(pid: int) -> None:
    """Only an unconfined process can have children."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (*parent.children(recursive=True), parent):
            with suppress(psutil.Error):
                process.kill()
