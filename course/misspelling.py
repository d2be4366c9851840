"""Which name a person meant, when the one that they typed is not known."""

from collections.abc import Iterable


def closest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    import difflib  # Every lesson's first cell imports this module, and few need a suggestion.

    return next(iter(difflib.get_close_matches(typed, known, n=1, cutoff=likeness)), None)
