"""Lesson 11."""

import numpy as np

from course.problems.authoring import Draw, Families, NumbersKey, Problem, Skill, Wrong, code, require
from course.problems.lessons._calculations import Line, Trap, check_a_calculation
from course.problems.tex import added, combination, decimal, exact, factor, squares

families = Families("11-computing-it-well")


@families.add("What collinearity costs", Skill.INTERPRET)
def cost_of_collinearity(draw: Draw) -> Problem:
    times, decoy = draw.one_of([2, 2.5, 4, 5, 10]), draw.one_of([1.25, 2, 2.5, 5])
    best = 2 * draw.whole(1, 15)
    side, actual = 1 - 1 / times**2, best * times
    return Problem(
        f"A fit with several features has $R^2 = {decimal(1 - 1 / decoy**2)}$, and one coefficient has the "
        f"standard error {decimal(actual)}. A side fit of that coefficient's feature on the other columns "
        f"has $R^2 = {decimal(side)}$. What would the standard error be if the feature were uncorrelated "
        f"with the others, with its own spread and the noise unchanged?",
        NumbersKey(
            best,
            Wrong(
                "no_root",
                actual / times**2,
                "You divided by the VIF. That is a ratio of variances, and a standard error is the root of a "
                "variance.",
            ),
            Wrong(
                "multiplied",
                actual * times,
                "Collinearity has made the standard error larger, so without it the error is smaller.",
            ),
            Wrong(
                "main_fit",
                actual / decoy,
                "You used the $R^2$ of the main fit. Collinearity is a matter of the features alone.",
            ),
            places=2,
        ),
        [
            "The side fit says how much of the feature the other columns can predict. The $R^2$ of the main "
            "fit plays no part. The variance inflation factor is",
            rf"$$\text{{VIF}} = \frac{{1}}{{1 - {decimal(side)}}} = {decimal(times**2)}$$",
            f"So the coefficient's variance is {decimal(times**2)} times that of the best case, and its "
            rf"standard error is $\sqrt{{{decimal(times**2)}}} = {decimal(times)}$ times as large. The best "
            f"case is ${decimal(actual)} / {decimal(times)} = {best}$.",
        ],
    )


@families.add("A condition number in NumPy", Skill.NUMPY)
def condition_number_in_numpy(draw: Draw) -> Problem:
    least, kappa, scale = draw.whole(2, 5), draw.whole(3, 12), draw.one_of([2, 3, 10])
    most = least * kappa
    diagonal = draw.shuffled([least, draw.whole(least + 1, most - 1), most])
    if draw.whole(0, 1):
        argument, top, bottom = "X.T @ X", most**2, least**2
        effect = "`X.T @ X` is diagonal too, and holds their squares. Forming it squares the condition number"
        slips = [
            Wrong("of_x", kappa, "That is the condition number of `X`. Work out `X.T @ X` first."),
            Wrong(
                "doubled", 2 * kappa, "`X.T @ X` applies each stretch twice, which does not merely double it."
            ),
        ]
    else:
        argument, top, bottom = f"{scale} * X", scale * most, scale * least
        effect = f"Multiplying by {scale} multiplies all of them alike, and leaves their ratio as it was"
        slips = [
            Wrong(
                "scaled",
                scale * kappa,
                f"The {scale} multiplies the smallest stretch as well as the largest.",
            )
        ]
    return Problem(
        "What number does the last line give, apart from rounding?"
        + code("\n".join([f"X = np.array({np.diag(diagonal).tolist()})", f"np.linalg.cond({argument})"])),
        NumbersKey(
            top / bottom,
            *slips,
            Wrong(
                "largest_stretch",
                top,
                "That is the largest stretch. A condition number compares it with the smallest.",
            ),
            Wrong(
                "upside_down",
                bottom / top,
                "A condition number is at least 1: the largest stretch goes on top.",
            ),
        ),
        [
            f"The condition number is the largest stretch divided by the smallest. A diagonal matrix "
            f"stretches each axis by its entry there, so the stretches of `X` run from {least} to {most}.",
            f"{effect}: ${top} / {bottom} = {top // bottom}$.",
        ],
    )


