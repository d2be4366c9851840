import numpy as np

from tests.problems.lessons._reading import shape_by_running
from tests.problems.lessons._solving import block, numbers_by_row, only
from tests.problems.shown import arrays, drawn, run, solves, values


@solves
def eigenvalues_from_one_eigenvector(problem):
    A, v = arrays(problem.statement)
    eigenvalues, eigenvectors = np.linalg.eigh(A)
    alignment = abs(v @ eigenvectors)
    assert alignment.min() < 1e-9
    return eigenvalues[np.argsort(-alignment)]


@solves
def stretches_from_an_ellipse(problem):
    A = np.column_stack([tip for _, tip in drawn(problem, "arrow")]) @ [[0.6, 0.8], [-0.8, 0.6]]
    asked = problem.statement.split("Find")[1]
    matrix = A.T @ A if "top" in asked else A
    if "condition" in asked:
        return np.linalg.cond(matrix)
    return np.linalg.eigvalsh(matrix)[::-1] if "eigenvalues" in asked else np.linalg.svd(matrix)[1]


@solves
def svd_shapes(problem):
    return shape_by_running(problem, block(problem.statement))


@solves
def fit_along_singular_vectors(problem):
    sigma, Vt, y = map(np.array, zip(*numbers_by_row(problem.statement).values(), strict=True))
    np.testing.assert_allclose(Vt @ Vt.T, np.eye(2), atol=1e-12)
    X = np.diag(sigma) @ Vt
    if "ridge" in problem.statement:
        return np.linalg.solve(X.T @ X + values(problem.statement)[-1] * np.eye(2), X.T @ y)
    return np.linalg.pinv(X) @ y


@solves
def low_rank_error_in_numpy(problem):
    return run(problem.statement)


@solves
def share_of_variance_kept(problem):
    sigma = only(arrays(problem.statement))
    count = values(problem.statement.split("on the first")[1].split("principal")[0]) or [1]
    scores = np.vstack([np.diag(sigma), -np.diag(sigma)]) / np.sqrt(2)
    return scores[:, : int(count[0])].var(axis=0).sum() / scores.var(axis=0).sum()
