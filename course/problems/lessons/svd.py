"""Lesson 16."""

import math

import numpy as np

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    code,
    require,
    table,
)
from course.problems.lessons._paper import spoken
from course.problems.lessons._writing import Shape, differing, literal, shape_problem
from course.problems.tex import added, decimal, exact, factor, squares

families = Families("16-svd")


@families.add("Both eigenvalues from one eigenvector", Skill.CALCULATE)
def eigenvalues_from_one_eigenvector(draw: Draw) -> Problem:
    v = np.array(draw.one_of([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])) * [1, draw.one_of([-1, 1])]
    w, second, weight = np.array([-v[1], v[0]]), draw.whole(-5, 9, but=[0]), draw.whole(-3, 3, but=[0])
    A, first = second * np.eye(2) + weight * np.outer(v, v), second + weight * (v @ v)
    require(first and abs(A).max() <= 12)
    return Problem(
        rf"The symmetric matrix $$\mathbf{{A}} = {exact(A)}$$ has the eigenvector "
        rf"$\mathbf{{v}} = {exact(v)}$. Give both of its eigenvalues, with that of $\mathbf{{v}}$ first.",
        NumbersKey(
            [first, second],
            Wrong(
                "diagonal",
                np.diag(A),
                "That is the diagonal. It holds the eigenvalues only when the other entries are 0.",
            ),
            Wrong(
                "image",
                A @ v,
                r"That is $\mathbf{A}\mathbf{v}$. By what number has $\mathbf{v}$ been multiplied?",
            ),
            Wrong(
                "swapped",
                [second, first],
                r"The first number must be the one by which $\mathbf{A}$ multiplies $\mathbf{v}$.",
            ),
        ),
        [
            rf"Multiply, and see what multiple of $\mathbf{{v}}$ comes out: "
            rf"$\mathbf{{A}}\mathbf{{v}} = {exact(A @ v)} = {first} {exact(v)}$.",
            f"A symmetric matrix has eigenvectors at right angles. In the plane, that leaves only one "
            rf"direction for the other. Swap the entries of $\mathbf{{v}}$ and change one sign, and you have "
            rf"$\mathbf{{w}} = {exact(w)}$.",
            rf"Then $\mathbf{{A}}\mathbf{{w}} = {exact(A @ w)} = {second} {exact(w)}$. So the eigenvalues "
            f"are ${exact([first, second])}$.",
        ],
    )


