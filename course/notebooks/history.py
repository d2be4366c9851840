"""What this kernel has run. A saved notebook cannot tell: its prompts and outputs outlive the kernel."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell


@dataclass
class History:
    """A cell is known by its source, since only some editors tell the kernel its id."""

    succeeded: dict[str, bool] = field(default_factory=dict)
    """Whether each cell's latest run ended without an error. The latest cell is last."""
    began: dict[str, float] = field(default_factory=dict)
    """When each cell's latest run began, as a Unix time."""
    origins: dict[str, str] = field(default_factory=dict)
    """The cell that gave each name its value."""
    _namespace: dict[str, object] = field(default_factory=dict)
    # Each running cell, with the namespace that it found. A magic can run one cell inside another.
    _running: list[tuple[str, dict[str, object]]] = field(default_factory=list)

    def watch(self, shell: InteractiveShell) -> None:
        self._namespace = shell.user_ns
        # IPython ignores a second registration.
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def source_of(self, name: str, value: object) -> str | None:
        """The cell that gave `name` this very value, if that is known."""
        given = (value, *value[-1:]) if type(value) is tuple else (value,)  # A quiz puts the id before it.
        if name not in self._namespace or not any(self._namespace[name] is each for each in given):
            return None
        if self._running and name in _bound_by(running := self._running[-1][0]):
            return running
        return self.origins.get(name)

    def _before(self, info: ExecutionInfo) -> None:
        self.began[source := info.raw_cell or ""] = time.time()
        self._running.append((source, dict(self._namespace)))

    def _after(self, result: ExecutionResult | None) -> None:
        # The cell that began the watch, and an empty cell, end without having begun.
        source, before = self._running.pop() if self._running else ("", self._namespace)
        if result is None or result.info is None:
            return
        source = source or result.info.raw_cell or ""
        self.succeeded.pop(source, None)
        self.succeeded[source] = result.success
        # A cell that fails may have bound some names. One that succeeds may bind the same object again.
        changed = {name for name, value in self._namespace.copy().items() if before.get(name) is not value}
        self.origins |= dict.fromkeys(changed | _bound_by(source) if result.success else changed, source)
        self.origins = {name: cell for name, cell in self.origins.items() if name in self._namespace}


def _bound_by(source: str) -> frozenset[str]:
    from course.notebooks.names import names_in

    return names_in(source).bound


history = History()
