import numpy as np

from tests.problems.lessons._reading import results, shape_by_running
from tests.problems.lessons._solving import block, fit, only, step_that_differs, with_ones
from tests.problems.shown import drawn, solves, values


@solves
def remaining_residuals(problem):
    x, *known = values(problem.statement)
    X = with_ones(x)
    return np.linalg.solve(X[2:].T, -X[:2].T @ known)


@solves
def hat_matrix_shapes(problem):
    n, p = map(int, values(problem.statement)[:2])
    return shape_by_running(problem, f"X, y = np.eye({n}, {p + 1}), np.ones({n})\n{block(problem.statement)}")


@solves
def r_squared_of_a_drawn_line(problem):
    x, y = only(drawn(problem, "dots")).T
    line = only(mark.points[0] for mark in problem.picture.plots[0].marks if mark.style == "orange")
    return 1 - np.mean((y - np.interp(x, *line.T)) ** 2) / y.var()


@solves
def adjusted_r_squared_slip(problem):
    n, p, ssr, sse = values(problem.statement)
    sst, free, centred, _ = results(problem)
    return step_that_differs(problem, ssr + sse, n - (p + 1), n - 1, 1 - (sse / free) / (sst / centred))


@solves
def pull_of_one_response(problem):
    x, at, rise, _ = values(problem.statement)
    before, after = (fit(with_ones(x), y) @ [1, at] for y in (x**2, x**2 + rise * (x == at)))
    return after - before


@solves
def residual_plot_pattern(problem):
    fitted, e = only(drawn(problem, "dots")).T
    sizes, thirds = np.sort(abs(e)), sorted([np.std(e[:12]), np.std(e[-12:])])
    seen = {
        "curved": np.var(np.polyval(np.polyfit(fitted, e, 2), fitted)) > 0.6 * e.var(),
        "One sample": sizes[-1] > 2 * sizes[-2],
        "two groups": sizes[0] > 0.3 * sizes[-1],
    }
    seen["grows"] = not seen["One sample"] and not seen["curved"] and thirds[1] > 2 * thirds[0]
    seen["Nothing"] = not any(seen.values())
    return only(option for option in problem.key.options for words in seen if seen[words] and words in option)
