"""The means of confinement, and what the probe attempts under them."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

STUDENTS_GROUP = 60705
"""Every separate user is in it, so a folder can be closed to them alone, as the Containerfile does."""


class Means(Enum):
    LANDLOCK = "landlock"
    SEPARATE_USER = "separate-user"
    SEATBELT = "seatbelt"
    UNCONFINED = "unconfined"


class Act(Enum):
    READ = auto()
    CREATE = auto()
    REMOVE = auto()
    ENTER = auto()
    CONNECT = auto()
    FORK = auto()
    SPAWN = auto()
    LIST_LIBRARIES = auto()


@dataclass(frozen=True)
class ProbeTask:
    act: Act
    wording: str
    """Ends the sentence "It could …"."""
    path: Path = Path()
    port: int = 0
    """On loopback."""
