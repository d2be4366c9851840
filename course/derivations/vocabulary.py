"""The names that a line may use, under every spelling that people give them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from course.derivations.spelling import ACCENTS, GREEK
from course.derivations.symbols import Symbols
from course.derivations.tree import Fault, Node

MAX_DEFINITION = 300

# What other books call the same thing. A declared or defined name comes first.
_OTHER_LETTERS = {
    "alpha": ("a", "b0", "b_0", "beta0", "beta_0", "β0", "β_0"),
    "beta": ("b", "b1", "b_1", "beta1", "beta_1", "β1", "β_1"),
    "b": ("beta", "β"),
    "e": ("epsilon", "ε", "eps"),
    "epsilon": ("eps", "e"),
    "lam": ("lambda", "lambda_", "lamda", "lmbda", "lamb", "l"),
    "sigma": ("sig", "s"),
    "eta": ("lr",),
    "x": ("X",),
    "X": ("x",),
    "y": ("Y",),
    "n": ("N",),
}
_ESTIMATED = ("alpha", "beta", "b", "e")
_OTHER_ACCENTS = {
    "bar": ("{}_mean", "{}mean", "mean_{}", "mu_{}", "μ_{}", "{}_avg"),
    "tilde": ("{}~", "~{}", "{}_c", "{}c", "{}_t", "{}t", "{}_til", "{}til", "{}_centred", "{}_centered"),
    "hat": (),
}
_OBJECTIVES = ("f", "g", "F", "J", "L", "Q", "S", "SSE", "sse", "RSS", "SSR", "Loss", "LHS")
_OBJECTIVE_OF_X = "y"
"""As in dy/dx."""


class Vocabulary:
    def __init__(self, symbols: Symbols, variable: str | None = None, objective: Node | None = None) -> None:
        """A bare ∇ or a prime differentiates by `variable`, and f or J stands for `objective`."""
        self.symbols, self.variable, self.objective = symbols, variable, objective
        self.definitions: dict[str, Node] = {}

    def define(self, name: str, formula: Node) -> None:
        """Takes in a name of the learner's own."""
        if sum(1 for _ in formula.walk()) > MAX_DEFINITION:
            raise Fault(f"What `{name}` stands for is too long.", "too_large")
        self.definitions[name] = formula
        vars(self).pop("spellings", None)

    def node(self, name: str) -> Node:
        formula = self.definitions.get(name) or (None if name in self._given else self.objective)
        return Node("named", (formula,), name) if formula else Node("name", text=name)

    def is_objective(self, word: str) -> bool:
        is_y = word == _OBJECTIVE_OF_X and self.variable == "x" and word not in self._given
        return self.objective is not None and (word in _OBJECTIVES or is_y)

    @cached_property
    def _given(self) -> tuple[str, ...]:
        return (*self.symbols.names, "I", *("n" if self.symbols.has_samples else ""))

    @cached_property
    def spellings(self) -> dict[str, tuple[str, bool]]:
        """For each spelling, the name, and whether it carries an index."""
        names = (*self._given, *self.definitions)
        table: dict[str, tuple[str, bool]] = {}
        # Where `b_hat` is a symbol of its own, b̂ is that, and not `b` with a hat.
        for name in sorted(names, key=lambda name: name.partition("_")[2] not in ACCENTS):
            per_sample = self.symbols.shape_of(self.node(name)) in (("n",), ("n", "1"))
            is_estimated = name in (*_ESTIMATED, self.variable)
            table = _spellings_of(name, self._labels, per_sample, is_estimated) | table
        return table | {name: (name, False) for name in names}

    @property
    def _labels(self) -> tuple[str, ...]:
        """Where every symbol is a number, an index only says which of many like problems is meant."""
        return ("",) if any(self.symbols.shapes.values()) else ("", "_i", "_j", "_k")

    def unknown(self, word: str) -> Fault:
        near = [name for name in self._given if _squashed(name) == _squashed(word) != "i"]
        listed = ", ".join(f"`{name}`" for name in self._given if name != "I" or self.symbols.has_matrices)
        advice = (
            f"Did you mean `{near[0]}`?"
            if near
            else f"You have {listed}. To use a name of your own, first write `let {word} = …`."
        )
        return Fault(f"`{word}` is not a symbol here. {advice}", "unknown_symbol")


@lru_cache(maxsize=512)
def _spellings_of(
    name: str, labels: tuple[str, ...], per_sample: bool, is_estimated: bool
) -> dict[str, tuple[str, bool]]:
    table: dict[str, tuple[str, bool]] = {}
    for index in ("", "_i", "i", "_j", "_k") if per_sample else labels:
        for spelling in _spell(name, index, is_estimated):
            table.setdefault(spelling, (name, per_sample and bool(index)))
    return table


def _spell(name: str, index: str, is_estimated: bool) -> Iterator[str]:
    stem, _, suffix = name.partition("_")
    for letter in (stem, GREEK.get(stem, stem), *_OTHER_LETTERS.get(stem, ())):
        if suffix in ACCENTS:
            forms = _accented(suffix)
        elif suffix:
            forms = (f"{{}}_{suffix}", f"{{}}{suffix}")
        else:
            forms = ("{}", *(_accented("hat") if is_estimated else ()))
        # The accent may stand before or after a subscript, as in x_tilde_i and x_i_tilde.
        bare = letter.rstrip("_01")
        for form in forms:
            yield form.format(bare) + letter.removeprefix(bare) + index
            yield form.format(letter + index)


def _accented(accent: str) -> tuple[str, ...]:
    written = (f"{{}}_{accent}", f"{{}}{accent}", f"{{}}{accent.title()}", f"{accent}_{{}}")
    return ("{}" + ACCENTS[accent], *written, *_OTHER_ACCENTS[accent])


def _squashed(name: str) -> str:
    return name.replace("_", "").lower()
