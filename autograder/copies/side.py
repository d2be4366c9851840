"""One side of a comparison, as the page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise


@dataclass(frozen=True)
class Side:
    text: str
    is_code: bool = False
    marked: Sequence[tuple[int, int]] = ()
    """The stretches of a text that stand on another side too, in order and apart."""

    def stretches(self) -> list[tuple[str, bool]]:
        """All of the text, each part with whether it is marked."""
        cuts = pairwise([0, *chain.from_iterable(self.marked), len(self.text)])
        return [(self.text[start:end], place % 2 == 1) for place, (start, end) in enumerate(cuts)]
