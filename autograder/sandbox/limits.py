"""What one submission may use."""

import sys
from dataclasses import dataclass

MB = 2**20

MEMORY = 1024 * MB
ADDRESS_SPACE = 3072 * MB
"""The kernel's own stop, for what is allocated faster than the watchdog looks."""
THREADS = 64
OPEN_FILES = 32
FILE_SIZE = 32 * MB
DISK = 128 * MB
FILES = 1000
CELL_TEXT = 50_000
CELL_OUTPUT = 4 * MB
NOTEBOOK_OUTPUT = 16 * MB
MESSAGE = 16 * MB
STAND_IN_INPUT = 128 * 1024


def memory() -> int:
    """MEMORY, or less if the grader itself is held to less: students' processes inherit its limit."""
    if sys.platform == "linux":
        import resource

        if (most := resource.getrlimit(resource.RLIMIT_DATA)[0]) != resource.RLIM_INFINITY:
            return min(most, MEMORY)
    return MEMORY


@dataclass(frozen=True)
class TimeLimits:
    """Seconds spent computing or asleep. Time spent waiting for a free core does not count."""

    answer: float = 10
    """An answer's cell, and each batch of calls that a check makes."""
    own_cell: float = 5
    own_cells: float = 20
    """All of a student's own cells together."""
    given: float = 30
    """A cell of the instructor's, as in nbgrader."""
