"""What a derivation must show on its way. That is judged by a line's form, so padding shows nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Protocol

from course.derivations.task import Gauge
from course.derivations.tree import Node, negated, number, ordered, product, terms

_ZERO, _MINUS_ONE = number(0), negated(number(1))


class Milestone(Protocol):
    @property
    def wording(self) -> str:
        """Completes "Show …", without giving the line away."""

    @property
    def forms(self) -> tuple[str, ...]: ...

    def shown_by(self, line: Node, gauge: Gauge) -> bool:
        """The line is true: it is a step, or a side calculation."""


class Shows:
    """A line holds one of the forms: an equation, terms kept apart, neighbouring factors, or a derivative."""

    def __init__(self, wording: str, form: str, *others: str) -> None:
        self.wording, self.forms = wording, (form, *others)

    def shown_by(self, line: Node, gauge: Gauge) -> bool:
        return any(_holds(line, gauge.task.formula(form), gauge) for form in self.forms)


@dataclass(frozen=True)
class DerivativeTaken:
    """For a first line `diff(sum(…), b) = 0`: the derivative, or a constant multiple, not yet solved."""

    wording: str = "the derivative worked out, with any sums still in it and the unknown not yet alone"
    forms: tuple[str, ...] = ()

    def shown_by(self, line: Node, gauge: Gauge) -> bool:
        sides = [side for side in line.args if not side.has("diff")]
        sides += [_ZERO] * (len(sides) < len(line.args))
        return any(self._is_derivative(left, right, gauge) for left, right in combinations(sides, 2))

    @staticmethod
    def _is_derivative(left: Node, right: Node, gauge: Gauge) -> bool:
        task = gauge.task
        gap, derivative = _difference(left, right), _difference(*task.start.args[:2])
        sums = _sums(gap)
        ratio = gauge.ratio(gap, derivative)
        in_means = gauge.ratio(Node("sum", (gap,)), derivative)
        if any(task.unknown in task.symbols.free_names(total) for total in sums):
            return bool(ratio or in_means)
        # Divided by n, it is still unsolved only if a mean multiplies the unknown.
        products = (node.args for node in gap.walk() if node.op == "product")
        if any(Node("name", text=task.unknown or "") in args and set(args) & set(sums) for args in products):
            ratio = ratio or in_means
        # The last line, multiplied up again, would still hold its division.
        divides = any(node.op in ("/", "inv") and node.args[-1].names() for node in gap.walk())
        as_it_comes = ratio in (1, -1) and _ZERO in (left, right)
        return bool(ratio and not divides and (sums or as_it_comes or not _sums(derivative)))


def _sums(formula: Node) -> list[Node]:
    return [node for node in formula.walk() if node.op in ("sum", "mean", "norm") or "@" in node.text]


def _difference(left: Node, right: Node) -> Node:
    return Node("+", (left, negated(right)))


def _holds(line: Node, form: Node, gauge: Gauge) -> bool:
    if len(form.args) > 1:
        return any(
            all(_is_side(side, model, sign, gauge) for side, model in zip(pair, form.args, strict=False))
            for pair in permutations(line.args, 2)
            for sign in (1, -1)
        )
    model = form.args[0]
    if model.op == "+":
        return _has_terms(line, model, gauge)
    if model.op == "diff":
        derivatives = (node for node in line.walk() if (node.op, node.text) == ("diff", model.text))
        # A sum must have its terms, or the first line respelt would pass for itself multiplied out.
        wanted, inner = model.args[0], (node.args[0] for node in derivatives)
        return any(
            gauge.ratio(f, wanted) and (wanted.op != "+" or _has_terms(f, wanted, gauge)) for f in inner
        )
    return any(_has_factors(node, model, gauge) for node in line.walk())


def _is_side(side: Node, model: Node, sign: int, gauge: Gauge) -> bool:
    if model == _ZERO:
        return side == _ZERO
    return (
        len(terms(side)) == len(terms(model))
        and len(side.names()) <= len(model.names())
        and _terms_match(terms(side), terms(model), sign, gauge)
    )


def _has_terms(part: Node, model: Node, gauge: Gauge) -> bool:
    wanted = [term for term in terms(model) if term != _ZERO]
    for found in (terms(node) for node in part.walk() if node.op == "+"):
        # A 0 shows something only in the place of the term that gave it.
        zeros = [i for i, term in enumerate(terms(model)) if term == _ZERO]
        if zeros and not (len(found) == len(terms(model)) and all(gauge.is_zero(found[i]) for i in zeros)):
            continue
        ratios = filter(None, {gauge.ratio(term, wanted[0]) for term in found})
        if any(_terms_match(found, wanted, ratio, gauge) for ratio in ratios):
            return True
    return False


def _terms_match(found: Sequence[Node], wanted: Sequence[Node], ratio: float, gauge: Gauge) -> bool:
    """Writing c + c for 2c takes nothing apart, unless the form does the same."""
    repeats = len(set(wanted)) < len(wanted)
    unused = list(found if repeats else {ordered(term): term for term in found}.values())
    for model in wanted:
        match = next((term for term in unused if gauge.ratio(term, model) == ratio), None)
        if match is None:
            return False
        unused.remove(match)
    return True


def _has_factors(node: Node, model: Node, gauge: Gauge) -> bool:
    found, wanted = ([factor for factor in _factors(part) if factor.names()] for part in (node, model))
    # A number that the form keeps as a factor of its own must stand apart in the line too.
    for apart in (factor for factor in _factors(model) if not factor.names()):
        if not any(gauge.ratio(factor, apart) in (1, -1) for factor in _factors(node)):
            return False
    if "@" in model.text:
        runs = (found[i : i + len(wanted)] for i in range(len(found) - len(wanted) + 1))
        return any(all(map(_is_factor, run, wanted, [gauge] * len(run))) for run in runs)
    return len(found) >= len(wanted) and all(
        any(_is_factor(factor, each, gauge) for factor in found) for each in wanted
    )


def _is_factor(factor: Node, model: Node, gauge: Gauge) -> bool:
    if factor.has("diff") and not model.has("diff"):
        return False  # A derivative that is not worked out has the value, and shows nothing of it.
    ratio = gauge.ratio(factor, model)
    if not ratio or model.op == "neg":
        return ratio == 1
    bracket = next((node for node in model.walk() if node.op == "+"), None)
    return _has_terms(factor, bracket, gauge) if bracket else len(factor.names()) <= len(model.names())


def _factors(node: Node) -> Iterator[Node]:
    """However they are bracketed. A minus or a −1 belongs to the factor that follows it."""
    if node.op == "neg" and node.args[0].op == "product":
        first, *others = node.args[0].args
        yield from _factors(product(negated(first), *others))
    elif node.op == "product":
        flat = [factor for arg in node.args for factor in _factors(arg)]
        for before, factor in zip([node, *flat], flat, strict=False):
            yield negated(factor) if before == _MINUS_ONE else factor
    else:
        yield node