@families.add("Reading an ellipse", Skill.PICTURE)
def stretches_from_an_ellipse(draw: Draw) -> Problem:
    along = np.array(
        draw.one_of([(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (-1, 2), (3, 1), (3, -1)])
    )
    short, long = sorted(draw.distinct(range(1, 8), 2))
    tips = np.array([long * along, short * np.array([-along[1], along[0]])])
    squared = (tips**2).sum(axis=1)
    require(squared[0] <= 50 and squared[1] > 1)
    sigma, kappa = np.sqrt(squared), long / short
    angles = np.linspace(0, 2 * np.pi, 97)
    paper = plane(WHOLE, 7.5)
    paper.line(np.column_stack([np.cos(angles), np.sin(angles)]) @ tips, "blue thin")
    for tip in tips:
        paper.arrow((0, 0), tip, "orange")
    asked, reason, key = draw.one_of(
        [
            (
                r"the singular values of $\mathbf{A}$, largest first",
                "So they are",
                NumbersKey(
                    sigma,
                    Wrong(
                        "squared",
                        squared,
                        "Those are the squared lengths, which are the eigenvalues of "
                        r"$\mathbf{A}^\top \mathbf{A}$.",
                    ),
                    Wrong(
                        "whole_axes",
                        2 * sigma,
                        "Those are the whole axes. The circle has radius 1, so measure from the centre.",
                    ),
                ),
            ),
            (
                r"the eigenvalues of $\mathbf{A}^\top \mathbf{A}$, largest first",
                r"The eigenvalues of $\mathbf{A}^\top \mathbf{A}$ are their squares,",
                NumbersKey(
                    squared,
                    Wrong("not_squared", sigma, r"Those are the singular values of $\mathbf{A}$ itself."),
                ),
            ),
            (
                r"the condition number of $\mathbf{A}$",
                f"The condition number is the largest divided by the smallest: ${exact(sigma[0])}$ divided "
                f"by ${exact(sigma[1])}$, which is",
                NumbersKey(
                    kappa,
                    Wrong(
                        "squared",
                        kappa**2,
                        "You divided the squared lengths. That gives the condition number of "
                        r"$\mathbf{A}^\top \mathbf{A}$.",
                    ),
                    Wrong(
                        "upside_down",
                        1 / kappa,
                        "A condition number is at least 1: the largest stretch goes on top.",
                    ),
                ),
            ),
            (
                r"the condition number of $\mathbf{A}^\top \mathbf{A}$",
                rf"$\mathbf{{A}}^\top \mathbf{{A}}$ stretches by their squares, so its condition number is "
                f"{squared[0]} divided by {squared[1]}, which is",
                NumbersKey(
                    kappa**2,
                    Wrong("not_squared", kappa, r"That is the condition number of $\mathbf{A}$ itself."),
                    Wrong(
                        "upside_down",
                        1 / kappa**2,
                        "A condition number is at least 1: the largest stretch goes on top.",
                    ),
                ),
            ),
        ]
    )
    return Problem(
        rf"A 2 × 2 matrix $\mathbf{{A}}$ turns the circle of vectors of length 1 into this ellipse. The "
        f"arrows lie along its longest and its shortest axis, and each square is one unit wide. Find "
        f"{asked}.",
        key,
        [
            f"The arrows end at ${exact(tips[0])}$ and ${exact(tips[1])}$. Each is the image of a vector of "
            rf"length 1, so its length is a stretch: $\sqrt{{{squares(tips[0])}}} = {exact(sigma[0])}$, and "
            rf"$\sqrt{{{squares(tips[1])}}} = {exact(sigma[1])}$.",
            rf"The stretches along the axes of the ellipse are the singular values of $\mathbf{{A}}$. "
            f"{reason} {key.shown}.",
        ],
        Illustration([paper], f"An ellipse about the origin, with arrows along its axes to {spoken(tips)}."),
    )


@families.add("Shapes in an SVD", Skill.SHAPE)
def svd_shapes(draw: Draw) -> Problem:
    n, p = draw.distinct(range(4, 13), 2)
    r = min(n, p)
    k = draw.whole(2, r - 1)
    reduced = "With `full_matrices=False`, only the singular vectors that have a singular value are returned."
    shorter = "There are as many singular values as the *shorter* side of `A`."
    rows = "The right singular vectors are the rows of `Vt`, and each has an entry for each column of `A`."
    cases: list[tuple[str, Shape, str, list[Wrong]]] = [
        (
            "U",
            (n, r),
            "Each left singular vector is a column of `U`, with an entry for each row of `A`.",
            [
                Wrong("full", (n, n), reduced),
                Wrong("as_a", (n, p), shorter),
                Wrong("transposed", (r, n), "The left singular vectors are the columns of `U`."),
            ],
        ),
        (
            "sigma",
            (r,),
            "NumPy returns the singular values as a 1-D array, and not as a matrix.",
            [
                Wrong("as_a_matrix", (r, r), "NumPy returns only the diagonal of that matrix."),
                Wrong("longer_side", (max(n, p),), shorter),
            ],
        ),
        (
            "Vt",
            (r, p),
            rows,
            [
                Wrong("full", (p, p), reduced),
                Wrong("as_a", (n, p), shorter),
                Wrong("transposed", (p, r), rows),
            ],
        ),
        (
            f"Vt[:{k}]",
            (k, p),
            f"{rows} The slice keeps the first {k}.",
            [Wrong("columns", (r, k), "A single slice picks rows."), Wrong("as_v", (p, k), rows)],
        ),
        (
            f"A @ Vt[:{k}].T",
            (n, k),
            f"`Vt[:{k}].T` has shape `{(p, k)}`, with a right singular vector in each column. The product "
            f"dots every row of `A` with each of them.",
            [
                Wrong("as_a", (n, p), "A product has the columns of its right factor."),
                Wrong("refused", None, f"The inner sizes agree. {rows}"),
            ],
        ),
        (
            f"U[:, :{k}] @ np.diag(sigma[:{k}]) @ Vt[:{k}]",
            (n, p),
            f"The three factors have the shapes `{(n, k)}`, `{(k, k)}` and `{(k, p)}`. Their product is the "
            f"sum of the first {k} layers, and each layer is as large as `A`.",
            [
                Wrong(
                    name,
                    shape,
                    "Fewer layers lower the rank, not the shape. Work out the outer sizes.",
                )
                for name, shape in (("rank_by_rank", (k, k)), ("fewer_columns", (n, k)))
            ],
        ),
    ]
    source, shape, reason, mistakes = draw.one_of(cases)
    return shape_problem(
        f"`A` has shape `{(n, p)}`, and this line has run."
        + code("U, sigma, Vt = np.linalg.svd(A, full_matrices=False)"),
        source,
        shape,
        f"`A` has {r} singular values, as many as its shorter side, and each has one left and one right "
        f"singular vector. {reason}",
        *mistakes,
    )


@families.add("A fit, one direction at a time", Skill.CALCULATE)
def fit_along_singular_vectors(draw: Draw) -> Problem:
    across, up = draw.one_of([(0.6, 0.8), (0.8, 0.6), (0.6, -0.8), (0.8, -0.6)])
    V = np.array([[across, -up], [up, across]])
    kind = draw.one_of(["ordinary", "shortest", "ridge"])
    sigma = np.array(sorted(draw.distinct(range(1, 6), 2), reverse=True)) * [1, kind != "shortest"]
    penalty = sigma.prod() * draw.whole(1, 2) if kind == "ridge" else 0
    c = draw.vector(2, -3, 3, but=[0]) * (sigma > 0)
    w = np.where(sigma > 0, c * (sigma**2 + penalty) / sigma, draw.whole(1, 6))
    plain = np.where(sigma > 0, w / sigma, 0)
    mistakes = [
        Wrong(
            "amounts",
            c,
            r"Those are the amounts of $\mathbf{v}_1$ and $\mathbf{v}_2$. The coefficients are that "
            "combination of the two vectors.",
        ),
        Wrong(
            "not_divided",
            V @ w,
            r"You used each $\mathbf{u}_j \cdot \mathbf{y}$ as the amount of $\mathbf{v}_j$. The matrix "
            r"stretches $\mathbf{v}_j$, and that must be undone.",
        ),
    ]
    if kind == "ridge":
        asked = rf"the ridge coefficients for $\lambda = {penalty}$, with both of them penalised"
        rule = (
            r"Ridge takes the amount $\sigma_j w_j / (\sigma_j^2 + \lambda)$ of each $\mathbf{v}_j$, where "
            r"$w_j = \mathbf{u}_j \cdot \mathbf{y}$. That is the least-squares amount, $w_j / \sigma_j$, "
            "times a shrinkage factor."
        )
        sums = [rf"{sigma[j]} \cdot {factor(w[j])} / ({sigma[j] ** 2} + {penalty})" for j in range(2)]
        mistakes.append(
            Wrong(
                "no_penalty",
                V @ plain,
                "Those are the least-squares coefficients. Ridge shrinks the amount of each direction.",
            )
        )
    else:
        asked = (
            "the least-squares coefficients"
            if kind == "ordinary"
            else "the shortest of the least-squares solutions"
        )
        rule = (
            r"The predictions should hold the amount $\mathbf{u}_j \cdot \mathbf{y}$ of each $\mathbf{u}_j$. "
            r"The matrix stretches $\mathbf{v}_j$ by $\sigma_j$, so divide by that to get the amount of "
            r"$\mathbf{v}_j$."
        )
        sums = [f"{exact(w[j])} / {sigma[j]}" for j in range(2)]
        mistakes.append(
            Wrong(
                "multiplied",
                V @ (w * sigma),
                "You multiplied by the singular values. A fit undoes the stretches.",
            )
        )
    amounts = [
        rf"The amount of $\mathbf{{v}}_{j + 1}$ is ${sums[j]} = {exact(c[j])}$."
        if sigma[j]
        else r"No amount of $\mathbf{v}_2$ changes any prediction, since $\sigma_2 = 0$. The shortest "
        "solution takes none of it."
        for j in range(2)
    ]
    return Problem(
        r"A matrix $\mathbf{X}$ has two columns. The table gives its singular values, its right singular "
        "vectors, and the dot product of each left singular vector with the response."
        + table(
            ["$j$", r"$\sigma_j$", r"$\mathbf{v}_j$", r"$\mathbf{u}_j \cdot \mathbf{y}$"],
            *([j + 1, f"${sigma[j]}$", f"${decimal(V[:, j])}$", f"${exact(w[j])}$"] for j in range(2)),
        )
        + f"Find {asked}.",
        NumbersKey(V @ c, *mistakes, places=2),
        [
            rule,
            " ".join(amounts),
            "The coefficients are that combination of the right singular vectors:",
            f"$${exact(c[0])} {decimal(V[:, 0])} + {factor(c[1])} {decimal(V[:, 1])} = {decimal(V @ c)}$$",
        ],
    )


@families.add("A matrix rebuilt from its layers", Skill.NUMPY)
def low_rank_error_in_numpy(draw: Draw) -> Problem:
    size = draw.whole(4, 5)
    entries, k = np.array(draw.distinct(range(1, 10), size)), draw.whole(1, size - 2)
    sigma = np.sort(entries)[::-1]
    dropped = sigma[k:]
    lines = [
        f"A = np.diag({literal(entries)})  # a diagonal matrix",
        "U, sigma, Vt = np.linalg.svd(A, full_matrices=False)",
        f"B = U[:, :{k}] @ np.diag(sigma[:{k}]) @ Vt[:{k}]",
        "np.sum((A - B) ** 2)",
    ]
    return Problem(
        "What number does the last line give, apart from rounding?" + code("\n".join(lines)),
        NumbersKey(
            dropped @ dropped,
            Wrong(
                "not_sorted",
                entries[k:] @ entries[k:],
                "You kept the first entries of the diagonal. `sigma` has the largest first, wherever it "
                "stood in `A`.",
            ),
            Wrong(
                "not_squared",
                dropped.sum(),
                "You added the dropped singular values themselves. The code adds squares.",
            ),
            Wrong(
                "kept",
                sigma[:k] @ sigma[:k],
                "That is the sum of the squares of `B`. The code measures what `B` leaves out.",
            ),
            Wrong(
                "square_of_the_sum",
                dropped.sum() ** 2,
                "Each entry is squared first, and the squares are then added.",
            ),
        ),
        [
            f"A diagonal matrix stretches each axis by its entry there. So those entries are its singular "
            f"values, and with the largest first, `sigma` is ${exact(sigma)}$.",
            f"`B` keeps the first {'layer' if k == 1 else f'{k} layers'}, which makes it the closest matrix "
            f"of rank {k}. Its squared errors add up to the squares of the singular values that were "
            f"dropped:",
            f"$${squares(dropped)} = {exact(dropped @ dropped)}$$",
        ],
    )


@families.add("How much a few components keep", Skill.INTERPRET)
def share_of_variance_kept(draw: Draw) -> Problem:
    p = draw.whole(3, 5)
    sigma, k = np.array(sorted(draw.distinct(range(1, 13), p), reverse=True)), draw.whole(1, p - 1)
    total, kept = sigma @ sigma, sigma[:k] @ sigma[:k]
    require(total <= 330 and total // math.gcd(total, kept) <= 25)
    components = "principal component" if k == 1 else f"{k} principal components"
    return Problem(
        f"A table has {p} centred columns, all in one unit, and the singular values ${exact(sigma)}$. You "
        f"summarise each sample by its {'score' if k == 1 else 'scores'} on the first {components}. What "
        f"share of the total variance does that keep? Give a number between 0 and 1.",
        NumbersKey(
            kept / total,
            *differing(
                kept / total,
                Wrong(
                    "not_squared",
                    sigma[:k].sum() / sigma.sum(),
                    "You used the singular values themselves. A variance goes with the square of a stretch.",
                ),
                Wrong("lost", 1 - kept / total, "That is the share that the summary loses."),
                Wrong(
                    "one_component",
                    sigma[k - 1] ** 2 / total,
                    f"That is the share of component {k} alone. The summary keeps those before it too.",
                ),
            ),
        ),
        [
            rf"With $n$ samples, the scores on component $j$ have the variance $\sigma_j^2 / n$, and those "
            f"variances add up to the total. The $n$ cancels in a share, so compare the squares, which are "
            f"${exact(sigma**2)}$.",
            f"They add up to ${added(sigma**2)} = {total}$, and the summary keeps the first "
            f"{'one' if k == 1 else k}:",
            rf"$$\frac{{{squares(sigma[:k])}}}{{{total}}} = {exact(kept / total)}$$",
        ],
    )
