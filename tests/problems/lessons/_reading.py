"""What the solvers of several lessons share."""

import re

import numpy as np

from tests.problems.shown import values


def the_one(problem, verdicts):
    """The option whose verdict is true. There must be exactly one."""
    (option,) = (option for option, verdict in zip(problem.key.options, verdicts, strict=True) if verdict)
    return option


def results(problem):
    """The value in which each option ends."""
    return [values(option)[-1] for option in problem.key.options]


def the_slip(problem, shown, due):
    """The one step whose result is not what is due from the steps before it."""
    return the_one(problem, [not np.allclose(got, want) for got, want in zip(shown, due, strict=True)])


def shape_by_running(problem, setup=""):
    """Fills each array that the statement names with noise, and asks NumPy."""
    rng = np.random.default_rng(0)
    named = re.findall(r"`(\w+)` has shape `\(([\d, ]+)\)`", problem.statement)
    names = {name: rng.normal(size=[int(n) for n in re.findall(r"\d+", sizes)]) for name, sizes in named}
    names["np"] = np
    exec(setup, names)
    try:
        return np.shape(eval(re.search(r"the shape of `(.+?)`", problem.statement)[1], names))
    except ValueError:
        return None
