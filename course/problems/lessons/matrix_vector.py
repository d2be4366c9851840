"""Lesson 05."""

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
    require,
    table,
)
from course.problems.lessons._residuals import residual, rising
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import Shape, column, point, rows_times, shape_problem, weighted
from course.problems.tex import exact

families = Families("05-matrix-vector")


@families.add("A matrix times a vector", Skill.CALCULATE)
def matrix_times_vector(draw: Draw) -> Problem:
    n, p = draw.one_of([(2, 3), (3, 2), (3, 3)])
    A, v = draw.matrix(n, p, -2, 4), draw.vector(p, -3, 3, but=[0])
    require(A.any(axis=0).all() and A.any(axis=1).all())
    mistakes = [
        Wrong("not_added", A * v, "Those are the products, as `A * v` gives them. Add up each row."),
        Wrong(
            "lost_signs", abs(A) @ abs(v), "That treats every number as positive. Keep each product's sign."
        ),
    ]
    if n == p:
        mistakes.append(
            Wrong("by_columns", v @ A, "That dots each column with the vector. Dot each row with it.")
        )
    return Problem(
        f"Work out this product.\n\n$${exact(A)} {column(v)}$$",
        NumbersKey(A @ v, *mistakes),
        [
            f"Each entry of the result is one row dotted with the vector, so the result has {n} entries:",
            f"$${rows_times(A, v)} = {column(A @ v)}$$",
            "As a check, use the vector's entries as weights on the columns:",
            f"$${weighted(v, A.T)} = {exact(A @ v)}$$",
        ],
    )


@families.add("Do the shapes fit?", Skill.SHAPE)
def shape_of_matrix_times_vector(draw: Draw) -> Problem:
    n, p = draw.distinct(range(2, 13), 2)
    given = f"The array `A` has shape `{(n, p)}`, `v` has shape `{(p,)}`, and `w` has shape `{(n,)}`."
    refused = Wrong(
        "refused", None, "This does run. Write down the shape of each part, and compare the sizes."
    )
    if draw.whole(1, 7) == 1:
        return shape_problem(
            given,
            "A * v",
            (n, p),
            "This is `*`, and not `@`. Broadcasting multiplies every row by `v`, entry by entry, and nothing "
            "is added up. So the result is as large as `A`.",
            Wrong("star_as_at", (n,), "That is the shape of `A @ v`. The `*` does not add up its products."),
            refused,
        )
    matrix, rows, columns = draw.one_of([("A", n, p), ("A.T", p, n)])
    vector, size, origin = draw.one_of(
        [
            ("v", p, ""),
            ("w", n, ""),
            ("(A @ v)", n, "In the brackets, `A @ v` has an entry for each row of `A`. "),
            ("(w - A @ v)", n, "In the brackets, `A @ v` has an entry for each row of `A`, as `w` has. "),
            ("(A.T @ w)", p, "In the brackets, `A.T @ w` has an entry for each column of `A`. "),
        ]
    )
    require(size == columns or not origin or draw.whole(0, 1))
    working = (
        f"{origin}The product needs one weight for each column, and gives one result for each row. "
        f"`{matrix}` has {rows} rows and {columns} columns, and `{vector}` has {size} entries"
    )
    right: Shape | None = None
    if size == columns:
        right, working = (rows,), f"{working}. That fits, and the result is a vector with {rows} entries."
        mistakes = [
            refused,
            Wrong("inner_size", (columns,), "That counts the weights that go in. What does each row give?"),
            Wrong(
                "column",
                (rows, 1),
                "On paper it is a column. In NumPy, a 1-D array goes in and one comes out.",
            ),
            Wrong("not_added", (rows, columns), "That is the shape before each row's products are added up."),
        ]
    else:
        working += ". That does not fit, so NumPy refuses."
        unfit = f"Before the result's size, check the weights: is there one for each column of `{matrix}`?"
        mistakes = [Wrong("rows_unchecked", (rows,), unfit), Wrong("turned_round", (columns,), unfit)]
    return shape_problem(given, f"{matrix} @ {vector}", right, working, *mistakes)


@families.add("Where a vector lands", Skill.PICTURE)
def landing_in_a_picture(draw: Draw) -> Problem:
    A, v = draw.matrix(2, 2, -3, 3), draw.vector(2, -3, 3, but=[0])
    require(abs(A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0]) >= 3)
    paper = plane(WHOLE, 5)
    paper.arrow((0, 0), A[:, 0], "blue", "**a**₁")
    paper.arrow((0, 0), A[:, 1], "orange", "**a**₂")
    return Problem(
        r"A matrix sends $(1, 0)$ to the arrow $\mathbf a_1$, and $(0, 1)$ to the arrow $\mathbf a_2$. Each "
        f"square is one unit wide. Where does it send ${exact(v)}$?",
        NumbersKey(
            A @ v,
            Wrong(
                "arrows_as_rows", v @ A, "That makes the arrows the rows of the matrix. They are its columns."
            ),
            Wrong(
                "weights_swapped", A @ v[::-1], r"That swaps the weights. The first belongs to $\mathbf a_1$."
            ),
        ),
        [
            rf"Count squares, across and then up: $\mathbf a_1 = {exact(A[:, 0])}$ and "
            rf"$\mathbf a_2 = {exact(A[:, 1])}$. These are the matrix's columns.",
            f"The vector is ${weighted(v, np.eye(2))}$. By linearity, it lands on the same combination of "
            "the places where those two land:",
            f"$${weighted(v, A.T)} = {exact(A @ v)}$$",
        ],
        Illustration(
            [paper], f"Two arrows from the origin: a₁ to {point(A[:, 0])}, and a₂ to {point(A[:, 1])}."
        ),
    )


