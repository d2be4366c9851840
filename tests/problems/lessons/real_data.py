import numpy as np

from tests.problems.lessons._solving import fit, only, with_ones
from tests.problems.shown import drawn, rows, run, solves, values


@solves
def interaction_from_two_lines(problem):
    x, y = np.concatenate(drawn(problem, "dots")).T
    named = {
        tuple(label.point): label.text for label in problem.picture.plots[0].labels if "g =" in label.text
    }
    g = np.repeat([int(named[tuple(ends[1])][-1]) for ends in drawn(problem, "dots")], 2)
    return fit(with_ones(x, g, g * x), y)


@solves
def prediction_with_logarithms(problem):
    y1, x1, y2, x2, x3 = values(problem.statement)
    across = np.log if r"\log x" in problem.statement else np.array
    up, back = (np.log, np.exp) if r"\log y" in problem.statement else (np.array, float)
    return back(np.polyval(np.polyfit(across([x1, x2]), up([y1, y2]), 1), across(x3)))


@solves
def harmonic_from_a_wave(problem):
    t, y = only(drawn(problem, "dots")).T
    return fit(with_ones(np.sin(2 * np.pi * t), np.cos(2 * np.pi * t)), y)


@solves
def autocorrelation_in_numpy(problem):
    return run(problem.statement)


@solves
def penalty_and_its_honest_error(problem):
    penalty, _, crossed, test = np.array(rows(problem.statement)[1:], dtype=float).T
    best = only(np.flatnonzero(crossed == crossed.min()))
    return np.array([penalty[best], test[best]])