@families.add("How many digits survive", Skill.INTERPRET)
def digits_left_by_each_method(draw: Draw) -> Problem:
    digits, k, largest = draw.whole(8, 24), draw.whole(2, 9), draw.whole(2, 3)
    require(2 * k < digits)
    given, reason = draw.one_of(
        [
            (rf"$\kappa(\mathbf{{X}}) = 10^{{{k}}}$", rf"We are given $\kappa(\mathbf{{X}}) = 10^{{{k}}}$."),
            (
                rf"$\kappa(\mathbf{{X}}^\top \mathbf{{X}}) = 10^{{{2 * k}}}$",
                rf"$\kappa(\mathbf{{X}})$ is the square root of $\kappa(\mathbf{{X}}^\top \mathbf{{X}})$, so "
                f"it is $10^{{{k}}}$.",
            ),
            (
                rf"its stretches run from ${largest} \times 10^{{-{k}}}$ to ${largest}$",
                rf"The largest stretch divided by the smallest is $\kappa(\mathbf{{X}}) = 10^{{{k}}}$.",
            ),
        ]
    )
    left = np.array([digits - 2 * k, digits - k])
    return Problem(
        rf"A calculator keeps {digits} significant digits. A design matrix $\mathbf{{X}}$ has its columns "
        f"scaled to length 1, and {given}. The residual of the fit is tiny. By the rule of thumb, how many "
        f"correct digits can you count on from the normal equations, and how many from QR? Give the two "
        f"numbers in that order.",
        NumbersKey(
            left,
            Wrong("digits_lost", [2 * k, k], "Those are the digits that may be lost. How many are left?"),
            Wrong(
                "swapped",
                left[::-1],
                r"It is the normal equations that form $\mathbf{X}^\top \mathbf{X}$, and so put more digits "
                "at risk.",
            ),
            Wrong(
                "not_squared",
                [digits - k] * 2,
                r"The normal equations solve with $\mathbf{X}^\top \mathbf{X}$, whose condition number is "
                r"not that of $\mathbf{X}$.",
            ),
        ),
        [
            f"Solving with a matrix whose condition number is $10^k$ can cost $k$ digits. {reason}",
            rf"The normal equations solve with $\mathbf{{X}}^\top \mathbf{{X}}$, which has the square of "
            rf"that, $10^{{{2 * k}}}$. QR solves with $\mathbf{{R}}$, which has the same condition number as "
            rf"$\mathbf{{X}}$, and the tiny residual adds no trouble of its own. The digits left are",
            rf"$$({digits} - {2 * k},\ {digits} - {k}) = {exact(left)}$$",
        ],
    )


@families.add("Checking Gram–Schmidt", Skill.WRONG_STEP)
def gram_schmidt_slip(draw: Draw) -> Problem:
    first, second = np.array([1, *draw.vector(3, -1, 1, but=[0])]), draw.vector(4, -3, 7)
    require(abs(first @ second) in (8, 16) and np.ptp(first * second))

    def work(slip: str) -> list[Line]:
        length = 4 if slip == "squared_length" else 2
        q = first / length
        dotted = first if slip == "raw_column" else q
        multiplier = dotted @ second
        along = first if slip == "multiple_of_x" else q
        signed = multiplier if slip == "added" else -multiplier
        v = second + signed * along
        measured = second if slip == "old_length" else v
        sign = "+" if slip == "added" else "-"
        return [
            Line(
                r"$\mathbf{q}_1$ is",
                f"{decimal(first)} / {length}",
                q,
                r"The first column is divided by its length, so that $\mathbf{q}_1$ has length 1.",
            ),
            Line(
                "The multiplier is",
                rf"{decimal(dotted)} \cdot {decimal(second)}",
                multiplier,
                r"The multiplier is $\mathbf{q}_1 \cdot \mathbf{x}_2$.",
            ),
            Line(
                r"What is left, $\mathbf{v}$, is",
                f"{decimal(second)} {sign} {factor(multiplier)} {decimal(along)}",
                v,
                r"Subtracting the multiplier times $\mathbf{q}_1$ removes the part of $\mathbf{x}_2$ along "
                r"$\mathbf{q}_1$.",
            ),
            Line(
                r"To get $\mathbf{q}_2$, divide $\mathbf{v}$ by",
                rf"\sqrt{{{squares(measured, decimal)}}}",
                np.sqrt(measured @ measured),
                r"$\mathbf{v}$ is divided by its own length, so that $\mathbf{q}_2$ has length 1.",
            ),
        ]

    return check_a_calculation(
        draw,
        rf"These steps are meant to make the columns $\mathbf{{x}}_1 = {exact(first)}$ and "
        rf"$\mathbf{{x}}_2 = {exact(second)}$ orthonormal, by the Gram–Schmidt process.",
        work,
        Trap(0, "squared_length", "divides by the squared length of the column."),
        Trap(1, "raw_column", r"takes the dot product with $\mathbf{x}_1$, which does not have length 1."),
        Trap(2, "added", "adds the projection."),
        Trap(
            2,
            "multiple_of_x",
            r"subtracts a multiple of $\mathbf{x}_1$, where the multiplier belongs to $\mathbf{q}_1$.",
        ),
        Trap(
            3, "old_length", r"takes the length of $\mathbf{x}_2$, from before the projection was subtracted."
        ),
    )