@families.add("Designing a matrix", Skill.CALCULATE)
def matrix_from_two_landings(draw: Draw) -> Problem:
    A, known, k = draw.matrix(2, 2, -3, 4), draw.whole(0, 1), draw.whole(-2, 3, but=[0])
    require(A.any(axis=0).all())
    basis, missing = np.eye(2)[known], np.eye(2)[1 - known]
    start = k * basis + missing
    return Problem(
        rf"A $2 \times 2$ matrix sends ${exact(basis)}$ to ${exact(A @ basis)}$, and it sends "
        f"${exact(start)}$ to ${exact(A @ start)}$. Find the matrix.",
        NumbersKey(
            A,
            Wrong("as_rows", A.T, "That has the right vectors in its rows. They belong in the columns."),
            Wrong(
                "both_as_columns",
                np.outer(A @ basis, basis) + np.outer(A @ start, missing),
                f"That matrix sends ${exact(missing)}$ to ${exact(A @ start)}$, but it is ${exact(start)}$ "
                "that should land there.",
            ),
        ),
        [
            "The columns are the places where the standard basis lands. So the "
            f"{('first', 'second')[known]} column is ${exact(A @ basis)}$.",
            f"For the other, write ${exact(missing)} = {weighted((1, -k), (start, basis))}$. By linearity, "
            f"it lands on ${weighted((1, -k), (A @ start, A @ basis))} = {exact(A @ missing)}$.",
            "Stand the two side by side, as columns:",
            f"$${exact(A)}$$",
        ],
    )


@families.add("Checking a typical miss", Skill.WRONG_STEP)
def rmse_slip(draw: Draw) -> Problem:
    X = np.column_stack([np.ones(3), rising(draw, 3, 0, 5)])
    b, e = np.array([draw.whole(1, 4), draw.whole(2, 3)]), draw.vector(3, -4, 4)
    y = X @ b + e
    require(e.sum() and y.min() >= 0)

    def work(slip: str) -> list[str]:
        fitted = X @ (b[::-1] if slip == "predictions" else b)
        misses = fitted - y if slip == "residuals" else y - fitted
        sse = misses.sum() ** 2 if slip == "sse" else misses @ misses
        rmse = rf"\sqrt{{{exact(sse)}}} / 3" if slip == "rmse" else rf"\sqrt{{{exact(sse)} / 3}}"
        return [
            f"The predictions are ${exact(fitted)}$.",
            rf"The residuals are $\mathbf e = {exact(misses)}$.",
            rf"So $\mathrm{{SSE}} = {exact(sse)}$.",
            rf"So $\mathrm{{RMSE}} = {rmse}$.",
        ]

    return find_the_slip(
        draw,
        r"Here is an attempt to find the RMSE of the model $\hat{\mathbf y} = \mathbf X\mathbf b$, for"
        f"\n\n$$\\mathbf X = {exact(X)}, \\quad \\mathbf b = {column(b)}, \\quad \\mathbf y = {column(y)}.$$",
        work,
        Stage(
            "predictions",
            r"Each prediction is a row of $\mathbf X$ dotted with $\mathbf b$, whose first entry goes with "
            "the ones.",
            "Here the intercept and the slope changed places.",
        ),
        Stage("residuals", "A residual is the data minus the prediction.", "Here it is the other way round."),
        Stage("sse", "SSE squares each residual, and then adds.", "Here the residuals were added first."),
        Stage(
            "rmse",
            "RMSE divides SSE by the number of samples, and then takes the root.",
            "Here the root was taken first.",
        ),
    )


@families.add("Recognising the best fit", Skill.INTERPRET)
def residual_of_the_best_fit(draw: Draw) -> Problem:
    x = rising(draw, 4, 0, 5)
    right = residual(draw, x, 3)
    sums_to_zero = [residual(draw, x, 3, to_x=False) for _ in range(2)]
    off_centre = residual(draw, x, 3, to_ones=False)
    residuals = {f"${exact(e)}$": e for e in [right, *sums_to_zero, off_centre]}
    key = draw.choice(
        f"${exact(right)}$",
        *(
            Wrong(
                "only_the_ones",
                f"${exact(e)}$",
                f"Its entries add up to 0, but its dot product with the second column is ${exact(x @ e)}$. "
                "So a nudge to the slope would lower SSE.",
            )
            for e in sums_to_zero
        ),
        Wrong(
            "only_the_feature",
            f"${exact(off_centre)}$",
            f"Its dot product with the column of ones is ${exact(off_centre.sum())}$. So a nudge to the "
            "intercept would lower SSE.",
        ),
    )
    return Problem(
        r"Some data $\mathbf y$ are predicted by $\mathbf X\mathbf b$, with the coefficients that have the "
        f"least possible SSE, and\n\n$$\\mathbf X = {exact(np.column_stack([np.ones(4), x]))}.$$\n\n"
        "Which of these could be the residual?",
        key,
        [
            "Coefficients have the least SSE exactly when their residual is orthogonal to every column. So "
            "dot each candidate with both columns. With the ones, that is the sum of its entries.",
            table(
                ["Candidate", "With the ones", "With the second column"],
                *(
                    [each, f"${exact(residuals[each].sum())}$", f"${exact(x @ residuals[each])}$"]
                    for each in key.options
                ),
            ),
            "Only one gives 0 twice. Their lengths decide nothing, since you have not been told the data.",
        ],
    )