@families.add("Least squares from Q and R", Skill.CALCULATE)
def fit_from_q_and_r(draw: Draw) -> Problem:
    signs, other = (
        np.array(each) for each in draw.distinct([(-1, -1, 1, 1), (-1, 1, -1, 1), (1, -1, -1, 1)], 2)
    )
    corner, last = 2 * draw.whole(1, 4), 2 * draw.whole(1, 3)
    Q, R = np.column_stack([np.ones(4), signs]) / 2, np.array([[2, corner], [0, last]])
    b = draw.vector(2, -4, 4, but=[0])
    c = R @ b
    y = Q @ c + draw.whole(-2, 2, but=[0]) * other
    require(abs(y).max() <= 15)
    return Problem(
        rf"A design matrix has the factorisation $\mathbf{{X}} = \mathbf{{Q}}\mathbf{{R}}$, with "
        rf"$$\mathbf{{Q}} = {decimal(Q)}, \qquad \mathbf{{R}} = {exact(R)}.$$ Find the least-squares "
        rf"coefficients $(b_0, b_1)$ for $\mathbf{{y}} = {exact(y)}$.",
        NumbersKey(
            b,
            Wrong(
                "of_q",
                c,
                r"That is $\mathbf{Q}^\top \mathbf{y}$, the coefficients on the columns of $\mathbf{Q}$. "
                r"Those of $\mathbf{X}$ take one more step.",
            ),
            Wrong(
                "diagonal_only",
                c / np.diag(R),
                r"The first row of $\mathbf{R}$ holds both unknowns. Subtract the known term before you "
                "divide.",
            ),
            Wrong(
                "added",
                [(c[0] + corner * b[1]) / 2, b[1]],
                "The known term changes its sign when it moves to the other side.",
            ),
            Wrong(
                "multiplied",
                R @ c,
                r"You multiplied by $\mathbf{R}$. It stands on the left of the equation, so solve with it.",
            ),
        ),
        [
            rf"The coefficients solve $\mathbf{{R}} \hat{{\mathbf{{b}}}} = \mathbf{{Q}}^\top \mathbf{{y}}$. "
            rf"Dot each column of $\mathbf{{Q}}$ with $\mathbf{{y}}$: that gives "
            f"$({added(y)}) / 2 = {exact(c[0])}$ and $({added(signs * y)}) / 2 = {exact(c[1])}$. So",
            rf"$$2 b_0 + {corner} b_1 = {exact(c[0])}, \qquad {last} b_1 = {exact(c[1])}$$",
            f"Work from the bottom up. The last row has one unknown, and gives $b_1 = {exact(b[1])}$. Then "
            rf"the first gives $b_0 = ({exact(c[0])} - {corner} \cdot {factor(b[1])}) / 2 = {exact(b[0])}$. "
            f"The coefficients are ${exact(b)}$.",
        ],
    )


@families.add("A ridge fit by hand", Skill.CALCULATE)
def ridge_by_hand(draw: Draw) -> Problem:
    n, mean, spread, penalty = draw.whole(4, 6), draw.whole(1, 2), 2 * draw.whole(1, 6), draw.whole(1, 10)
    gram = np.array([[n, n * mean], [n * mean, n * mean**2 + spread]])
    penalised, b = gram + np.diag([0, penalty]), draw.vector(2, -3, 4, but=[0])
    c = penalised @ b
    rows = [combination(zip(row, ["b_0", "b_1"], strict=True)) for row in penalised]
    return Problem(
        f"A design matrix holds the ones and one feature, and "
        rf"$$\mathbf{{X}}^\top \mathbf{{X}} = {exact(gram)}, \qquad \mathbf{{X}}^\top \mathbf{{y}} "
        rf"= {exact(c[:, None])}.$$ Find the ridge coefficients $(b_0, b_1)$, which minimise $\text{{SSE}} + "
        rf"\lambda b_1^2$, for $\lambda = {penalty}$.",
        NumbersKey(
            b,
            Wrong(
                "no_penalty",
                np.linalg.solve(gram, c),
                "Those are the least-squares coefficients. The penalty changes the matrix.",
            ),
            Wrong(
                "intercept_too",
                np.linalg.solve(gram + penalty * np.eye(2), c),
                r"You added $\lambda$ to both diagonal entries. The intercept is not penalised.",
            ),
            Wrong("swapped", b[::-1], "Give the intercept first."),
        ),
        [
            rf"Ridge solves $(\mathbf{{X}}^\top \mathbf{{X}} + \lambda \mathbf{{D}}) \mathbf{{b}} "
            rf"= \mathbf{{X}}^\top \mathbf{{y}}$. That adds $\lambda$ down the diagonal, apart from the "
            f"intercept's entry. So {gram[1, 1]} becomes {penalised[1, 1]}, and",
            rf"$${rows[0]} = {exact(c[0])}, \qquad {rows[1]} = {exact(c[1])}$$",
            f"Subtract {'' if mean == 1 else 'twice '}the first equation from the second. That leaves "
            f"${spread + penalty} b_1 = {exact(c[1] - mean * c[0])}$, so $b_1 = {exact(b[1])}$. Without the "
            f"penalty, the divisor would have been {spread} and the slope further from 0.",
            rf"The first equation then gives $b_0 = ({exact(c[0])} - {n * mean} \cdot {factor(b[1])}) / {n} "
            f"= {exact(b[0])}$, and the coefficients are ${exact(b)}$.",
        ],
    )
